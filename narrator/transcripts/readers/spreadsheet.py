"""Any CSV with a column of text, as a spreadsheet may save it: any separator, title rows, blank rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from narrator.transcripts.limits import MAX_BYTES, TranscriptError
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers import CERTAIN, columns
from narrator.transcripts.source import Source

_SUFFIXES = (".csv", ".tsv")
_HEADER_WITHIN = 50
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    names: list[str]
    fields: dict[str, int]
    spaced: bool
    """A space follows each separator."""


def sniff(source: Source) -> float:
    header = _header(source)
    return CERTAIN if source.suffix in _SUFFIXES or (header and len(header.fields) > 1) else 0


def read(source: Source) -> Iterator[Post]:
    header = _header(source)
    if not header:
        first = source.head[0][:80] if source.head else ""
        raise TranscriptError(f"found no row of column names; the file starts {first!r}. {columns.HINT}", 1)
    width, separator = len(header.names), header.separator
    for line, row in _rows(source.text, header):
        filled = [cell for cell in row if cell.strip()]
        if not filled or [cell.strip() for cell in row] == header.names:
            continue
        if any(cell.strip() for cell in row[width:]):
            if header.fields["text"] != width - 1:
                cause = f"this row has {len(row)} cells and the header has {width}. Put its text in double quotes."
                raise TranscriptError(cause, line)
            row[width - 1 :] = [(separator + " " * header.spaced).join(row[width - 1 :])]
        cells = {field: _FORMULA_GUARD.sub("", row[at]) for field, at in header.fields.items() if at < len(row)}
        is_caption = len(filled) == 1 and not cells.get("text", "").strip()
        yield Post(None, filled[0], line, kind=Kind.TITLE) if is_caption else columns.post_from(cells, line)


def _header(source: Source) -> _Header | None:
    """The first row that names both an author and a text, or else the first that names a text."""
    found = []
    for number, line in enumerate(source.text[:50_000].split("\n")[:_HEADER_WITHIN], 1):
        for separator in sorted(",;\t|", key=lambda one: -line.count(one)):
            names = [name.strip() for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
            fields = {field: names.index(name) for field, name in columns.find(names, source).items()}
            if "text" in fields:
                found.append(_Header(number, separator, names, fields, f"{separator} " in line))
    return max(found, key=lambda header: "author" in header.fields, default=None)


def _rows(text: str, header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header, and the line that it starts on."""
    csv.field_size_limit(MAX_BYTES)
    lines = islice(io.StringIO(text), header.line, None)
    taken: list[str] = []

    def taking() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield re.sub(r'(?<=")[ ]+$', "", line)

    rows = csv.reader(taking(), delimiter=header.separator, skipinitialspace=header.spaced, strict=True)
    number = header.line + 1
    while True:
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if len(taken) > 1 or "end of data" in str(error):
                raise TranscriptError(
                    "a quotation mark opens a cell here and is not closed. Mend it.", number
                ) from error
            row = taken[0].rstrip("\n").split(header.separator)  # typed by hand: "Halt," she says
        yield number, row
        number += len(taken)
        taken.clear()
