"""The ways in which Chartline calls the encoder when it serves."""

import torch
from torch import Tensor, nn

from .encoder import attention
from .network import Network


class Graph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder, self.tokens = network.encoder, network.tokens


class Text(Graph):
    """Also gives each layer's keys and values, so that markers can be read later without reading the text again."""

    def forward(self, rows: Tensor) -> tuple[Tensor, ...]:
        memory: list[Tensor] = []

        def attend(_: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
            memory.extend([key, value])
            return attention(query, key, value)

        states = self.encoder(rows, attend)
        return states, *self.tokens(states), *memory


class Markers(Graph):
    def forward(self, rows: Tensor, *memory: Tensor) -> Tensor:
        def attend(layer: int, query: Tensor, *own: Tensor) -> Tensor:
            return attention(query, *(torch.cat([memory[2 * layer + part], own[part]], dim=2) for part in (0, 1)))

        states: Tensor = self.encoder(rows, attend)
        return states


class Windows(Graph):
    """A padded batch, for a GPU. A token sees the places below its reach. Computing a shape would need the CPU."""

    def forward(self, rows: Tensor, reach: Tensor, places: Tensor) -> tuple[Tensor, ...]:
        bias = (places - reach + 1).clamp(0, 1) * -1e4
        states = self.encoder(rows, lambda _, query, key, value: attention(query, key, value, bias.to(query.dtype)))
        tags, context = self.tokens(states)
        return states, tags, context.float()
