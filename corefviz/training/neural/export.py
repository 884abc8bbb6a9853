"""Writes the networks as the files that the scorer loads."""

import tempfile
import warnings
from copy import deepcopy
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from peft.tuners.lora import LoraLayer
from tokenizers import Tokenizer
from torch import Tensor, nn

from corefviz.scorers.neural.pairs import PAIR_OFFSETS, TRAIT_OFFSETS
from corefviz.scorers.neural.words import WIDTH
from corefviz.training.neural.network import Encoder, Network


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    network.eval()
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "encoder.onnx")
        words = {"ids": _indices(9), "grammar": _indices(9, 4), "firsts": _indices(5)}
        _write(_merged(network.encoder), words, full)
        # Weights of 7 bits cannot overflow the 16-bit sums of processors without VNNI.
        quantize_dynamic(full, folder / "encoder.onnx", per_channel=True, reduce_range=True)
    _write(
        network.detector,
        {"vectors": torch.zeros(5, WIDTH), "spans": _indices(7, 4)},
        folder / "detector.onnx",
    )
    mentions = {
        "vectors": torch.zeros(5, 4, WIDTH),
        "traits": torch.zeros(5, TRAIT_OFFSETS[-1]),
        "anaphors": _indices(3),
        "antecedents": _indices(3, 7),
        "pairs": torch.zeros(3, 7, PAIR_OFFSETS[-1]),
    }
    _write(network.linker, mentions, folder / "linker.onnx")
    network.train()


def _merged(encoder: Encoder) -> Encoder:
    """A copy in full precision, with any adapters folded into its weights."""
    merged: Encoder = deepcopy(encoder).float()
    for module in merged.modules():
        if isinstance(module, LoraLayer):
            module.merge()
    return merged


def _indices(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.int64)


def _write(module: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    axes = {name: [0, 1] if name in ("antecedents", "pairs") else [0] for name in inputs}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
