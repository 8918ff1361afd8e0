"""Cosmere characters, what lasts between their tests, and the house rules."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from narrator.errors import NarratorError
from narrator.rules.case import Case
from narrator.rules.dice import parse
from narrator.rules.events import Play
from narrator.rules.names import choose
from narrator.rules.state import Count, HouseRules, Name, Rating, Record, Sheet, Table

Attribute = Literal["strength", "speed", "intellect", "willpower", "awareness", "presence"]
Defense = Literal["physical", "cognitive", "spiritual"]
DamageType = Literal["impact", "keen", "energy", "spirit", "vital"]
Pace = Literal["fast", "slow"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)

DEFENSES: dict[Defense, tuple[Attribute, Attribute]] = {
    "physical": ("strength", "speed"),
    "cognitive": ("intellect", "willpower"),
    "spiritual": ("awareness", "presence"),
}
_SKILLS: dict[Attribute, tuple[str, ...]] = {
    "strength": ("athletics", "heavy_weaponry"),
    "speed": ("agility", "light_weaponry", "stealth", "thievery"),
    "intellect": ("crafting", "deduction", "lore", "medicine"),
    "willpower": ("discipline", "intimidation"),
    "awareness": ("insight", "perception", "survival"),
    "presence": ("deception", "leadership", "persuasion"),
}
ATTRIBUTE_FOR = {skill: attribute for attribute, skills in _SKILLS.items() for skill in skills}
SKILLS = (*ATTRIBUTE_FOR, "magic")
"""The eighteen, and one that stands for any Surge."""
AVERAGE = 2

# A step for each of the ratings 0, 1-2, 3-4, 5-6, 7-8 and 9 or more.
_RECOVERY_DIE = (4, 6, 8, 10, 12, 20)
_MOVEMENT = (20, 25, 30, 40, 60, 80)
_UNARMED = ("1", "1", "d4", "d8", "2d6", "2d10")


def _step(rating: int) -> int:
    return min(5, (rating + 1) // 2)


def _dice(text: str) -> str:
    try:
        parse(text)
    except NarratorError as error:
        raise ValueError(str(error)) from error
    return text


def _skill(text: str) -> str:
    try:
        return choose(text, SKILLS, "skill")
    except NarratorError as error:
        raise ValueError(str(error)) from error


DiceText = Annotated[str, AfterValidator(_dice)]
Skill = Annotated[str, AfterValidator(_skill)]


def titled(key: str) -> str:
    return key.replace("_", " ").title()


class Weapon(Record):
    damage: DiceText = "d6"
    type: DamageType = "keen"
    skill: Skill = "light_weaponry"
    ranged: StrictBool = False
    defensive: StrictBool = False
    """It is cover to Brace behind, as a shield is."""


class Character(Sheet):
    attributes: dict[Attribute, Rating] = {}
    skills: dict[Skill, Annotated[StrictInt, Field(ge=0, le=5)]] = {}
    """Ranks."""
    health: Count = 0
    max_health: Count | None = None
    focus: Count = 0
    max_focus: Count | None = None
    defense: dict[Defense, Rating] = {}
    """Where it is not 10 plus the pair of attributes."""
    deflect: Rating = 0
    weapons: dict[Name, Weapon] = {}
    pace: Pace = "fast"
    injuries: Rating = 0
    radiant: StrictBool = False
    prone: StrictBool = False
    slowed: StrictBool = False
    restrained: StrictBool = False
    """By something other than a Grapple."""
    recovered: StrictBool = False
    """Recover has been used in this scene."""
    fled: StrictBool = False
    dead: StrictBool = False

    @model_validator(mode="after")
    def _fill(self) -> Self:
        self.attributes = dict.fromkeys(ATTRIBUTES, AVERAGE) | self.attributes
        self.skills = dict.fromkeys(SKILLS, 0) | self.skills
        if "health" not in self.model_fields_set:
            self.health = self.full_health
        if "focus" not in self.model_fields_set:
            self.focus = self.full_focus
        if self.health > self.full_health:
            self.max_health = self.health
        if self.focus > self.full_focus:
            self.max_focus = self.focus
        return self

    @property
    def full_health(self) -> int:
        return 10 + self.attributes["strength"] if self.max_health is None else self.max_health

    @property
    def full_focus(self) -> int:
        return 2 + self.attributes["willpower"] if self.max_focus is None else self.max_focus

    def defends(self, defense: Defense) -> int:
        return self.defense.get(defense, 10 + sum(self.attributes[attribute] for attribute in DEFENSES[defense]))

    @property
    def recovery_die(self) -> int:
        return _RECOVERY_DIE[_step(self.attributes["willpower"])]

    @property
    def movement(self) -> int:
        return _MOVEMENT[_step(self.attributes["speed"])]

    @property
    def unarmed(self) -> Weapon:
        return Weapon(damage=_UNARMED[_step(self.attributes["strength"])], type="impact", skill="athletics")

    @property
    def unconscious(self) -> bool:
        return self.health == 0

    @property
    def slow(self) -> bool:
        return self.pace == "slow" or self.unconscious

    @property
    def actions(self) -> int:
        return 3 if self.slow else 2

    @property
    def out(self) -> bool:
        return self.dead or self.fled


class Adversary(Character):
    @model_validator(mode="after")
    def _unhurt(self) -> Self:
        """The health that a foe is written down with is all that it has."""
        if self.max_health is None and self.health:
            self.max_health = self.health
        return self

    @property
    def out(self) -> bool:
        return self.unconscious or self.dead or self.fled


class Rungs(Record):
    unskilled: Rating = 10
    novice: Rating = 10
    skilled: Rating = 15
    professional: Rating = 20
    expert: Rating = 25
    master: Rating = 30


class CosmereRules(HouseRules):
    rungs: Rungs = Rungs()
    stakes: Literal["cinematic", "always", "never"] = "cinematic"
    """Which of the players' tests get the plot die unless the GM says otherwise."""
    advantage_from_level: Annotated[StrictInt, Field(ge=0, le=3)] = 0
    """The stunt level that earns an advantage; 0 for none."""
    conditions_hinder: StrictBool = True
    strict_turns: StrictBool = False
    """Going over a turn's actions is refused, and not only warned of."""
    magic_attribute: Attribute = "willpower"
    treatment: DiceText = "d6"
    escape_dc: Rating | None = None
    """In place of the grappler's Physical defense."""
    challenge_progress: Rating = 1
    injury_when_down: StrictBool = True
    typical_defense: Rating = 13
    typical_modifier: Rating = 3
    typical_damage: DiceText = "d6"


class Effect(Record):
    """What an action, an Opportunity or a Complication has left in place."""

    kind: Literal["aid", "gain_advantage", "dodge", "brace", "grapple", "opportunity", "complication"]
    owner: str
    target: str | None = None
    skill: str | None = None
    """For Gain Advantage: the skill that won it, and so cannot use it."""


class Used(Record):
    """What a character has done in this round."""

    actions: list[str] = []
    spent: int = 0
    reaction: bool = False
    paid: list[str] = []
    """Actions costed with an earlier post that still need a test of their own."""


class Blow(Record):
    """An attack's damage, kept for a graze or a critical hit."""

    rolled: int
    most: int
    modifier: int
    type: DamageType
    hit: list[str]
    missed: list[str]


class LastTest(Record):
    actor: str
    targets: list[str]
    total: int | None
    blow: Blow | None = None


class Twist(Record):
    """An Opportunity or a Complication that has yet to be spent."""

    kind: Literal["opportunity", "complication"]
    owner: str


class Departure(Record):
    """Who moved last, and how: what a Reactive Strike answers."""

    name: str
    how: Literal["move", "disengage", "shoved", "instant"]


class CosmereTable(Table[Character, Adversary, CosmereRules]):
    effects: list[Effect] = []
    used: dict[str, Used] = {}
    twists: list[Twist] = []
    last: LastTest | None = None
    departure: Departure | None = None

    def sheet_of(self, name: str | None) -> Character:
        """Their sheet; for someone without one, an average sheet that is not kept."""
        return self.characters.get(name or "") or Character(name="Someone")

    def grapplers(self, name: str | None) -> list[str]:
        return [effect.owner for effect in self.effects if effect.kind == "grapple" and effect.target == name]

    def is_restrained(self, name: str | None) -> bool:
        return self.sheet_of(name).restrained or bool(name and self.grapplers(name))


CosmereCase = Case[CosmereTable]
CosmerePlay = Play[CosmereTable]
