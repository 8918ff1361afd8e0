"""13th Age behind the system interface."""

from dataclasses import replace
from typing import cast, get_args

from narrator.reading.types import Reading
from narrator.rules.d20 import turn
from narrator.rules.d20.system import D20System
from narrator.rules.odds import OddsReport
from narrator.rules.ruling import Suggestion
from narrator.rules.state import Sheet
from narrator.rules.system import Move, Option
from narrator.rules.thirteenth_age import actions, advice, escalation, points, rewards, saves
from narrator.rules.thirteenth_age.actions import AgePlay
from narrator.rules.thirteenth_age.check import AgeCase, tier
from narrator.rules.thirteenth_age.sample import SAMPLE, SAMPLE_LINES
from narrator.rules.thirteenth_age.sheets import ABILITIES, AgeTable, Foe, Hero, Tier

_INTENTS = {
    "attack": "attack parting_blow shove grapple",
    "check": "overcome avoid_danger hamper slow aid assist set_up clear deescalate",
    "save": "resist disengage",
    "other": "take_cover dodge heal catch_breath ready delay initiative flee move interact",
}
_RISKY = ("move", "interact", "flee")
"""With a cinematic flourish these are risky moves, which take a skill check."""
_USUAL = {"attack": "attack", "check": "overcome", "save": "resist", "other": "interact"}
_OPTIONS = (
    Option("defense", "which defense is attacked: ac, pd or md", "/defense pd", ("ac", "pd", "md")),
    Option("damage", "this attack's damage, for a spell or a power", "/damage 3d6+4"),
    Option("grade", "easy, normal, hard or ridiculous", "/grade hard", ("hard", "normal", "easy", "ridiculous")),
    Option("tier", "the tier of the environment, for this check", "/tier champion", get_args(Tier)),
    Option("engaged", "how many foes they are disengaging from", "/engaged 2", range(1, 21)),
    Option("twice", "this roll already uses 2d20, as in a rage", "/twice", ("on", "off")),
    Option("veto", "withhold the stunt's reward", "/veto", ("on", "off")),
    Option("spend", "stunt points to spend before the roll, for d6 each", "/spend 1", tuple("123450")),
)
_MOVES = (
    Move("reroll", "spend a stunt point to roll the failed check again at +2", "/reroll", actions.reroll),
    Move("give", "hand an ally the stunt point that was earned for one", "/give Pell", points.give),
    Move("save", "roll someone's death save, or their saves against conditions", "/save Pell", saves.save_now),
    Move("escalation", "set the escalation die, or stall or reset it", "/escalation stall", escalation.set_by_hand),
)


def _takes_a_check(case: AgeCase) -> bool:
    """Whether something that is no attack, task or save is to be rolled for all the same."""
    lesson = case.declaration.lesson
    risky = case.stunt.feasibility == "cinematic" and (case.intent in _RISKY or bool(case.overrules.cinematic))
    return risky or case.overrules.difficulty is not None or bool(lesson and lesson.base is not None)


class ThirteenthAge(D20System[AgeTable]):
    name = "13th-age"
    title = "13th Age"
    table = AgeTable
    actions = {"attack": "Attack", "check": "Skill check", "save": "Save", "other": "Other action"}
    intents = {intent: action for action, intents in _INTENTS.items() for intent in intents.split()}
    reactions = ("save",)
    attributes = ABILITIES
    sample = SAMPLE
    sample_lines = SAMPLE_LINES
    options = _OPTIONS
    moves = _MOVES

    def weigh(self, reading: Reading) -> dict[str, float]:
        chances = super().weigh(reading)
        if reading.feasibility == "cinematic" and (risky := sum(reading.intents.get(one, 0.0) for one in _RISKY)):
            chances["other"] = max(0.0, chances["other"] - risky)
            chances["check"] = chances.get("check", 0.0) + risky
        return chances

    def review(self, case: AgeCase) -> AgeCase:
        """A number from the GM makes a check of anything; a save, a veto or a foe's description earns nothing."""
        case, overrules = turn.plainest(case, _USUAL), case.overrules
        risky_move = case.action == "check" and case.reading.intent in _RISKY
        if risky_move:
            case = replace(case, intent=case.reading.intent)
        if not overrules.action and (case.action == "other" or (risky_move and overrules.cinematic is False)):
            case = replace(case, action="check" if _takes_a_check(case) else "other")
        return advice.review(case)

    def suggest(self, case: AgeCase) -> Suggestion:
        return advice.suggest(case)

    def resolve(self, play: AgePlay, case: AgeCase, *, check: bool) -> None:
        if case.action == "none":
            play.tell("none", "No action.")
            return
        turn.begin(play, case, advice.forbidden(case))
        play.table.failure = None
        if case.action == "save":
            points.settle(play, case, rolled=check)
            saves.roll(play, saves.save_of(case), check=check, dice=(rewards.POINT_DIE,) * points.budget(case).spent)
        elif case.action != "other":
            actions.attempt_it(play, case, check=check)
        elif advice.rallies(case):
            saves.recover(play, case.who)
        else:
            turn.without_a_roll(play, case)

    def describe(self, table: AgeTable, sheet: Sheet) -> str:
        sheet = cast(Hero | Foe, sheet)
        numbers: dict[str, object] = {"level": sheet.level, "AC": sheet.ac, "PD": sheet.pd, "MD": sheet.md}
        if isinstance(sheet, Foe):
            numbers |= {"attack": None if sheet.attack is None else f"{sheet.attack:+}", "damage": sheet.damage}
        else:
            numbers |= {"recoveries": sheet.recoveries, "failed death saves": sheet.failed_death_saves or None}
            numbers |= {"stunt points": sheet.stunt_points} if table.house_rules.rewards == "points" else {}
            numbers |= sheet.backgrounds
        shown = [f"{label} {value}" for label, value in numbers.items() if value is not None]
        return ", ".join([*sheet.health, *shown, *sheet.save_ends, *["attacks with 2d20"] * sheet.rolls_twice])

    def hurt(self, play: AgePlay, name: str, amount: int, kind: str) -> None:
        super().hurt(play, name, amount, kind)
        if amount < 0 and (hero := play.table.pcs.get(name)) and hero.dead:  # the GM has insisted
            hero.failed_death_saves = 0

    def initiative_bonus(self, table: AgeTable, name: str) -> int:
        sheet = table.characters[name]
        if sheet.initiative is not None:
            return sheet.initiative
        if isinstance(sheet, Hero):
            return sheet.abilities.modifier("dexterity") + sheet.level
        return table.house_rules.typical.initiative + sheet.level

    def join(self, play: AgePlay, name: str) -> None:
        if not play.table.initiative:  # a new battle
            escalation.turn_to(play, 0)
        super().join(play, name)

    def odds(self, table: AgeTable, score: int, difficulty: int) -> OddsReport:
        return advice.report(table, score, difficulty)

    def reward(self, table: AgeTable, level: int) -> str:
        return rewards.describe(table.house_rules, level)

    def in_play(self, table: AgeTable) -> list[str]:
        stalled = ", stalled for this round" * table.stalled
        lines = [
            f"Escalation die {table.escalation}{stalled}: added to the players' attacks until the fight stops.",
            f"{tier(table).capitalize()} tier. Reward system: {rewards.TITLES[table.house_rules.rewards]}.",
            *rewards.doubts(table.house_rules),
        ]
        for name, sheet in table.characters.items():
            lines += [f"{name} is {what} until they save ({saves.SAVES[it]}+)." for what, it in sheet.save_ends.items()]
        owing = {name: hero.to_give for name, hero in table.pcs.items() if hero.to_give}
        return lines + [f"{name} has {points.counted(count)} to give: /give NAME." for name, count in owing.items()]

    def toolbar(self, table: AgeTable) -> list[str]:
        held = ", ".join(f"{name} {hero.stunt_points}" for name, hero in table.pcs.items() if hero.stunt_points)
        hurt = [f"{name} {hero.state}" for name, hero in table.pcs.items() if hero.state]
        owed = ["/give a point"] * any(hero.to_give for hero in table.pcs.values())
        return [f"Escalation {table.escalation}", *[f"Points: {held}"] * bool(held), *owed, *hurt]

    def begin_turn(self, play: AgePlay, name: str) -> None:
        super().begin_turn(play, name)
        sheet = play.table.characters[name]
        if sheet.state == "dying":
            play.tell("wound", f"{name} is dying. /save rolls the death save ({saves.DEATH_SAVE}+).")

    def end_turn(self, play: AgePlay, name: str) -> None:
        if (sheet := play.table.characters.get(name)) and sheet.save_ends and sheet.hp > 0:
            play.tell("save", f"{name}'s turn ends, with a save against {', '.join(sheet.save_ends)}: /save {name}.")

    def end_round(self, play: AgePlay) -> None:
        super().end_round(play)
        escalation.end_round(play)

    def end_scene(self, play: AgePlay) -> None:
        super().end_scene(play)
        play.table.failure = None
        for hero in play.table.pcs.values():
            if not hero.dead:
                hero.failed_death_saves = 0
        escalation.turn_to(play, 0)

    def end_session(self, play: AgePlay) -> None:
        play.table.failure = None
        points.reset(play)

    def forget(self, play: AgePlay, name: str) -> None:
        super().forget(play, name)
        if (failure := play.table.failure) and name in (failure.attempt.who, failure.mark.name):
            play.table.failure = None
