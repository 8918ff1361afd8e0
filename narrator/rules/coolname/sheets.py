"""Cool Name's characters, lasting effects and house rules."""

from typing import Literal, Self, get_args

from pydantic import StrictBool, ValidationInfo, field_validator, model_validator

from narrator.reading.labels import SKILLS
from narrator.rules.dice import parse
from narrator.rules.state import Count, HouseRules, Name, Rating, Record, Sheet, Table

Group = Literal["body", "mind", "spirit"]
GROUPS: tuple[Group, ...] = get_args(Group)
ATTRIBUTES: dict[Group, tuple[str, str, str]] = {
    "body": ("strength", "coordination", "toughness"),
    "mind": ("intellect", "deduction", "willpower"),
    "spirit": ("presence", "intuition", "resilience"),
}
"""Each group's power, agility and sturdiness."""
GROUP_OF = {attribute: group for group, attributes in ATTRIBUTES.items() for attribute in attributes}
AVERAGE = 2


class Attributes(Record):
    strength: Rating = AVERAGE
    coordination: Rating = AVERAGE
    toughness: Rating = AVERAGE
    intellect: Rating = AVERAGE
    deduction: Rating = AVERAGE
    willpower: Rating = AVERAGE
    presence: Rating = AVERAGE
    intuition: Rating = AVERAGE
    resilience: Rating = AVERAGE

    def __getitem__(self, attribute: str) -> int:
        return int(getattr(self, attribute))


class Hero(Sheet):
    attributes: Attributes = Attributes()
    mos: dict[Name, Rating] = {}
    vitality: dict[Group, Count] = {}
    wounds: dict[Group, Count] = {}
    defense: dict[Group, Rating] = {}
    """Where it is not simply the group's agility attribute."""
    armor: dict[Group, Rating] = {}
    initiative: Rating | None = None
    """The Action Score that is rolled for Initiative."""
    dying: Count | None = None
    """Rounds left to live."""
    dead: StrictBool = False
    withdrawn: StrictBool = False

    @model_validator(mode="after")
    def _fill(self, info: ValidationInfo) -> Self:
        for group, points in self.vitality.items():
            if points > self.maximum(group) and info.context != "edited":
                raise ValueError(
                    f"vitality.{group}: expected at most {self.maximum(group)}, the sum of its attributes; got {points}"
                )
        self.vitality = {g: min(self.vitality.get(g, self.maximum(g)), self.maximum(g)) for g in GROUPS}
        self.wounds = {group: self.wounds.get(group, 0) for group in GROUPS}
        return self

    def maximum(self, group: Group) -> int:
        return sum(self.attributes[attribute] for attribute in ATTRIBUTES[group])

    @property
    def total_wounds(self) -> int:
        return sum(self.wounds.values())

    @property
    def incapacitated(self) -> bool:
        return 0 in self.vitality.values()

    @property
    def out(self) -> bool:
        return self.dead or self.withdrawn


class Foe(Sheet):
    cp: Count = 6
    max_cp: Count = 0
    attack: Rating | None = None
    """Its Action Score."""
    initiative: Rating = 5
    defense: dict[Group, Rating] = {}
    armor: dict[Group, Rating] = {}
    withdrawn: StrictBool = False

    @model_validator(mode="after")
    def _fill(self) -> Self:
        self.max_cp = max(self.max_cp, self.cp)
        return self

    @property
    def out(self) -> bool:
        return self.cp == 0 or self.withdrawn


class Mo(Record):
    """What a Modus Operandi is good for."""

    dominant: Group = "body"
    skills: list[str] = []

    @field_validator("skills")
    @classmethod
    def _known(cls, skills: list[str]) -> list[str]:
        if unknown := [skill for skill in skills if skill not in SKILLS]:
            raise ValueError(f"expected skills from {', '.join(SKILLS)}; got {unknown[0]!r}")
        return skills


class Rungs(Record):
    unskilled: Rating = 2
    novice: Rating = 3
    skilled: Rating = 6
    professional: Rating = 8
    expert: Rating = 11
    master: Rating = 18


class CoolRules(HouseRules):
    exploding_dice: StrictBool = False
    critical_failure: StrictBool = False
    ties_succeed: StrictBool = True
    death_checks: StrictBool = True
    assist_over_rounds: StrictBool = True
    shove_damages: StrictBool = False
    escalation: Literal["round", "turn"] = "round"
    rungs: Rungs = Rungs()
    chart: dict[str, str] = {}
    """Dice for an Action Score, in place of the Action Chart's."""
    typical_defense: Rating = 4
    typical_score: Rating = 5
    mos: dict[Name, Mo] = {}

    @field_validator("chart")
    @classmethod
    def _dice(cls, chart: dict[str, str]) -> dict[str, str]:
        for score, dice in chart.items():
            if not score.isdecimal() or parse(dice)[1]:
                raise ValueError(f'expected an Action Score and plain dice, such as 7 = "2d8"; got {score} = {dice!r}')
        return chart


class Effect(Record):
    """What an Aid, Assist, Clear, Deescalate, Obstruct or Slow has left in place."""

    kind: Literal["aid", "assist", "clear", "deescalate", "obstruct", "cover", "slow"]
    owner: str | None
    target: str | None
    """Whom or what it bears on. None for everyone concerned, or for a Slow an area."""
    value: int = 1
    attack: bool = False
    """For an Assist: the Score that it raises is the target's Attack."""
    until: int | None
    """The round in which it lapses, as its owner's Turn starts. None: until the GM lifts it."""
    lapsed: bool = False
    """It no longer counts, but its owner may still maintain it in this Turn."""


class Actions(Record):
    major: int = 0
    minor: int = 0


class CoolTable(Table[Hero, Foe, CoolRules]):
    effects: list[Effect] = []
    used: dict[str, Actions] = {}
    """Actions taken in this round."""
    next_initiative: dict[str, int] = {}
