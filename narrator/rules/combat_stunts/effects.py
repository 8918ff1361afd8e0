"""Stunt effects: immediate, short, or long with a saving throw; and when each lapses."""

from collections.abc import Callable

from narrator.errors import NarratorError
from narrator.reading.words import shared_stems
from narrator.rules.combat_stunts.attack import save_number
from narrator.rules.combat_stunts.sheets import Blow, Effect, Intended, StuntTable
from narrator.rules.d20.rolls import D20, Amount
from narrator.rules.events import Play
from narrator.rules.names import named

StuntPlay = Play[StuntTable]


def save_against(table: StuntTable, intended: Intended, target: str) -> int:
    """What the target must roll to negate the effect; 0 if there is no save."""
    if intended.save is not None:
        return intended.save
    return save_number(table, target) if intended.duration == "long" else 0


def _saved(play: StuntPlay, target: str, needed: int) -> bool:
    roll = play.roll(D20, f"{target}'s saving throw")
    news = f"{target} {'makes the saving throw, which negates the effect' if roll.total >= needed else 'fails to save'}"
    text = f"{news}: {roll}, needing {needed}."
    play.tell("save", text, text if target in play.table.pcs else f"{news}.")
    return roll.total >= needed


def inflict(play: StuntPlay, blow: Blow, intended: Intended) -> None:
    table, rules = play.table, play.table.house_rules
    if blow.target in table.sheets and table.sheets[blow.target].out:
        return
    if (needed := save_against(table, intended, blow.target)) and _saved(play, blow.target, needed):
        return
    effect = Effect(
        name=intended.name, duration=intended.duration, owner=blow.who, target=blow.target, limit=intended.limit
    )
    if intended.duration == "immediate":
        effect.until = table.round
    elif intended.duration == "short":
        rounds, shown = Amount.of(str(intended.rounds or rules.short_rounds)).roll(play, "rounds")
        play.tell("rounds", f"Rounds to recover: {shown}.")
        effect.until = table.round + rounds
        effect.at_turn = rules.recovery == "attackers_turn" and blow.who in table.initiative
    if same := next((one for one in table.effects if (one.name, one.target) == (effect.name, effect.target)), None):
        table.effects.remove(same)
        effect = max(effect, same, key=lambda one: (one.until is None, one.until or 0))  # the longer one stands
    table.effects.append(effect)
    play.tell("effect", f"{effect}.", public=True)


def lapse(play: StuntPlay, over: Callable[[Effect], bool]) -> None:
    for effect in [effect for effect in play.table.effects if over(effect)]:
        play.table.effects.remove(effect)
        sheet = play.table.characters.get(effect.target)
        if effect.duration != "immediate" and not (sheet and sheet.out):
            play.tell("lapse", f"{effect.target} recovers from: {effect.name}.", public=True)


def lift(play: StuntPlay, argument: str) -> None:
    """End an effect, given by its number in /status, its name or its target."""
    table = play.table
    if not table.effects:
        raise NarratorError("No stunt effect is in play.")
    targets = named(table.sheets, argument)
    fits = [effect for number, effect in enumerate(table.effects, 1) if argument == str(number)]
    if not fits and not argument.isdigit():
        on_them = [
            e for e in table.effects if not argument or e.target in targets or argument.lower() in e.target.lower()
        ]
        fits = [e for e in on_them or table.effects if shared_stems(e.name, argument)] or on_them
    if len(fits) != 1:
        listed = "; ".join(f"{number}. {effect}" for number, effect in enumerate(table.effects, 1))
        raise NarratorError(f"Say which effect, as in /lift 1. In play: {listed}.")
    table.effects.remove(fits[0])
    play.tell("lapse", f"{fits[0].target} recovers from: {fits[0].name}.", public=True)
