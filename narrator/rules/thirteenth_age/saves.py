"""Saves, which no stunt helps: against a condition, to disengage, or against death. Also recoveries."""

from fractions import Fraction
from typing import NamedTuple

from narrator.errors import NarratorError
from narrator.rules.case import Case
from narrator.rules.d20 import hit_points
from narrator.rules.d20.rolls import D20, FACES, enter_dice, terms
from narrator.rules.dice import Pool
from narrator.rules.events import Play
from narrator.rules.names import one
from narrator.rules.ruling import Difficulty, Modifier, Score
from narrator.rules.thirteenth_age.sheets import FATAL_FAILURES, AgeTable

SAVES = {"easy": 6, "normal": 11, "hard": 16}
DEATH_SAVE = 16


class Saving(NamedTuple):
    who: str
    difficulty: Difficulty
    score: Score
    ends: str | None = None
    """The condition that it ends."""
    death: bool = False

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(face + self.score.value >= self.difficulty.value for face in FACES), 20)


def _save(table: AgeTable, who: str, ends: str | None, grade: str | None = None) -> Saving:
    plain, sheet = Score(value=0, dice="d20"), table.characters.get(who)
    if sheet and sheet.state == "dying":
        return Saving(who, Difficulty.of(DEATH_SAVE, "a death save", from_table=True), plain, death=True)
    grade = grade or (sheet.save_ends[ends] if sheet and ends else "normal")
    basis = f"{'an' if grade == 'easy' else 'a'} {grade} save" + f" against {ends}" * bool(ends)
    return Saving(who, Difficulty.of(SAVES[grade], basis, from_table=bool(ends)), plain, ends)


def save_of(case: Case[AgeTable]) -> Saving:
    sheet, options = case.table.characters.get(case.who), case.overrules.options
    ends = case.closest(sheet.save_ends) if sheet and case.intent != "disengage" else None
    save = _save(case.table, case.who, ends, {"ridiculous": "hard"}.get(options.get("grade", ""), options.get("grade")))
    parts = [Modifier(value=0, reason="a plain d20")]
    if extra := int(options.get("engaged", 1)) - 1:
        parts.append(Modifier(value=-extra, reason="for the foes beyond the first"))
    return save._replace(difficulty=case.difficulty(save.difficulty) or save.difficulty, score=case.score(parts, "d20"))


def recover(play: Play[AgeTable], name: str) -> None:
    """Spend a recovery. With none left, it heals half as much."""
    hero = play.table.pcs[name]
    amount, shown = hero.per_level(hero.recovery_die, "constitution").roll(play, f"{name}'s recovery")
    if hero.recoveries:
        hero.recoveries -= 1
        play.tell("recovery", f"{name} spends a recovery and has {hero.recoveries} left: {shown}.", public=True)
    else:
        amount //= 2
        play.tell("recovery", f"{name} has no recovery left, and heals half of {shown}.", public=True)
    hit_points.heal(play, name, max(1, amount))


def roll(play: Play[AgeTable], save: Saving, *, check: bool = True, dice: Pool = ()) -> None:
    """`dice` come of stunt points, which only a GM's insistence lets onto a save."""
    who, saved, shown = save.who, True, "no roll"
    if check:
        rolls = [play.roll(pool, f"{who}'s save") for pool in (D20, dice) if pool]
        total = min(20, sum(one.total for one in rolls)) + save.score.value
        steps = [*map(str, rolls), *terms(save.score.parts)]
        saved, shown = total >= save.difficulty.value, ", ".join(steps) + f": {total}" * (len(steps) > 1)
    news = f"{who} {'makes' if saved else 'fails'} the {'death save' if save.death else 'save'}"
    text = f"{news}: {shown}, needing {save.difficulty.value}."
    play.tell("save", text, f"{news}." if who in play.table.npcs else text)
    if saved and save.death:
        recover(play, who)
    elif save.death:
        hero = play.table.pcs[who]
        hero.failed_death_saves += 1
        count = f"{who} has failed {hero.failed_death_saves} of {FATAL_FAILURES} death saves."
        play.tell("death" if hero.dead else "wound", count + f" {who} is dead." * hero.dead, public=True)
    elif saved and save.ends:
        del play.table.characters[who].save_ends[save.ends]
        play.tell("lapse", f"{who} is no longer {save.ends}.", public=True)
    if save.death and who not in play.table.acted:
        play.table.acted.append(who)


def save_now(play: Play[AgeTable], argument: str) -> None:
    """`/save Nim`: a death save if Nim is dying, else one save for each condition, else one normal save."""
    table, typed = play.table, enter_dice(play, argument)
    due = [name for name, it in table.characters.items() if not it.out and (it.save_ends or it.state == "dying")]
    meant = typed or (due[0] if len(due) == 1 else table.turn if table.turn in due or not due else None)
    if not meant:
        raise NarratorError(f"Say who saves, as in: /save {next(iter([*due, *table.characters]), 'Pell')}")
    who = one(table.characters, meant)
    sheet = table.characters[who]
    if sheet.out:
        play.forbid(f"{who} is {sheet.state or 'out of the encounter'}.")
    conditions = [] if sheet.state == "dying" else list(sheet.save_ends)
    for save in [_save(table, who, ends) for ends in conditions] or [_save(table, who, None)]:
        roll(play, save)
