"""A pretrained BERT-family encoder, rearranged so that markers can be read after the text."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

DROPOUT = 0.1

# Where each family keeps a layer's query, key, value, mix, first norm, expansion, contraction and second norm.
BERT_PARTS = (
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
)
DISTILBERT_PARTS = (
    "attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
    "sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm"
)

# Takes queries, keys and values of shape [batch, heads, tokens, size]. Queries are already scaled.
Attend = Callable[[Tensor, Tensor, Tensor], Tensor]


@cache
def dropout_pool(device: torch.device) -> Tensor:
    return functional.dropout(torch.ones(1 << 22, device=device), DROPOUT)


def drop(states: Tensor, training: bool) -> Tensor:
    """Dropout from a random stretch of one fixed mask: on a CPU, drawing fresh masks takes a sixth of each step."""
    if not training:
        return states
    pool = dropout_pool(states.device)
    if states.numel() > len(pool) // 2:
        return functional.dropout(states, DROPOUT)
    start = int(torch.randint(len(pool) // 2, ()))
    return states * pool[start : start + states.numel()].view(states.shape)


class Layer(nn.Module):
    def __init__(self, parts: list[Any], heads: int) -> None:
        super().__init__()
        query, key, value, self.mix, self.norm, self.expand, self.contract, self.last_norm = parts
        self.heads, self.width = heads, query.in_features
        self.project = nn.Linear(self.width, 3 * self.width)
        self.project.weight.data = torch.cat([query.weight, key.weight, value.weight]).detach()
        self.project.bias.data = torch.cat([query.bias, key.bias, value.bias]).detach()

    def forward(self, states: Tensor, attend: Attend) -> Tensor:
        """States are [batch, tokens, width]."""
        batch, size = len(states), self.width // self.heads
        parts = self.project(states).split(self.width, dim=-1)
        query, key, value = (part.reshape(batch, -1, self.heads, size).transpose(1, 2) for part in parts)
        read = attend(query * size**-0.5, key, value).transpose(1, 2).reshape(batch, -1, self.width)
        states = self.norm(states + drop(self.mix(read), self.training))
        change = self.contract(functional.gelu(self.expand(states)))
        result: Tensor = self.last_norm(states + drop(change, self.training))
        return result


def attention(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None = None) -> Tensor:
    """Written out. On a CPU the fused kernels are no faster, and that of WebGPU is wrong on some adapters."""
    scores = query @ key.transpose(2, 3)
    return (scores if bias is None else scores + bias).softmax(dim=-1) @ value


def attend_within(windows: list[tuple[int, int]], query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Windows of (text, markers) lie end to end, unpadded. Text reads its text; markers read the whole window."""
    queries = query.split([size for window in windows for size in window], dim=2)
    keys, values = (part.split([sum(window) for window in windows], dim=2) for part in (key, value))
    reads = []
    for number, (text, markers) in enumerate(windows):
        reads.append(attention(queries[2 * number], keys[number][:, :, :text], values[number][:, :, :text]))
        if markers:
            reads.append(attention(queries[2 * number + 1], keys[number], values[number]))
    return torch.cat(reads, dim=2)


class Encoder(nn.Module):
    def __init__(self, name: str, embedding_sizes: list[int]) -> None:
        super().__init__()
        source = AutoModel.from_pretrained(name, dtype=torch.float32)
        distilled = source.config.model_type == "distilbert"
        paths = (DISTILBERT_PARTS if distilled else BERT_PARTS).split()
        self.layers = nn.ModuleList(
            Layer([layer.get_submodule(path) for path in paths], source.config.num_attention_heads)
            for layer in (source.transformer if distilled else source.encoder).layer
        )
        embeddings = source.embeddings
        # Frozen, so that the many words a small corpus never shows stay comparable with those it does.
        self.words = embeddings.word_embeddings.requires_grad_(False)
        # RoBERTa counts positions from just past its padding index.
        positions = embeddings.position_embeddings.weight[getattr(embeddings, "padding_idx", -1) + 1 :]
        if not distilled:
            positions = positions + embeddings.token_type_embeddings.weight[0]
        self.positions = nn.Embedding.from_pretrained(positions.detach(), freeze=False)
        self.width: int = self.words.embedding_dim
        self.hints = nn.ModuleList(
            nn.Embedding.from_pretrained(torch.zeros(size, self.width), freeze=False) for size in embedding_sizes
        )
        self.norm = embeddings.LayerNorm

    def embed(self, rows: Tensor) -> Tensor:
        tables = [self.words, self.positions, *self.hints]
        states = self.words(rows[..., 0])
        for column, table in enumerate(tables[1:], 1):
            states = states + table(rows[..., column])
        return drop(self.norm(states if rows.dim() == 3 else states.unsqueeze(0)), self.training)

    def forward(self, rows: Tensor, attend: Callable[[int, Tensor, Tensor, Tensor], Tensor]) -> Tensor:
        """Takes one run of rows, or a batch of runs. `attend` is also told the layer's number."""
        states = self.embed(rows)
        for number, layer in enumerate(self.layers):
            states = layer(states, partial(attend, number))
        return states if rows.dim() == 3 else states[0]
