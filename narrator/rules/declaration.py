"""A declaration as the rules get it: read, appraised, and perhaps overruled."""

from narrator.reading.types import Condition, Frozen, Reading
from narrator.rules.ruling import Difficulty, Modifier, Stunt


class Overrules(Frozen):
    """What the GM has said about this one ruling."""

    action: str | None = None
    difficulty: int | None = None
    score: int | None = None
    attribute: str | None = None
    skill: str | None = None
    mo: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    """To the difficulty."""
    bonuses: tuple[Modifier, ...] = ()
    """To the score."""
    targets: tuple[str, ...] = ()
    cinematic: bool | None = None
    level: int | None = None
    options: dict[str, str] = {}
    """A system's own choices: see `System.options`."""


class Lesson(Frozen):
    """A ruling that the GM has taught, for this text and for closely similar ones."""

    text: str
    system: str
    action: str | None = None
    base: int | None = None
    """The difficulty before modifiers."""
    instead_of: str | None = None
    """If the overruled difficulty was a number from the table, which one: the lesson holds for no other."""


def table_number(difficulty: Difficulty | None) -> str | None:
    """What `Lesson.instead_of` holds."""
    return f"{difficulty.basis} {difficulty.base}" if difficulty and difficulty.from_table else None


class Declaration(Frozen):
    reading: Reading
    actor: str | None = None
    stunt: Stunt = Stunt()
    conditions: tuple[Condition, ...] = ()
    """From the text and from the scene."""
    lesson: Lesson | None = None
    overrules: Overrules = Overrules()
    released: bool = False
    """This is a readied action, now being taken."""
