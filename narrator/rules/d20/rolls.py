"""Damage dice, and how a roll is entered and shown."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from narrator.errors import NarratorError
from narrator.rules.dice import Pool, notation, parse
from narrator.rules.events import Play
from narrator.rules.odds import total_of
from narrator.rules.ruling import Modifier
from narrator.rules.state import T

D20: Pool = (20,)
FACES = range(1, 21)


class Amount(NamedTuple):
    """Dice and a bonus: damage, healing, or a number of rounds."""

    pool: Pool
    bonus: int

    @classmethod
    def of(cls, text: str) -> "Amount":
        return cls(*parse(text))

    def __str__(self) -> str:
        return notation(self.pool) + f"{self.bonus:+}" * bool(self.bonus) if self.pool else str(self.bonus)

    @property
    def most(self) -> int:
        return max(0, sum(self.pool) + self.bonus)

    def average(self, floor: int = 0) -> float:
        totals = total_of(self.pool)
        dealt: int = sum(max(floor, total + self.bonus) * ways for total, ways in totals.items())
        return dealt / int(totals.denominator())

    def roll(self, play: Play[T], label: str) -> tuple[int, str]:
        """The result, never below 0, and the sum that shows it."""
        if not self.pool:
            return self.most, str(self.most)
        dice = play.roll(self.pool, label)
        result = max(0, dice.total + self.bonus)
        return result, str(dice) + f", {self.bonus:+} = {result}" * bool(self.bonus)


def terms(parts: Iterable[Modifier]) -> list[str]:
    return [f"{part.value:+} {part.reason}" for part in parts if part.value]


def enter_dice(play: Play[T], argument: str) -> str:
    """Take the numbers that end a command as what real dice showed, and give back the words before them."""
    words, numbers = argument.replace(",", " ").split(), list[int]()
    while words and re.fullmatch(r"[0-9]{1,4}", words[-1]) and " ".join(words).lower() not in _names(play):
        numbers.insert(0, int(words.pop()))
    play.dice.entered += numbers
    return " ".join(words)


def _names(play: Play[T]) -> set[str]:
    return {name.lower() for name in play.table.sheets}


def only_dice(play: Play[T], argument: str, example: str) -> None:
    if words := enter_dice(play, argument):
        raise NarratorError(f"Expected only what the dice showed, got {words!r}. For example: {example}")


def discard_dice(play: Play[T], most: int) -> None:
    """Damage dice are often thrown with the d20. If they turn out not to count, their totals are no mistake."""
    if 0 < len(play.dice.entered) <= most:
        play.tell("unused", f"Not needed: the {' and '.join(map(str, play.dice.entered))} that you entered.")
        play.dice.entered.clear()
