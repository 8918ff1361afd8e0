"""The table: what every game system keeps. A system subclasses these to add its own numbers."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from narrator.rules.declaration import Declaration

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Count = Annotated[StrictInt, Field(ge=0, le=9999)]
Rating = Annotated[StrictInt, Field(ge=0, le=50)]
Bonus = Annotated[StrictInt, Field(ge=-50, le=50)]


class Record(BaseModel):
    """Part of a table. Rules change only the copy that a `Play` holds."""

    model_config = ConfigDict(extra="forbid")


class Sheet(Record):
    name: Name
    aliases: list[Name] = []

    @property
    def out(self) -> bool:
        """Dead, defeated or gone: takes no turns, and is not who "the goblin" means."""
        return False


class Challenge(Sheet):
    cp: Count | None = None
    """Challenge Points. Without them, one success overcomes it."""
    escalation: Count = 0
    conditions: list[Name] = []
    overcome: StrictBool = False

    @property
    def out(self) -> bool:
        return self.cp == 0 if self.cp is not None else self.overcome

    @property
    def summary(self) -> str:
        points = "no CP" if self.cp is None else f"CP {self.cp}" + f" (+{self.escalation})" * bool(self.escalation)
        return "overcome" if self.out else ", ".join([points, *self.conditions])


class HouseRules(Record):
    repeats: Literal["session", "scene"] = "session"
    """How long a stunt counts as already done."""


class Held(Record):
    """A Ready, or with no declaration a Delay."""

    round: int
    declaration: Declaration | None = None


class PastStunt(Record):
    actor: str | None
    text: str
    intent: str
    props: list[str]


PC = TypeVar("PC", bound=Sheet)
NPC = TypeVar("NPC", bound=Sheet)
Rules = TypeVar("Rules", bound=HouseRules)


class Table(Record, Generic[PC, NPC, Rules]):
    system: str
    house_rules: Rules
    scene: Annotated[str, StringConstraints(max_length=20_000)] = ""
    setting: str | None = None
    scene_added: dict[str, Literal["prop", "person", "condition", "drama"]] = {}
    scene_removed: list[str] = []
    """With `scene_added`, the GM's corrections to what was read from the prose."""
    pcs: dict[str, PC] = {}
    npcs: dict[str, NPC] = {}
    challenges: dict[str, Challenge] = {}
    round: int = 1
    initiative: dict[str, int] = {}
    """Highest acts first. Empty until initiative is rolled."""
    turn: str | None = None
    gone: list[str] = []
    """Whose Turn in this round is over."""
    held: dict[str, Held] = {}
    stunts: dict[str, PastStunt] = {}
    """Described actions of this game session, keyed by a rising number."""

    @property
    def characters(self) -> dict[str, PC | NPC]:
        return {**self.pcs, **self.npcs}

    @property
    def sheets(self) -> dict[str, Sheet]:
        return {**self.pcs, **self.npcs, **self.challenges}

    @property
    def order(self) -> list[str]:
        """Those who take turns, first to last. Player characters win ties."""
        standing = [name for name, sheet in self.characters.items() if name in self.initiative and not sheet.out]
        return sorted(standing, key=lambda name: -self.initiative[name])

    def same_side(self, one: str | None, other: str | None) -> bool:
        return (one in self.npcs) == (other in self.npcs)

    def allies(self, name: str | None) -> dict[str, PC | NPC]:
        """The side that `name` is on. Anyone without a sheet is on the players' side."""
        return dict(self.npcs if name in self.npcs else self.pcs)

    def foes(self, name: str | None) -> dict[str, PC | NPC]:
        return dict(self.pcs if name in self.npcs else self.npcs)


AnyTable = Table[Any, Any, Any]
T = TypeVar("T", bound=AnyTable)
