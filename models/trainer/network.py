"""The encoder with its heads: tags for tokens, attributes for mentions, and labels for pairs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .encoder import Encoder, drop
from .stream import Json

MENTION_WIDTH = 256
PAIR_WIDTH = 256
PRODUCT_WIDTH = 128
CONTEXT_WIDTH = 64
READERS = 4


def columns(table: Tensor, first: int, count: int) -> Tensor:
    """Gathered, since WebGPU would leave a slice of integers to the CPU."""
    return table.index_select(1, torch.tensor(range(first, first + count), device=table.device))


class TokenHead(nn.Module):
    def __init__(self, width: int, tags: int) -> None:
        super().__init__()
        self.tags = nn.Linear(width, tags)
        self.context = nn.Linear(width, CONTEXT_WIDTH)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        return self.tags(states), self.context(states)


class MentionHead(nn.Module):
    def __init__(self, width: int, attributes: int) -> None:
        super().__init__()
        self.pool = nn.Linear(3 * width, MENTION_WIDTH)
        self.attributes = nn.Linear(MENTION_WIDTH, attributes)
        self.subject = nn.Linear(MENTION_WIDTH, PAIR_WIDTH + PRODUCT_WIDTH)
        self.object = nn.Linear(MENTION_WIDTH, PAIR_WIDTH + PRODUCT_WIDTH)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each row joins the states of a mention's marker, first token and last token."""
        vectors = functional.gelu(self.pool(drop(states, self.training)))
        return self.attributes(vectors), self.subject(vectors), self.object(vectors)


class PairHead(nn.Module):
    """Packed markers do not know their partner, so each pair takes its own look at the words around and between."""

    def __init__(self, sizes: Json) -> None:
        super().__init__()
        self.feature_count: int = sizes["features"]
        self.slot_count: int = sizes["slots"]
        self.product = nn.Linear(PRODUCT_WIDTH, PAIR_WIDTH)
        self.features = nn.Embedding.from_pretrained(torch.randn(sizes["featureValues"], PAIR_WIDTH) / 10, freeze=False)
        self.slots = nn.Parameter(torch.randn(self.slot_count, CONTEXT_WIDTH) / 5)
        self.query = nn.Linear(PAIR_WIDTH, READERS * CONTEXT_WIDTH)
        self.hidden = nn.Linear(PAIR_WIDTH + READERS * CONTEXT_WIDTH, PAIR_WIDTH)
        self.labels = nn.Linear(PAIR_WIDTH, sum(sizes["pairs"]))

    def forward(self, subjects: Tensor, objects: Tensor, context: Tensor, pairs: Tensor) -> Tensor:
        """Row 0 of `context` is zeros, and fills empty slots."""
        subject = functional.embedding(pairs[:, 0], subjects)
        target = functional.embedding(pairs[:, 1], objects)
        features = self.features(columns(pairs, 2, self.feature_count)).sum(dim=1)
        product = self.product(subject[:, PAIR_WIDTH:] * target[:, PAIR_WIDTH:])
        pair = functional.gelu(subject[:, :PAIR_WIDTH] + target[:, :PAIR_WIDTH] + product + features)
        words = functional.embedding(columns(pairs, 2 + self.feature_count, self.slot_count), context) + self.slots
        query = self.query(pair).reshape(-1, READERS, CONTEXT_WIDTH) / CONTEXT_WIDTH**0.5
        read = (query @ words.transpose(1, 2)).softmax(dim=-1) @ words
        hidden = functional.gelu(self.hidden(torch.cat([pair, read.reshape(-1, READERS * CONTEXT_WIDTH)], dim=1)))
        logits: Tensor = self.labels(pair + hidden)
        return logits


class Network(nn.Module):
    def __init__(self, job: Json) -> None:
        super().__init__()
        sizes = job["sizes"]
        self.encoder = Encoder(job["encoder"], sizes["embeddings"])
        self.tokens = TokenHead(self.encoder.width, sizes["tags"])
        self.mentions = MentionHead(self.encoder.width, sum(sizes["attributes"]))
        self.pairs = PairHead(sizes)
