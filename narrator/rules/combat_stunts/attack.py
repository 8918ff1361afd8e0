"""An attack before the dice: its numbers, its effect, the GM's limit, and its exact odds."""

from collections.abc import Mapping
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


def _latest(options: Mapping[str, str], *names: str) -> str | None:
    """Options are kept in the order in which they were last given."""
    return next((name for name in reversed(list(options)) if name in names), None)


def last_word(case: StuntCase) -> str | None:
    """The latest step in the bargaining over an effect."""
    steps = {name: value for name, value in case.overrules.options.items() if (name, value) != ("drop", "no")}
    return _latest(steps, "limit", "accept", "effect", "drop")


def _terms(case: StuntCase) -> dict[str, str]:
    """A renegotiated effect is free of whatever was put on the old one."""
    given = list(case.overrules.options.items())
    return dict(given[next((at for at, (name, _) in enumerate(given) if name == "effect"), 0) :])


def review(case: StuntCase) -> StuntCase:
    """An attack whose effect the GM rules on is a stunt, and a dropped stunt is a normal attack."""
    options, unrepeated = case.overrules.options, tuple(w for w in case.stunt.warnings if w.kind != "repeat")
    case = replace(case, stunt=case.stunt.model_copy(update={"warnings": unrepeated}))  # there is no reward to lose
    if not case.overrules.action and case.action != "none":
        if "prefer" in options:
            case = replace(case, action="combination")
        elif case.action != "combination" and _latest(options, "effect", "limit", "duration", "rounds"):
            case = replace(case, action="simple")
    if last_word(case) == "drop" and case.action in ATTACKS:
        case = replace(case, action="normal")
    if case.action in ATTACKS and case.intent not in wording.AT_A_FOE:
        return replace(case, intent="attack")
    return turn.plainest(case, {"other": "overcome"})


def forbidden(case: StuntCase) -> list[Caution]:
    found = turn.barred(case)
    if case.who in case.table.choices:
        message = f"{case.who}'s combination waits for /choose double or /choose effect; acting again forfeits it."
        found.append(Caution(kind="choice", message=message))
    if last_word(case) == "limit" and case.action in ("simple", "combination"):
        message = "The player must answer the limit first: /accept it, ask for another /effect, or /drop the stunt."
        found.append(Caution(kind="limit", message=message))
    return found


def _effect(case: StuntCase) -> Intended:
    terms = _terms(case)
    fields = wording.intended(case.reading, case.table.house_rules, terms.get("effect")).model_dump()
    fields |= {key: int(terms[key]) for key in ("rounds", "save") if key in terms} | {"limit": terms.get("limit")}
    if lasts := _latest(terms, "duration", "rounds"):
        fields["duration"] = terms["duration"] if lasts == "duration" else "short"
    return Intended.model_validate(fields)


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
        bonus or Modifier(value=typical.attack, reason="typical bonus"),
        *_from_effects(table, case.who, "attack"),
    ]
    modifiers = _from_effects(table, name, "ac")
    if target and target.ac is not None:
        ac = Difficulty.of(target.ac, f"{name}'s AC", modifiers, from_table=True)
    else:
        ac = Difficulty.of(typical.ac, "a typical AC", modifiers, assumed=True, from_table=True)
    damage = Amount.of(options.get("damage") or (missile and sheet.missile_damage) or sheet.damage or typical.damage)
    blow = Blow(who=case.who, target=name, damage=str(damage), choice=options.get("prefer"))
    if case.action != "normal":
        blow.effect = _effect(case)
        if not (blow.choice or blow.effect.recognised or "effect" in options):
            blow.choice = "double" if wording.says(case.reading.text, vocabulary.FOR_DOUBLE) else None
    return Attack(aim, missile, case.score(parts, "d20", assumed=bonus is None), case.difficulty(ac) or ac, blow)
