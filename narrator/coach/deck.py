"""The scenes to practise on, and which to deal next."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from narrator.errors import NarratorError, explain
from narrator.files import read_toml
from narrator.reading.types import checked
from narrator.rules.names import choose, suggestion

_OWN = "your own"
_OPEN_GOAL = "Do something that changes this scene."
_WORD = re.compile(r"\w+")


class Exercise(BaseModel):
    """A scene and a goal. A player's own has no hint, things or answers."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    title: str
    genre: str
    setting: str | None = None
    prose: str
    goal: str
    hint: str = ""
    things: dict[str, str] = {}
    """Words of the prose that a player could use, each with a nudge towards using it."""
    answers: tuple[str, str, str, str] | None = None
    """A worked answer for each level, from 0."""


class _GenreFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    genre: str
    setting: str | None = None
    scene: list[dict[str, object]]


def _read_genre(path: Path) -> list[Exercise]:
    data = read_toml(path, "scene file")
    try:
        file = _GenreFile.model_validate(data)
        return [Exercise.model_validate({"genre": file.genre, "setting": file.setting} | one) for one in file.scene]
    except ValidationError as error:
        raise NarratorError(f"Scene file {path}: {explain(error, data)}") from error


@cache
def bundled_scenes() -> tuple[Exercise, ...]:
    paths = sorted((Path(__file__).parent / "scenes").glob("*.toml"))
    return tuple(exercise for path in paths for exercise in _read_genre(path))


def genres() -> list[str]:
    return list(dict.fromkeys(exercise.genre for exercise in bundled_scenes()))


def of_genre(genre: str | None) -> tuple[Exercise, ...]:
    if genre is None:
        return bundled_scenes()
    chosen = choose(genre, genres(), "genre")
    return tuple(exercise for exercise in bundled_scenes() if exercise.genre == chosen)


def find_scene(name: str) -> Exercise | None:
    """By its name or its title, in any letter case."""
    words = _WORD.findall(name.lower())
    named = (one for one in bundled_scenes() if words in (_WORD.findall(one.name), _WORD.findall(one.title.lower())))
    return next(named, None)


def scene_named(name: str) -> Exercise:
    if found := find_scene(name):
        return found
    known = [exercise.name for exercise in bundled_scenes()]
    raise NarratorError(
        f"There is no scene {name[:40]!r}.{suggestion(name, known)} `narrator practise --list` names them, "
        "as does /scenes."
    )


def own_scene(prose: str, goal: str | None = None, setting: str | None = None) -> Exercise:
    """Named after its words, so that the same scene keeps its stars from one run to the next."""
    if not prose.strip():
        raise NarratorError('The scene is empty. Describe a place, such as "A guard dozes by a stack of barrels."')
    words = unicodedata.normalize("NFKC", checked(prose, "scene")).lower().split()
    digest = hashlib.sha256(" ".join(words).encode()).hexdigest()
    goal = checked(goal, "goal") if goal and goal.strip() else _OPEN_GOAL
    return Exercise(name=f"own-{digest[:12]}", title="Your scene", genre=_OWN, setting=setting, prose=prose, goal=goal)


def deal(deck: Sequence[Exercise], stars: Mapping[str, int], dealt: Sequence[Exercise], rng: Random) -> Exercise:
    """The scene seen least in this sitting; of those, one never tried, or with the fewest stars; in a fresh genre."""
    names, genres_seen = [one.name for one in dealt], [one.genre for one in dealt]

    def staleness(one: Exercise) -> tuple[bool, int, int, int]:
        return one.name in names[-1:], names.count(one.name), stars.get(one.name, -1), genres_seen.count(one.genre)

    return min(rng.sample(deck, len(deck)), key=staleness)
