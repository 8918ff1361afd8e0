"""Turn order, rounds and held actions, which all systems share."""

from narrator.errors import NarratorError
from narrator.reading.words import content_stems, shared_stems
from narrator.rules.case import Case
from narrator.rules.declaration import Declaration
from narrator.rules.events import Play
from narrator.rules.names import mentioned
from narrator.rules.ruling import Caution
from narrator.rules.state import AnyTable, T
from narrator.rules.system import System

TRIGGER_FROM = 0.4
_FOE_WORDS = {"enemy", "foe", "opponent", "hostile", "monster", "attacker", "intruder"}
_ANYTHING = {"anything", "anyone", "anybody", "something", "someone", "move", "act", "try"}
_TRIGGER_INTENTS = {
    "attack": {"attack", "strike", "swing", "shoot", "fire", "hit", "cast", "hurt", "threaten", "lunge"},
    "move": {"come", "enter", "approach", "step", "closer", "near", "range", "reach", "appear", "through", "charge"},
    "flee": {"run", "flee", "bolt", "leave", "escape"},
}


def up_next(table: AnyTable) -> str | None:
    return next((name for name in table.order if name not in table.gone and name != table.turn), None)


def start_encounter(system: System[T], play: Play[T]) -> None:
    if not play.table.characters:
        raise NarratorError("Nobody is at the table. Add someone first, as in: /add pc Wargar strength=4")
    play.table.initiative, play.table.turn, play.table.gone = {}, None, []
    for name, sheet in play.table.characters.items():
        if not sheet.out:
            system.join(play, name)
    order = ", ".join(play.table.order)
    play.tell("order", f"Order: {order}.", public=True)
    _begin(system, play)


def _begin(system: System[T], play: Play[T]) -> None:
    play.table.turn = name = up_next(play.table)
    if name:
        play.tell("turn", f"Round {play.table.round}: {name}'s turn.")
        system.begin_turn(play, name)


def _end(system: System[T], play: Play[T]) -> None:
    if name := play.table.turn:
        system.end_turn(play, name)
        play.table.gone.append(name)
        play.table.turn = None


def next_turn(system: System[T], play: Play[T]) -> None:
    if not play.table.initiative:
        raise NarratorError("There is no turn order yet. /init rolls initiative; /round ends the round without it.")
    _end(system, play)
    if up_next(play.table):
        _begin(system, play)
    else:
        next_round(system, play)


def next_round(system: System[T], play: Play[T]) -> None:
    _end(system, play)
    system.end_round(play)
    play.table.round += 1
    play.table.gone = []
    play.tell("round", f"Round {play.table.round} begins.", public=True)
    _begin(system, play)


def resume(system: System[T], play: Play[T], name: str) -> None:
    """A delayed turn is taken now. Whoever it interrupts goes on after it, unless they were done."""
    table = play.table
    if table.turn and table.turn != name and system.spent(table, table.turn):
        _end(system, play)
    del table.held[name]
    table.gone = [other for other in table.gone if other != name]
    table.turn = name if table.initiative else None
    play.tell("turn", f"{name} takes the delayed turn, which is their turn for round {table.round}.", public=True)
    system.begin_turn(play, name)


def end_scene(system: System[T], play: Play[T]) -> None:
    table = play.table
    system.end_scene(play)
    table.round, table.initiative, table.turn, table.gone, table.held = 1, {}, None, [], {}
    table.scene_added, table.scene_removed = {}, []
    if table.house_rules.repeats == "scene":
        table.stunts = {}


def _follows(system: System[T], case: Case[T]) -> bool:
    table = case.table
    if system.may_go(table, case.who):
        return False
    return bool(table.turn) and case.actor == up_next(table) and system.spent(table, table.turn or "")


def follow_actor(system: System[T], play: Play[T], case: Case[T]) -> None:
    """When the next in order acts after a finished turn, the turn passes without a /next."""
    if _follows(system, case) and not case.declaration.released and case.actor not in case.table.held:
        _end(system, play)
        _begin(system, play)


def _triggers(case: Case[T], holder: str, held: Declaration) -> bool:
    """A guess that leans to yes: an offer is easy to ignore, and a missed one costs a turn."""
    table, reading = case.table, case.reading
    trigger = held.reading.trigger.text if held.reading.trigger else held.reading.text
    watched, words = mentioned(table.characters, trigger), set(content_stems(trigger))
    if case.actor and case.actor not in watched and case.actor in table.allies(holder):
        return False
    if case.actor in table.npcs and case.actor not in watched and set(watched) & set(table.npcs):
        return False
    event = " ".join(words - _FOE_WORDS - {word for name in watched for word in content_stems(name)})
    intents = {case.intent, *(act.intent for act in reading.others)}
    return bool(
        shared_stems(event, reading.text)
        or any(words & _TRIGGER_INTENTS.get(intent, set()) for intent in intents)
        or words - _FOE_WORDS <= _ANYTHING
        or case.words.similarity(trigger, reading.text) >= TRIGGER_FROM
    )


def turn_warnings(system: System[T], case: Case[T]) -> list[Caution]:
    table, warnings = case.table, []
    for holder, held in table.held.items():
        if held.declaration and holder != case.actor and _triggers(case, holder, held.declaration):
            trigger = held.declaration.reading.trigger or held.declaration.reading
            message = f'This may trigger {holder}\'s Ready ("{trigger.text}"). /go {holder} interrupts with it.'
            warnings.append(Caution(kind="ready", message=message))
    in_turn = case.actor in (None, table.turn) or case.actor in table.held or _follows(system, case)
    in_turn = in_turn or system.may_go(table, case.who)
    if table.turn and not in_turn and case.action not in ("none", *system.reactions):
        hint = "" if up_next(table) else " /next starts the next round."
        warnings.append(Caution(kind="turn", message=f"It is {table.turn}'s turn, not {case.actor}'s.{hint}"))
    return warnings
