"""Write a trained network as int8 ONNX, with its tokenizer and a manifest of checksums and temperatures."""

import json
import tempfile
import zlib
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
from training.network import Network


def _write_onnx(network: Network, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = str(Path(folder, "float.onnx"))
        torch.onnx.export(
            network.eval(),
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


def _temperature(logits: NDArray[np.float32], accepted: NDArray[np.bool_]) -> float:
    """The temperature under which the accepted answers are likeliest."""

    def surprise(temperature: float) -> float:
        odds = np.exp((logits - logits.max(1, keepdims=True)) / temperature)
        return float(-np.log((odds * accepted).sum(1) / odds.sum(1) + 1e-9).mean())

    return min((step / 20 for step in range(14, 61)), key=surprise)


def _temperatures(path: Path, tokenizer: Tokenizer, held_out: list[Row]) -> dict[str, float]:
    session = onnxruntime.InferenceSession(path)
    encoded = ([tokenizer.encode(blank_markup(row.text)).ids] for row in held_out)
    logits = np.concatenate([session.run(["text"], {"ids": ids})[0] for ids in encoded])
    labels = [row.labels() for row in held_out]
    fitted = {}
    for head, columns in head_columns().items():
        accepted = np.array([[answer in known.get(head, ()) for answer in HEADS[head]] for known in labels])
        has = accepted.any(1)
        fitted[head] = _temperature(logits[has, columns], accepted[has]) if has.any() else 1.0
    return fitted


def export(network: Network, tokenizer: Tokenizer, rows: list[Row], folder: Path) -> None:
    held_out = [row for row in rows if row.held_out]
    folder.mkdir(parents=True, exist_ok=True)
    weights, vocabulary = folder / "encoder.onnx", folder / "tokenizer.json"
    _write_onnx(network, weights)
    temperatures = _temperatures(weights, tokenizer, held_out)
    tokenizer.no_truncation()
    tokenizer.save(str(vocabulary), pretty=False)
    checksums = {path.name: zlib.crc32(path.read_bytes()) for path in (weights, vocabulary)}
    manifest = {"version": 1, "crc32": checksums, "temperatures": temperatures}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
