"""What lasts: advantages and disadvantages that wait for a test, Braces and Grapples."""

from collections.abc import Callable

from narrator.errors import NarratorError
from narrator.rules.cosmere.sheets import CosmerePlay, Effect, titled


def cause(effect: Effect) -> str:
    return f"{effect.owner}'s {titled(effect.kind)}"


def describe(effect: Effect) -> str:
    owner, target = effect.owner, effect.target
    what = {
        "aid": f"an advantage on {target or 'an ally'}'s next test",
        "opportunity": f"an advantage on {target or 'an ally'}'s next test",
        "gain_advantage": f"an advantage on their next test against {target or 'that foe'} "
        f"that does not use {titled(effect.skill or '')}",
        "complication": "a disadvantage on their side's next test",
        "dodge": "a disadvantage on the next attack aimed at them alone",
        "brace": f"a disadvantage on attacks against them, until {owner} attacks or moves",
        "grapple": f"{target} is Restrained until {owner} lets go, falls Unconscious or is out of reach",
    }
    return f"{cause(effect)}: {what[effect.kind]}"


def add(play: CosmerePlay, effect: Effect) -> None:
    if effect not in play.table.effects or effect.kind in ("opportunity", "complication"):
        play.table.effects.append(effect)
    play.tell("effect", f"{describe(effect)}.", public=True)


def end(play: CosmerePlay, which: Callable[[Effect], bool], why: str) -> None:
    for effect in [effect for effect in play.table.effects if which(effect)]:
        play.table.effects.remove(effect)
        play.tell("lapse", f"{cause(effect)} ends: {why}.", public=True)


def lift(play: CosmerePlay, typed: str) -> None:
    """End an effect by its number in /status, or by words from its cause."""
    effects, words = play.table.effects, typed.lower().split()
    fits = [
        effect
        for number, effect in enumerate(effects, 1)
        if typed == str(number) or (not typed.isdigit() and all(word in cause(effect).lower() for word in words))
    ]
    if len(fits) != 1:
        listed = "; ".join(f"{number} is {cause(effect)}" for number, effect in enumerate(effects, 1))
        raise NarratorError(f"Say which, as in /lift 1: {listed}." if effects else "No effect is in play.")
    end(play, lambda effect: effect is fits[0], "lifted")
