"""A turn's action: who may take it, at whom, and what the actions with no roll do."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from narrator.rules.case import Aim, Case
from narrator.rules.challenges import progress
from narrator.rules.d20.sheets import D
from narrator.rules.events import Play
from narrator.rules.ruling import Caution
from narrator.rules.state import Held

_NO_ACTION = {
    "none",
    "talk",
    "move",
    "interact",
    "disengage",
    "delay",
    "parting_blow",
    "resist",
    "avoid_danger",
    "dodge",
}
"""Movement, small things and reactions leave the turn's action unspent."""
NOTES = {
    "ready": "/ok holds the action, and /go takes it when the trigger comes.",
    "delay": "/ok holds the turn, and /go takes it.",
    "flee": "/ok takes them out of the encounter.",
    "heal": "/heal NAME N gives back whatever the spell or potion restores.",
}
_FAINT = 0.1


def plainest(case: Case[D], usual: Mapping[str, str]) -> Case[D]:
    """An action that the text hardly suggests was the GM's choice, so it is the usual kind and no faint guess."""
    if case.action in usual and case.reading.intents.get(case.intent, 0.0) < _FAINT:
        return replace(case, intent=usual[case.action])
    return case


def has_numbers(case: Case[D]) -> bool:
    """Odds are given only for a character with a sheet, or a score from the GM."""
    return case.who in case.table.characters or case.overrules.score is not None


def _is_action(case: Case[D]) -> bool:
    return case.action != "none" and case.intent not in _NO_ACTION


def barred(case: Case[D], *, while_down: bool = False) -> list[Caution]:
    """What stops any action unless the GM insists."""
    sheet, found = case.table.characters.get(case.actor or ""), []
    if sheet and (sheet.out or (sheet.hp <= 0 and not while_down)):
        state = "out of the encounter" if sheet.withdrawn else sheet.state
        found.append(Caution(kind="down", message=f"{case.who} is {state}, and cannot act."))
    if case.stunt.feasibility == "impossible":
        found.append(Caution(kind="impossible", message="This is not even vaguely plausible. /stunt on allows it."))
    return found


def second_action(case: Case[D]) -> list[Caution]:
    if case.table.turn and case.actor in case.table.acted and case.actor not in case.table.held and _is_action(case):
        return [Caution(kind="turn", message=f"{case.who} has already acted in this round.")]
    return []


def begin(play: Play[D], case: Case[D], forbidden: Iterable[Caution]) -> None:
    """Stop at whatever is forbidden; otherwise spend the action, and with it a Ready or a Delay."""
    table = play.table
    for caution in forbidden:
        play.forbid(caution.message)
    if _is_action(case) or case.declaration.released:
        held = table.held.pop(case.who, None)
        if held and not held.declaration and table.turn and case.who not in (table.turn, *table.gone):
            table.gone.append(case.who)
        if case.actor and case.actor not in table.acted and not case.declaration.released:
            table.acted.append(case.actor)


def without_a_roll(play: Play[D], case: Case[D]) -> None:
    table, who = play.table, case.who
    if case.intent in ("ready", "delay"):
        table.held[who] = Held(round=table.round, declaration=case.declaration if case.intent == "ready" else None)
        play.tell(case.intent, f"{who} waits. /go {who} acts.", f"{who} waits.")
    elif case.intent == "flee":
        if who in table.characters:
            table.characters[who].withdrawn = True
        play.tell("withdraw", f"{who} leaves the encounter.", public=True)
    else:
        play.tell("done", f"{who} does it.", public=True)


def at_foes(case: Case[D], *, several: bool = False) -> Aim:
    return case.aim(case.table.foes(case.actor), several=several)


def at_challenge(case: Case[D]) -> Aim:
    """The Challenge that a check works on, if it names one."""
    open_ones = {name: challenge for name, challenge in case.table.challenges.items() if not challenge.out}
    return case.aim(open_ones if case.intent == "overcome" else {}, guess=False)


def advance(play: Play[D], name: str) -> None:
    """A successful check is worth one of a Challenge's points."""
    if name in play.table.challenges:
        progress(play, name, 1)
