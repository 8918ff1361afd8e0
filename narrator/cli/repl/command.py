"""What a slash command is, and what it answers with. One registry drives dispatch, help and completion."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from rich.console import RenderableType

from narrator.cli.render import plain, ruling_view
from narrator.errors import NarratorError
from narrator.rules.events import Event, Json
from narrator.rules.ruling import Ruling
from narrator.table.game import AnyPlay, Game

_STYLES = {"round": "bold", "turn": "bold", "wound": "red", "death": "bold red", "lapse": "dim", "insisted": "yellow"}


@dataclass
class Answer:
    """One answer in two forms: for --json, and for people."""

    json: Json
    view: list[RenderableType] = field(default_factory=list)
    quit: bool = False


@dataclass(frozen=True)
class Call:
    game: Game
    line: str
    argument: str
    insist: bool = False
    example: str = ""

    def usage(self, problem: str) -> NarratorError:
        return NarratorError(f"{problem} For example: {self.example}")

    def number(self, typed: str, low: int = 0, high: int = 200) -> int:
        if not re.fullmatch(r"[+-]?\d{1,9}", typed, re.ASCII) or not low <= int(typed) <= high:
            raise self.usage(f"Expected a whole number from {low} to {high}" + (f", got {typed!r}." if typed else "."))
        return int(typed)

    def totals(self) -> list[int]:
        """What real dice showed."""
        return [self.number(word, 0, 9999) for word in self.argument.replace(",", " ").split()]

    def change(self, change: Callable[[AnyPlay], object], entered: Sequence[int] = (), **more: object) -> Answer:
        return happened(self.game.change(self.line, change, entered, insist=self.insist, **more))


@dataclass(frozen=True)
class Command:
    name: str
    group: str
    help: str
    example: str
    run: Callable[[Call], Answer]
    complete: Callable[[Game], Iterable[str]] | None = None


Handler = Callable[[Call], Answer]
BUILT_IN: dict[str, Command] = {}


def command(
    group: str, example: str, complete: Callable[[Game], Iterable[str]] | None = None
) -> Callable[[Handler], Handler]:
    """Register a command. Its name is the first word of its example, and its help is its docstring."""

    def register(run: Handler) -> Handler:
        name = example.split()[0].removeprefix("/")
        BUILT_IN[name] = Command(name, group, run.__doc__ or "", example, run, complete)
        return run

    return register


def happened(events: Sequence[Event]) -> Answer:
    dumped = [event.model_dump(mode="json", exclude={"changes"}) for event in events]
    return Answer({"events": dumped}, [plain(event.text, _STYLES.get(event.kind, "")) for event in events])


def said(kind: str, *lines: str) -> Answer:
    return happened([Event(kind=kind, text=line) for line in lines])


def ruled(game: Game, ruling: Ruling, *, full: bool = False) -> Answer:
    view = [ruling_view(ruling, game.system, full=full)]
    if waiting := len(game.desk.queue):
        view.append(plain(f"  {waiting} more in the queue.", "dim"))
    return Answer(ruling.model_dump(mode="json"), view)


def then_pending(game: Game, answer: Answer) -> Answer:
    """The answer, followed by the ruling that now waits, if one does."""
    if game.desk.pending:
        waiting = ruled(game, game.ruling())
        answer.json["pending"] = waiting.json
        answer.view += [plain(""), *waiting.view]
    return answer


def names(game: Game) -> list[str]:
    return list(game.table.sheets)
