"""Combat Stunts' characters, lasting effects and house rules."""

from typing import Literal

from pydantic import StrictBool

from narrator.rules.d20.sheets import Combatant, D20Table, DiceText
from narrator.rules.state import Bonus, Count, HouseRules, Name, Rating, Record

Duration = Literal["immediate", "short", "long"]


class Fighter(Combatant):
    """A player character or a foe. A number that is left out is a typical one."""

    ac: Rating | None = None
    attack: Bonus | None = None
    damage: DiceText | None = None
    missile_attack: Bonus | None = None
    missile_damage: DiceText | None = None
    save: Rating | None = None
    """What a d20 must show for a saving throw."""
    check: Bonus | None = None
    """The bonus to anything else."""
    initiative: Bonus = 0


class Typical(Record):
    ac: Rating = 13
    attack: Bonus = 3
    damage: DiceText = "d8"
    save: Rating = 13
    check: Bonus = 2


class Rungs(Record):
    """The DC of a check that is no attack, by who could do the task."""

    unskilled: Rating = 5
    novice: Rating = 10
    skilled: Rating = 12
    professional: Rating = 15
    expert: Rating = 20
    master: Rating = 25


class EffectRule(Record):
    """A table's own effect, or its changes to one of ours."""

    words: list[Name] = []
    duration: Duration | None = None
    attack: Bonus = 0
    ac: Bonus = 0


class StuntRules(HouseRules):
    naturals: StrictBool = True
    """On an attack, a natural 20 always reaches the AC and a natural 1 never does."""
    critical_hits: StrictBool = False
    double: Literal["total", "roll_twice"] = "total"
    short_rounds: DiceText = "d3"
    recovery: Literal["attackers_turn", "end_of_round"] = "attackers_turn"
    effects: dict[Name, EffectRule] = {}
    rungs: Rungs = Rungs()
    typical: Typical = Typical()


class Intended(Record):
    """The effect that a stunt is declared for, with the GM's changes."""

    name: str
    duration: Duration
    recognised: bool = True
    """If not, the name is the player's own words and the duration a guess."""
    rounds: Count | None = None
    """Fixed by the GM, in place of a roll."""
    save: Rating | None = None
    """Set by the GM, in place of the target's own. 0 allows no save."""
    limit: str | None = None


class Blow(Record):
    """What an attack does if it lands."""

    who: str
    target: str
    damage: str
    effect: Intended | None = None
    choice: str | None = None
    """A combination's choice, if it was made before the roll."""
    critical: bool = False
    rolled: int | None = None
    """The damage, if real dice were thrown before a combination's choice."""


class Effect(Record):
    name: str
    duration: Duration
    owner: str
    target: str
    limit: str | None = None
    until: int | None = None
    """The round in which it lapses. None: until the GM lifts it."""
    at_turn: bool = False
    """It lapses as its owner's turn starts, and not as the round ends."""

    @property
    def lapses(self) -> str:
        if self.until is None:
            return "until lifted"
        return (
            f"until {self.owner}'s turn in round {self.until}" if self.at_turn else f"to the end of round {self.until}"
        )

    def __str__(self) -> str:
        return f"{self.target}: {self.name}, {self.lapses}" + f" (limit: {self.limit})" * bool(self.limit)


class StuntTable(D20Table[Fighter, Fighter, StuntRules]):
    effects: list[Effect] = []
    choices: dict[str, Blow] = {}
    """By attacker, the combinations that have landed and wait for a choice."""
