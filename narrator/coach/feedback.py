"""What the coach says about one description."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from narrator.coach.deck import Exercise
from narrator.coach.parts import HOW, TO_WHAT_END, WHAT, WITH_WHAT, Part, parts_of
from narrator.coach.tips import ADD_A_DETAIL, MOST_TIPS, ideas_in, reached_for, tips_for, unused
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
_GM_COMMAND = re.compile(r"[;.] /\w[^.]*")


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


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _things(props: Sequence[str]) -> str:
    return _listed([f"the {prop}" for prop in props[:4]])


def _why(ruling: Ruling, in_hand: str | None) -> str:
    props = ruling.stunt.props
    if in_hand and ruling.stunt.level < 2:
        return f"Good: you name the {in_hand}. To use the scene, we need to see that at work."
    uses = f"You put {_things(props)} to work" if props else "You play on what is going on"
    return (
        "We know what you do, but can't picture it yet.",
        "We can picture it. The scene plays no part yet.",
        f"{uses}.",
        f"{uses}, and each step sets up the next. Level 3 is rare, and the GM's to give.",
    )[ruling.stunt.level]


def _vetoed(ruling: Ruling) -> bool:
    return ruling.stunt.feasibility == "impossible" or any(one.kind in _VETOES for one in ruling.stunt.warnings)


def _stars(ruling: Ruling, parts: Sequence[Part], in_hand: str | None) -> tuple[int, str | None]:
    """A star for a picture, a star for using the scene, and a star for all four parts. And how to get the next."""
    level, missing = ruling.stunt.level, [part.name for part in parts if not part.given]
    if _vetoed(ruling):
        repeat = any(one.kind == "repeat" for one in ruling.stunt.warnings)
        return min(level, 1), "try something new" if repeat else "find a version that a GM could say yes to"
    stars = min(level, 2) + (not missing)
    if in_hand and level < 2:
        return stars, f"show what you do with the {in_hand}, and what happens"
    if level == 0:
        return stars, "add one detail of how you do it"
    if level == 1:
        return stars, "make something in the scene do some of the work"
    return stars, "say what you hope will come of it" if missing else None


def _risk(ruling: Ruling, system: AnySystem) -> str | None:
    stunt = ruling.stunt
    if stunt.feasibility == "impossible":
        return "Even a film would not allow this, so a GM would likely say no. Keep the idea, and try a smaller one."
    if stunt.feasibility == "cinematic":
        why = f" ({', '.join(stunt.why)})" if stunt.why else ""
        cost = _GM_COMMAND.sub("", ruling.risk or "The GM may put a price on failure.")
        return (
            f"This has turned cinematic{why}: allowed, but a gamble. In {system.title}, {cost[0].lower()}{cost[1:]} "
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
    """This level's, and the next that earns more. Level 3 is never held out, and earns as 2 until the GM gives it."""
    earned = min(level, 2)
    rewards = {earned: system.reward(table, earned)}
    for higher in range(earned + 1, max(level, 2) + 1):
        if (better := system.reward(table, higher)) != rewards[earned]:
            return rewards | {higher: better}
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
    table = staged(table, exercise)
    declaration = judge.declare(system, table, judge.reader.read(text))
    reading, ruling = declaration.reading, judge.rule(system, table, declaration)
    parts = parts_of(reading)
    ideas = ideas_in(exercise, judge.scene(table), judge.reader.lexicon) if exercise else []
    in_hand, is_action = reached_for(reading, ideas), parts[0].given
    stars, next_star = _stars(ruling, parts, in_hand)
    done = reading.level > 1 and not _vetoed(ruling)
    tips = tips_for(reading, unused(judge.reader, reading, ideas), tips_given, 1 if done else MOST_TIPS)
    is_save = any(one.kind == "save" for one in ruling.stunt.warnings)
    return Feedback(
        ruling=ruling,
        tips=tuple(tips or [ADD_A_DETAIL] * (not done)),
        parts=parts,
        is_action=is_action,
        stars=stars,
        why=_why(ruling, in_hand) if is_action else "That reads as talk, and not yet as something your character does.",
        next_star=next_star,
        risk=_risk(ruling, system),
        notes=tuple(dict.fromkeys(map(_note, ruling.stunt.warnings))),
        rewards=_rewards(system, table, reading.level) if rewards and is_action and not is_save else {},
    )


def improvements(before: Feedback, after: Feedback) -> list[str]:
    """What a retry does that the try before it did not."""
    gains = [f"level {before.level} to {after.level}"] if after.level > before.level else []
    added = [new.name for old, new in zip(before.parts, after.parts, strict=True) if new.given and not old.given]
    if added:
        gains.append("you added " + _listed([f'"{name}"' for name in added]))
    had = {prop.lower() for prop in before.ruling.stunt.props}
    if props := [prop for prop in after.ruling.stunt.props if prop.lower() not in had]:
        gains.append(f"you brought in {_things(props)}")
    if before.risk and not after.risk and after.level >= before.level:
        gains.append("the risk is gone")
    return gains
