"""The Action Chart: an Action Score's dice, and their exact odds."""

from fractions import Fraction
from typing import TYPE_CHECKING

from narrator.rules.coolname.sheets import CoolRules
from narrator.rules.dice import Pool, notation, parse
from narrator.rules.odds import OddsReport, OddsRow, at_least, total_of

if TYPE_CHECKING:
    from icepool import Die

MAX_SCORE = 200


def action_dice(score: int, rules: CoolRules) -> Pool:
    """No dice below 2. Then a d6, d8, d10 or d12, with one more d6 for every four points."""
    if str(score) in rules.chart:
        return parse(rules.chart[str(score)])[0]
    if score < 2:
        return ()
    sixes, step = divmod(min(score, MAX_SCORE) - 2, 4)
    return (6,) * sixes + (6 + 2 * step,)


def least_success(pool: Pool, difficulty: int, rules: CoolRules) -> int:
    """The lowest total that succeeds. Only all ones make the lowest total, which is the critical failure."""
    return max(difficulty + (not rules.ties_succeed), len(pool) + rules.critical_failure)


def _totals(score: int, difficulty: int, rules: CoolRules) -> tuple["Die[int]", int]:
    pool = action_dice(score, rules)
    needed = least_success(pool, difficulty, rules)
    return total_of(pool, needed if rules.exploding_dice else 0), needed


def chance(score: int, difficulty: int, rules: CoolRules) -> Fraction:
    return at_least(*_totals(score, difficulty, rules)) if action_dice(score, rules) else Fraction(0)


def expected_loss(score: int, difficulty: int, rules: CoolRules) -> Fraction:
    """The Vitality that a Stunt costs on average, counting a success as nothing."""
    totals, needed = _totals(score, difficulty, rules)
    lost = sum(max(0, difficulty - total) * ways for total, ways in totals.items() if total < needed)
    return Fraction(lost, totals.denominator())


def report(score: int, difficulty: int, rules: CoolRules) -> OddsReport:
    rows = []
    for ds in range(max(0, difficulty - 2), difficulty + 3):
        success, loss = chance(score, ds, rules), expected_loss(score, ds, rules)
        values = (success, loss, loss / (1 - success) if success < 1 else 0)
        rows.append(OddsRow(label=f"DS {ds}" + " (asked)" * (ds == difficulty), values=tuple(map(float, values))))
    return OddsReport(
        title=f"Action Score {score} ({notation(action_dice(score, rules))})",
        columns=("success", "stunt: expected loss", "stunt: loss if it fails"),
        chances=("success",),
        rows=tuple(rows),
        notes=("A failed Stunt costs Vitality equal to the shortfall. An ordinary action costs nothing.",),
    )
