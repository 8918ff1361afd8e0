"""What an action is aimed at, what it is done with, and its DC."""

from dataclasses import dataclass
from typing import cast

from narrator.reading.words import shared_stems
from narrator.rules.case import Aim
from narrator.rules.cosmere.costs import ATTACKS, TESTED
from narrator.rules.cosmere.dice import NAMED_DCS
from narrator.rules.cosmere.sheets import (
    ATTRIBUTE_FOR,
    DEFENSES,
    Attribute,
    CosmereCase,
    CosmereRules,
    Defense,
    Weapon,
    titled,
)
from narrator.rules.names import choose
from narrator.rules.ruling import Difficulty

DANGER_DC = 15
_WEAPON_SKILLS = ("heavy_weaponry", "light_weaponry")
_UNSEEN = ("stealth", "thievery")
_AGAINST_PEOPLE = (*_UNSEEN, "deception", "insight", "intimidation", "leadership", "persuasion")
_BARE_HANDS = "punch kick fist knee elbow headbutt unarmed uppercut knuckles"
_SHOOTING = "shoot fire loose arrow bolt throw hurl"


@dataclass(frozen=True)
class Task:
    aim: Aim
    skill: str
    difficulty: Difficulty | None
    """As the rules give it, before the GM's overrules."""
    defense: Defense | None = None
    weapon: tuple[str, Weapon] | None = None
    challenge: str | None = None
    escaping: bool = False


def attribute_for(skill: str, rules: CosmereRules) -> Attribute:
    return ATTRIBUTE_FOR.get(skill, rules.magic_attribute)


def _defense_against(case: CosmereCase, skill: str) -> Defense:
    """The defense of the skill's own kind, except that sneaking and stealing have to get past awareness."""
    attribute = attribute_for(skill, case.table.house_rules)
    return "spiritual" if skill in _UNSEEN else next(name for name, pair in DEFENSES.items() if attribute in pair)


def _weapon(case: CosmereCase) -> tuple[str, Weapon] | None:
    """The one that is named, or else the likeliest that they carry. None for an attack on someone's nerve."""
    sheet, reading = case.table.sheet_of(case.actor), case.reading
    carried, unarmed = sheet.weapons, ("unarmed", sheet.unarmed)
    if typed := case.overrules.options.get("weapon"):
        name = choose(typed, [*carried, "unarmed"], "weapon")
        return name, carried.get(name, sheet.unarmed)
    for words in (reading.tool.text if reading.tool else "", reading.text):
        if named := next((name for name in carried if shared_stems(name, words)), None):
            return named, carried[named]
    if reading.harm != "body" and case.skill in _AGAINST_PEOPLE:
        return None
    if shared_stems(_BARE_HANDS, reading.text) and case.skill not in _WEAPON_SKILLS:
        return unarmed
    typical = case.table.house_rules.typical_damage
    if case.skill == "magic":
        return "a typical Surge", Weapon(damage=typical, type="energy", skill="magic")
    if carried:
        shooting = case.action == "strike" and bool(shared_stems(_SHOOTING, reading.text))
        return max(carried.items(), key=lambda one: (one[1].ranged == shooting, one[1].skill == case.skill))
    skill = case.skill if case.skill in _WEAPON_SKILLS else "light_weaponry"
    return "a typical weapon", Weapon(damage=typical, skill=skill)


def _at_foe(case: CosmereCase) -> Aim:
    table = case.table
    foes = table.foes(case.actor)
    if case.action == "reactive_strike" and table.departure and table.departure.name in foes:
        leaving = table.departure.name
        if not case.aim(foes, guess=False).names:
            return Aim((leaving,), leaving)
    if case.action == "shove" and (held_by := table.grapplers(case.who)) and not case.aim(foes, guess=False).names:
        return Aim((held_by[0],), held_by[0])
    awake = {name: sheet for name, sheet in foes.items() if not sheet.unconscious}
    pool = foes if case.aim(foes, guess=False).names else awake
    return case.aim(pool, several=case.action == "strike" and case.reading.scope != "one")


def _against(case: CosmereCase, aim: Aim, skill: str, usual: Defense, weapon: tuple[str, Weapon] | None = None) -> Task:
    defense = cast(Defense, case.overrules.options.get("defense", usual))
    sheets = [case.table.characters[name] for name in aim.names if name in case.table.characters]
    if not sheets:
        typical = case.table.house_rules.typical_defense
        difficulty = Difficulty.of(typical, f"a typical {titled(defense)} defense", assumed=True, from_table=True)
    else:
        hardest = max(sheets, key=lambda sheet: sheet.defends(defense))
        basis = f"{hardest.name}'s {titled(defense)} defense" + ", the highest of them" * (len(sheets) > 1)
        difficulty = Difficulty.of(hardest.defends(defense), basis, from_table=True)
    return Task(aim, skill, difficulty, defense, weapon)


def _avoid_danger(case: CosmereCase) -> Task:
    last, skill = case.table.last, case.overrules.skill or "agility"
    friends = case.table.allies(case.actor)
    if last and last.total is not None and case.actor in last.targets and last.actor not in friends:
        difficulty = Difficulty.of(last.total, f"the result of {last.actor}'s test", from_table=True)
    else:
        difficulty = Difficulty.of(DANGER_DC, "a danger that no test caused", from_table=True)
    return Task(Aim((), None), skill, difficulty)


def _use_a_skill(case: CosmereCase) -> Task:
    table, skill = case.table, case.skill
    rules = table.house_rules
    dc = getattr(rules.rungs, case.reading.rung)
    by_rung = Difficulty.of(dc, f"{NAMED_DCS.get(dc, 'by the house rules')}, for a task rated {case.reading.rung}")
    if case.intent == "heal":
        patient = case.aim(table.allies(case.actor), guess=False)
        oneself = patient.label is None or patient.label.lower().split()[0] in ("me", "my", "myself")
        return Task(Aim((case.who,), case.actor) if oneself and not patient.names else patient, skill, by_rung)
    if table.is_restrained(case.actor) and skill in ("athletics", "agility") and case.intent in ("overcome", "resist"):
        held_by = table.grapplers(case.who)[:1]
        aim = Aim(tuple(held_by), next(iter(held_by), None))
        if rules.escape_dc is not None:
            by_rung = Difficulty.of(rules.escape_dc, "the table's DC for an escape", from_table=True)
        elif held_by:
            return Task(aim, skill, _against(case, aim, skill, "physical").difficulty, escaping=True)
        return Task(aim, skill, by_rung, escaping=True)
    foe = case.aim(table.foes(case.actor), guess=False)
    hostile = skill in _AGAINST_PEOPLE or case.intent == "slow" or "defense" in case.overrules.options
    if hostile and any(name in table.characters for name in foe.names):
        return _against(case, foe, skill, _defense_against(case, skill))
    open_ones = {name: challenge for name, challenge in table.challenges.items() if not challenge.out}
    aim = case.aim(open_ones, guess=False)
    challenge = next((name for name in aim.names if name in open_ones), None)
    return Task(aim if challenge else foe, skill, by_rung, challenge=challenge)


def task_of(case: CosmereCase) -> Task:
    action, table = case.action, case.table
    if action in ATTACKS:
        if weapon := _weapon(case):
            return _against(case, _at_foe(case), case.overrules.skill or weapon[1].skill, "physical", weapon)
        return _against(case, _at_foe(case), case.skill, _defense_against(case, case.skill))
    if action in ("grapple", "shove"):
        return _against(case, _at_foe(case), case.overrules.skill or "athletics", "physical")
    if action == "gain_advantage":
        return _against(case, _at_foe(case), case.skill, _defense_against(case, case.skill))
    if action in TESTED:
        return _avoid_danger(case) if action == "avoid_danger" else _use_a_skill(case)
    if action == "aid":
        ally = case.aim(table.allies(case.actor), guess=False)
        return Task(ally if ally.names or not table.characters else Aim((), None), case.skill, None)
    return Task(Aim((), None), case.skill, None)
