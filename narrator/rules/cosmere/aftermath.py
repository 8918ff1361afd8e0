"""Choices made after a test: a graze, an Opportunity, a Complication, resisting influence, and getting up."""

from narrator.errors import NarratorError
from narrator.rules.cosmere import effects, harm
from narrator.rules.cosmere.sheets import CosmerePlay, Effect, titled
from narrator.rules.names import choose, one

RESIST_FOCUS = 2
RESIST_STRONG_FOCUS = 4


def graze(play: CosmerePlay, typed: str) -> None:
    """For 1 focus a target, a miss deals its damage dice without the modifier."""
    last = play.table.last
    if not last or not last.blow or not last.blow.missed:
        raise NarratorError("There is no miss to turn into a graze. /graze follows an attack that missed.")
    blow = last.blow
    named = [choose(name, blow.missed, "target") for name in typed.split(",")] if typed else blow.missed
    targets = list(dict.fromkeys(named))
    harm.pay_focus(play, last.actor, len(targets), "a graze")
    for target in targets:
        blow.missed.remove(target)
        play.tell(
            "hit", f"{last.actor} grazes {target} for {blow.rolled} {blow.type}.", f"{last.actor} grazes {target}."
        )
        harm.damage(play, target, blow.rolled, blow.type)


def _spend(play: CosmerePlay, kind: str) -> str:
    """Take the latest twist of this kind off the table, and say whose it was."""
    table = play.table
    for at in reversed(range(len(table.twists))):
        if table.twists[at].kind == kind:
            return table.twists.pop(at).owner
    play.forbid(f"No {titled(kind)} is waiting to be spent.")
    return table.last.actor if table.last else table.turn or "The character"


def _critical(play: CosmerePlay, who: str) -> None:
    """The hit's dice count as their highest faces, so the target takes the difference."""
    last = play.table.last
    if not last or last.actor != who or not last.blow or not last.blow.hit:
        raise NarratorError(
            f"Only a hit can turn critical, and the last test was no hit of {who}'s. Spend it another way."
        )
    blow = last.blow
    if blow.rolled == blow.most:
        raise NarratorError("The damage dice are at their highest already. Spend it another way.")
    dealt, critical = blow.rolled + blow.modifier, blow.most + blow.modifier
    blow.rolled = blow.most
    play.tell("hit", f"A critical hit: {critical} {blow.type} in place of {dealt}.", "A critical hit!")
    for name in blow.hit:
        if (sheet := play.table.characters.get(name)) and not sheet.unconscious:
            more = harm.deflected(sheet, critical, blow.type) - harm.deflected(sheet, dealt, blow.type)
            harm.hurt(play, name, more)


def opportunity(play: CosmerePlay, typed: str) -> None:
    word, _, ally = typed.partition(" ")
    way = choose(word, ("ally", "focus", "critical", "story"), "way to spend it")
    who = _spend(play, "opportunity")
    if way == "ally":
        allies = {name: sheet for name, sheet in play.table.allies(who).items() if name != who}
        effects.add(play, Effect(kind="opportunity", owner=who, target=one(allies, ally, "ally") if ally else None))
    elif way == "critical":
        _critical(play, who)
    elif way == "focus" and who in play.table.characters:
        harm.change_focus(play, who, 1)
    else:
        play.tell("opportunity", f"{who} gains {'1 focus' if way == 'focus' else 'a boon in the story'}.", public=True)


def complication(play: CosmerePlay, typed: str) -> None:
    way = choose(typed, ("hinder", "focus", "story"), "way to spend it")
    who = _spend(play, "complication")
    if way == "hinder":
        effects.add(play, Effect(kind="complication", owner=who))
    elif way == "focus" and who in play.table.characters:
        harm.change_focus(play, who, -1)
    else:
        play.tell("complication", f"{who} {'loses 1 focus' if way == 'focus' else 'meets a setback'}.", public=True)


def resist(play: CosmerePlay, typed: str) -> None:
    strong = typed.lower().endswith(" strong")
    name = one(play.table.characters, typed[: -len(" strong")] if strong else typed, "character")
    harm.pay_focus(play, name, RESIST_STRONG_FOCUS if strong else RESIST_FOCUS, "resisting")
    play.tell("resist", f"{name} is not swayed.", public=True)


def wake(play: CosmerePlay, typed: str) -> None:
    table = play.table
    name = one(table.characters, typed or table.turn or "", "character")
    if not table.characters[name].unconscious:
        raise NarratorError(f"{name} is not Unconscious. /heal {name} N restores health.")
    if name in table.npcs:
        play.forbid("Only a player character may choose to wake.")
    if table.turn not in (None, name):
        play.tell("turn", f"It is {table.turn}'s turn; by the rules {name} wakes at the end of their own.")
    harm.heal(play, name, 1)


def stand(play: CosmerePlay, typed: str) -> None:
    name = one(play.table.characters, typed or play.table.turn or "", "character")
    sheet = play.table.characters[name]
    if not sheet.prone:
        raise NarratorError(f"{name} is not Prone. /set {name} prone=yes knocks them down.")
    if sheet.unconscious:
        play.forbid(f"{name} is Unconscious.")
    sheet.prone = False
    play.tell("stand", f"{name} stands up, which is free.", public=True)
