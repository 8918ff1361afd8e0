"""An attack before the dice: its numbers, its effect, the GM's limit, and its exact odds."""

from dataclasses import dataclass, replace
from fractions import Fraction

from narrator.rules.case import Aim, Case
from narrator.rules.combat_stunts import vocabulary, wording
from narrator.rules.combat_stunts.sheets import Blow, Fighter, Intended, StuntRules, StuntTable
from narrator.rules.d20 import turn
from narrator.rules.d20.rolls import FACES, Amount
from narrator.rules.ruling import Caution, Difficulty, Modifier, Score

StuntCase = Case[StuntTable]
ATTACKS = ("normal", "simple", "combination")


@dataclass(frozen=True)
class Attack:
    aim: Aim
    missile: bool
    score: Score
    ac: Difficulty
    blow: Blow


def reaches(face: int, bonus: int, ac: int, rules: StuntRules) -> bool:
    return face == 20 if rules.naturals and face in (1, 20) else face + bonus >= ac


def lands(action: str, face: int, bonus: int, ac: int, rules: StuntRules) -> bool:
    """A combination must hit and have an even total, modifiers included."""
    return reaches(face, bonus, ac, rules) and (action != "combination" or (face + bonus) % 2 == 0)


def chance(action: str, bonus: int, ac: int, rules: StuntRules) -> Fraction:
    return Fraction(sum(lands(action, face, bonus, ac, rules) for face in FACES), 20)


def chance_to_reach(number: int) -> Fraction:
    """Of a plain d20."""
    return Fraction(sum(face >= number for face in FACES), 20)


def save_number(table: StuntTable, name: str) -> int:
    sheet = table.characters.get(name)
    return table.house_rules.typical.save if sheet is None or sheet.save is None else sheet.save


def _last_word(case: StuntCase) -> str | None:
    """The latest step in the bargaining over an effect."""
    steps = [name for name in case.overrules.options if name in ("limit", "accept", "effect", "drop")]
    return steps[-1] if steps else None


def _limit(case: StuntCase) -> str | None:
    """A renegotiated effect is free of the limit that was put on the old one."""
    steps = [name for name in case.overrules.options if name in ("limit", "effect")]
    return case.overrules.options["limit"] if steps[-1:] == ["limit"] else None


def review(case: StuntCase) -> StuntCase:
    """A dropped stunt is a normal attack, and an attack that the GM gives an effect is a simple stunt."""
    if _last_word(case) == "drop" and case.action in ATTACKS:
        return replace(case, action="normal")
    if "effect" in case.overrules.options and case.action in ("normal", "other") and not case.overrules.action:
        return replace(case, action="simple")
    return case


def forbidden(case: StuntCase) -> list[Caution]:
    found = turn.barred(case)
    if waiting := case.table.choice:
        message = f"{waiting.who}'s combination waits for a choice: /choose double or /choose effect."
        found.append(Caution(kind="choice", message=message))
    if _last_word(case) == "limit" and case.action in ("simple", "combination"):
        message = "The player must answer the limit first: /accept it, ask for another /effect, or /drop the stunt."
        found.append(Caution(kind="limit", message=message))
    return found


def _effect(case: StuntCase) -> Intended:
    options = case.overrules.options
    effect = wording.intended(case.reading, case.table.house_rules, options.get("effect"))
    numbers = {key: int(options[key]) for key in ("rounds", "save") if key in options}
    duration = options.get("duration", "short" if "rounds" in options else effect.duration)
    return Intended.model_validate({"name": effect.name, "duration": duration, "limit": _limit(case)} | numbers)


def _from_effects(table: StuntTable, name: str, number: str) -> list[Modifier]:
    """What the house rules say that the effects on a character do to their attack or AC."""
    rules = table.house_rules.effects
    return [
        Modifier(value=value, reason=effect.name, lapses=effect.lapses)
        for effect in table.effects
        if effect.target == name and effect.name in rules and (value := getattr(rules[effect.name], number))
    ]


def attack_of(case: StuntCase) -> Attack:
    table, typical, options = case.table, case.table.house_rules.typical, case.overrules.options
    aim = turn.at_foes(case)
    name = aim.names[0] if aim.names else aim.label or "the target"
    sheet, target = table.characters.get(case.who) or Fighter(name=case.who), table.characters.get(name)
    shoots = wording.says(wording.deeds(case.reading), vocabulary.MISSILES)
    missile = options["missile"] == "on" if "missile" in options else shoots
    if missile and sheet.missile_attack is not None:
        bonus = Modifier(value=sheet.missile_attack, reason="missile attack bonus")
    elif sheet.attack is not None:
        bonus = Modifier(value=sheet.attack, reason="attack bonus")
    else:
        bonus = None
    parts = [
        bonus or Modifier(value=typical.attack, reason="a typical bonus"),
        *_from_effects(table, case.who, "attack"),
    ]
    modifiers = _from_effects(table, name, "ac")
    if target and target.ac is not None:
        ac = Difficulty.of(target.ac, f"{name}'s AC", modifiers, from_table=True)
    else:
        ac = Difficulty.of(typical.ac, "a typical AC", modifiers, assumed=True, from_table=True)
    damage = Amount.of(options.get("damage") or (missile and sheet.missile_damage) or sheet.damage or typical.damage)
    blow = Blow(
        who=case.who, target=name, damage=str(damage), effect=None if case.action == "normal" else _effect(case)
    )
    return Attack(aim, missile, case.score(parts, "d20", assumed=bonus is None), case.difficulty(ac) or ac, blow)
