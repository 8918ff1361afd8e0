"""What a stunt earns under each of the four reward systems."""

from dataclasses import dataclass

from narrator.rules.d20.rolls import Amount
from narrator.rules.dice import Pool, notation
from narrator.rules.thirteenth_age.sheets import AgeRules, Rewards

# Each is indexed by the stunt's level.
THRESHOLD = (0, 2, 4, 4)
BONUS = (0, 1, 3, 3)
STUNT_DICE: tuple[Pool, ...] = ((), (4,), (6, 6), (8, 8, 8))
POINTS_KEPT = (0, 1, 2, 3)
POINTS_GIVEN = (0, 0, 1, 1)

POINT_DIE = 6
REROLL_BONUS = 2
TITLES: dict[Rewards, str] = {
    "thresholds": "stunt thresholds", "bonuses": "flat bonuses", "dice": "stunt dice", "points": "stunt points",
}  # fmt: skip


@dataclass(frozen=True)
class Edge:
    """How the d20 is rolled."""

    twice: bool = False
    """2d20, keeping the higher."""
    threshold: int = 0
    """The check is rolled again until it shows more than this."""
    dice: Pool = ()
    """Added to the d20, up to a total of 20."""
    bonus: int = 0
    cause: str = "stunt"

    def __str__(self) -> str:
        shown = "higher of 2d20" if self.twice else "d20"
        shown += f"+{notation(self.dice)} (at most 20)" * bool(self.dice)
        shown += f" {self.bonus:+} {self.cause}" * bool(self.bonus)
        return shown + f", rerolling 1-{self.threshold}" * bool(self.threshold)


def edge(rewards: Rewards, level: int, *, twice: bool = False, points: int = 0) -> Edge:
    """`twice`: the check already rolls 2d20. `points`: the stunt points spent before the roll."""
    best = level == 3
    if rewards == "thresholds":
        return Edge(twice=twice or best, threshold=THRESHOLD[level], bonus=3 if best and twice else 0)
    if rewards == "bonuses":
        return Edge(twice=twice or best, bonus=BONUS[level] + (1 if best and twice else 0))
    return Edge(twice=twice, dice=STUNT_DICE[level] if rewards == "dice" else (POINT_DIE,) * points)


def reroll_edge(*, twice: bool = False) -> Edge:
    return Edge(twice=twice, bonus=REROLL_BONUS, cause="reroll")


def least_damage(damage: Amount, level: int, rules: AgeRules) -> int:
    """In all four systems, level 2 deals at least half the most that the attack can, and level 3 all of it."""
    half = (damage.most + (rules.half_rounds == "up")) // 2
    return (0, 0, half, damage.most)[level]


def doubts(rules: AgeRules) -> list[str]:
    if rules.rewards == "thresholds" and rules.critical_failure and rules.critical_failure_after < 2:
        return ["With critical_failure_after = 1, a low roll is never rerolled, so a threshold only harms the player."]
    return []


def _gains(stunt: Edge, *, twice: bool) -> str:
    """What a stunt adds to a check. `twice`: it rolled 2d20 anyway."""
    gains = ["roll 2d20 and keep the higher"] * (stunt.twice and not twice)
    gains += [f"reroll any d20 result of {stunt.threshold} or less"] * bool(stunt.threshold)
    gains += [f"add {notation(stunt.dice)} to the d20, up to a total of 20"] * bool(stunt.dice)
    gains += [f"add {stunt.bonus:+} to the roll"] * bool(stunt.bonus)
    return "; ".join(gains).capitalize() + "."


def describe(rules: AgeRules, level: int, *, twice: bool = False, attack: bool = True) -> str:
    if not level:
        return "Nothing."
    if rules.rewards != "points":
        reward = _gains(edge(rules.rewards, level, twice=twice), twice=twice)
    elif level == 1:
        reward = "1 stunt point, to be spent on this roll."
    else:
        reward = f"{POINTS_KEPT[level]} stunt points, and {POINTS_GIVEN[level]} more for an ally."
    damage = ("", "", " A hit deals at least half its maximum damage.", " A hit deals its maximum damage.")[level]
    return reward + damage * attack
