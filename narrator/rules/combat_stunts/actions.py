"""Roll a normal attack, a simple stunt or a combination."""

from narrator.errors import NarratorError
from narrator.rules.combat_stunts import effects
from narrator.rules.combat_stunts.attack import Attack, StuntCase, attack_of, lands, reaches
from narrator.rules.combat_stunts.effects import StuntPlay
from narrator.rules.combat_stunts.sheets import Blow
from narrator.rules.d20 import hit_points
from narrator.rules.d20.rolls import D20, Amount, discard_dice, enter_dice, terms
from narrator.rules.names import choose, one
from narrator.rules.state import Sheet

CHOICES = ("double", "effect")
_TRIES = {"normal": "attacks", "simple": "tries a simple stunt on", "combination": "tries a combination on"}


def _roll_damage(play: StuntPlay, blow: Blow) -> int:
    dice = Amount.of(blow.damage)
    damage, shown = dice.roll(play, "damage")
    if dice.pool:
        play.tell("damage", f"Damage: {shown}.", blow.who not in play.table.npcs)
    return damage


def _deal(play: StuntPlay, blow: Blow, *, double: bool = False) -> None:
    damage = _roll_damage(play, blow) if blow.rolled is None else blow.rolled
    total = damage
    for _ in range(double + blow.critical):  # two doublings make a tripling
        total += _roll_damage(play, blow) if play.table.house_rules.double == "roll_twice" else damage
    hit_points.hurt(play, blow.target, total)


def _roll_to_hit(play: StuntPlay, action: str, attack: Attack) -> bool:
    blow, rules, roll = attack.blow, play.table.house_rules, play.roll(D20, f"{attack.blow.who}'s attack")
    numbers = (roll.total, attack.score.value, attack.ac.value, rules)
    landed = lands(action, *numbers)
    blow.critical = landed and rules.critical_hits and roll.total == 20 and action != "simple"
    if landed:
        verdict = "a critical hit" if blow.critical else "a hit"
        verdict += " with an even total" * (action == "combination")
    else:
        verdict = "an odd total, so nothing happens" if reaches(*numbers) else "a miss"
    tries = f"{blow.who} {_TRIES[action]} {blow.target}"
    dice = f"{', '.join([str(roll), *terms(attack.score.parts)])}: {roll.total + attack.score.value}"
    public = f"{tries}: {verdict}." if blow.who in play.table.npcs else f"{tries}: {dice}, {verdict}."
    play.tell("check", f"{tries}: {dice} against AC {attack.ac.value}, {verdict}.", public)
    return landed


def _finish(play: StuntPlay, blow: Blow, choice: str) -> None:
    play.tell("choice", f"{blow.who} takes {'double damage' if choice == 'double' else 'damage and the effect'}.", True)
    _deal(play, blow, double=choice == "double")
    if choice == "effect" and blow.effect:
        effects.inflict(play, blow, blow.effect)


def strike(play: StuntPlay, case: StuntCase, *, check: bool) -> None:
    attack = attack_of(case)
    blow = attack.blow
    if not check:
        play.tell("check", f"{blow.who} hits {blow.target} without a roll.", public=True)
    elif not _roll_to_hit(play, case.action, attack):
        discard_dice(play, 2 if case.action == "combination" else 1)
        return
    if blow.effect is None:
        _deal(play, blow)
    elif case.action == "simple":
        effects.inflict(play, blow, blow.effect)
    elif blow.choice:
        _finish(play, blow, blow.choice)
    else:
        blow.rolled = _roll_damage(play, blow) if play.dice.entered else None
        play.table.choices[blow.who] = blow
        offer = f"{blow.who} chooses: double damage, or normal damage and the effect ({blow.effect.name})."
        play.tell("choice", f"{offer} /choose double or /choose effect.", offer)


def choose_now(play: StuntPlay, argument: str) -> None:
    """`/choose double`, or `/choose Maud double` if several wait; then what real dice showed."""
    waiting = play.table.choices
    if not waiting:
        raise NarratorError("No combination waits for a choice. To choose before the roll: /prefer double or effect")
    name, _, word = enter_dice(play, argument).removesuffix(" damage").rpartition(" ")
    choice = choose(word, CHOICES, "choice")
    if not name and len(waiting) > 1:
        raise NarratorError(f"{' and '.join(waiting)} wait. Say who, as in: /choose {next(iter(waiting))} {choice}")
    who = one({who: Sheet(name=who) for who in waiting}, name, "attacker") if name else next(iter(waiting))
    _finish(play, waiting.pop(who), choice)
