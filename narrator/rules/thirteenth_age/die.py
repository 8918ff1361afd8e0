"""The d20 with a stunt's edge: rolled, or counted exactly."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from narrator.rules.d20.rolls import D20, FACES
from narrator.rules.events import Play
from narrator.rules.odds import total_of
from narrator.rules.thirteenth_age.rewards import Edge
from narrator.rules.thirteenth_age.sheets import AgeRules, AgeTable

CRITICAL_FAILURE = 0
"""Stands in for the face after a run of low rolls under the critical-failure option."""


class Result(NamedTuple):
    natural: int
    """What decides critical hits and fumbles."""
    value: int
    """With stunt dice and the stunt's bonus."""

    @classmethod
    def of(cls, face: int, boost: int, edge: Edge, rules: AgeRules) -> "Result":
        boosted = min(20, face + boost)
        return cls(boosted if rules.boost_is_natural else face, boosted + edge.bonus)

    @property
    def fumble(self) -> bool:
        return self.natural <= 1

    def succeeds(self, bonus: int, number: int, rules: AgeRules) -> bool:
        return not self.fumble and (self.value + bonus >= number or (self.natural == 20 and rules.natural_20_succeeds))


def _run_that_ends_it(edge: Edge, rules: AgeRules) -> tuple[int, int] | None:
    """How many low rolls in a row stop the rerolling, and the face that then stands."""
    if rules.critical_failure:
        return rules.critical_failure_after, CRITICAL_FAILURE
    return (rules.mercy_after + 1, edge.threshold + 1) if rules.mercy else None


def _is_low(face: int, edge: Edge, rules: AgeRules) -> bool:
    return face < edge.threshold or (face == edge.threshold and rules.low_roll == "at_or_below")


def _face(play: Play[AgeTable], edge: Edge, label: str) -> tuple[int, list[str]]:
    rules, shown, run = play.table.house_rules, [], 0
    limit = _run_that_ends_it(edge, rules)
    while True:
        rolls = [play.roll(D20, label) for _ in range(1 + edge.twice)]
        face = max(roll.total for roll in rolls)
        shown.append(" and ".join(map(str, rolls)) + f", keeping {face}" * edge.twice)
        if face > edge.threshold or not edge.threshold:
            return face, shown
        run = run + 1 if _is_low(face, edge, rules) else 0
        if limit and run == limit[0]:
            return limit[1], [*shown, f"{run} low rolls in a row" + f" count as {limit[1]}" * bool(limit[1])]
        shown[-1] += " (rerolled)"


def roll(play: Play[AgeTable], edge: Edge, label: str) -> tuple[Result, list[str]]:
    """The result, and each step towards it."""
    face, shown = _face(play, edge, label)
    boost = 0
    if edge.dice:
        dice = play.roll(edge.dice, "stunt dice")
        boost = dice.total
        shown.append(f"stunt {dice}" + " (together at most 20)" * (face + boost > 20))
    shown += [f"{edge.bonus:+} {edge.cause}"] * bool(edge.bonus)
    return Result.of(face, boost, edge, play.table.house_rules), shown


def _faces(edge: Edge, rules: AgeRules) -> dict[int, Fraction]:
    ways = Counter(map(max, product(FACES, repeat=1 + edge.twice)))
    once = {face: Fraction(count, ways.total()) for face, count in ways.items()}
    kept = {face: chance for face, chance in once.items() if face > edge.threshold}
    low = sum((chance for face, chance in once.items() if _is_low(face, edge, rules)), Fraction(0))
    high = sum(kept.values())
    length, face_then = _run_that_ends_it(edge, rules) or (0, CRITICAL_FAILURE)
    # A roll that is neither low nor kept starts the run afresh.
    stopped = low**length / (1 - (1 - low - high) * sum(low**n for n in range(length))) if length else Fraction(0)
    faces = {face: chance / high * (1 - stopped) for face, chance in kept.items()}
    return faces | {face_then: faces.get(face_then, Fraction(0)) + stopped}


def chance(edge: Edge, bonus: int, number: int, rules: AgeRules) -> Fraction:
    boosts, total = total_of(edge.dice), Fraction(0)
    for face, likelihood in _faces(edge, rules).items():
        results = ((Result.of(face, boost, edge, rules), ways) for boost, ways in boosts.items())
        total += likelihood * sum(ways for result, ways in results if result.succeeds(bonus, number, rules))
    return total / int(boosts.denominator())


def chance_with_reroll(first: Edge, second: Edge, bonus: int, number: int, rules: AgeRules) -> Fraction:
    return 1 - (1 - chance(first, bonus, number, rules)) * (1 - chance(second, bonus, number, rules))
