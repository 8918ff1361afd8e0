"""What a player has earned, and the file that keeps it between runs."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from narrator.errors import NarratorError, explain
from narrator.files import home, read_text, replacing

VERSION = 1
RANKS = {0: "Extra", 3: "Understudy", 10: "Sidekick", 25: "Scene-stealer", 50: "Stunt double", 90: "Legend"}
"""The stars from which each rank is held."""
_KEPT_CHARACTERS = 1000


class Best(BaseModel):
    """The best try at one scene."""

    model_config = ConfigDict(extra="forbid")

    stars: int = Field(ge=0, le=3)
    level: int = Field(ge=0, le=3)
    text: str

    @property
    def merit(self) -> tuple[int, int]:
        return self.stars, self.level


class Progress(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    tries: int = Field(default=0, ge=0)
    scenes: dict[str, Best] = {}
    badges: list[str] = []

    @property
    def stars(self) -> int:
        return sum(best.stars for best in self.scenes.values())

    @property
    def rank(self) -> str:
        return RANKS[max(stars for stars in RANKS if stars <= self.stars)]

    @property
    def next_rank(self) -> tuple[str, int] | None:
        """Its name, and the stars still to earn."""
        return next(((name, stars - self.stars) for stars, name in RANKS.items() if stars > self.stars), None)

    def record(self, scene: str, attempt: Best, badges: list[str]) -> None:
        self.tries += 1
        if scene not in self.scenes or attempt.merit >= self.scenes[scene].merit:
            self.scenes[scene] = attempt.model_copy(update={"text": attempt.text[:_KEPT_CHARACTERS]})
        self.badges = list(dict.fromkeys([*self.badges, *badges]))


def _read(path: Path) -> Progress:
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Progress(version=1)
    except OSError as error:
        raise NarratorError(f"Cannot open the progress file {path}: {error.strerror}. Check the folder.") from error
    text, cure = read_text(path, "progress file"), "Mend it, or move it away to start afresh."
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise NarratorError(f"The progress file {path} is damaged (not valid JSON{where}). {cure}") from error
    if not isinstance(data, dict):
        raise NarratorError(f"The progress file {path} is damaged (expected a JSON object). {cure}")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise NarratorError(f"The progress file {path} comes from a newer Narrator. Upgrade to use it.")
    try:
        return Progress.model_validate(data)
    except ValidationError as error:
        raise NarratorError(f"The progress file {path} is damaged ({explain(error, data)}). {cure}") from error


class ProgressFile:
    """Trouble with the file never stops the game, and a file that cannot be read is never written."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "practice.json"
        self.progress = Progress(version=1)
        self.notices: list[str] = []
        self._unsaved: list[Callable[[Progress], None]] = []
        self._trouble: str | None = None
        try:
            self.progress = _read(self.path)
        except NarratorError as error:
            self._report(error)

    @property
    def saved(self) -> bool:
        return self._trouble is None

    def change(self, change: Callable[[Progress], None]) -> None:
        """The file is read again first, as another window may have added to it. What fails to save is tried again."""
        change(self.progress)
        self._unsaved.append(change)
        try:
            latest = _read(self.path)
            for unsaved in self._unsaved:
                unsaved(latest)
            self._write(latest)
        except NarratorError as error:
            self._report(error)
        else:
            self.progress, self._unsaved, self._trouble = latest, [], None

    def _write(self, progress: Progress) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise NarratorError(f"Cannot make {self.path.parent}: {error.strerror}. Check NARRATOR_HOME.") from error
        with replacing(self.path) as file:
            file.write(json.dumps(progress.model_dump(), indent=1) + "\n")

    def _report(self, error: NarratorError) -> None:
        if str(error) != self._trouble:
            self.notices.append(f"{error} You can play on, but new stars are not being saved.")
        self._trouble = str(error)
