"""Gambits and Stratagems on the table: whom they touch, when they may be sprung, and how they end."""

from collections.abc import Callable, Collection
from itertools import count

from narrator.errors import NarratorError
from narrator.reading.words import shared_stems
from narrator.rules.braincraft.prices import title
from narrator.rules.braincraft.sheets import BraincraftPlay, BraincraftTable, Ploy
from narrator.rules.ruling import Modifier


def name(ploy: Ploy) -> str:
    return f"{ploy.owner}'s {title(ploy.kind, ploy.size)} on {ploy.target}"


def describe(table: BraincraftTable, ploy: Ploy) -> str:
    rolls = ploy.rolls.replace("_", " ")
    if ploy.kind == "gambit":
        when = "ripe" if table.round >= ploy.ripe_in else f"ripe in round {ploy.ripe_in}"
        return f"{name(ploy)}, for one {rolls} roll: {when}, and lost when the scene ends"
    whose = "their" if ploy.target in table.characters else "every foe's"
    return f"{name(ploy)}, against {whose} {rolls} rolls until the scene ends"


def find(table: BraincraftTable, typed: str) -> str:
    """The number of the ploy that the GM means: by that number, or by words from it."""
    words = typed.lower().split()
    fits = [n for n, ploy in table.ploys.items() if all(word in f"{name(ploy)} {ploy.text}".lower() for word in words)]
    fits = [typed] * (typed in table.ploys) if typed.isdigit() else fits
    if len(fits) != 1:
        listed = "; ".join(f"{number} is {name(ploy)}" for number, ploy in table.ploys.items())
        raise NarratorError(f"Give its number: {listed}." if listed else "No Gambit or Stratagem is in play.")
    return fits[0]


def _hinders(table: BraincraftTable, ploy: Ploy, who: str) -> bool:
    """A Stratagem on a place or an object hinders the whole of the other side."""
    if ploy.target in table.characters:
        return who == ploy.target
    stranger = who not in table.characters and bool(shared_stems(ploy.target, who))
    return who != ploy.owner and (stranger or not table.same_side(ploy.owner, who))


def penalties(table: BraincraftTable, who: str, types: Collection[str]) -> list[Modifier]:
    """What Stratagems take from a roll of these types."""
    found = [
        Modifier(value=-ploy.size, reason=f"{ploy.owner}'s Stratagem", lapses="until the scene ends")
        for ploy in sorted(table.ploys.values(), key=lambda ploy: -ploy.size)
        if ploy.kind == "stratagem" and ploy.rolls in types and _hinders(table, ploy, who)
    ]
    return found if table.house_rules.stratagems_stack else found[:1]


def cannot_spring(table: BraincraftTable, ploy: Ploy, who: str, types: Collection[str], rival: str | None) -> str:
    """Why `who` may not spring it on a roll of these types against `rival`. Empty if they may."""
    if ploy.owner != who:
        return f"That Gambit is {ploy.owner}'s, not {who}'s."
    if table.round < ploy.ripe_in:
        rounds = f"{ploy.size} round{'s' * (ploy.size > 1)}"
        return f"{name(ploy)} is not ripe: it must hang {rounds}, until round {ploy.ripe_in}."
    if ploy.rolls not in types:
        return f"{name(ploy)} is for {ploy.rolls.replace('_', ' ')} rolls, and this is not one."
    if ploy.target in table.foes(who) and ploy.target != rival:
        return f"{name(ploy)} helps only against {ploy.target}."
    return ""


def place(play: BraincraftPlay, ploy: Ploy, number: str | None = None) -> None:
    """A foe's Gambit is kept from the players."""
    table = play.table
    number = number or next(str(free) for free in count(1) if str(free) not in table.ploys)
    table.ploys[number] = ploy
    text = describe(table, ploy)
    seen = "" if ploy.kind == "gambit" else f"{ploy.owner} has a Stratagem on {ploy.target}."
    play.tell("effect", f"#{number}: {text}.", seen if ploy.owner in table.npcs else f"{text}.")


def end(play: BraincraftPlay, which: Callable[[Ploy], bool], how: str, *, in_the_open: bool = False) -> None:
    for number, ploy in list(play.table.ploys.items()):
        if which(ploy):
            del play.table.ploys[number]
            seen = in_the_open or ploy.kind == "stratagem" or ploy.owner not in play.table.npcs
            play.tell("lapse", f"{name(ploy)} {how}.", f"{ploy.owner}'s {ploy.kind.title()} {how}." * seen)


def lift(play: BraincraftPlay, typed: str) -> None:
    chosen = play.table.ploys[find(play.table, typed)]
    end(play, lambda ploy: ploy is chosen, "is lifted")
