"""Narrator: an offline assistant for tabletop RPG game masters.

The names in `__all__` and those in `narrator.plugin` are the public API. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from narrator.api import Narrator
    from narrator.errors import NarratorError
    from narrator.reading.types import Reading
    from narrator.rules.ruling import Ruling

__all__ = ["Narrator", "NarratorError", "Reading", "Ruling"]
_HOMES = {"Narrator": "api", "NarratorError": "errors", "Reading": "reading.types", "Ruling": "rules.ruling"}


def __getattr__(name: str) -> object:
    """Import on first use: spaCy takes a second, and `narrator --help` does not need it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'narrator' has no attribute {name!r}")
    return getattr(import_module(f"narrator.{_HOMES[name]}"), name)
