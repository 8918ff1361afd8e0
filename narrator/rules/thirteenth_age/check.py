"""An attack or a skill check before the dice: the bonus, the number to reach, and the damage."""

from dataclasses import dataclass

from narrator.rules.case import Aim, Case
from narrator.rules.d20 import turn
from narrator.rules.d20.rolls import Amount
from narrator.rules.ruling import Difficulty, Modifier, Score
from narrator.rules.thirteenth_age.backgrounds import ability_for, background_for
from narrator.rules.thirteenth_age.sheets import AgeTable, Attempt, Hero, Mark, Tier

AgeCase = Case[AgeTable]

DC = {
    "adventurer": {"normal": 15, "hard": 20, "ridiculous": 25},
    "champion": {"normal": 20, "hard": 25, "ridiculous": 30},
    "epic": {"normal": 25, "hard": 30, "ridiculous": 35},
}
_EFFECTS = {"shove": "shoved", "grapple": "grabbed"}


@dataclass(frozen=True)
class Check:
    aim: Aim
    ability: str | None
    score: Score
    difficulty: Difficulty
    """Of the first target."""
    attempt: Attempt


def tier(table: AgeTable) -> Tier:
    level = table.party_level
    return table.house_rules.tier or ("epic" if level >= 8 else "champion" if level >= 5 else "adventurer")


def _dc(case: AgeCase) -> Difficulty:
    rules, environment = case.table.house_rules, case.overrules.options.get("tier", tier(case.table))
    grade = case.overrules.options.get("grade", getattr(rules.grades, case.reading.rung))
    grade = "normal" if grade == "easy" else grade  # only saves come easier than normal
    hindrances = [Modifier(value=rules.condition_penalty, reason=name) for name in case.conditions()]
    basis = f"a {grade.replace('ridiculous', 'ridiculously hard')} task at {environment} tier"
    return Difficulty.of(DC[environment][grade], basis, hindrances if rules.condition_penalty else ())


def _against(case: AgeCase) -> str:
    bodily = "pd" if case.intent in _EFFECTS or case.skill == "magic" else "ac"
    return case.overrules.options.get("defense", bodily if case.reading.harm == "body" else "md")


def _defense(case: AgeCase, name: str) -> Difficulty:
    table, against = case.table, _against(case)
    sheet = table.characters.get(name)
    if sheet and (known := getattr(sheet, against)) is not None:
        return Difficulty.of(known, f"{name}'s {against.upper()}", from_table=True)
    level = sheet.level if sheet else table.party_level
    typical = getattr(table.house_rules.typical, against) + level
    return Difficulty.of(typical, f"a typical {against.upper()} at level {level}", assumed=True, from_table=True)


def _score(case: AgeCase, ability: str) -> Score:
    table, attack, typical = case.table, case.action == "attack", case.table.house_rules.typical
    if foe := table.npcs.get(case.who):
        if foe.attack is not None:
            return case.score([Modifier(value=foe.attack, reason="attack bonus")])
        return case.score([Modifier(value=typical.attack + foe.level, reason="a typical foe")], assumed=True)
    hero = table.pcs.get(case.who)
    parts = {ability.capitalize(): hero.abilities.modifier(ability)} if hero else {"a typical ability": typical.ability}
    parts["level"] = hero.level if hero else table.party_level
    if attack:
        parts |= {"item": hero.item} if hero and hero.item else {}
        parts |= {"escalation die": table.escalation} if table.escalation else {}
    background = background_for(case, hero) if hero and not attack else None
    terms = [*parts.items(), *([(background, hero.backgrounds[background])] if hero and background else [])]
    return case.score([Modifier(value=value, reason=reason) for reason, value in terms], assumed=hero is None)


def _damage(case: AgeCase, ability: str) -> Amount | None:
    table, rules = case.table, case.table.house_rules
    sheet = table.characters.get(case.who) or Hero(name=case.who, level=table.party_level)
    if given := case.overrules.options.get("damage"):
        return Amount.of(given)
    if case.intent in _EFFECTS and not rules.shove_damages:
        return None
    if sheet.damage is not None:
        return Amount.of(sheet.damage)
    if not isinstance(sheet, Hero):
        return Amount((), rules.typical.damage * max(1, sheet.level))
    return sheet.per_level(sheet.weapon, ability, sheet.item if case.who in table.pcs else rules.typical.ability)


def check_of(case: AgeCase) -> Check:
    attack, sheet = case.action == "attack", case.table.characters.get(case.who)
    ability = ability_for(case, case.table.pcs.get(case.who))
    aim = turn.at_foes(case, several=case.reading.scope != "one") if attack else turn.at_challenge(case)
    numbers = {}
    for name in (aim.names if attack else aim.names[:1]) or (aim.label or "the target",):
        suggested = _defense(case, name) if attack else _dc(case)
        numbers[name] = case.difficulty(suggested) or suggested
    against = _against(case).upper() if attack else "DC"
    score, damage = _score(case, ability), _damage(case, ability) if attack else None
    twice = case.overrules.options.get("twice", "on" if attack and sheet and sheet.rolls_twice else "off")
    attempt = Attempt(
        who=case.who,
        attack=attack,
        parts=list(score.parts),
        marks=[Mark(name=name, number=number.value, against=against) for name, number in numbers.items()],
        level=case.stunt.earned,
        twice=twice == "on",
        damage=None if damage is None else str(damage),
        miss=sheet.miss_damage if sheet and damage else 0,
        effect=_EFFECTS.get(case.intent) if attack else None,
        flees=case.intent == "flee",
    )
    return Check(aim, None if case.who in case.table.npcs else ability, score, next(iter(numbers.values())), attempt)
