"""Events, and the Play that produces them. A table is the fold of its events."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, Generic

from narrator.reading.types import Frozen
from narrator.rules.dice import Dice, Refusal, Roll
from narrator.rules.state import T

Json = dict[str, Any]


class Event(Frozen):
    kind: str
    text: str
    public: str = ""
    """What the players may be told, with no foe's numbers in it. Empty if nothing."""
    rolls: tuple[Roll, ...] = ()
    changes: tuple[Json, ...] = ()
    """Each is {"path", "value"}, or only a path for a key that is removed. Replay applies these and no rule."""


def changes_between(before: Json, after: Json, path: tuple[str, ...] = ()) -> Iterator[Json]:
    for key in before:
        if key not in after:
            yield {"path": [*path, key]}
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            yield from changes_between(before[key], value, (*path, key))
        elif key not in before or before[key] != value:
            yield {"path": [*path, key], "value": value}


def apply(state: Json, changes: Sequence[Json]) -> None:
    for change in changes:
        *parents, key = change["path"]
        here = state
        for parent in parents:
            here = here[parent]
        if "value" not in change:
            del here[key]
        else:
            value = change["value"]
            here[key] = deepcopy(value) if isinstance(value, dict) else value


class Play(Generic[T]):
    """One command's work. A rule changes `table`, which is a copy, and then says what happened with `tell`."""

    def __init__(self, table: T, dice: Dice, *, insist: bool = False) -> None:
        self.before = table
        self._told = table.model_dump(mode="json")
        self.table = type(table).model_validate(self._told)
        self.dice = dice
        self.insist = insist
        self.events: list[Event] = []
        self._rolls: list[Roll] = []

    def roll(self, pool: Sequence[int], label: str, *, explode: bool = False, trust: bool = False) -> Roll:
        """Roll dice. They are kept with the next event, whose text should show them."""
        self._rolls.append(self.dice.roll(pool, label, explode=explode, trust=trust or self.insist))
        return self._rolls[-1]

    def tell(self, kind: str, text: str, public: str | bool = False) -> None:
        """Record an event with every change made since the last. `public=True` tells the players the same text."""
        now = self.table.model_dump(mode="json")
        changes = tuple(changes_between(self._told, now))
        told = text if public is True else public or ""
        self.events.append(Event(kind=kind, text=text, public=told, rolls=tuple(self._rolls), changes=changes))
        self._told, self._rolls = now, []

    def forbid(self, why: str) -> None:
        """Stop here, with nothing changed, unless the GM insists."""
        if not self.insist:
            raise Refusal(why)
        self.tell("insisted", f"The GM allows it: {why}")

    def finish(self) -> list[Event]:
        """The events. Bookkeeping done after the last one is added to it."""
        if self.dice.entered:
            raise Refusal(
                f"No roll was left for {', '.join(map(str, self.dice.entered))}. Enter one total for each roll."
            )
        self.tell("noted", "Noted.")
        rest = self.events.pop()
        if self.events:
            last = self.events.pop()
            merged = {"changes": last.changes + rest.changes, "rolls": last.rolls + rest.rolls}
            return [*self.events, last.model_copy(update=merged)]
        return [rest] if rest.changes else []
