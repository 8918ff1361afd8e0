"""A rating plus one die less another; two of each for a Risky Action, and none when ratings are just compared."""

from fractions import Fraction
from functools import cache

from narrator.errors import NarratorError
from narrator.rules.braincraft.sheets import BraincraftPlay
from narrator.rules.odds import total_of

COMPARE, PLAIN, RISKY = 0, 1, 2
"""How many d6 are added, and as many taken away."""
NAMES = {COMPARE: "no dice", PLAIN: "d6-d6", RISKY: "2d6-2d6"}


@cache
def swings(dice: int) -> dict[int, Fraction]:
    """The chance of each amount that the dice add."""
    swing = total_of((6,) * dice) - total_of((6,) * dice)
    return {amount: Fraction(ways, swing.denominator()) for amount, ways in swing.items()}


def chance(dice: int, rating: int, difficulty: int) -> Fraction:
    return sum((p for swing, p in swings(dice).items() if rating + swing >= difficulty), Fraction())


def roll(play: BraincraftPlay, dice: int, rating: int) -> tuple[int, str]:
    """The result, and the sum that shows it."""
    if dice == COMPARE:
        return rating, f"rating {rating}"
    if len(play.dice.entered) == 1:
        raise NarratorError(f"{NAMES[dice]} takes two totals, the plus and then the minus, as in: /roll 5 2")
    plus, minus = play.roll((6,) * dice, "the plus dice"), play.roll((6,) * dice, "the minus dice")
    shown = [f"[{'+'.join(map(str, one.faces or [one.total]))}]" for one in (plus, minus)]
    result = rating + plus.total - minus.total
    return result, f"{rating} + {shown[0]} - {shown[1]} = {result}"
