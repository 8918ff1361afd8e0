"""Does a taught ruling reach its paraphrases, and leave other declarations alone?"""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from narrator.reading.reader import Reader
from narrator.reading.types import Reading
from narrator.rules.declaration import Lesson
from narrator.table.lessons import SIMILAR_FROM, recall
from training.evaluate import held_out

CASES: list[list[str]] = tomllib.loads(Path(__file__).with_name("paraphrases.toml").read_text("utf-8"))["cases"]
"""Each is a declaration, two paraphrases of it, and a look-alike with another goal."""


class Reach(NamedTuple):
    """The share of each group that follows a lesson. A paraphrase must follow its own."""

    paraphrases: float
    look_alikes: float
    others: float


@cache
def _read(reader: Reader, text: str) -> Reading:
    return reader.read(text)


def reach(reader: Reader, others: Sequence[str], threshold: float = SIMILAR_FROM) -> Reach:
    """Teach every case at once."""
    lessons = [Lesson(text=case[0], system="coolname", action="clear") for case in CASES]

    def followed(text: str) -> str | None:
        lesson = recall(reader, _read(reader, text), lessons, threshold)
        return lesson.text if lesson else None

    return Reach(
        mean(followed(text) == case[0] for case in CASES for text in case[1:3]),
        mean(followed(case[3]) is not None for case in CASES),
        mean(followed(text) is not None for text in others),
    )


def run() -> list[str]:
    reader, others = Reader(), [row.text for row in held_out()]
    lines = [f"{len(CASES)} lessons; {2 * len(CASES)} paraphrases, {len(CASES)} look-alikes, {len(others)} other rows"]
    for threshold in (SIMILAR_FROM + step for step in (-0.06, -0.03, 0, 0.03, 0.06)):
        shares = ", ".join(
            f"{group} {share:.3f}" for group, share in reach(reader, others, threshold)._asdict().items()
        )
        lines.append(f"similarity {threshold:.2f}{' (in use)' * (threshold == SIMILAR_FROM)}: {shares}")
    return lines
