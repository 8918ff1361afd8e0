"""13th Age's characters, house rules and table."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StrictBool, StrictInt, field_validator

from narrator.rules.d20.rolls import Amount
from narrator.rules.d20.sheets import Combatant, D20Table, DiceText, HitPoints
from narrator.rules.ruling import Modifier
from narrator.rules.state import Bonus, Count, HouseRules, Name, Rating, Record

Ability = Literal["strength", "constitution", "dexterity", "intelligence", "wisdom", "charisma"]
Tier = Literal["adventurer", "champion", "epic"]
Grade = Literal["normal", "hard", "ridiculous"]
Save = Literal["easy", "normal", "hard"]
Rewards = Literal["thresholds", "bonuses", "dice", "points"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Streak = Annotated[StrictInt, Field(ge=1, le=20)]
FATAL_FAILURES = 4


class Abilities(Record):
    strength: Rating = 10
    constitution: Rating = 10
    dexterity: Rating = 10
    intelligence: Rating = 10
    wisdom: Rating = 10
    charisma: Rating = 10

    def modifier(self, ability: str) -> int:
        return (int(getattr(self, ability)) - 10) // 2


class Creature(Combatant):
    hp: HitPoints = 27
    level: Annotated[StrictInt, Field(ge=0, le=15)] = 1
    ac: Rating | None = None
    pd: Rating | None = None
    md: Rating | None = None
    initiative: Bonus | None = None
    """The whole bonus."""
    damage: DiceText | None = None
    """The whole of a hit's damage."""
    miss: Count | Literal["level"] = 0
    rolls_twice: StrictBool = False
    """Attacks already roll 2d20, as in a barbarian's rage."""
    save_ends: dict[Name, Save] = {}
    """Conditions that last until a save."""

    @property
    def miss_damage(self) -> int:
        return self.level if self.miss == "level" else self.miss

    @property
    def state(self) -> str:
        return "down" if self.hp <= 0 else "staggered" if 2 * self.hp <= self.max_hp else ""


class Foe(Creature):
    attack: Bonus | None = None


class Hero(Creature):
    level: Annotated[StrictInt, Field(ge=1, le=10)] = 1
    abilities: Abilities = Abilities()
    backgrounds: dict[Name, Rating] = {}
    attack_ability: Ability | None = None
    """Left out, it follows from the weapon or spell in the declaration."""
    weapon: DiceText = "d8"
    item: Bonus = 0
    recoveries: Count = 8
    recovery_die: DiceText = "d8"
    stunt_points: Count = 0
    to_give: Count = 0
    """Stunt points that were earned for an ally who is not yet chosen."""
    failed_death_saves: Count = 0

    @field_validator("weapon", "recovery_die")
    @classmethod
    def _one_die(cls, die: str) -> str:
        if len(Amount.of(die).pool) != 1 or Amount.of(die).bonus:
            raise ValueError(f'expected one die, such as "d8", which is rolled once per level; got {die!r}')
        return die

    def per_level(self, die: str, ability: str, extra: int = 0) -> Amount:
        """A die per level, plus the ability modifier: doubled from level 5 and tripled from level 8."""
        times = 3 if self.level >= 8 else 2 if self.level >= 5 else 1
        return Amount(Amount.of(die).pool * self.level, times * self.abilities.modifier(ability) + extra)

    @property
    def lowest_hp(self) -> int:
        return -9999

    @property
    def dead(self) -> bool:
        return self.failed_death_saves >= FATAL_FAILURES or -2 * self.hp >= self.max_hp

    @property
    def state(self) -> str:
        return "dead" if self.dead else "dying" if self.hp <= 0 else super().state

    @property
    def out(self) -> bool:
        return self.dead or self.withdrawn


class Grades(Record):
    """Which of a tier's three DCs a task gets, by who could do it."""

    unskilled: Grade = "normal"
    novice: Grade = "normal"
    skilled: Grade = "normal"
    professional: Grade = "hard"
    expert: Grade = "hard"
    master: Grade = "ridiculous"


class Typical(Record):
    """What stands in for a number that nobody gave. The level is added to each but `damage`, which it multiplies."""

    ac: Rating = 16
    pd: Rating = 14
    md: Rating = 10
    attack: Bonus = 5
    initiative: Bonus = 2
    ability: Bonus = 3
    damage: Rating = 5


class AgeRules(HouseRules):
    rewards: Rewards = "thresholds"
    mercy: StrictBool = True
    mercy_after: Streak = 4
    """More low rolls in a row than this count as the threshold + 1."""
    critical_failure: StrictBool = False
    critical_failure_after: Streak = 3
    low_roll: Literal["at_or_below", "below"] = "at_or_below"
    """Which rolls count towards either run."""
    boost_is_natural: StrictBool = False
    """Whether stunt dice make critical hits and prevent fumbles."""
    natural_20_succeeds: StrictBool = True
    half_rounds: Literal["up", "down"] = "up"
    floor_on_miss: StrictBool = False
    most_points: Rating = 5
    points_per_roll: Rating = 1
    rerolls_per_check: Rating = 1
    first_point: Literal["die", "reroll"] = "die"
    """How a level 1 stunt's point is spent if the player does not say."""
    tier: Tier | None = None
    grades: Grades = Grades()
    condition_penalty: Rating = 0
    shove_damages: StrictBool = False
    typical: Typical = Typical()


class Mark(Record):
    """What one d20 is rolled against."""

    name: str
    number: int
    against: str = "DC"


class Attempt(Record):
    """All that an attack or a check needs once it is declared, so that it can be rolled again."""

    who: str
    attack: bool
    parts: list[Modifier]
    marks: list[Mark]
    level: int = 0
    twice: bool = False
    damage: str | None = None
    miss: int = 0
    effect: str | None = None
    """What a hit does besides damage, or in its place."""
    flees: bool = False

    @property
    def bonus(self) -> int:
        return sum(part.value for part in self.parts)


class Failure(Record):
    """The failed roll that a stunt point could still undo."""

    attempt: Attempt
    mark: Mark
    hp_lost: int = 0
    """To miss damage, which a reroll takes back."""
    rerolls: int = 0


class AgeTable(D20Table[Hero, Foe, AgeRules]):
    escalation: Count = 0
    stalled: StrictBool = False
    """The escalation die will not rise at the end of this round."""
    failure: Failure | None = None

    @property
    def party_level(self) -> int:
        return sum(hero.level for hero in self.pcs.values()) // len(self.pcs) if self.pcs else 1
