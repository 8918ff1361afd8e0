"""What a journal's records add up to. Nothing here runs a rule, the model or a die."""

from copy import deepcopy
from functools import cached_property

from narrator.errors import NarratorError
from narrator.reading.types import Frozen
from narrator.rules.declaration import Declaration, Lesson
from narrator.rules.events import apply
from narrator.rules.registry import system_named
from narrator.rules.state import AnyTable
from narrator.table.journal import Record


class Post(Frozen):
    author: str | None
    text: str


class Desk(Frozen):
    """What waits for the GM."""

    pending: Declaration | None = None
    queue: tuple[Post, ...] = ()
    post: Post | None = None
    """The queued post that the pending declaration came from."""


class History:
    def __init__(self, records: list[Record]) -> None:
        self.start = records[0]
        self.system = system_named(self.start["table"]["system"])
        self.count = 0
        self.done: list[Record] = []
        """The steps, and the changes to the desk between them, that have not been undone."""
        self.undone: list[list[Record]] = []
        self.lessons: list[Lesson] = []
        self.replies: list[int] = []
        """The number of each record at which the players were replied to."""
        self._state: Record | None = None
        for record in records[1:]:
            self.take(record)

    def take(self, record: Record) -> None:
        self.count += 1
        self.__dict__.pop("desk", None)
        match record["type"]:
            case "step" | "desk":
                self.done.append(record | {"number": self.count})
                self.undone = []
                self._advance([record])
            case "undo":
                for _ in range(record["steps"]):
                    at = next(at for at in reversed(range(len(self.done))) if self.done[at]["type"] == "step")
                    self.undone.append(self.done[at:])
                    del self.done[at:]
                self._state = None
                self.__dict__.pop("table", None)
            case "redo":
                for _ in range(record["steps"]):
                    self.done += self.undone[-1]
                    self._advance(self.undone.pop())
            case "reply":
                self.replies.append(self.count)
            case "lessons":
                pass
            case unknown:
                raise ValueError(f"unknown record type {unknown!r}")
        if "teach" in record or "forget" in record:
            taught = [Lesson.model_validate(lesson) for lesson in record.get("teach", ())]
            dropped = {*record.get("forget", ()), *(lesson.text for lesson in taught)}
            self.lessons = [lesson for lesson in self.lessons if lesson.text not in dropped] + taught

    def _advance(self, records: list[Record]) -> None:
        if self._state is not None:
            for event in (event for record in records for event in record.get("events", ())):
                apply(self._state, event["changes"])
                self.__dict__.pop("table", None)

    @cached_property
    def table(self) -> AnyTable:
        if self._state is None:
            self._state = deepcopy(self.start["table"])
            self._advance(self.done)
        table: AnyTable = self.system.table.model_validate(self._state)
        return table

    @cached_property
    def desk(self) -> Desk:
        return Desk.model_validate(next((record["desk"] for record in reversed(self.done) if "desk" in record), {}))

    @property
    def file(self) -> Record | None:
        """The table file's path, and the table that it held when it was last read."""
        return next((record["file"] for record in (*reversed(self.done), self.start) if "file" in record), None)

    @property
    def steps(self) -> list[Record]:
        return [record for record in self.done if record["type"] == "step"]


def replay(records: list[Record], source: object) -> History:
    if not records:
        raise NarratorError(f"The journal {source} holds no game yet. Start one with: narrator play")
    try:
        history = History(records)
        _ = history.table, history.desk
    except NarratorError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        cause = f"{type(error).__name__}: {str(error).partition(chr(10))[0][:80]}"
        raise NarratorError(
            f"The journal {source} does not add up ({cause}), and was left alone. Restore a copy."
        ) from error
    return history
