"""Stand-ins for trained layers that hold int8 weights, and export either as integer or as floating-point operators."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# x86 CPUs without VNNI add pairs of products in 16 bits, which a full 8-bit weight can overflow.
WEIGHT_RANGE = 64
SMALLEST_QUANTIZED = 64


def quantize_rows(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(dim=1).clamp(min=1e-8) / limit
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class IntegerProduct(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, states: Tensor, weight: Tensor, scale: Tensor, _zero: Tensor, bias: Tensor) -> Tensor:
        return states @ (weight.float() * scale) + bias

    @staticmethod
    def symbolic(graph: Any, states: Any, *constants: Any) -> Any:
        shape = [None] * states.type().dim()
        product = graph.op("com.microsoft::DynamicQuantizeMatMul", states, *constants)
        return product.setType(states.type().with_sizes(shape))


class QuantizedLinear(nn.Module):
    def __init__(self, source: nn.Linear) -> None:
        super().__init__()
        weight, scale = quantize_rows(source.weight, WEIGHT_RANGE)
        self.weight, self.scale = nn.Buffer(weight.T.contiguous()), nn.Buffer(scale)
        self.zero, self.bias = nn.Buffer(torch.zeros(len(scale), dtype=torch.int8)), source.bias
        self.precision = torch.int8

    def forward(self, states: Tensor) -> Tensor:
        if self.precision == torch.int8:
            constants = (self.weight, self.scale, self.zero, self.bias)
            product: Tensor = IntegerProduct.apply(states, *constants)  # type: ignore[no-untyped-call]
            return product
        # ONNX Runtime multiplies the weights out once, when it loads the graph.
        weight, bias = (self.weight.float() * self.scale).to(self.precision), self.bias.to(self.precision)
        return states.to(self.precision) @ weight + bias


class QuantizedEmbedding(nn.Module):
    def __init__(self, source: nn.Embedding) -> None:
        super().__init__()
        weight, scale = quantize_rows(source.weight, 127)
        self.weight, self.scale = nn.Buffer(weight), nn.Buffer(scale[:, None])
        self.precision = torch.int8

    def forward(self, ids: Tensor) -> Tensor:
        if self.precision == torch.int8:
            return functional.embedding(ids, self.weight).float() * functional.embedding(ids, self.scale)
        return functional.embedding(ids, self.weight.float() * self.scale)


def quantize(module: nn.Module) -> None:
    """The small output layers stay as they are: they cost little, and their errors would go straight into labels."""
    for name, child in list(module.named_children()):
        if isinstance(child, nn.Linear) and child.out_features >= SMALLEST_QUANTIZED:
            setattr(module, name, QuantizedLinear(child))
        elif isinstance(child, nn.Embedding) and name == "words":
            setattr(module, name, QuantizedEmbedding(child))
        else:
            quantize(child)


def set_precision(module: nn.Module, precision: torch.dtype) -> None:
    """Of the matrix products. Sums between layers and their norms stay in single precision."""
    for child in module.modules():
        if isinstance(child, QuantizedLinear | QuantizedEmbedding):
            child.precision = precision
