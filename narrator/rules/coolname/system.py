"""Cool Name RPG behind the system interface."""

from dataclasses import replace
from typing import cast

from narrator.rules.challenges import progress
from narrator.rules.coolname import actions, chart, check, effects, harm, scores
from narrator.rules.coolname.actions import CoolPlay
from narrator.rules.coolname.difficulty import CoolCase, escalation
from narrator.rules.coolname.sheets import GROUP_OF, GROUPS, CoolTable, Foe, Group, Hero
from narrator.rules.names import choose
from narrator.rules.odds import OddsReport
from narrator.rules.referee import held_action, open_case
from narrator.rules.ruling import Suggestion
from narrator.rules.state import Sheet
from narrator.rules.system import Move, Option, System

ACTIONS = {
    "advance": "Advance the Story", "aid": "Aid", "assist": "Assist", "attack": "Attack", "clear": "Clear",
    "deescalate": "Deescalate", "delay": "Delay", "initiative": "Initiative", "interact": "Interact",
    "obstruct": "Obstruct", "ready": "Ready", "recovery": "Recovery", "slow": "Slow", "withdraw": "Withdraw",
}  # fmt: skip
INTENTS = {
    "attack": "attack", "parting_blow": "attack", "shove": "attack", "slow": "slow", "grapple": "slow",
    "hamper": "obstruct", "take_cover": "obstruct", "dodge": "obstruct",
    "overcome": "advance", "avoid_danger": "advance", "resist": "advance",
    "aid": "aid", "set_up": "aid", "assist": "assist", "clear": "clear", "deescalate": "deescalate",
    "heal": "recovery", "catch_breath": "recovery", "ready": "ready", "delay": "delay", "initiative": "initiative",
    "flee": "withdraw", "interact": "interact", "move": "interact", "disengage": "interact",
}  # fmt: skip
SAMPLE = """
scene = '''Smugglers have cornered you in the old toll house. A chandelier hangs over a long table, barrels of \
lamp oil line the stairs, and the ferryman is begging Captain Roake to let his son go. Outside, the sluice has \
jammed and the river is climbing.'''

[[pc]]
name = "Brakka"
attributes = { strength = 4, toughness = 3 }
mos = { warrior = 3 }
defense = { body = 4 }
armor = { body = 1 }

[[pc]]
name = "Nim"
attributes = { coordination = 4, intellect = 3 }
mos = { thief = 3, tinker = 3 }

[[pc]]
name = "Oswin"
attributes = { intellect = 4, willpower = 3 }
mos = { wizard = 3 }
defense = { body = 3 }

[[pc]]
name = "Tamsin"
attributes = { presence = 4, intellect = 3 }
mos = { bard = 2, healer = 2 }
defense = { body = 3 }

[[npc]]
name = "Captain Roake"
cp = 14
attack = 6
initiative = 6
defense = { body = 5, mind = 4, spirit = 4 }
armor = { body = 1 }

[[npc]]
name = "Smuggler 1"
cp = 4
attack = 4
initiative = 4
defense = { body = 3, mind = 2, spirit = 2 }

[[npc]]
name = "Smuggler 2"
cp = 4
attack = 4
initiative = 3
defense = { body = 3, mind = 2, spirit = 2 }

[[challenge]]
name = "Free the Sluice"
cp = 6
escalation = 2
conditions = ["rusted gears"]
"""


class CoolName(System[CoolTable]):
    name = "coolname"
    title = "Cool Name RPG"
    table = CoolTable
    actions = ACTIONS
    intents = INTENTS
    difficulty_name = "DS"
    attributes = tuple(GROUP_OF)
    sample = SAMPLE
    sample_lines = ("Brakka: I hack at Roake with my axe", "Nim: I try to unjam the sluice gears")
    options = (
        Option("vitality", "which Vitality is attacked or restored", "/vitality spirit", GROUPS),
        Option("check", "compare the scores in place of a roll", "/check compare", ("compare", "roll")),
    )
    moves = (
        Move("maintain", "keep an Aid, Clear or Obstruct up with a Major Action", "/maintain Oswin", effects.maintain),
        Move("keep", "make an effect last some rounds, or for good", "/keep aid for 3", effects.keep),
        Move("lift", "end an effect now", "/lift slow", effects.lift),
    )

    def suggest(self, case: CoolCase) -> Suggestion:
        if case.action != "ready":
            return check.suggest(case)
        held = open_case(self, case.table, held_action(case.declaration), case.words)
        suggestion = check.suggest(replace(held, stunt=case.stunt))
        note = f"A Minor Action now. The readied action is {self.label(held.action)}, and the DS is for that."
        details = {"major": 0, "minor": 1, "readied": held.action}
        return suggestion.model_copy(update={"notes": (note, *suggestion.notes), "details": details})

    def resolve(self, play: CoolPlay, case: CoolCase, *, check: bool) -> None:
        actions.resolve(play, case, self.label(case.action), checked=check)

    def describe(self, table: CoolTable, sheet: Sheet) -> str:
        if isinstance(sheet, Hero):
            shown = [f"{group.capitalize()} {sheet.vitality[group]}/{sheet.maximum(group)}" for group in GROUPS]
            shown += [
                f"{count} {group.capitalize()} Wound{'s' * (count > 1)}"
                for group, count in sheet.wounds.items()
                if count
            ]
            shown += [f"{mo.capitalize()} {score}" for mo, score in sheet.mos.items()]
            states = {"dead": sheet.dead, "dying": sheet.dying is not None, "Incapacitated": sheet.incapacitated}
        else:
            sheet = cast(Foe, sheet)
            shown = [f"CP {sheet.cp}/{sheet.max_cp}"] + [f"Attack {sheet.attack}"] * (sheet.attack is not None)
            for title, values in (("Defense", sheet.defense), ("Armor", sheet.armor)):
                shown += [f"{title} {' '.join(f'{g.capitalize()} {n}' for g, n in values.items())}"] * bool(values)
            states = {"defeated": sheet.cp == 0}
        return ", ".join(shown + [state for state, holds in (states | {"withdrawn": sheet.withdrawn}).items() if holds])

    def hurt(self, play: CoolPlay, name: str, amount: int, kind: str) -> None:
        group = cast(Group, choose(kind or "body", GROUPS, "Vitality"))
        (harm.hurt if amount >= 0 else harm.heal)(play, name, abs(amount), group)

    def join(self, play: CoolPlay, name: str) -> None:
        table = play.table
        if name in table.npcs:
            table.initiative[name] = table.npcs[name].initiative
            return
        pool = chart.action_dice(scores.initiative_score(table.pcs[name]), table.house_rules)
        roll = play.roll(pool, f"{name}'s Initiative", explode=table.house_rules.exploding_dice)
        table.initiative[name] = roll.total
        play.tell("initiative", f"{name}'s Initiative: {roll}.")

    def odds(self, table: CoolTable, score: int, difficulty: int) -> OddsReport:
        return chart.report(score, difficulty, table.house_rules)

    def reward(self, table: CoolTable, level: int) -> str:
        return (
            "No fixed reward, but the GM may add to your Action Score for a good description." if level else "Nothing."
        )

    def in_play(self, table: CoolTable) -> list[str]:
        return [f"{number}. {effects.describe(effect)}" for number, effect in enumerate(table.effects, 1)]

    def toolbar(self, table: CoolTable) -> list[str]:
        return [f"{hero.name} down" for hero in table.pcs.values() if hero.incapacitated and not hero.out]

    def spent(self, table: CoolTable, name: str) -> bool:
        sheet = table.characters.get(name)
        return name in table.held or not sheet or sheet.out or (name in table.used and table.used[name].major > 0)

    def begin_turn(self, play: CoolPlay, name: str) -> None:
        effects.begin_turn(play, name)
        if name in play.table.held:
            play.tell(
                "held",
                f"{name} still holds an action, which would be their Turn for this round.",
            )

    def end_turn(self, play: CoolPlay, name: str) -> None:
        effects.sweep(play, name)
        if play.table.house_rules.escalation == "turn":
            self._escalate(play)

    def end_round(self, play: CoolPlay) -> None:
        table = play.table
        effects.sweep(play)
        if table.house_rules.escalation == "round" or not table.initiative:
            self._escalate(play)
        harm.bleed(play)
        if table.initiative:
            table.initiative |= {
                name: value for name, value in table.next_initiative.items() if name in table.characters
            }
        table.next_initiative, table.used = {}, {}

    def _escalate(self, play: CoolPlay) -> None:
        for name, challenge in play.table.challenges.items():
            if challenge.escalation and challenge.cp:
                rise = escalation(play.table, name)
                play.tell(
                    "escalation",
                    f"{name} escalates by {rise}"
                    + f" in place of {challenge.escalation}" * (rise < challenge.escalation)
                    + ".",
                )
                if rise:
                    progress(play, name, -rise)

    def end_scene(self, play: CoolPlay) -> None:
        play.table.effects, play.table.used, play.table.next_initiative = [], {}, {}
        for hero in play.table.pcs.values():
            hero.withdrawn = False

    def forget(self, play: CoolPlay, name: str) -> None:
        play.table.effects = [effect for effect in play.table.effects if name not in (effect.owner, effect.target)]
        play.table.used.pop(name, None)
