"""Cut a post into stretches, each with the marks that it is to be shown with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from narrator.transcripts.rows import Row

_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_\n]{1,2000})(?<=\S)\1(?![\w*])")
_HIDDEN = "hidden"


def stretches(row: Row) -> list[tuple[str, str]]:
    """Each stretch of text, and its marks as CSS classes."""
    text = row.post.text
    changes: dict[int, Counter[str]] = defaultdict(Counter)
    for start, end, mark in _marks(row):
        changes[start][mark] += 1
        changes[end][mark] -= 1
    found, at = [], 0
    marks: Counter[str] = Counter()
    for edge in sorted({*changes, len(text)}):
        if edge > at and marks[_HIDDEN] <= 0:
            found.append((text[at:edge], " ".join(sorted(+marks))))
        marks.update(changes[edge])
        at = edge
    return found


def _marks(row: Row) -> Iterator[tuple[int, int, str]]:
    text, ruling = row.post.text, row.ruling
    for start, end in row.notes:
        yield start, end, "ooc"
    for found in _EMPHASIS.finditer(text):
        yield *found.span(1), _HIDDEN
        yield *found.span(2), "em" if len(found[1]) == 1 else "strong"
        yield found.end(2), found.end(), _HIDDEN
    if ruling and ruling.action != "none":
        for span in ruling.evidence:
            yield span.start, span.end, "act"
        for prop in ruling.stunt.props:
            if used := re.search(rf"(?<![^\W_]){re.escape(prop)}(?![^\W_])", text):
                yield *used.span(), "prop"
