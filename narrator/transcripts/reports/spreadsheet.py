"""CSV, with two blank columns in which a GM can correct rulings for Narrator to learn."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from narrator.transcripts.rows import Row

COLUMNS = (
    *("file", "position", "line", "date", "author", "role", "text", "system", "action", "difficulty"),
    *("correct_action", "correct_difficulty", "confidence", "unsure", "skill", "target", "assumed"),
    *("feasibility", "level", "props", "warnings", "ooc", "whisper", "skipped"),
)
_FORMULA = re.compile(r"\s*[=+\-@]")


def write(rows: Iterable[Row], out: TextIO) -> None:
    # Quoted throughout, so that a spreadsheet that splits at semicolons or tabs finds no formula inside a post.
    writer = csv.DictWriter(out, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    out.write(",".join(COLUMNS) + "\r\n")
    for row in rows:
        writer.writerow({column: _inert(value) for column, value in _cells(row).items()})


def _inert(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _cells(row: Row) -> dict[str, object]:
    post, ruling = row.post, row.ruling
    cells = {
        column: getattr(post, column) for column in ("file", "position", "line", "date", "author", "text", "whisper")
    }
    cells |= {"role": row.role, "skipped": row.skipped, "ooc": " ".join(post.text[a:b] for a, b in row.notes)}
    if ruling:
        cells |= ruling.model_dump(include={"system", "action", "confidence", "unsure", "skill", "target"})
        cells |= ruling.stunt.model_dump(include={"feasibility", "level"})
        cells["props"] = ", ".join(ruling.stunt.props)
        cells["warnings"] = " ".join(warning.message for warning in ruling.stunt.warnings)
        if ruling.difficulty:
            cells |= {"difficulty": ruling.difficulty.value, "assumed": ruling.difficulty.assumed}
    return cells
