"""The Cosmere RPG behind the system interface."""

from dataclasses import replace
from functools import partial
from typing import cast

from narrator.errors import NarratorError
from narrator.rules import turns
from narrator.rules.cosmere import actions, aftermath, dice, effects, harm, ruling, surges
from narrator.rules.cosmere.costs import ACTIONS, INTENTS, REACTIONS, used_by
from narrator.rules.cosmere.sample import LINES, SAMPLE
from narrator.rules.cosmere.sheets import (
    ATTRIBUTES,
    DAMAGE_TYPES,
    DEFENSES,
    SKILLS,
    CosmereCase,
    CosmerePlay,
    CosmereTable,
    DamageType,
    Pace,
    Used,
    titled,
)
from narrator.rules.names import choose, one
from narrator.rules.odds import OddsReport
from narrator.rules.referee import held_action, open_case
from narrator.rules.ruling import Suggestion
from narrator.rules.state import Sheet
from narrator.rules.system import Move, Option, System


class Cosmere(System[CosmereTable]):
    name = "cosmere"
    title = "Cosmere RPG"
    table = CosmereTable
    actions = ACTIONS
    intents = INTENTS
    reactions = (*REACTIONS, "banter")
    attributes = ATTRIBUTES
    sample = SAMPLE
    sample_lines = LINES
    options = (
        Option("advantage", "how many advantages the GM gives", "/advantage 1", range(10), default="1"),
        Option("disadvantage", "how many disadvantages the GM gives", "/disadvantage 1", range(10), default="1"),
        Option("double", "the die that is doubled first", "/double damage", dice.DIE_NAMES),
        Option("stakes", "raise the stakes with the plot die", "/stakes on", ("on", "off")),
        Option("aid", "who spends a reaction and 1 focus to Aid this test, or none", "/aid Odrin"),
        Option("dodge", "the target spends a reaction and 1 focus to Dodge", "/dodge", ("on", "off")),
        Option("defense", "the defense that is tested", "/defense cognitive", tuple(DEFENSES)),
        Option("opposed", "the skill that the target rolls against it", "/opposed perception", ("none", *SKILLS)),
        Option("weapon", "the weapon from the sheet, or unarmed", "/weapon knife"),
        Option("hand", "the hand that Strikes", "/hand off", ("off", "main")),
        Option("also", "the post's other actions, or none", "/also move, interact"),
        Option("split", "how much of a recovery die goes to focus", "/split 2", range(21)),
    )

    def __init__(self) -> None:
        self.moves = (
            Move("fast", "take fast turns: 2 actions, early", "/fast Teshav", partial(self._set_pace, "fast")),
            Move("slow", "take slow turns: 3 actions, late", "/slow Teshav, Lirra", partial(self._set_pace, "slow")),
            Move("graze", "after a miss, deal the damage dice for 1 focus a target", "/graze", aftermath.graze),
            Move(
                "opportunity", "spend one: ally, focus, critical or story", "/opportunity focus", aftermath.opportunity
            ),
            Move("complication", "spend one: hinder, focus or story", "/complication hinder", aftermath.complication),
            Move("resist", "resist influence for 2 focus, or 4 if strong", "/resist Varth strong", aftermath.resist),
            Move("wake", "an Unconscious character wakes with 1 health", "/wake Lirra", aftermath.wake),
            Move("stand", "get up from Prone", "/stand Lirra", aftermath.stand),
            Move("lift", "end an effect, such as a Grapple", "/lift grapple", effects.lift),
        )

    def review(self, case: CosmereCase) -> CosmereCase:
        return surges.as_ordinary(case)

    def _plan(self, case: CosmereCase) -> ruling.Plan:
        if case.action != "ready" or case.intent == "delay":
            return ruling.plan_of(case, None)
        declaration = held_action(case.declaration)
        if open_case(self, case.table, declaration, case.words).action == "reactive_strike":
            # Readied, a blow at someone who runs is an ordinary Strike.
            reading = declaration.reading.model_copy(update={"intent": "attack", "intents": {"attack": 1.0}})
            declaration = declaration.model_copy(update={"reading": reading})
        held = replace(open_case(self, case.table, declaration, case.words), stunt=case.stunt)
        return ruling.plan_of(case, None if held.action in ("none", "ready") else held)

    def suggest(self, case: CosmereCase) -> Suggestion:
        return Suggestion() if case.action == "none" else ruling.suggest(self._plan(case))

    def resolve(self, play: CosmerePlay, case: CosmereCase, *, check: bool) -> None:
        table = play.table
        if case.action == "none":
            play.tell("none", f"{case.who}: nothing to resolve.")
            return
        plan = self._plan(case)
        if plan.bill.actions and table.turn and table.turn != case.who and self.may_go(table, case.who):
            table.gone += [table.turn] * self.spent(table, table.turn)
            table.turn = case.who
            play.tell("turn", f"Round {table.round}: {case.who}'s turn.")
            self.begin_turn(play, case.who)
        actions.resolve(play, plan, checked=check)

    def may_go(self, table: CosmereTable, name: str) -> bool:
        """Those who share a phase of the round go in any order."""
        if name in table.gone or name not in table.initiative or not table.turn:
            return False
        over = table.turn if self.spent(table, table.turn) else None
        waiting = [table.initiative[other] for other in table.order if other not in (*table.gone, over)]
        return table.initiative[name] == max(waiting, default=None)

    def _set_pace(self, pace: Pace, play: CosmerePlay, typed: str) -> None:
        table = play.table
        for words in (typed or table.turn or "").split(","):
            name = one(table.characters, words, "character")
            sheet = table.characters[name]
            if sheet.unconscious and pace == "fast":
                raise NarratorError(f"{name} is Unconscious, and so always slow. /wake or /heal comes first.")
            sheet.pace = pace
            if name in table.initiative:
                self.join(play, name)
            play.tell("pace", f"{name} takes {pace} turns, of {sheet.actions} actions.", public=True)
        first = next((name for name in table.order if name not in table.gone), None)
        if table.turn and first != table.turn and not used_by(table, table.turn).spent:
            table.turn = None
            turns.next_turn(self, play)

    def describe(self, table: CosmereTable, sheet: Sheet) -> str:
        own = table.sheet_of(sheet.name)
        shown = [f"health {own.health}/{own.full_health}", f"focus {own.focus}/{own.full_focus}"]
        shown += ["defenses " + "/".join(str(own.defends(defense)) for defense in DEFENSES)]
        shown += [f"deflect {own.deflect}"] * bool(own.deflect) + [f"injuries {own.injuries}"] * bool(own.injuries)
        states = {
            "slow" if own.slow else "fast": not own.out,
            "defeated" if own.name in table.npcs else "Unconscious": own.unconscious and not own.dead,
            "Restrained": table.is_restrained(own.name),
            "Slowed": own.slowed,
            "Prone": own.prone,
            "fled": own.fled,
            "dead": own.dead,
        }
        return ", ".join(shown + [state for state, holds in states.items() if holds])

    def hurt(self, play: CosmerePlay, name: str, amount: int, kind: str) -> None:
        kind = choose(kind or "health", ("health", "focus", *DAMAGE_TYPES), "kind")
        if kind == "focus":
            harm.change_focus(play, name, -amount)
        elif amount < 0:
            harm.heal(play, name, -amount)
        elif kind == "health":
            harm.hurt(play, name, amount)
        else:
            harm.damage(play, name, amount, cast(DamageType, kind))

    def join(self, play: CosmerePlay, name: str) -> None:
        play.table.initiative[name] = harm.place(play.table.characters[name], foe=name in play.table.npcs)

    def odds(self, table: CosmereTable, score: int, difficulty: int) -> OddsReport:
        return dice.report(score, difficulty)

    def reward(self, table: CosmereTable, level: int) -> str:
        return ruling.reward(table.house_rules, level)

    def in_play(self, table: CosmereTable) -> list[str]:
        lasting = [f"{number}. {effects.describe(effect)}" for number, effect in enumerate(table.effects, 1)]
        return lasting + [
            f"{t.owner}'s {titled(t.kind)} waits for /{t.kind} until the scene ends" for t in table.twists
        ]

    def toolbar(self, table: CosmereTable) -> list[str]:
        shown = []
        if sheet := table.characters.get(table.turn or ""):
            left = max(0, sheet.actions - used_by(table, sheet.name).spent)
            shown.append(f"{left} of {sheet.actions} actions, focus {sheet.focus}")
        shown += [f"{hero.name} down" for hero in table.pcs.values() if hero.unconscious and not hero.out]
        return shown + sorted({f"/{twist.kind}" for twist in table.twists})

    def spent(self, table: CosmereTable, name: str) -> bool:
        sheet = table.sheet_of(name)
        return sheet.out or sheet.unconscious or used_by(table, name).spent > 0

    def begin_turn(self, play: CosmerePlay, name: str) -> None:
        used_by(play.table, name).reaction = False
        self._lapse_ready(play, name)

    def _lapse_ready(self, play: CosmerePlay, name: str) -> None:
        if name in play.table.held and play.table.held[name].round < play.table.round:
            del play.table.held[name]
            play.tell("lapse", f"{name}'s Ready lapses.", public=True)

    def end_round(self, play: CosmerePlay) -> None:
        """A reaction comes back with its owner's turn; with no turn order, with the round."""
        table = play.table
        waiting = [name for name, used in table.used.items() if used.reaction and name in table.initiative]
        table.used = {name: Used(reaction=True) for name in waiting}
        table.last = table.departure = None
        for name in [name for name in table.held if name not in table.initiative]:
            self._lapse_ready(play, name)
        for name in table.order:
            if table.initiative[name] in range(1, 5):  # a place given with /set NAME order=N stands
                self.join(play, name)

    def end_scene(self, play: CosmerePlay) -> None:
        table = play.table
        table.effects, table.twists, table.used, table.last, table.departure = [], [], {}, None, None
        for sheet in table.characters.values():
            sheet.recovered = sheet.slowed = False
            sheet.prone = sheet.prone and sheet.unconscious
        for hero in table.pcs.values():
            hero.fled = False

    def forget(self, play: CosmerePlay, name: str) -> None:
        table = play.table
        table.effects = [effect for effect in table.effects if name not in (effect.owner, effect.target)]
        table.twists = [twist for twist in table.twists if twist.owner != name]
        table.used.pop(name, None)
        if table.last and name in (table.last.actor, *table.last.targets):
            table.last = None
