"""The interface that every game system stands behind. docs/adding-a-system.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from narrator.errors import NarratorError
from narrator.reading.types import Reading
from narrator.rules.case import Case
from narrator.rules.events import Play
from narrator.rules.odds import OddsReport
from narrator.rules.ruling import Suggestion
from narrator.rules.state import Sheet, T


@dataclass(frozen=True)
class Option:
    """A slash command that changes the pending ruling. Its argument lands in `case.overrules.options[name]`."""

    name: str
    help: str
    example: str
    choices: Sequence[str] | range = ()
    """What may be typed; anything if empty. With no argument, a list's first choice is taken."""
    default: str = ""
    """What no argument means, if it is not that."""


@dataclass(frozen=True)
class Move(Generic[T]):
    """A slash command that changes the table. `run` gets the text after the command's name."""

    name: str
    help: str
    example: str
    run: Callable[[Play[T], str], None]


class System(ABC, Generic[T]):
    name: str
    title: str
    table: type[T]
    actions: Mapping[str, str]
    """Each action, and what the rulebook calls it. `none` is added for you."""
    intents: Mapping[str, str] = {}
    """The action that each intent leads to; `none` if left out. Override `weigh` if that is too simple."""
    reactions: Sequence[str] = ()
    """Actions that are in order on someone else's turn."""
    difficulty_name: str = "DC"
    attributes: Sequence[str] = ()
    """What /attribute accepts."""
    sample: str = ""
    """A table file for a first encounter."""
    sample_lines: Sequence[str] = ()
    """Declarations to try in it."""
    options: Sequence[Option] = ()
    moves: Sequence[Move[T]] = ()

    def weigh(self, reading: Reading) -> dict[str, float]:
        """The chance of each action."""
        chances: dict[str, float] = {}
        for intent, chance in reading.intents.items():
            action = self.intents.get(intent, "none")
            chances[action] = chances.get(action, 0.0) + chance
        return chances

    def review(self, case: Case[T]) -> Case[T]:
        """A last word on the action and the stunt, before `suggest` or `resolve` sees them."""
        return case

    @abstractmethod
    def suggest(self, case: Case[T]) -> Suggestion:
        """Difficulty, score and odds. Pass them through `case.difficulty` and `case.score`, which apply overrules."""

    @abstractmethod
    def resolve(self, play: Play[T], case: Case[T], *, check: bool) -> None:
        """Carry the action out on `play.table`. Without `check`, the GM has said that it simply succeeds."""

    @abstractmethod
    def describe(self, table: T, sheet: Sheet) -> str:
        """A character's numbers on one line, for /status."""

    @abstractmethod
    def hurt(self, play: Play[T], name: str, amount: int, kind: str) -> None:
        """Damage by hand, or with a negative amount healing. `kind` is whatever the GM typed after it."""

    @abstractmethod
    def join(self, play: Play[T], name: str) -> None:
        """Give a character their place in `play.table.initiative`, at /init or on arriving later."""

    def odds(self, table: T, score: int, difficulty: int) -> OddsReport:
        """The answer to `narrator odds`."""
        raise NarratorError(f"{self.title} has no table of odds.")

    def reward(self, table: T, level: int) -> str:
        """What a stunt level earns, for a player who is practising."""
        return "No reward by the rules: a good description helps the GM say yes."

    def in_play(self, table: T) -> list[str]:
        """Each lasting effect, with its cause and when it lapses."""
        return []

    def toolbar(self, table: T) -> list[str]:
        """A few short things to show beside the round and the turn."""
        return []

    def spent(self, table: T, name: str) -> bool:
        """Whether `name` has done the main thing of their turn, so that the next in order may simply go on."""
        return False

    def may_go(self, table: T, name: str) -> bool:
        """Whether `name` may act now although the turn is another's. If so, `resolve` moves the turn itself."""
        return False

    def begin_turn(self, play: Play[T], name: str) -> None:
        return

    def end_turn(self, play: Play[T], name: str) -> None:
        return

    def end_round(self, play: Play[T]) -> None:
        """Called before `play.table.round` rises."""
        return

    def end_scene(self, play: Play[T]) -> None:
        return

    def end_session(self, play: Play[T]) -> None:
        return

    def forget(self, play: Play[T], name: str) -> None:
        """`name` is leaving the table: drop whatever refers to them."""
        return

    def label(self, action: str) -> str:
        return self.actions.get(action, "No action")

    def blank_table(self) -> T:
        return self.table.model_validate({"system": self.name, "house_rules": {}})


AnySystem = System[Any]
