"""The journal: one JSON record a line, only ever appended to. docs/journal.md gives the format."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from narrator.errors import NarratorError
from narrator.files import home

FORMAT = "narrator-journal"
VERSION = 1
_OPENING = b'{"format":"narrator-journal"'

Record = dict[str, Any]


def campaign_path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w '.-]{0,79}", name):
        raise NarratorError(f"{name!r} cannot name a campaign. Use up to 80 letters, digits, spaces and hyphens.")
    return home() / "campaigns" / f"{name}.jsonl"


def campaigns() -> list[str]:
    """Their names, the last played first."""
    paths = sorted((home() / "campaigns").glob("*.jsonl"), key=lambda path: -path.stat().st_mtime)
    return [path.stem for path in paths]


def _decode(line: bytes) -> Any:
    try:
        return from_json(line)  # twice as fast, but it refuses a path whose name is not valid Unicode
    except ValueError:
        return json.loads(line)


def _parse(content: bytes, path: Path) -> tuple[list[Record], int]:
    """The whole records, and how many bytes they take. A last line that was cut short is not one of them."""
    if content and not (content.startswith(_OPENING) or _OPENING.startswith(content)):
        raise NarratorError(f"{path} is not a Narrator journal, so it was left alone. Choose another file.")
    lines, records, length = content.split(b"\n"), [], 0
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                records.append(_decode(line))
                if not isinstance(records[-1], dict):
                    raise ValueError("not a record")
        except (ValueError, RecursionError) as error:
            if not any(rest.strip() for rest in lines[number:]) and not line.isdigit():
                break
            raise NarratorError(
                f"The journal {path} is damaged at line {number}, and was left alone. "
                "Restore a copy, or keep only the lines before that one."
            ) from error
        length += len(line) + 1
    if records and records[0].get("version") != VERSION:
        raise NarratorError(
            f"The journal {path} has format version {records[0].get('version')!r}. Upgrade Narrator to open it."
        )
    return records, min(length, len(content))


def read(path: Path) -> list[Record]:
    """A journal's records, with no lock taken and nothing changed."""
    try:
        return _parse(path.read_bytes(), path)[0]
    except OSError as error:
        raise NarratorError(f"Cannot read the journal {path}: {error.strerror}.") from error


def _lock(descriptor: int) -> None:
    """The system drops the lock when the process ends, however it ends."""
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)  # past the records, so that readers are not locked out
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        os.lseek(descriptor, 0, os.SEEK_SET)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Journal:
    """An open journal, locked against other processes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("a+b", buffering=0)
        except OSError as error:
            raise NarratorError(f"Cannot open the journal {path}: {error.strerror}. Choose another place.") from error
        try:
            self.records = self._take_over()
        except BaseException:
            self._file.close()
            raise

    def _take_over(self) -> list[Record]:
        try:
            _lock(self._file.fileno())
        except OSError as error:
            raise NarratorError(f"The journal {self.path} is open in another Narrator. Quit that one first.") from error
        self._file.seek(0)
        content = self._file.read() if self.path.is_file() else b""
        records, self._length = _parse(content, self.path)
        self._unfinished = self._length > 0 and content[self._length - 1 : self._length] != b"\n"
        if torn := content[self._length :]:
            aside = self.path.with_name(self.path.name + ".torn")
            with suppress(OSError), aside.open("ab") as file:
                file.write(torn + b"\n")
            self._file.truncate(self._length)
            self.notices.append(
                f"The journal's last line was cut short. It is set aside in {aside}; the rest is whole."
            )
        return records

    def append(self, record: Record) -> None:
        """Returns once the record is on disk. If it cannot be, the file is as it was."""
        if not self._length:
            record = {"format": FORMAT, "version": VERSION} | record
        line = b"\n" * self._unfinished + json.dumps(record, separators=(",", ":")).encode() + b"\n"
        try:
            if os.fstat(self._file.fileno()).st_size > self._length:  # an earlier failure could not clean up
                self._file.truncate(self._length)
            written = 0
            while written < len(line):
                written += self._file.write(line[written:])
            os.fsync(self._file.fileno())
            if not self._length:
                self._sync_folder()
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._length)
            raise NarratorError(
                f"Cannot write to the journal {self.path}: {error.strerror}. "
                "Nothing was changed. Make room and try again."
            ) from error
        self._length, self._unfinished = self._length + len(line), False

    def _sync_folder(self) -> None:
        with suppress(OSError):  # Windows cannot open a folder
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def close(self) -> None:
        self._file.close()
