"""Dice: rolled from a given source of chance, or entered from the real ones."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from narrator.errors import NarratorError
from narrator.reading.types import Frozen

Pool = tuple[int, ...]
"""The sides of each die."""

MAX_DICE = 60
MAX_SIDES = 100
_TERM = re.compile(r"([+-]?)(?:(\d{0,3})d(\d{1,3})|(\d{1,4}))(?=[+-]|$)")


class Refusal(NarratorError):
    """A rule forbids this. Nothing changes unless the GM insists."""


class Roll(Frozen):
    label: str
    pool: Pool
    faces: tuple[int, ...]
    """What each die showed, with any that exploded after it. Empty if the GM entered a total."""
    total: int

    def __str__(self) -> str:
        shown = "+".join(map(str, self.faces)) if self.faces else "entered"
        return f"{notation(self.pool)} [{shown}] = {self.total}"


def notation(pool: Sequence[int]) -> str:
    return "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(pool).items()) or "no dice"


def parse(text: str) -> tuple[Pool, int]:
    """`2d6+3` as its dice and its bonus."""
    compact, pool, bonus = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower()), list[int](), 0
    terms = list(_TERM.finditer(compact))
    if not terms or "".join(term[0] for term in terms) != compact or any(t[1] == "-" and t[3] for t in terms):
        raise NarratorError(f"expected dice such as 2d6+3, got {text!r}")
    for sign, count, sides, number in (term.groups() for term in terms):
        if sides:
            pool += [int(sides)] * int(count or 1)
        else:
            bonus += int(sign + number)
    if len(pool) > MAX_DICE or not all(1 <= sides <= MAX_SIDES for sides in pool):
        raise NarratorError(f"expected at most {MAX_DICE} dice of 1 to {MAX_SIDES} sides, got {text!r}")
    return tuple(pool), bonus


class Dice:
    """Gives out the totals that the GM entered, in order, and rolls whatever is asked for after them."""

    def __init__(self, rng: Random, entered: Sequence[int] = ()) -> None:
        self._rng = rng
        self.entered = list(entered)

    def roll(self, pool: Sequence[int], label: str, *, explode: bool = False, trust: bool = False) -> Roll:
        """With `trust`, an entered total is taken even if the pool cannot show it."""
        if self.entered and pool:
            total = self.entered.pop(0)
            if not trust and (total < len(pool) or (total > sum(pool) and not explode)):
                raise Refusal(
                    f"{notation(pool)} shows {len(pool)} to {sum(pool)}, not {total} ({label}, before bonuses)."
                )
            return Roll(label=label, pool=tuple(pool), faces=(), total=total)
        faces = []
        for sides in pool:
            faces.append(self._rng.randint(1, sides))
            while explode and faces[-1] == sides > 1:
                faces.append(self._rng.randint(1, sides))
        return Roll(label=label, pool=tuple(pool), faces=tuple(faces), total=sum(faces))
