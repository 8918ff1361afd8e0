"""Write to a terminal without letting anyone's text act on it."""

import json
import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """`text` without escape codes and control characters. Line breaks and tabs stay."""
    return _CONTROLS.sub("", _ESCAPES.sub("", text))


def console(*, stderr: bool = False) -> "Console":
    """A console that takes every string as plain text. It honours NO_COLOR, and is plain when piped."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def complain(message: object) -> None:
    print(safe(str(message)), file=sys.stderr, flush=True)
