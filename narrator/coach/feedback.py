"""What the coach says about one description."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from narrator.coach.deck import Exercise
from narrator.coach.parts import HOW, TO_WHAT_END, WHAT, WITH_WHAT, Part, parts_of
from narrator.coach.tips import MOST_TIPS, ideas_in, tips_for, tips_without_a_scene, unused
from narrator.reading.types import Frozen
from narrator.rules.ruling import Caution, Ruling
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem

if TYPE_CHECKING:
    from narrator.judging import Judge

MOST_STARS = 3
FRAME = "I [do something] with [a thing in the scene], so that [what I hope for]."
QUESTIONS = {
    WHAT: 'What does your character do? Start with "I".',
    HOW: "What would we see or hear? One detail is enough.",
    WITH_WHAT: "What do you use? Your gear, or something here.",
    TO_WHAT_END: 'What do you hope for? Try ending with "so that...".',
}
_VETOES = ("anachronism", "unbalancing", "repeat")
_UNPRICED = "The GM may put a price on failure."


class Feedback(Frozen):
    ruling: Ruling
    tips: tuple[str, ...]
    parts: tuple[Part, ...]
    is_action: bool
    """False for chat or a question, which is not marked."""
    stars: int
    why: str
    next_star: str | None = None
    risk: str | None = None
    notes: tuple[str, ...] = ()
    rewards: dict[int, str] = {}
    """What this level and the next earn, if a system was asked for."""

    @property
    def level(self) -> int:
        return self.ruling.stunt.level


def _why(ruling: Ruling) -> str:
    props = ruling.stunt.props
    uses = "You use the " + " and the ".join(props[:4]) if props else "You play on what is going on in the scene"
    return (
        "It says what you do, but we can't picture it yet.",
        "We can picture it, though the scene plays no part yet.",
        f"{uses}.",
        f"{uses}, and each step sets up the next. Level 3 is rare, and the GM's to give.",
    )[ruling.stunt.level]


def _vetoed(ruling: Ruling) -> bool:
    return ruling.stunt.feasibility == "impossible" or any(one.kind in _VETOES for one in ruling.stunt.warnings)


def _stars(ruling: Ruling, parts: Sequence[Part]) -> tuple[int, str | None]:
    """A star for a picture, a star for using the scene, and a star for all four parts. And how to get the next."""
    level, missing = ruling.stunt.level, [part.name for part in parts if not part.given]
    if _vetoed(ruling):
        return min(level, 1), "find a version that a GM could say yes to"
    stars = min(level, 2) + (not missing)
    if level == 0:
        return stars, "add one detail of how you do it"
    if level == 1:
        return stars, "make something in the scene do some of the work"
    return stars, "say what you hope will come of it" if missing else None


def _risk(ruling: Ruling) -> str | None:
    stunt = ruling.stunt
    if stunt.feasibility == "impossible":
        return "Even a film would not allow this, so a GM would likely say no. Keep the idea, and try a smaller one."
    if stunt.feasibility == "cinematic":
        why = f" ({', '.join(stunt.why)})" if stunt.why else ""
        return (
            f"This has turned cinematic{why}. That is allowed, but it is a gamble. {ruling.risk or _UNPRICED} "
            "Level 2 needs no such risk: an ordinary use of the scene is enough."
        )
    return None


def _note(warning: Caution) -> str:
    """A warning meant for the GM, as a player should hear it."""
    if warning.kind == "not_in_scene":
        return f"The scene names no {warning.subject}. Adding a likely detail is fair, and most GMs will say yes."
    if warning.kind == "repeat":
        return "This is much like your stunt in an earlier scene. At the table, a repeat earns no reward."
    return warning.message + " A GM may veto it." * (warning.kind in _VETOES)


def _rewards(system: AnySystem, table: AnyTable, level: int) -> dict[int, str]:
    """Level 3 cannot be aimed for, so it is never held out as the next."""
    rewards = {level: system.reward(table, level)}
    if level < 2 and (better := system.reward(table, level + 1)) != rewards[level]:
        rewards[level + 1] = better
    return rewards


def staged(table: AnyTable, exercise: Exercise | None) -> AnyTable:
    return table.model_copy(update={"scene": exercise.prose, "setting": exercise.setting}) if exercise else table


def coach(
    judge: "Judge",
    system: AnySystem,
    table: AnyTable,
    exercise: Exercise | None,
    text: str,
    *,
    rewards: bool = False,
    tips_given: Sequence[str] = (),
) -> Feedback:
    table, reading = staged(table, exercise), judge.reader.read(text)
    ruling = judge.rule(system, table, judge.declare(system, table, reading))
    parts = parts_of(reading)
    stars, next_star = _stars(ruling, parts)
    if exercise is None:
        tips = tips_without_a_scene(reading)
    else:
        left = unused(judge.reader, reading, ideas_in(exercise, judge.scene(table)))
        tips = tips_for(reading, left, tips_given, 1 if reading.level > 1 and not _vetoed(ruling) else MOST_TIPS)
    is_action = parts[0].given
    warnings = (*ruling.stunt.warnings, *(one for one in ruling.warnings if one.kind == "save" and rewards))
    return Feedback(
        ruling=ruling,
        tips=tuple(tips),
        parts=parts,
        is_action=is_action,
        stars=stars,
        why=_why(ruling) if is_action else "That reads as talk, and not yet as something your character does.",
        next_star=next_star,
        risk=_risk(ruling),
        notes=tuple(dict.fromkeys(map(_note, warnings))),
        rewards=_rewards(system, table, reading.level) if rewards and is_action else {},
    )


def improvements(before: Feedback, after: Feedback) -> list[str]:
    """What a retry does that the try before it did not."""
    gains = [f"level {before.level} to {after.level}"] if after.level > before.level else []
    added = [new.name for old, new in zip(before.parts, after.parts, strict=True) if new.given and not old.given]
    if added:
        gains.append("you added " + " and ".join(f'"{name}"' for name in added))
    had = {prop.lower() for prop in before.ruling.stunt.props}
    if props := [prop for prop in after.ruling.stunt.props if prop.lower() not in had]:
        gains.append("you brought in the " + " and the ".join(props[:3]))
    if before.risk and not after.risk and after.level >= before.level:
        gains.append("the risk is gone")
    return gains
