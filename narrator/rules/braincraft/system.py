"""Braincraft behind the system interface."""

from dataclasses import replace
from textwrap import shorten

from narrator.reading.labels import IDLE, INTENTS
from narrator.reading.types import Reading
from narrator.rules.braincraft import actions, advice, ploys, pools, wording
from narrator.rules.braincraft.plan import plan_of
from narrator.rules.braincraft.prices import title
from narrator.rules.braincraft.sample import LINES, SAMPLE
from narrator.rules.braincraft.sheets import ATTRIBUTES, ROLL_TYPES, BraincraftCase, BraincraftPlay, BraincraftTable
from narrator.rules.names import choose
from narrator.rules.odds import OddsReport
from narrator.rules.ruling import Suggestion
from narrator.rules.state import Sheet
from narrator.rules.system import Move, Option, System

_SWITCH = ("on", "off")


class Braincraft(System[BraincraftTable]):
    name = "braincraft"
    title = "Braincraft"
    table = BraincraftTable
    actions = {
        "advantage": "Advantage",
        "gambit": "Gambit",
        "stratagem": "Stratagem",
        "negate": "Negate",
        "reverse": "Reverse",
        "other": "Other action",
    }
    intents = {intent: "other" for intent in INTENTS if intent not in IDLE}
    reactions = ("negate", "reverse")
    difficulty_name = "Difficulty"
    attributes = ATTRIBUTES
    sample = SAMPLE
    sample_lines = LINES
    options = (
        Option(
            "size", "the bonus or penalty to buy, or max for all that the VP allow", "/size 3", ("max", *"123456789")
        ),
        Option("rolls", "the type of roll that the ploy affects, or that this roll is", "/rolls defense", ROLL_TYPES),
        Option("for", "whom the Gambit or the reversal benefits", "/for Dorun"),
        Option("which", "the ploy that is negated or reversed, by its number in /status", "/which 2"),
        Option("spring", "spring a Gambit on this roll: a ripe one, its number, or none", "/spring 1", default="ripe"),
        Option("advantage", "buy a bonus to this roll, at 2 VP a point", "/advantage 2", range(10), default="1"),
        Option("earn", "a Stunt Action that only earns Victory Points", "/earn", _SWITCH),
        Option("feat", "the difficulty of the Stunt Action before an Advantage", "/feat 3", range(51)),
        Option("risky", "a Risky Action: 2d6-2d6, and any failure is critical", "/risky", _SWITCH),
        Option("compare", "compare the rating with the difficulty, with no dice", "/compare", _SWITCH),
    )
    moves = (
        Move("vp", "grant Victory Points outright, or take them", "/vp Sefa 3", pools.grant),
        Move("lift", "end a Gambit or a Stratagem at no cost", "/lift 1", ploys.lift),
    )

    def weigh(self, reading: Reading) -> dict[str, float]:
        return wording.weigh(reading)

    def review(self, case: BraincraftCase) -> BraincraftCase:
        """Springing a Gambit reads much like hanging one, so /spring settles which it is."""
        springing = case.overrules.options.get("spring", "none").lower() != "none"
        if springing and case.action in ("gambit", "none") and not case.overrules.action:
            return replace(case, action="other", intent=case.reading.without("ready", "delay", *IDLE).intent)
        return case

    def suggest(self, case: BraincraftCase) -> Suggestion:
        return Suggestion() if case.action == "none" else advice.suggest(plan_of(case))

    def resolve(self, play: BraincraftPlay, case: BraincraftCase, *, check: bool) -> None:
        if case.action == "none":
            play.tell("none", "Nothing to resolve.")
        else:
            actions.resolve(play, plan_of(case), rolled=check)

    def describe(self, table: BraincraftTable, sheet: Sheet) -> str:
        own = table.characters[sheet.name]
        shown = [
            f"{own.vp} VP",
            f"Willpower {own.willpower}/{own.max_willpower}",
            f"health {own.health}/{own.max_health}",
            "defenses " + "/".join(str(table.defends(own, attribute)) for attribute in ATTRIBUTES),
        ]
        return ", ".join(shown + ["defeated"] * (not own.health) + ["withdrawn"] * own.withdrawn)

    def hurt(self, play: BraincraftPlay, name: str, amount: int, kind: str) -> None:
        match choose(kind or "health", ("health", "willpower", "vp"), "pool"):
            case "health":
                pools.change_health(play, name, -amount)
            case "willpower":
                pools.change_willpower(play, name, -amount)
            case _:
                pools.change_vp(play, name, -amount, "loses" if amount > 0 else "gains")

    def join(self, play: BraincraftPlay, name: str) -> None:
        table = play.table
        if not table.initiative:
            table.used = {}
        roll, physical = play.roll((6,), f"{name}'s initiative"), table.characters[name].attributes["physical"]
        table.initiative[name] = roll.total + physical
        play.tell("initiative", f"{name}'s initiative: {roll}, +{physical} Physical = {table.initiative[name]}.")

    def odds(self, table: BraincraftTable, score: int, difficulty: int) -> OddsReport:
        return advice.report(table.house_rules, score, difficulty)

    def reward(self, table: BraincraftTable, level: int) -> str:
        return advice.reward(table.house_rules, level)

    def in_play(self, table: BraincraftTable) -> list[str]:
        return [f'#{n}: {ploys.describe(table, ploy)}. "{shorten(ploy.text, 70)}"' for n, ploy in table.ploys.items()]

    def toolbar(self, table: BraincraftTable) -> list[str]:
        shown = [f"{name} {sheet.vp} VP" for name, sheet in table.characters.items() if sheet.vp and not sheet.out]
        for number, ploy in list(table.ploys.items())[-2:]:
            wait = "" if ploy.kind != "gambit" else " ripe" if table.round >= ploy.ripe_in else f" r{ploy.ripe_in}"
            shown.append(f"#{number} {title(ploy.kind, ploy.size)}{wait}")
        return shown

    def spent(self, table: BraincraftTable, name: str) -> bool:
        sheet = table.characters.get(name)
        return not sheet or sheet.out or name in table.held or bool(table.used.get(name))

    def begin_turn(self, play: BraincraftPlay, name: str) -> None:
        if play.table.held.pop(name, None):
            play.tell("lapse", f"What {name} was holding back lapses.")

    def end_round(self, play: BraincraftPlay) -> None:
        table = play.table
        table.used = {}
        for number, ploy in table.ploys.items():
            if ploy.kind == "gambit" and ploy.ripe_in == table.round + 1:
                news = f"{ploys.name(ploy)} is ripe."
                play.tell("effect", f"{news} /spring {number} uses it.", news * (ploy.owner not in table.npcs))

    def _rest(self, play: BraincraftPlay) -> None:
        for name, sheet in play.table.characters.items():
            if sheet.willpower < sheet.max_willpower:
                pools.change_willpower(play, name, sheet.max_willpower)

    def end_scene(self, play: BraincraftPlay) -> None:
        table = play.table
        ploys.end(play, lambda ploy: True, "ends with the scene")
        table.used = {}
        for name, sheet in table.characters.items():
            sheet.withdrawn &= name in table.npcs
            if sheet.vp and not table.house_rules.keep_vp:
                pools.change_vp(play, name, -sheet.vp, "loses")
        if table.house_rules.willpower_returns == "scene":
            self._rest(play)

    def end_session(self, play: BraincraftPlay) -> None:
        if play.table.house_rules.willpower_returns != "never":
            self._rest(play)

    def forget(self, play: BraincraftPlay, name: str) -> None:
        ploys.end(play, lambda ploy: name in (ploy.owner, ploy.target), f"goes with {name}")
        play.table.used.pop(name, None)
