"""Writes a checkpoint as ONNX graphs, in integers for a CPU and floats for a GPU, over one file of int8 weights."""

import io
import warnings
from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx.external_data_helper import set_external_data
from torch import Tensor, nn

from .graphs import Markers, Text, Windows
from .network import Network
from .quantize import quantize, set_precision
from .stream import read_job

WEIGHTS_FILE = "weights.bin"
ALIGNMENT = 64
GPU_BATCH = 8
# In the examples that are traced, this size marks an axis that varies from call to call.
VARIES = 11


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
    results = module(*inputs.values())
    tensors = [*inputs.items(), *zip(outputs, results if len(outputs) > 1 else [results], strict=True)]
    axes = {
        name: {axis: f"{name}_{axis}" for axis, size in enumerate(tensor.shape) if size == VARIES}
        for name, tensor in tensors
    }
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


def trace_all(network: Network, pair_width: int) -> Iterator[tuple[str, onnx.ModelProto]]:
    rows = torch.zeros(VARIES, 5, dtype=torch.int32)
    states, _, context, *tensors = Text(network)(rows)
    memory = {f"memory{number}": tensor for number, tensor in enumerate(tensors)}
    yield "text.int8", trace(Text(network), {"rows": rows}, ["states", "tags", "context", *memory])
    yield "markers.int8", trace(Markers(network), {"rows": rows, **memory}, ["states"])

    mentions = {"states": states.repeat(1, 3)}
    _, subjects, objects = network.mentions(**mentions)
    pairs = {"subjects": subjects, "objects": objects, "context": context, "pairs": rows[:, :1].repeat(1, pair_width)}
    for name, precision in {"int8": torch.int8, "float": torch.float32}.items():
        set_precision(network, precision)
        yield f"mentions.{name}", trace(network.mentions, mentions, ["attributes", "subjects", "objects"])
        yield f"pairs.{name}", trace(network.pairs, pairs, ["labels"])

    # A card with no half precision is too slow to gain from batches.
    for name, precision, size in [("float", torch.float32, 1), ("half", torch.float16, GPU_BATCH)]:
        set_precision(network, precision)
        batch = {"rows": rows.repeat(size, 1, 1), "reach": torch.ones(size, 1, VARIES, 1), "places": torch.ones(VARIES)}
        yield f"windows.{name}", trace(Windows(network), batch, ["states", "tags", "context"])


def main() -> None:
    job, _ = read_job()
    warnings.simplefilter("ignore")
    out = Path(job["out"])
    network = Network(job).eval()
    network.load_state_dict(torch.load(out / "checkpoint.pt", map_location="cpu"))
    quantize(network.requires_grad_(False))
    weights = WeightsFile()
    for name, graph in trace_all(network, 2 + job["sizes"]["features"] + job["sizes"]["slots"]):
        for tensor in graph.graph.initializer:
            weights.take(tensor)
        (out / f"{name}.onnx").write_bytes(graph.SerializeToString())
    (out / WEIGHTS_FILE).write_bytes(weights.content)


if __name__ == "__main__":
    main()
