"""Turn rows into padded tensors of tokens and targets."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from narrator.reading.labels import CUES, DECLARATION_ROLES, HEADS, ROLES, head_columns
from narrator.reading.markup import blank_markup
from training.corpus import Row

UNKNOWN = -100
TOKENS_PER_BATCH = 800
_COLUMNS = head_columns()
_WIDTH = sum(map(len, HEADS.values()))
_RUNG_DOUBT = np.array([0.15, 0.7, 0.15])
"""Labellers often differ by one rung, so a rung's neighbours share its label."""
_SEEKS_AN_EDGE = {"set_up", "hamper", "slow", "assist", "aid", "clear"}


@dataclass(frozen=True)
class Example:
    source: str
    """The row's text before augmentation."""
    ids: NDArray[np.int64]
    answers: NDArray[np.float32]
    """A distribution for each head, or zeros where the row does not say."""
    cues: NDArray[np.int64]
    roles: NDArray[np.float32]
    meaning: NDArray[np.float32]


def answers_of(row: Row) -> NDArray[np.float32]:
    target = np.zeros(_WIDTH, np.float32)
    labels = row.labels()
    for head, accepted in labels.items():
        shares = np.array([2.0] + [1.0] * (len(accepted) - 1))
        for answer, share in zip(accepted, shares / shares.sum(), strict=True):
            target[_COLUMNS[head].start + HEADS[head].index(answer)] += share
    if row.rung:
        spread = np.convolve(target[_COLUMNS["rung"]], _RUNG_DOUBT, "same")
        target[_COLUMNS["rung"]] = spread / spread.sum()
    if row.intents and "ploy" not in labels and not _SEEKS_AN_EDGE & set(row.intents) and (row.level or 0) < 2:
        target[_COLUMNS["ploy"].stop - 1] = 0.1  # probably no ploy: weak evidence, as no label says so
    return target


def example(row: Row, source: str, tokenizer: Tokenizer, meaning: NDArray[np.float32]) -> Example:
    tokens = tokenizer.encode(blank_markup(row.text))
    starts, ends = np.array(tokens.offsets).T
    cues = np.full(len(starts), UNKNOWN)
    roles = np.full((len(starts), len(ROLES)), UNKNOWN, np.float32)
    if row.spans is not None:
        scene = row.kind == "scene"
        roles[:, slice(len(DECLARATION_ROLES), None) if scene else slice(len(DECLARATION_ROLES))] = 0
        cues[:] = UNKNOWN if scene else 0
        for start, end, label in row.spans:
            inside = (ends > start) & (starts < end)
            if label in ROLES:
                roles[inside, ROLES.index("thing" if scene and label == "prop" else label)] = 1
            elif not scene:
                cues[inside] = CUES.index(label)
                roles[inside, ROLES.index("main")] = label == row.intents[0]
    return Example(source, np.array(tokens.ids), answers_of(row), cues, roles, meaning)


def group(examples: list[Example], rng: Random) -> list[list[Example]]:
    """Batches of similar length and about equal size in tokens, in random order."""
    batches: list[list[Example]] = [[]]
    for item in sorted(examples, key=lambda e: len(e.ids) * rng.uniform(0.94, 1.06)):
        if len(batches[-1]) >= min(64, max(12, TOKENS_PER_BATCH // len(item.ids))):
            batches.append([])
        batches[-1].append(item)
    rng.shuffle(batches)
    return batches


def tensors(batch: list[Example]) -> Iterator[torch.Tensor]:
    """ids, answers, cues, roles and meaning."""
    for field, padding in (("ids", 0), ("answers", 0), ("cues", UNKNOWN), ("roles", UNKNOWN), ("meaning", 0)):
        values = [torch.from_numpy(getattr(item, field)) for item in batch]
        yield torch.nn.utils.rnn.pad_sequence(values, batch_first=True, padding_value=padding)
