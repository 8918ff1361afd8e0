"""What is no attack. Combat Stunts leaves it to the game underneath, so this is a plain d20 check or saving throw."""

from typing import NamedTuple

from narrator.rules.case import Aim
from narrator.rules.combat_stunts.attack import StuntCase, save_number
from narrator.rules.combat_stunts.effects import StuntPlay
from narrator.rules.d20 import turn
from narrator.rules.d20.rolls import D20, terms
from narrator.rules.ruling import Difficulty, Modifier, Score

SAVES = ("resist", "avoid_danger")
CHECKS = ("overcome", "hamper", "slow", "aid", "assist", "set_up", "clear", "deescalate")


class Check(NamedTuple):
    aim: Aim
    difficulty: Difficulty
    score: Score


def check_of(case: StuntCase) -> Check | None:
    table, rules, sheet = case.table, case.table.house_rules, case.table.characters.get(case.who)
    suggested, bonus = None, sheet.check if sheet else None
    part = Modifier(value=rules.typical.check, reason="typical bonus")
    part = part if bonus is None else Modifier(value=bonus, reason="check bonus")
    if case.intent in SAVES:
        known, part, bonus = sheet and sheet.save is not None, Modifier(value=0, reason="a plain d20"), 0
        suggested = Difficulty.of(save_number(table, case.who), "a saving throw", assumed=not known, from_table=True)
    elif case.intent in CHECKS or case.stunt.feasibility == "cinematic":
        suggested = Difficulty.of(getattr(rules.rungs, case.reading.rung), f"a task rated {case.reading.rung}")
    if (difficulty := case.difficulty(suggested)) is None:
        return None
    return Check(turn.at_challenge(case), difficulty, case.score([part], "d20", assumed=bonus is None))


def attempt(play: StuntPlay, case: StuntCase, *, rolled: bool) -> None:
    check = check_of(case)
    if check and rolled:
        roll = play.roll(D20, f"{case.who}'s check")
        total = roll.total + check.score.value
        success, dice = total >= check.difficulty.value, ", ".join([str(roll), *terms(check.score.parts)])
        news = f"{case.who} {'succeeds' if success else 'fails'}"
        public = f"{news}." if case.who in play.table.npcs else f"{news}: {dice}: {total}."
        play.tell("check", f"{news}: {dice}: {total} against {check.difficulty.value}.", public)
        if not success:
            return
    if not (check and rolled) or case.intent in ("ready", "delay", "flee"):
        turn.without_a_roll(play, case)
    for name in check.aim.names if check else ():
        turn.advance(play, name)
