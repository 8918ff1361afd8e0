"""`narrator batch`'s table for the terminal. Its columns are of fixed width, so rows can be shown as they come."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TextIO

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from narrator.cli.output import console, safe
from narrator.transcripts.reports import wording
from narrator.transcripts.reports.highlights import stretches
from narrator.transcripts.rows import Row

_STYLES = {"act": "bold yellow", "prop": "underline green", "ooc": "dim", "em": "italic", "strong": "bold"}
_WIDTH_IN_A_FILE = 120
_NARROW = 72


def write(rows: Iterable[Row], out: TextIO) -> None:
    screen = console() if out.isatty() else Console(file=out, width=_WIDTH_IN_A_FILE, color_system=None)
    for file, its_rows in groupby(rows, lambda row: row.post.file):
        screen.print(Text(safe(file), "bold"), soft_wrap=True)
        screen.print(_line(screen, [Text(name, "underline") for name in ("#", "Author", "Post", "Ruling")]))
        for row in its_rows:
            screen.print(_line(screen, _cells(row)), style="dim" if row.role == "bot" else None)
        screen.print()


def _line(screen: Console, cells: Sequence[RenderableType]) -> Table:
    line = Table.grid(padding=(0, 1), expand=True)
    narrow = screen.width < _NARROW
    line.add_column(width=5, justify="right")
    line.add_column(width=9 if narrow else 16, overflow="fold")
    line.add_column(ratio=1, overflow="fold")
    line.add_column(width=12 if narrow else 22, overflow="fold")
    line.add_row(*cells)
    return line


def _cells(row: Row) -> list[Text]:
    post, ruling = row.post, row.ruling
    author = Text(safe(post.author or "") + " (whisper)" * post.whisper, "cyan" if row.role == "player" else "")
    if post.date and row.role != "bot":
        author.append(f"\n{safe(wording.short_date(post.date))}", "dim")
    text = Text()
    for words, marks in stretches(row):
        text.append(safe(words), " ".join(_STYLES[mark] for mark in marks.split()))
    verdict = Text(wording.action(row), "bold" if ruling and ruling.action != "none" else "dim")
    if difficulty := wording.difficulty(ruling):
        verdict.append(f"\ndifficulty {difficulty}", "not bold")
    if stunt := wording.stunt(ruling):
        verdict.append(f"\n{', '.join(stunt)}", "not bold green")
    return [Text(str(post.position), "dim"), author, text, verdict]
