"""A character with hit points, and a table of such characters."""

from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, model_validator

from narrator.rules.dice import parse
from narrator.rules.state import NPC, PC, Count, Rules, Sheet, Table


def _dice(value: object) -> str:
    parse(str(value))
    return str(value)


DiceText = Annotated[str, BeforeValidator(_dice)]
"""Dice such as "2d6+3", or a plain number."""
HitPoints = Annotated[StrictInt, Field(ge=-9999, le=9999)]


class Combatant(Sheet):
    hp: HitPoints = 20
    max_hp: Count = 0
    """Never less than `hp`. Either may be left out."""
    withdrawn: StrictBool = False

    @model_validator(mode="before")
    @classmethod
    def _unhurt(cls, fields: Any) -> Any:
        return {"hp": fields["max_hp"]} | fields if isinstance(fields, dict) and "max_hp" in fields else fields

    @model_validator(mode="after")
    def _maximum(self) -> Self:
        self.max_hp = max(self.max_hp, self.hp, 1)
        return self

    @property
    def lowest_hp(self) -> int:
        return 0

    @property
    def state(self) -> str:
        """How badly hurt, in a word that the players may be told. Empty if it changes nothing."""
        return "down" if self.hp <= 0 else ""

    @property
    def out(self) -> bool:
        return self.hp <= 0 or self.withdrawn

    @property
    def health(self) -> list[str]:
        return [f"HP {self.hp}/{self.max_hp}", *filter(None, [self.state, "withdrawn" * self.withdrawn])]


class D20Table(Table[PC, NPC, Rules], Generic[PC, NPC, Rules]):
    acted: list[str] = []
    """Who has taken their action in this round."""


D = TypeVar("D", bound=D20Table[Any, Any, Any])
