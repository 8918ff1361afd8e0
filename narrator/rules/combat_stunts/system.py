"""Combat Stunts behind the system interface."""

from typing import cast, get_args

from narrator.reading.labels import IDLE, INTENTS
from narrator.reading.types import Reading
from narrator.rules.combat_stunts import actions, advice, attack, checks, effects, wording
from narrator.rules.combat_stunts.attack import ATTACKS, StuntCase
from narrator.rules.combat_stunts.effects import StuntPlay
from narrator.rules.combat_stunts.sample import SAMPLE, SAMPLE_LINES
from narrator.rules.combat_stunts.sheets import Duration, Fighter, StuntTable
from narrator.rules.d20 import turn
from narrator.rules.d20.system import D20System
from narrator.rules.odds import OddsReport
from narrator.rules.ruling import Suggestion
from narrator.rules.state import Sheet
from narrator.rules.system import Move, Option

_ALWAYS_AT_A_FOE = {"attack", "parting_blow", "shove", "grapple"}
_OPTIONS = (
    Option("effect", "the stunt's effect, or the one that is renegotiated", "/effect knock him down"),
    Option("duration", "how long the effect lasts: immediate, short or long", "/duration long", get_args(Duration)),
    Option("rounds", "a fixed number of rounds for a short effect", "/rounds 1", range(1, 101)),
    Option("save", "the saving throw that negates the effect; 0 for none", "/save 15", range(51)),
    Option("limit", "the limit that you put on the effect", "/limit only one of its heads"),
    Option("accept", "the player accepts the limit", "/accept", ("yes",)),
    Option("drop", "the stunt is dropped or disallowed: it is a normal attack", "/drop", ("yes", "no")),
    Option("prefer", "a combination's choice, made before the roll", "/prefer double", actions.CHOICES),
    Option("missile", "whether it is a missile attack", "/missile on", ("on", "off")),
    Option("damage", "this attack's damage", "/damage 2d6+1"),
)
_MOVES = (
    Move(
        "choose", "after a combination: double damage, or damage and the effect", "/choose effect", actions.choose_now
    ),
    Move("lift", "end an effect now", "/lift disarmed", effects.lift),
)


class CombatStunts(D20System[StuntTable]):
    name = "combat-stunts"
    title = "Combat Stunts"
    table = StuntTable
    actions = {
        "normal": "Normal attack",
        "simple": "Simple stunt",
        "combination": "Combination",
        "other": "Other action",
    }
    intents = {intent: "other" for intent in INTENTS if intent not in IDLE | _ALWAYS_AT_A_FOE}
    sample = SAMPLE
    sample_lines = SAMPLE_LINES
    options = _OPTIONS
    moves = _MOVES

    def weigh(self, reading: Reading) -> dict[str, float]:
        attacks, counted = wording.manoeuvres(reading)
        rest = {intent: chance for intent, chance in reading.intents.items() if intent not in counted}
        return attacks | super().weigh(reading.model_copy(update={"intents": rest}))

    def review(self, case: StuntCase) -> StuntCase:
        return attack.review(case)

    def suggest(self, case: StuntCase) -> Suggestion:
        return advice.suggest(case)

    def resolve(self, play: StuntPlay, case: StuntCase, *, check: bool) -> None:
        if case.action == "none":
            play.tell("none", "No action.")
            return
        turn.begin(play, case, attack.forbidden(case))
        play.table.choices.pop(case.who, None)
        if case.action in ATTACKS:
            actions.strike(play, case, check=check)
        else:
            checks.attempt(play, case, rolled=check)

    def describe(self, table: StuntTable, sheet: Sheet) -> str:
        sheet = cast(Fighter, sheet)
        shown = [*sheet.health, *[f"AC {sheet.ac}"] * (sheet.ac is not None)]
        for label, bonus, damage in (
            ("attack", sheet.attack, sheet.damage),
            ("missile", sheet.missile_attack, sheet.missile_damage),
        ):
            parts = [f"{bonus:+}"] if bonus is not None else []
            parts += [f"({damage})"] if damage else []
            shown += [" ".join([label, *parts])] if parts else []
        shown += [f"save {sheet.save}+"] * (sheet.save is not None)
        return ", ".join(shown + [effect.name for effect in table.effects if effect.target == sheet.name])

    def initiative_bonus(self, table: StuntTable, name: str) -> int:
        return table.characters[name].initiative

    def odds(self, table: StuntTable, score: int, difficulty: int) -> OddsReport:
        return advice.report(table, score, difficulty)

    def reward(self, table: StuntTable, level: int) -> str:
        return "No bonus for description. Name an effect, such as a trip or a disarm, and your attack can bring it."

    def in_play(self, table: StuntTable) -> list[str]:
        lines = [f"{number}. {effect}, from {effect.owner}." for number, effect in enumerate(table.effects, 1)]
        return lines + [advice.waits(who) for who in table.choices]

    def toolbar(self, table: StuntTable) -> list[str]:
        out = {name for name, sheet in table.characters.items() if sheet.out}
        shown = [f"{effect.target} {effect.name}" for effect in table.effects if effect.target not in out]
        return ["/choose double or effect"] * bool(table.choices) + shown[-3:]

    def begin_turn(self, play: StuntPlay, name: str) -> None:
        super().begin_turn(play, name)
        effects.lapse(play, lambda one: one.at_turn and one.owner == name and one.until == play.table.round)
        if suffered := [f"{one.name} ({one.lapses})" for one in play.table.effects if one.target == name]:
            play.tell("effect", f"Still on {name}: {', '.join(suffered)}.")

    def end_round(self, play: StuntPlay) -> None:
        super().end_round(play)
        effects.lapse(play, lambda one: one.until is not None and one.until <= play.table.round)

    def end_scene(self, play: StuntPlay) -> None:
        super().end_scene(play)
        play.table.choices = {}
        effects.lapse(play, lambda one: one.until is not None or one.target not in play.table.characters)

    def forget(self, play: StuntPlay, name: str) -> None:
        super().forget(play, name)
        table = play.table
        table.effects = [effect for effect in table.effects if effect.target != name]
        table.choices = {who: blow for who, blow in table.choices.items() if name not in (who, blow.target)}
