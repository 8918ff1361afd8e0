"""A ruling and its parts. Their JSON is a contract: fields may be added, and never changed."""

from collections.abc import Sequence

from pydantic import JsonValue

from narrator.reading.types import Frozen, Span


class Modifier(Frozen):
    value: int
    reason: str
    lapses: str | None = None


class Difficulty(Frozen):
    value: int
    base: int
    basis: str
    assumed: bool = False
    """The rule needs a number that nobody gave, so a typical one stands in."""
    modifiers: tuple[Modifier, ...] = ()
    from_table: bool = False
    """The base is a number on the table, such as a Defense, and no judgement of the task."""

    @classmethod
    def of(
        cls,
        base: int,
        basis: str,
        modifiers: Sequence[Modifier] = (),
        *,
        assumed: bool = False,
        from_table: bool = False,
    ) -> "Difficulty":
        value = base + sum(modifier.value for modifier in modifiers)
        return cls(
            value=value, base=base, basis=basis, assumed=assumed, modifiers=tuple(modifiers), from_table=from_table
        )


class Score(Frozen):
    """What the character brings to the check: an Action Score, or a bonus to a die."""

    value: int
    dice: str
    parts: tuple[Modifier, ...] = ()
    assumed: bool = False


class Caution(Frozen):
    kind: str
    message: str
    subject: str | None = None
    """The prop that it is about."""


class Stunt(Frozen):
    feasibility: str = "reasonable"
    level: int = 0
    props: tuple[str, ...] = ()
    warnings: tuple[Caution, ...] = ()
    why: tuple[str, ...] = ()
    """Why it is cinematic or impossible."""
    level_reason: str = ""
    earned: int = 0
    """The level that is rewarded: nothing for a repeat, and at most 2 until the GM gives level 3."""


class Alternative(Frozen):
    action: str
    confidence: float


class OtherAction(Frozen):
    action: str
    intent: str
    text: str


class Suggestion(Frozen):
    """The part of a ruling that a game system decides."""

    target: str | None = None
    difficulty: Difficulty | None = None
    attribute: str | None = None
    score: Score | None = None
    odds: float | None = None
    risk: str | None = None
    """What a failed stunt would cost."""
    reward: str | None = None
    """What the stunt level earns."""
    notes: tuple[str, ...] = ()
    warnings: tuple[Caution, ...] = ()
    details: dict[str, JsonValue] = {}
    """Whatever belongs to this system alone."""


class Verdict(Frozen):
    """The part of a ruling that is the same in every game system."""

    text: str
    system: str
    actor: str | None = None
    intent: str
    action: str
    label: str
    confidence: float
    unsure: bool
    alternatives: tuple[Alternative, ...]
    skill: str
    stunt: Stunt
    evidence: tuple[Span, ...] = ()
    tool: str | None = None
    purpose: str | None = None
    trigger: str | None = None
    others: tuple[OtherAction, ...] = ()
    taught: str | None = None
    """The declaration whose taught ruling this one follows."""


class Ruling(Suggestion, Verdict):
    """What Narrator suggests for one declaration."""
