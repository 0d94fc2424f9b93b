"""Fits the network to a stream of batches, and keeps a checkpoint as it goes."""

import sys
import time
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .encoder import attend_within
from .network import Network
from .stream import Json, read_job

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Twice the speed where the hardware has it, and far slower where it is emulated.
FAST_BFLOAT = torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()
WARMUP = 0.06
NEW_WEIGHT_RATE = 1e-3
REPORT_SECONDS = 60
# Losses are summed, so that every label counts the same whatever note it is in.
WEIGHTS = {"tags": 1.0, "attributes": 0.7, "link": 0.5, "relation": 0.35, "fromEnd": 1.0, "anchor": 2.0}


def integers(values: list[int] | list[list[int]], width: int) -> Tensor:
    return torch.tensor(values, dtype=torch.long, device=DEVICE).reshape(-1, width)


def surprise(logits: Tensor, allowed: Tensor) -> Tensor:
    """For each row, minus the log probability of the classes whose bits are set; zero where none is."""
    bits = (allowed[:, None] >> torch.arange(logits.shape[1], device=DEVICE)) & 1
    permitted = (bits == 1) | (allowed[:, None] == 0)
    return logits.logsumexp(dim=1) - logits.masked_fill(~permitted, -1e9).logsumexp(dim=1)


def note_losses(network: Network, example: Json, windows: list[Tensor], sizes: Json) -> dict[str, Tensor]:
    parts = list(zip(example["windows"], windows, strict=True))
    tags, context = network.tokens(torch.cat([states[slice(*window["core"])] for window, states in parts]))
    losses = {"tags": surprise(tags, integers(example["tags"], 1)[:, 0]).sum()}
    if not example["attributes"] and not example["pairs"]:
        return losses

    rows = torch.cat([states[integers(window["mentions"], 3)].flatten(1) for window, states in parts])
    logits, *vectors = network.mentions(rows)
    allowed = integers(example["attributes"], len(sizes["attributes"]))
    heads = logits[: len(allowed)].split(sizes["attributes"], dim=1)
    losses["attributes"] = torch.cat([surprise(head, allowed[:, column]) for column, head in enumerate(heads)]).sum()
    if not example["pairs"]:
        return losses

    pairs = integers(example["pairs"], 2 + sizes["features"] + sizes["slots"])
    *heads, anchor = network.pairs(*vectors, functional.pad(context, (0, 0, 1, 0)), pairs).split(sizes["pairs"], dim=1)
    targets, weights = integers(example["pairTargets"], 5), torch.tensor(example["pairWeights"], device=DEVICE)
    for column, name in enumerate(["link", "relation", "fromEnd"]):
        losses[name] = surprise(heads[column], targets[:, column]) @ weights.float()
    groups = targets[:, 3]
    rivals = groups[groups > 0].unique()[:, None] == groups
    answers = rivals & (targets[:, 4] == 1)
    everyone, right = (anchor.T.masked_fill(~mask, -1e9).logsumexp(dim=1) for mask in (rivals, answers))
    losses["anchor"] = (everyone - right).sum()
    return losses


def batch_losses(network: Network, examples: list[Json], sizes: Json) -> list[dict[str, Tensor]]:
    windows = [window for example in examples for window in example["windows"]]
    lengths = [(len(window["text"]) // 5, len(window["markers"]) // 5) for window in windows]
    rows = integers([value for window in windows for value in window["text"] + window["markers"]], 5)
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=FAST_BFLOAT):
        states = network.encoder(rows, lambda _, query, key, value: attend_within(lengths, query, key, value)).float()
    each = iter(states.split([sum(length) for length in lengths]))
    return [note_losses(network, example, [next(each) for _ in example["windows"]], sizes) for example in examples]


def save(network: Network, folder: str) -> None:
    partial = Path(folder, "checkpoint.partial")
    torch.save(network.state_dict(), partial)
    partial.replace(partial.with_suffix(".pt"))


def main() -> None:
    job, batches = read_job()
    torch.manual_seed(job["seed"])
    torch.set_flush_denormal(True)
    network = Network(job).to(DEVICE).train()
    pretrained: list[Tensor] = []
    new: list[Tensor] = []
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            (pretrained if name.startswith("encoder") and "hints" not in name else new).append(weight)
    optimizer = torch.optim.AdamW([{"params": pretrained}, {"params": new}], betas=(0.9, 0.98), fused=True)

    totals: Counter[str] = Counter()
    started = reported = time.monotonic()
    for batch in batches:
        pace = min(batch["progress"] / WARMUP, (1 - batch["progress"]) / (1 - WARMUP))
        for group, rate in zip(optimizer.param_groups, (job["learningRate"], NEW_WEIGHT_RATE), strict=True):
            group["lr"] = rate * pace
        losses = [item for note in batch_losses(network, batch["examples"], job["sizes"]) for item in note.items()]
        optimizer.zero_grad()
        torch.autograd.backward(torch.stack([WEIGHTS[name] * loss for name, loss in losses]).sum() / job["batchTokens"])
        torch.nn.utils.clip_grad_norm_(pretrained + new, 1.0, foreach=True)
        optimizer.step()

        totals["tokens"] += sum(len(window["text"]) // 5 for each in batch["examples"] for window in each["windows"])
        for name, loss in losses:
            totals[name] += round(1000 * loss.item())
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            left = (reported - started) * (1 / batch["progress"] - 1) / 60
            means = ", ".join(f"{name} {totals[name] / totals['tokens']:.1f}" for name in WEIGHTS)
            print(f"{batch['progress']:.0%}, {left:.0f} min left; loss per 1,000 tokens: {means}", file=sys.stderr)
            totals.clear()
            save(network, job["out"])
    save(network, job["out"])


if __name__ == "__main__":
    main()
