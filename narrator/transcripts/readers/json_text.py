"""Shared by the JSON formats: parsing within limits, and fields that may be missing or of any type."""

import json
import re
from collections.abc import Callable
from typing import Any

from narrator.transcripts.limits import MAX_NESTING, TranscriptError, too_deep

Record = dict[str, Any]
_NEXT_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)*+(.?)', re.DOTALL)


def parse(text: str, line: int = 1, keep: Callable[[Record], Record] | None = None) -> object:
    """`text` starts at `line` of its file. `keep` trims each object as it is read, to save memory."""
    depth = 0
    for found in _NEXT_BRACKET.finditer(text):
        depth += 1 if found[1] in ("[", "{") else -1
        if depth > MAX_NESTING:
            raise too_deep("the JSON is", line + text.count("\n", 0, found.end()))
    try:
        return json.loads(text, object_hook=keep, strict=False)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON stops short" if cut_short else f"the JSON is broken ({error.msg.removesuffix(' at')})"
        cure = "Export it again, or mend that place."
        raise TranscriptError(f"{cause} at column {error.colno}. {cure}", line + error.lineno - 1) from error
    except ValueError as error:
        raise TranscriptError("the JSON holds a number that is too long to read.", line) from error


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""
