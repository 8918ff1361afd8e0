"""Lasting effects: which count, when they lapse, and how the GM maintains, keeps or lifts them."""

from narrator.errors import NarratorError
from narrator.reading.words import shared_stems
from narrator.rules.coolname.sheets import Actions, CoolTable, Effect
from narrator.rules.events import Play
from narrator.rules.ruling import Modifier

MAINTAINABLE = ("aid", "clear", "obstruct", "cover")


def _due(table: CoolTable, effect: Effect) -> bool:
    return effect.until is not None and effect.until <= table.round


def _outlasts_turn(effect: Effect) -> bool:
    """Help for oneself would never be used if it lapsed as one's next Turn began, so it lasts through that Turn."""
    return effect.kind in ("aid", "assist") and effect.target == effect.owner and effect.owner is not None


def active(table: CoolTable, kind: str, actor: str | None = None) -> list[Effect]:
    """The effects that count. When `actor` acts their Turn has begun, whether or not the table keeps an order."""
    return [
        effect for effect in table.effects
        if effect.kind == kind and not effect.lapsed
        and not (actor and effect.owner == actor and _due(table, effect) and not _outlasts_turn(effect))
    ]  # fmt: skip


def name(effect: Effect) -> str:
    kind = "Obstruct" if effect.kind == "cover" else effect.kind.capitalize()
    return f"{effect.owner}'s {kind}" if effect.owner else kind


def lapses(effect: Effect) -> str:
    if effect.lapsed:
        return "lapsed" + "; /maintain keeps it up" * (effect.kind in MAINTAINABLE)
    if effect.until is None:
        return "until cleared or lifted"
    used = "used, or " * (effect.kind == "assist")
    edge = "end" if _outlasts_turn(effect) else "start"
    return f"until {used}the {edge} of {effect.owner or 'the actor'}'s Turn in round {effect.until}"


def modifier(effect: Effect) -> Modifier:
    return Modifier(value=effect.value, reason=name(effect), lapses=lapses(effect))


def describe(effect: Effect) -> str:
    target, value = effect.target, effect.value
    does = {
        "aid": f"+1 to Action Scores for {target or 'the whole side'}",
        "assist": f"+{value} to {target or 'an ally'}'s {'Attack' if effect.attack else 'Action'} Score",
        "clear": f"no +1 for {target}",
        "deescalate": f"{target} escalates by {value} less",
        "obstruct": f"+1 DS for {target or 'the other side'}",
        "cover": f"+1 DS to attack {target or 'the actor'}",
        "slow": f"{target} needs a Major Action to move" if target else "crossing the area takes a Major Action",
    }
    return f"{name(effect)}: {does[effect.kind]} ({lapses(effect)})"


def add(play: Play[CoolTable], effect: Effect, public: str) -> None:
    """Effects from different characters stack. A character's own repeat replaces it, except that Assists build."""
    same = (effect.kind, effect.owner, effect.target)
    play.table.effects = [e for e in play.table.effects if e.kind == "assist" or (e.kind, e.owner, e.target) != same]
    play.table.effects.append(effect)
    play.tell("effect", describe(effect) + ".", public)


def begin_turn(play: Play[CoolTable], owner: str) -> None:
    for effect in play.table.effects:
        if effect.owner == owner and _due(play.table, effect) and not effect.lapsed and not _outlasts_turn(effect):
            effect.lapsed = True
            play.tell("lapse", f"{name(effect)} lapses." + " /maintain keeps it up." * (effect.kind in MAINTAINABLE))


def sweep(play: Play[CoolTable], owner: str | None = None) -> None:
    """Drop what is due, as `owner`'s Turn ends or, for everyone, the round."""
    for effect in list(play.table.effects):
        if _due(play.table, effect) and owner in (None, effect.owner):
            play.table.effects.remove(effect)
            if not effect.lapsed:
                play.tell("lapse", f"{name(effect)} lapses.")


def _pick(table: CoolTable, typed: str, among: list[Effect]) -> Effect:
    """An effect by its number in /status, or by words such as "Eldar aid"."""
    if typed.isdecimal() and 0 < int(typed) <= len(table.effects):
        return table.effects[int(typed) - 1]
    fit = [len(shared_stems(typed, f"{name(effect)} {effect.target or ''}")) for effect in among]
    fits = [effect for effect, count in zip(among, fit, strict=True) if count == max(fit) and (count or not typed)]
    if len(fits) != 1:
        listed = "; ".join(f"{n} {name(effect)}" for n, effect in enumerate(table.effects, 1))
        raise NarratorError(f"Say which effect, by its number: {listed}." if listed else "No effect is in place.")
    return fits[0]


def maintain(play: Play[CoolTable], typed: str) -> None:
    table = play.table
    own = [effect for effect in table.effects if effect.owner == table.turn and not typed]
    effect = _pick(table, typed, own or table.effects)
    if effect.kind not in MAINTAINABLE:
        play.forbid(f"{name(effect)} cannot be maintained: it takes a new Action Check each round.")
    effect.until, effect.lapsed = effect.until and max(effect.until, table.round + 1), False
    if effect.owner:
        table.used.setdefault(effect.owner, Actions()).major += 1
    play.tell("effect", f"Maintained with a Major Action. {describe(effect)}.", f"{name(effect)} is kept up.")


def keep(play: Play[CoolTable], typed: str) -> None:
    words, _, rounds = f" {typed} ".partition(" for ")
    number = rounds.split()[0] if rounds.strip() else "ever"
    if number != "ever" and not (number.isdecimal() and 0 < int(number) < 1000):
        raise NarratorError("Say how long, as in: /keep aid for 3")
    effect = _pick(play.table, words.strip(), play.table.effects)
    effect.until, effect.lapsed = None if number == "ever" else play.table.round + int(number), False
    play.tell("effect", describe(effect) + ".")


def lift(play: Play[CoolTable], typed: str) -> None:
    effect = _pick(play.table, typed, play.table.effects)
    play.table.effects.remove(effect)
    play.tell("lapse", f"{name(effect)} is lifted.", public=True)
