"""Turn the model's per-token answers into ranges of characters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from narrator.reading.encoder import Encoded, Floats
from narrator.reading.labels import CUES, ROLES

THRESHOLDS = {"main": 0.35, "thing": 0.35, "target": 0.4, "tool": 0.4, "trigger": 0.3}
ACTION_FROM = 0.35
_DANGLING = re.compile(r" (?:the|an?|my|his|their|and)$")
_WORD = re.compile(r"\w+(?:-\w+)*")


class Found(NamedTuple):
    start: int
    end: int
    label: str
    score: float


def _runs(text: str, encoded: Encoded, scores: Floats, threshold: float) -> Iterator[tuple[int, int, slice]]:
    """Stretches of tokens above the threshold, grown to whole words and trimmed of punctuation."""
    runs: list[list[int]] = []
    for token in np.flatnonzero(scores > threshold).tolist():
        start, end = encoded.offsets[token]
        if text[start].isalnum():
            while start and text[start - 1].isalnum():
                start -= 1
            while end < len(text) and text[end].isalnum():
                end += 1
        if runs and text[runs[-1][1] : start] in ("", " ", "-", "'", "’"):
            runs[-1][1], runs[-1][3] = end, token + 1
        else:
            runs.append([start, end, token, token + 1])
    for start, end, first, last in runs:
        while start < end and not text[start].isalnum():
            start += 1
        while start < end and not text[end - 1].isalnum():
            end -= 1
        end -= len(dangling[0]) if (dangling := _DANGLING.search(text, start, end)) else 0
        if start < end:
            yield start, end, slice(first, last)


def find_role(text: str, encoded: Encoded, role: str, *, at_least_one: bool = False) -> list[Found]:
    scores = encoded.roles[:, ROLES.index(role)]
    threshold = THRESHOLDS.get(role, 0.5)
    if at_least_one and len(scores):
        threshold = min(threshold, float(scores.max()) * 0.6)
    return [Found(a, b, role, float(scores[at].max())) for a, b, at in _runs(text, encoded, scores, threshold)]


def find_words(text: str, encoded: Encoded, role: str, threshold: float) -> list[Found]:
    """Each single word above the threshold, with the score of its best token."""
    scores = encoded.roles[:, ROLES.index(role)]
    words: dict[tuple[int, int], float] = {}
    for token in np.flatnonzero(scores > threshold).tolist():
        at = encoded.offsets[token][0]
        around = _WORD.finditer(text, max(0, at - 40), at + 40)
        if word := next((found.span() for found in around if found.start() <= at < found.end()), None):
            words[word] = max(words.get(word, 0.0), float(scores[token]))
    return [Found(start, end, role, score) for (start, end), score in words.items()]


def find_actions(text: str, encoded: Encoded) -> list[Found]:
    """The words that declare each action in the text, labelled with its intent."""
    found = []
    for start, end, tokens in _runs(text, encoded, 1 - encoded.cues[:, 0], ACTION_FROM):
        chances = encoded.cues[tokens, 1:].mean(0)
        found.append(Found(start, end, CUES[1 + int(chances.argmax())], float(chances.max())))
    return found
