"""Writes BERT-base as fp32 ONNX, for the benchmark's baseline."""

import sys

import torch
from transformers import AutoModel


class Baseline(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained("google-bert/bert-base-uncased", attn_implementation="eager")

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.bert.encoder(self.bert.embeddings(ids))[0]


ids = torch.ones(2, 9, dtype=torch.long)
axes = {"ids": {0: "batch", 1: "length"}}
torch.onnx.export(Baseline().eval(), (ids,), sys.argv[1], input_names=["ids"], dynamic_axes=axes, dynamo=False)
