"""Exact odds, by way of icepool, and the report in which a system answers `narrator odds`."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from narrator.reading.types import Frozen
from narrator.rules.dice import Pool

if TYPE_CHECKING:
    from icepool import Die


class OddsRow(Frozen):
    label: str
    values: tuple[float, ...]


class OddsReport(Frozen):
    title: str
    columns: tuple[str, ...]
    rows: tuple[OddsRow, ...]
    chances: tuple[str, ...] = ()
    """The columns that hold a probability. The others hold plain numbers."""
    notes: tuple[str, ...] = ()


@lru_cache(maxsize=512)
def total_of(pool: Pool, explode_to: int = 0) -> "Die[int]":
    """The sum of a pool. With `explode_to` the dice explode, and every total below that number is exact."""
    import icepool  # only rulings with a character need it

    total: Die[int] = icepool.Die([0])
    for sides in pool:
        die = icepool.d(sides)
        if explode_to:
            total = (total + die.explode(depth=explode_to // sides)).clip(0, explode_to)
        else:
            total += die
    return total


def at_least(total: "Die[int]", number: int) -> Fraction:
    return Fraction(total.quantity(">=", number), total.denominator())
