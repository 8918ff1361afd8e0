"""Braincraft characters, the ploys that hang over them, and the house rules."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from narrator.reading.labels import SKILLS
from narrator.rules.case import Case
from narrator.rules.events import Play
from narrator.rules.names import choose
from narrator.rules.state import Count, HouseRules, Rating, Record, Sheet, Table

Attribute = Literal["physical", "social", "mental"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
AVERAGE = 1
ROLL_TYPES = ("attack", "defense", "movement", "social", "mental", "stunt", *SKILLS)
MOVEMENT = ("athletics", "agility", "stealth")
_PHYSICAL = (*MOVEMENT, "thievery", "heavy_weaponry", "light_weaponry")
_SOCIAL = ("deception", "insight", "intimidation", "leadership", "persuasion")

Dots = Annotated[StrictInt, Field(ge=0, le=5)]
Skill = Annotated[str, AfterValidator(lambda typed: choose(typed, SKILLS, "skill"))]


def attribute_for(skill: str) -> Attribute:
    return "physical" if skill in _PHYSICAL else "social" if skill in _SOCIAL else "mental"


class Character(Sheet):
    attributes: dict[Attribute, Dots] = {}
    skills: dict[Skill, Dots] = {}
    defense: dict[Attribute, Rating] = {}
    """Where it is not the attribute plus the table's `defense_base`."""
    vp: Count = 0
    willpower: Count = 3
    """Ticks."""
    max_willpower: Count = 0
    health: Count = 8
    max_health: Count = 0
    withdrawn: StrictBool = False

    @model_validator(mode="after")
    def _fill(self) -> Self:
        """A pool and its maximum: either stands for both."""
        self.attributes = dict.fromkeys(ATTRIBUTES, AVERAGE) | self.attributes
        self.skills = dict.fromkeys(SKILLS, 0) | self.skills
        for pool in ("willpower", "health"):
            most = getattr(self, f"max_{pool}")
            if most and pool not in self.model_fields_set:
                setattr(self, pool, most)
            setattr(self, f"max_{pool}", max(most, getattr(self, pool)))
        return self

    @property
    def out(self) -> bool:
        return self.health == 0 or self.withdrawn


class Ladder(Record):
    unskilled: Rating = 0
    novice: Rating = 1
    skilled: Rating = 2
    professional: Rating = 3
    expert: Rating = 5
    master: Rating = 7


class Sizes(Record):
    advantage: Annotated[StrictInt, Field(ge=1, le=3)] = 1
    gambit: Annotated[StrictInt, Field(ge=1, le=5)] = 2
    stratagem: Annotated[StrictInt, Field(ge=1, le=3)] = 1


class BraincraftRules(HouseRules):
    rungs: Ladder = Ladder()
    per_condition: Rating = 1
    usual_size: Sizes = Sizes()
    """For a ploy whose size nobody has named."""
    margin_earns_vp: StrictBool = True
    """If not, Victory Points come only from the GM."""
    vp_per_level: Rating = 0
    """Extra Victory Points for each stunt level of a Stunt Action that succeeds."""
    keep_vp: StrictBool = False
    """From one scene to the next."""
    willpower_returns: Literal["scene", "session", "never"] = "session"
    stratagems_stack: StrictBool = False
    cinematic_is_risky: StrictBool = True
    defense_base: Rating = 2
    base_effect: Rating = 1
    """With the margin: the harm of an attack, the health that treatment restores, and progress on a Challenge."""
    typical_rating: Rating = 4


class Ploy(Record):
    """A Gambit that hangs, or a Stratagem in force. An Advantage never lasts long enough to be one."""

    kind: Literal["gambit", "stratagem"]
    size: int
    owner: str
    """Whom it benefits."""
    target: str
    """A character's name, or words for a place or an object."""
    rolls: str
    """The type of roll that it affects."""
    round: int
    text: str
    """The declaration that made it."""

    @property
    def ripe_in(self) -> int:
        """A Gambit hangs a round for each of its levels."""
        return self.round + self.size


class BraincraftTable(Table[Character, Character, BraincraftRules]):
    ploys: dict[str, Ploy] = {}
    """By the number that the GM calls them."""
    used: dict[str, list[str]] = {}
    """Which of this round's Battle, Move and Stunt Actions each character has taken."""

    def defends(self, sheet: Character, attribute: Attribute) -> int:
        return sheet.defense.get(attribute, sheet.attributes[attribute] + self.house_rules.defense_base)


BraincraftCase = Case[BraincraftTable]
BraincraftPlay = Play[BraincraftTable]
