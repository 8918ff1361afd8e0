"""From the paths that were given to the files to read, and their bytes."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from narrator.transcripts.limits import MAX_BYTES, TranscriptError
from narrator.transcripts.source import too_big

STDIN = Path("-")
SUFFIXES = frozenset(
    {".txt", ".log", ".weechatlog", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".html", ".htm", ".md", ".markdown"}
    | {".bbcode"}
)
_PART = re.compile(r" \[part (\d{1,9})\]$")


def whole_name(path: Path) -> Path:
    """The same for every part of an export that was split as `name [part 2].json`."""
    return path.parent / (_PART.sub("", path.stem) + path.suffix)


def in_folder(folder: Path) -> Iterator[Path]:
    """Files at any depth, session 2 before session 10, without hidden ones and a saved page's assets."""

    def order(path: Path) -> tuple[str, int]:
        part = _PART.search(path.stem)
        return re.sub(r"\d+", lambda n: n[0].zfill(20), str(whole_name(path)).casefold()), int(part[1]) if part else 1

    for path in sorted(folder.rglob("*"), key=order):
        *folders, name = path.relative_to(folder).parts
        is_aside = any(part.startswith(".") or part.lower().endswith("_files") for part in folders)
        if path.is_file() and not is_aside and not name.startswith((".", "~$")):
            yield path


def is_among(path: Path, others: Sequence[Path]) -> bool:
    try:
        return any(other.exists() and path.samefile(other) for other in others)
    except OSError:
        return False


def read_bytes(path: Path) -> bytes:
    try:
        if path == STDIN:
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        if path.stat().st_size > MAX_BYTES:
            raise too_big()
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TranscriptError(f"cannot open it: {error.strerror}. Check the path.") from error
