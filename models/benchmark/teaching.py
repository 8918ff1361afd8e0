"""Does a taught ruling reach its paraphrases, and leave other declarations alone?"""

import tomllib
from pathlib import Path
from statistics import mean

from narrator.reading.reader import Reader
from narrator.rules.declaration import Lesson
from narrator.table.lessons import SIMILAR_FROM, recall
from training.evaluate import held_out


def cases() -> list[list[str]]:
    """Each is a declaration, two paraphrases of it, and a look-alike with another goal."""
    loaded: list[list[str]] = tomllib.loads(Path(__file__).with_name("paraphrases.toml").read_text("utf-8"))["cases"]
    return loaded


def run() -> list[str]:
    reader = Reader()
    lessons = [Lesson(text=case[0], system="coolname", action="clear") for case in cases()]
    paraphrases = [
        (reader.read(text), lesson) for case, lesson in zip(cases(), lessons, strict=True) for text in case[1:3]
    ]
    look_alikes = [reader.read(case[3]) for case in cases()]
    others = [reader.read(row.text) for row in held_out()]
    lines = [f"{len(lessons)} lessons taught at once. Share that follow one, by similarity threshold:"]
    for threshold in sorted({0.6, 0.65, 0.7, 0.75, 0.8, SIMILAR_FROM}):
        helped = mean(recall(reader, reading, lessons, threshold) == lesson for reading, lesson in paraphrases)
        alike, rest = (
            mean(bool(recall(reader, r, lessons, threshold)) for r in group) for group in (look_alikes, others)
        )
        lines.append(
            f"{threshold:.2f}{' (in use)' * (threshold == SIMILAR_FROM):9} "
            f"{len(paraphrases)} paraphrases {helped:.3f}; "
            f"{len(look_alikes)} look-alikes {alike:.3f}; {len(others)} held-out rows {rest:.4f}"
        )
    return lines
