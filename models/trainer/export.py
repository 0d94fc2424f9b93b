"""Writes a checkpoint as ONNX graphs, an integer and a floating-point set, over one file of int8 weights."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from onnx.external_data_helper import set_external_data
from torch import Tensor, nn

from .encoder import attention
from .network import Network
from .quantize import quantize, use_integers
from .stream import read_job

WEIGHTS_FILE = "weights.bin"
ALIGNMENT = 64


class Text(nn.Module):
    """Also gives each layer's keys and values, so that markers can be read later without reading the text again."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder, self.tokens = network.encoder, network.tokens

    def forward(self, rows: Tensor) -> tuple[Tensor, ...]:
        memory: list[Tensor] = []

        def attend(_: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
            memory.extend([key, value])
            return attention(query, key, value)

        states = self.encoder(rows, attend)
        return states, *self.tokens(states), *memory


class Markers(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder = network.encoder

    def forward(self, rows: Tensor, *memory: Tensor) -> Tensor:
        def attend(layer: int, query: Tensor, *own: Tensor) -> Tensor:
            return attention(query, *(torch.cat([memory[2 * layer + part], own[part]], dim=2) for part in (0, 1)))

        states: Tensor = self.encoder(rows, attend)
        return states


class WeightsFile:
    """Holds each distinct tensor once, however many graphs use it."""

    def __init__(self) -> None:
        self.content = bytearray()
        self.offsets: dict[bytes, int] = {}

    def take(self, tensor: onnx.TensorProto) -> None:
        data = tensor.raw_data
        if data not in self.offsets:
            self.content += bytes(-len(self.content) % ALIGNMENT)
            self.offsets[data] = len(self.content)
            self.content += data
        set_external_data(tensor, WEIGHTS_FILE, self.offsets[data], len(data))
        tensor.ClearField("raw_data")


def trace(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> onnx.ModelProto:
    axes = {name: {2 if name.startswith("memory") else 0: f"{name}_length"} for name in [*inputs, *outputs]}
    file = io.BytesIO()
    torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        file,  # type: ignore[arg-type]
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=20,
        do_constant_folding=False,
        dynamo=False,
    )
    return onnx.load_from_string(file.getvalue())


def trace_all(network: Network, pair_width: int) -> dict[str, onnx.ModelProto]:
    rows = torch.zeros(7, 5, dtype=torch.int32)
    states, _, context, *tensors = Text(network)(rows)
    memory = {f"memory{number}": tensor for number, tensor in enumerate(tensors)}
    joined = states.repeat(1, 3)
    _, subjects, objects = network.mentions(joined)
    pairs = torch.zeros(3, pair_width, dtype=torch.int32)
    return {
        "text": trace(Text(network), {"rows": rows}, ["states", "tags", "context", *memory]),
        "markers": trace(Markers(network), {"rows": rows[:3], **memory}, ["states"]),
        "mentions": trace(network.mentions, {"states": joined}, ["attributes", "subjects", "objects"]),
        "pairs": trace(
            network.pairs, {"subjects": subjects, "objects": objects, "context": context, "pairs": pairs}, ["labels"]
        ),
    }


def main() -> None:
    job, _ = read_job()
    warnings.simplefilter("ignore")
    out = Path(job["out"])
    network = Network(job).eval()
    network.load_state_dict(torch.load(out / "checkpoint.pt", map_location="cpu"))
    quantize(network.requires_grad_(False))
    weights = WeightsFile()
    for precision in ("int8", "float"):
        use_integers(network, precision == "int8")
        for name, graph in trace_all(network, 2 + job["sizes"]["features"] + job["sizes"]["slots"]).items():
            for tensor in graph.graph.initializer:
                weights.take(tensor)
            (out / f"{name}.{precision}.onnx").write_bytes(graph.SerializeToString())
    (out / WEIGHTS_FILE).write_bytes(weights.content)


if __name__ == "__main__":
    main()
