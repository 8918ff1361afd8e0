"""Where Narrator's files are, and how text and TOML files are opened."""

import codecs
import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from narrator.errors import NarratorError

_PACKAGE = Path(__file__).parent
MAX_SETTINGS_BYTES = 20_000_000


def bundled(name: str) -> Path:
    """A folder that ships inside the wheel, and stands beside the package in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).exists() else _PACKAGE.parent / name


def home() -> Path:
    """The folder for history, campaigns, practice progress and the GM's own lexicon."""
    if folder := os.environ.get("NARRATOR_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("narrator", appauthor=False)


def read_text(path: Path, what: str) -> str:
    """A small file that a person saved: UTF-8 with or without a BOM, UTF-16 with one, or else Windows-1252."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_SETTINGS_BYTES + 1)
    except OSError as error:
        raise NarratorError(f"Cannot open the {what} {path}: {error.strerror}. Check the path.") from error
    if len(raw) > MAX_SETTINGS_BYTES:
        raise NarratorError(f"The {what} {path} is over the limit of 20 MB. Is it the right file?")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise NarratorError(f"The {what} {path} is not text. Save it as UTF-8.")


def read_toml(path: Path, what: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, what))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise NarratorError(f"The {what} {path} is not valid TOML: {error}. Mend that line.") from error


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Write a file whole or not at all: whatever stood at `path` stays until the new text is safely on disk."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding=encoding, newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise NarratorError(f"Cannot write {path}: {error.strerror}. Check the folder and the free space.") from error
    finally:
        draft.unlink(missing_ok=True)
