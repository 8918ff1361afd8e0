"""Options that several commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from narrator.errors import NarratorError

if TYPE_CHECKING:
    from narrator.table.setup import Setup

SystemOption = Annotated[
    str | None,
    typer.Option("--system", metavar="S", help="coolname (default), 13th-age, cosmere, combat-stunts or braincraft."),
]
TableOption = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="A table file with characters and house rules.")
]
CampaignOption = Annotated[
    str | None, typer.Option("--campaign", metavar="NAME", help="Use this campaign's table and taught rulings.")
]
LexiconOption = Annotated[
    list[Path] | None,
    typer.Option("--lexicon", metavar="FILE", help="Your own words, props and powers. May be repeated."),
]
SceneOption = Annotated[str | None, typer.Option("--scene", metavar="PROSE", help="The scene, as the GM described it.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_setup(system: str | None, table_path: Path | None, campaign: str | None) -> "Setup":
    from narrator.table import setup

    return setup.load_setup(system, table_path, campaign)


def decoded(raw: bytes, what: str) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise NarratorError(f"The {what} is not valid UTF-8 at byte {error.start + 1}. Save it as UTF-8.") from error


def text_or_stdin(text: str | None) -> str:
    """TEXT as given; with none, or a dash, whatever is piped in."""
    from narrator.reading.types import MAX_CHARACTERS, checked

    if text is None and sys.stdin.isatty():
        raise NarratorError('Give a declaration, as in: narrator judge "I pick the lock"')
    if text in (None, "-"):
        raw = sys.stdin.buffer.read(4 * MAX_CHARACTERS + 8)
        if len(raw) == 4 * MAX_CHARACTERS + 8:
            raise NarratorError(f"The declaration is over the limit of {MAX_CHARACTERS:,} characters. Shorten it.")
        text = decoded(raw, "declaration").replace("\r\n", "\n").strip()
    return checked(text or "")
