"""Write the reader as int8 ONNX, with its tokenizer and a manifest of checksums and calibration."""

import json
import tempfile
import zlib
from itertools import product
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

from narrator.reading.labels import HEADS, head_columns
from narrator.reading.markup import blank_markup
from training.corpus import Row
from training.grams import Grams
from training.network import Network

BOLDER = 1.1
"""Scales the intent's logits. Most corpus rows accept one intent where a GM would accept two, so the fit is timid."""


class _Both(torch.nn.Module):
    """One graph whose `text` has two rows of logits: the encoder's and the linear model's."""

    def __init__(self, network: Network, grams: Grams) -> None:
        super().__init__()
        self.network, self.grams = network, grams

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        text, words, meaning = self.network(ids)
        return torch.stack([text, self.grams(ids)], 1), words, meaning


def _write_onnx(model: _Both, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = str(Path(folder, "float.onnx"))
        torch.onnx.export(
            model.eval(),
            (torch.ones(1, 9, dtype=torch.long),),
            full,
            input_names=["ids"],
            output_names=["text", "words", "meaning"],
            dynamic_axes={"ids": {1: "tokens"}, "words": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        heads = [node.name for node in onnx.load(full).graph.node if "_head" in node.name or "focus" in node.name]
        # reduce_range: without it, 8-bit products overflow on processors that lack VNNI.
        quantize_dynamic(
            full, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, nodes_to_exclude=heads
        )


def _shares(logits: NDArray[np.float32], accepted: NDArray[np.bool_]) -> tuple[float, float]:
    """The weights of the two rows of logits under which the accepted answers are likeliest."""

    def surprise(shares: tuple[float, float]) -> float:
        blended = shares[0] * logits[:, 0] + shares[1] * logits[:, 1]
        odds = np.exp(blended - blended.max(1, keepdims=True))
        return float(-np.log((odds * accepted).sum(1) / odds.sum(1) + 1e-9).mean())

    return min(product([step / 20 for step in range(6, 27)], [step / 20 for step in range(17)]), key=surprise)


def _blend(path: Path, tokenizer: Tokenizer, held_out: list[Row]) -> dict[str, tuple[float, float]]:
    session = onnxruntime.InferenceSession(path)
    encoded = ([tokenizer.encode(blank_markup(row.text)).ids] for row in held_out)
    logits = np.concatenate([session.run(["text"], {"ids": ids})[0] for ids in encoded])
    labels = [row.labels() for row in held_out]
    fitted = {}
    for head, columns in head_columns().items():
        accepted = np.array([[answer in known.get(head, ()) for answer in HEADS[head]] for known in labels])
        has = accepted.any(1)
        fitted[head] = _shares(logits[has, :, columns], accepted[has]) if has.any() else (1.0, 0.0)
    encoder, linear = fitted["intent"]
    return fitted | {"intent": (round(encoder * BOLDER, 3), round(linear * BOLDER, 3))}


def export(network: Network, grams: Grams, tokenizer: Tokenizer, held_out: list[Row], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights, vocabulary = folder / "encoder.onnx", folder / "tokenizer.json"
    _write_onnx(_Both(network, grams), weights)
    blend = _blend(weights, tokenizer, held_out)
    tokenizer.no_truncation()
    tokenizer.save(str(vocabulary), pretty=False)
    checksums = {path.name: zlib.crc32(path.read_bytes()) for path in (weights, vocabulary)}
    manifest = {"version": 1, "crc32": checksums, "blend": blend}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
