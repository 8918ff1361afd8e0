"""Taught rulings: finding the one that fits, and importing them from a corrected batch CSV."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.errors import NarratorError
from narrator.files import read_text
from narrator.reading.types import Reading, checked
from narrator.reading.words import stems
from narrator.rules.declaration import Lesson
from narrator.rules.names import choose
from narrator.rules.system import AnySystem

if TYPE_CHECKING:
    from narrator.reading.reader import Reader

SIMILAR_FROM = 0.78
"""Chosen with `python -m benchmark teaching`."""
_NEGATIONS = {"not", "don't", "dont", "never", "won't", "doesn't", "didn't"}


def recall(
    reader: "Reader", reading: Reading, lessons: Sequence[Lesson], threshold: float = SIMILAR_FROM
) -> Lesson | None:
    """The lesson closest to this declaration, if it is close enough. The latest wins a tie."""
    best, negated = None, bool(lessons and _NEGATIONS & set(stems(reading.text)))
    for lesson in lessons:
        closeness = 2.0 if lesson.text == reading.text else reader.similarity(reading, lesson.text)
        if closeness >= threshold and negated == bool(_NEGATIONS & set(stems(lesson.text))):
            best, threshold = lesson, closeness
    return best


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """The rows under the header, with their numbers, whatever the separator and whatever stands above it."""
    text = read_text(path, "CSV file")
    for separator in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise NarratorError(f"{path} is not a CSV file that can be read: {error}.") from error
        for at, row in enumerate(rows[:20]):
            header = ["_".join(cell.lower().split()) for cell in row]
            if "text" in header and {"action", "correct_action", "correct_difficulty"} & set(header):
                cells = (dict(zip(header, map(str.strip, row), strict=False)) for row in rows[at + 1 :])
                return list(enumerate(cells, at + 2))
    raise NarratorError(
        f"{path} has no `text` and `correct_action` columns. Make one with: narrator batch FILE --format csv"
    )


def import_csv(path: Path, system: AnySystem) -> list[Lesson]:
    """A row teaches what its `correct_` columns say. In a file without them, every row's `action` is taught."""
    lessons = {}
    for number, row in _rows(path):
        marked = "correct_action" in row or "correct_difficulty" in row
        action, difficulty = (row.get("correct_" * marked + key, "") for key in ("action", "difficulty"))
        if not (action or difficulty):
            continue
        try:
            if row.get("system", system.name) not in ("", system.name):
                raise NarratorError(f"it was ruled under {row['system']}, and this campaign plays {system.name}.")
            whole = difficulty.removesuffix(".0").removesuffix(",0")
            if difficulty and not (whole.isdecimal() and len(whole) < 4):
                raise NarratorError(f"expected a whole number as the difficulty, got {difficulty!r}.")
            text = checked(row.get("text", ""))
            text = text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text  # the report's guard against formulas
            chosen = choose(action, [*system.actions, "none"], "action") if action else None
        except NarratorError as error:
            raise NarratorError(f"{path}, row {number}: {error} Nothing was imported.") from error
        lessons[text] = Lesson(text=text, system=system.name, action=chosen, base=int(whole) if difficulty else None)
    return list(lessons.values())
