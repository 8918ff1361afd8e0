"""Run the int8 ONNX model on a text of any length."""

import json
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from narrator.errors import NarratorError
from narrator.files import bundled
from narrator.reading.labels import CUES, HEADS, IDLE, INTENTS, ROUTINE, head_columns
from narrator.reading.markup import blank_markup

Floats = NDArray[np.float32]

WHOLE = 180
"""A text of up to this many tokens is read in one pass. The corpus has few longer ones."""
WINDOW = 110
_COLUMNS = head_columns()
_STAKES = np.array([0.0 if intent in IDLE else 0.6 if intent in ROUTINE else 1.0 for intent in INTENTS])
_SENTENCE_END = re.compile(r"[.!?]+[\"')\]]*\s|\n")


@dataclass(frozen=True)
class Encoded:
    heads: dict[str, Floats]
    """Calibrated probabilities for each head."""
    offsets: list[tuple[int, int]]
    cues: Floats
    """Tokens by CUES."""
    roles: Floats
    """Tokens by ROLES."""
    meaning: Floats
    focus: tuple[int, int]
    """The characters that `heads` speak of: the whole text, or the part of a long one that holds its action."""


def _softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds


class Encoder:
    """Texts go through one at a time: int8 scales depend on a whole batch, and no ruling may depend on another."""

    def __init__(self, folder: Path) -> None:
        try:
            manifest = json.loads((folder / "manifest.json").read_bytes())
            files = {name: (folder / name).read_bytes() for name in ("encoder.onnx", "tokenizer.json")}
            for name, content in files.items():
                if zlib.crc32(content) != manifest["crc32"][name]:
                    raise ValueError(f"{name} does not match its checksum")
            shares = [manifest["blend"][head] for head, labels in HEADS.items() for _ in labels]
            self._blend = np.array(shares, np.float32).reshape(len(shares), 2).T
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise NarratorError(f"The model in {folder} is damaged ({error}). Reinstall Narrator.") from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(files["encoder.onnx"], options, ["CPUExecutionProvider"])
        self.tokenizer = Tokenizer.from_str(files["tokenizer.json"].decode())

    def __call__(self, text: str) -> Encoded:
        plain = blank_markup(text)
        tokens = self.tokenizer.encode(plain)
        first, *ids, last = tokens.ids
        offsets = tokens.offsets[1:-1]
        words = np.zeros((0, 0), np.float32)
        passes: list[tuple[dict[str, Floats], Floats, int, int, Floats]] = []
        for start, end in _windows(plain, offsets):
            logits, per_token, meaning = self.session.run(None, {"ids": np.array([[first, *ids[start:end], last]])})
            blended = (logits[0] * self._blend).sum(0)
            heads = {head: _softmax(blended[at]) for head, at in _COLUMNS.items()}
            if not passes:
                words = np.empty((len(ids), per_token.shape[-1]), np.float32)
            words[start:end] = per_token[0, 1:-1]
            passes.append((heads, meaning[0], start, end, per_token[0, 1:-1]))
        heads, meaning, start, end, best = max(passes, key=lambda one: float(one[0]["intent"] @ _STAKES))
        words[start:end] = best
        focus = (0, len(text)) if len(passes) == 1 else (offsets[start][0], offsets[end - 1][1])
        roles = 1 / (1 + np.exp(-words[:, len(CUES) :].clip(-30, 30)))
        return Encoded(heads, offsets, _softmax(words[:, : len(CUES)]), roles, meaning, focus)


def _windows(text: str, offsets: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Ranges of tokens that overlap by about half and, where they can, start and end with a sentence."""
    count = len(offsets)
    if count <= WHOLE:
        return [(0, count)]
    breaks = np.searchsorted([start for start, _ in offsets], [m.end() for m in _SENTENCE_END.finditer(text)]).tolist()

    def last_break(after: int, until: int) -> int:
        return max((int(at) for at in breaks if after < at <= until), default=until)

    windows, start = [], 0
    while start + WINDOW < count:
        end = last_break(start + WINDOW // 2, start + WINDOW)
        windows.append((start, end))
        start = last_break(start + WINDOW // 5, (start + end) // 2 + WINDOW // 8)
    return [*windows, (start, count)]


@cache
def load_encoder(folder: str | None = None) -> Encoder:
    return Encoder(Path(folder) if folder else bundled("models/reader"))
