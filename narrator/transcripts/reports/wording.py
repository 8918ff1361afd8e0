"""How the reports put a ruling in a few words."""

import re

from narrator.rules.ruling import Ruling
from narrator.transcripts.rows import Row

UNNAMED = "(no name)"


def short_date(date: str) -> str:
    return re.sub(r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d).*", r"\1 \2", date)


def action(row: Row) -> str:
    if row.ruling:
        return row.ruling.label + ("?" if row.ruling.unsure else "")
    return "GM" if row.role == "gm" else f"skipped: {row.skipped}"


def difficulty(ruling: Ruling | None) -> str:
    """With `~` before a number that is assumed."""
    if not (ruling and ruling.difficulty):
        return ""
    return f"{'~' if ruling.difficulty.assumed else ''}{ruling.difficulty.value}"


def stunt(ruling: Ruling | None) -> list[str]:
    if not ruling:
        return []
    found = ruling.stunt
    words = [f"level {found.level}"] if found.level else []
    if found.feasibility != "reasonable":
        words.append(found.feasibility)
    return words + list(dict.fromkeys(warning.kind.replace("_", " ") for warning in found.warnings))
