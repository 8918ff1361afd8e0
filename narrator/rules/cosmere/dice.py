"""The d20, the plot die and damage dice, with advantages and disadvantages: rolled, and as exact odds."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from narrator.rules.cosmere.sheets import CosmerePlay
from narrator.rules.dice import Pool, notation
from narrator.rules.odds import OddsReport, OddsRow

PLOT_BONUS = {1: 2, 2: 4}
"""The faces that show a Complication, and what each adds to the test."""
PLOT_OPPORTUNITY = (5, 6)
DIE_NAMES = ("d20", "damage", "plot")
NAMED_DCS = {10: "Easy", 15: "Medium", 20: "Hard", 25: "Very Hard", 30: "Nearly Impossible"}


@dataclass(frozen=True)
class Hand:
    """The dice of one test."""

    edge: int = 0
    """Advantages less disadvantages. Each that is left doubles a different die."""
    plot: bool = False
    damage: Pool = ()
    first: str = "d20"
    """The die that is doubled first."""

    def doubled(self, die: str) -> int:
        dice = ["d20", *["damage"] * len(self.damage), *["plot"] * self.plot]
        return sorted(dice, key=lambda name: name != self.first)[: abs(self.edge)].count(die)

    def keep(self, *faces: int) -> int:
        return max(faces) if self.edge > 0 else min(faces)

    @property
    def text(self) -> str:
        kept = "higher" if self.edge > 0 else "lower"
        d20 = f"{kept} of 2d20" if self.doubled("d20") else "d20"
        return d20 + (f" + {kept} of 2 plot dice" if self.doubled("plot") else " + plot die" * self.plot)

    @property
    def order(self) -> list[str]:
        """The totals that /roll takes from real dice."""
        twice = self.doubled("damage")
        damage = [f"d{sides}" for sides in self.damage[:twice] for _ in range(2)]
        damage += [notation(self.damage[twice:])] * bool(self.damage[twice:])
        return ["d20"] * (1 + self.doubled("d20")) + ["plot die"] * (self.plot + self.doubled("plot")) + damage


def roll_die(play: CosmerePlay, hand: Hand, sides: int, label: str, *, twice: bool) -> tuple[int, str]:
    """The face that is kept, and every face as text."""
    faces = [play.roll((sides,), label).total for _ in range(1 + twice)]
    kept = hand.keep(*faces)
    return kept, f"[{faces[0]}, {faces[1]}: keeps {kept}]" if twice else f"[{kept}]"


def roll_damage(play: CosmerePlay, hand: Hand) -> tuple[int, str]:
    twice, total, shown = hand.doubled("damage"), 0, []
    for sides in hand.damage[:twice]:
        face, faces = roll_die(play, hand, sides, "damage", twice=True)
        total += face
        shown.append(f"d{sides} {faces}")
    if rest := hand.damage[twice:]:
        roll = play.roll(rest, "damage")
        total += roll.total
        shown.append(f"{notation(rest)} [{'+'.join(map(str, roll.faces or [roll.total]))}]")
    return total, " + ".join(shown)


def _outcomes(hand: Hand) -> dict[tuple[int, int], Fraction]:
    """The chance of each kept d20 and plot face. With no plot die that face is 0."""

    def kept(sides: int, die: str) -> Counter[int]:
        return Counter(hand.keep(*faces) for faces in product(range(1, sides + 1), repeat=1 + hand.doubled(die)))

    d20, plot = kept(20, "d20"), kept(6, "plot") if hand.plot else Counter([0])
    ways = d20.total() * plot.total()
    return {(one, other): Fraction(d20[one] * plot[other], ways) for one in d20 for other in plot}


def chance(hand: Hand, modifier: int, dc: int) -> Fraction:
    passes = (p for (d20, plot), p in _outcomes(hand).items() if d20 + PLOT_BONUS.get(plot, 0) + modifier >= dc)
    return sum(passes, Fraction())


def opposed_chance(hand: Hand, modifier: int, theirs: int) -> Fraction:
    """The opponent's result must be exceeded."""
    return sum((chance(hand, modifier, face + theirs + 1) for face in range(1, 21)), Fraction()) / 20


def report(modifier: int, dc: int) -> OddsReport:
    rows = []
    for plot, (edge, name) in product((False, True), ((0, "plain"), (1, "advantage"), (-1, "disadvantage"))):
        hand = Hand(edge, plot)
        outcomes = _outcomes(hand).items()
        opportunity = sum(p for (d20, face), p in outcomes if d20 == 20 or face in PLOT_OPPORTUNITY)
        complication = sum(p for (d20, face), p in outcomes if d20 == 1 or face in PLOT_BONUS)
        values = (float(chance(hand, modifier, dc)), float(opportunity), float(complication))
        rows.append(OddsRow(label=name + ", raised stakes" * plot, values=values))
    columns = ("success", "Opportunity", "Complication")
    return OddsReport(
        title=f"Cosmere RPG: d20{modifier:+} against DC {dc}",
        columns=columns,
        rows=tuple(rows),
        chances=columns,
        notes=("The advantage or disadvantage is on the d20. A Complication on the plot die adds 2 or 4.",),
    )
