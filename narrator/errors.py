"""The one exception that users are meant to see."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class NarratorError(ValueError):
    """Bad input. The message names the cause and, where there is one, the cure."""


def explain(error: "ValidationError", data: object = None) -> str:
    """A validation failure as `key: what was expected`. With `data`, entries of a list are named, not numbered."""
    problems = []
    for problem in error.errors()[:3]:
        path, here = "", data
        for part in problem["loc"]:
            if isinstance(part, int):
                here = here[part] if isinstance(here, list) and part < len(here) else None
                name = here.get("name") if isinstance(here, dict) else None
                path += f'["{name}"]' if isinstance(name, str) else f"[{part + 1}]"
            elif part != "[key]":
                here = here.get(part) if isinstance(here, dict) else None
                path += f".{part}"
        message = problem["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        if problem["type"] == "extra_forbidden":
            message = "no such key; check its spelling"
        elif problem["type"] == "missing":
            message = "this key is required"
        elif problem["type"] != "value_error":
            message += f", got {repr(problem['input'])[:40]}"
        problems.append(f"{path.lstrip('.')}: {message}" if path else message)
    return "; ".join(problems)
