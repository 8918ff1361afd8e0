"""Each action's target and Difficulty Score, by its own rule."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import cast

from narrator.reading.labels import RUNGS
from narrator.rules.case import Aim, Case
from narrator.rules.coolname import effects, scores
from narrator.rules.coolname.sheets import GROUPS, CoolTable, Foe, Group, Hero
from narrator.rules.names import named
from narrator.rules.ruling import Difficulty, Modifier

CoolCase = Case[CoolTable]

TYPICAL_ESCALATION = 3
_BASIS = {
    "unskilled": "anyone could do it",
    "novice": "a novice could do it",
    "skilled": "needs a skilled hand",
    "professional": "needs a professional",
    "expert": "needs an expert",
    "master": "needs a master",
}
_USUAL_RUNG = {
    "take_cover": "unskilled",
    "dodge": "novice",
    "set_up": "novice",
    "avoid_danger": "skilled",
    "resist": "skilled",
}
"""The model has learnt no rungs for these."""
_BLOW = re.compile(r"\b(attack|blow|strike|swing|shot|hit|stab|flank|opening|kill)", re.IGNORECASE)
_PURSUIT = re.compile(
    r"\b(chas(e|es|ing)|pursu\w+|block(s|ing)|surround\w*|corner(s|ed)|(break|fight)s? (free|through))\b", re.I
)


@dataclass(frozen=True)
class Task:
    aim: Aim
    difficulty: Difficulty | None = None
    challenge: str | None = None
    group: Group = "body"
    """The kind of Vitality that is hurt or restored."""
    assists_attack: bool = False


def _said(case: CoolCase) -> Aim:
    return case.aim({}, guess=False)


def _challenge(case: CoolCase, *, escalating: bool = False) -> tuple[str | None, tuple[str, ...]]:
    challenges = case.table.challenges
    if chosen := case.overrules.targets:
        return next((name for name in chosen if name in challenges), None), ()
    if case.actor in case.table.npcs or case.intent in ("avoid_danger", "resist"):
        return None, ()  # saving oneself reduces no Challenge
    open_ones = [name for name, one in challenges.items() if not one.out and (one.escalation or not escalating)]
    name = case.closest(open_ones)
    return name, (f"Took {name} as the Challenge. /target changes it.",) if len(open_ones) > 1 else ()


def conditions(case: CoolCase, challenge: str | None, *, every: bool = False) -> list[str]:
    """Each adverse condition once, under the Challenge's name for it if it has one, unless it has been cleared."""
    listed = case.table.challenges[challenge].conditions if challenge else []
    kinds = {case.words.condition(words) for words in listed}
    own = [condition.name for condition in case.declaration.conditions] if every else case.conditions()
    cleared = {case.words.condition(e.target or "") for e in effects.active(case.table, "clear", case.actor)}
    return [
        w for w in (*listed, *(name for name in own if name not in kinds)) if case.words.condition(w) not in cleared
    ]


def _hindrances(case: CoolCase, challenge: str | None = None, but: str | None = None) -> list[Modifier]:
    table = case.table
    obstructs = [
        effect for effect in effects.active(table, "obstruct", case.actor)
        if (effect.target == case.actor if effect.target else not table.same_side(effect.owner, case.actor))
    ]  # fmt: skip
    adverse = [Modifier(value=1, reason=words) for words in conditions(case, challenge) if words != but]
    return adverse + [effects.modifier(effect) for effect in obstructs]


def by_rung(case: CoolCase, challenge: str | None = None, but: str | None = None) -> Difficulty:
    rung = _USUAL_RUNG.get(case.intent, case.reading.rung)
    rungs = case.table.house_rules.rungs
    base, basis = getattr(rungs, rung), _BASIS[rung]
    if case.intent not in _USUAL_RUNG and (other := case.reading.next_rung):
        low, high = sorted((rung, other), key=RUNGS.index)
        base, basis = (base + getattr(rungs, other)) // 2, f"between the {low} and {high} rungs"
    return Difficulty.of(
        base, basis, _hindrances(case, challenge, but), assumed=case.intent in ("avoid_danger", "resist")
    )


def _defense(sheet: object, group: Group) -> int | None:
    if isinstance(sheet, Hero):
        return scores.defense(sheet, group)
    return sheet.defense.get(group) if isinstance(sheet, Foe) else None


def _against_defense(case: CoolCase, group: Group) -> Task:
    """The highest Defense among the targets, and +1 for each beyond the first."""
    table, several = case.table, case.reading.scope != "one" and case.action == "attack"
    aim = case.aim(table.foes(case.actor), several=several)
    typical = table.house_rules.typical_defense
    known = {name: _defense(table.characters.get(name), group) for name in aim.names}
    hardest = max(known, key=lambda name: typical if known[name] is None else known[name] or 0, default=None)
    count = (
        len(aim.names)
        or len(case.overrules.targets)
        or (case.reading.count or 2 if case.reading.scope == "several" else 1)
    )
    modifiers = [Modifier(value=1, reason=f"extra target{f': {name}' * bool(name)}") for name in
                 ([name for name in aim.names if name != hardest] or [""] * (count - 1))]  # fmt: skip
    modifiers += _hindrances(case)
    modifiers += [effects.modifier(e) for e in effects.active(table, "cover", case.actor) if e.target in aim.names]
    if hardest and (base := known[hardest]) is not None:
        basis = f"{hardest}'s {group.capitalize()} Defense"
        return Task(aim, Difficulty.of(base, basis, modifiers, from_table=True), group=group)
    return Task(
        aim, Difficulty.of(typical, f"a typical {group.capitalize()} Defense", modifiers, assumed=True), group=group
    )


def _group(case: CoolCase) -> Group:
    return cast(Group, case.overrules.options.get("vitality", case.reading.harm))


def advance(case: CoolCase) -> Task:
    challenge, notes = _challenge(case)
    return Task(Aim((), challenge or _said(case).label, notes), by_rung(case, challenge), challenge)


def aid(case: CoolCase) -> Task:
    if case.intent == "set_up":
        return Task(Aim((case.actor,) if case.actor else (), case.actor), by_rung(case))
    challenge, notes = _challenge(case)
    return Task(Aim((), challenge or _said(case).label, notes), by_rung(case), challenge)


def earlier_assists(case: CoolCase, ally: str | None, attack: bool) -> list[int]:
    """Where in the table's effects the Assists stand that a new one builds on."""
    table, counting = case.table, effects.active(case.table, "assist", case.actor)
    return [
        at for at, effect in enumerate(table.effects)
        if (effect.kind, effect.target, effect.attack) == ("assist", ally, attack)
        and (effect in counting or (effect.owner == case.actor and table.house_rules.assist_over_rounds))
    ]  # fmt: skip


def assist(case: CoolCase) -> Task:
    table, text, rules = case.table, case.reading.text, case.table.house_rules
    aim = case.aim(table.allies(case.actor))
    foes = {name: foe for name, foe in table.foes(case.actor).items() if not foe.out}
    only_a_fight = bool(foes) and all(challenge.out for challenge in table.challenges.values())
    attack = only_a_fight or bool(named(foes, text) or _BLOW.search(text))
    ally = table.characters.get(aim.names[0]) if aim.names else None
    base = ally.attack if isinstance(ally, Foe) else None
    if isinstance(ally, Hero):
        base = max(
            scores.skill_score(ally, skill, rules) for skill in (scores.ATTACK_SKILLS if attack else [case.skill])
        )
    raised = [effects.modifier(table.effects[at]) for at in earlier_assists(case, ally.name if ally else None, attack)]
    raised = [modifier.model_copy(update={"lapses": None}) for modifier in raised]
    if ally is None or base is None:
        difficulty = Difficulty.of(
            rules.typical_score, "a typical Action Score, as the one assisted", raised, assumed=True
        )
    else:
        difficulty = Difficulty.of(
            base, f"{ally.name}'s {'Attack' if attack else 'Action'} Score", raised, from_table=True
        )
    return Task(aim, difficulty, assists_attack=attack)


def attack(case: CoolCase) -> Task:
    return _against_defense(case, "body" if case.intent == "shove" else _group(case))


def clear(case: CoolCase) -> Task:
    table = case.table
    adverse = [w for name, c in table.challenges.items() if not c.out for w in conditions(case, name, every=True)]
    adverse += conditions(case, None, every=True)
    adverse += [
        effects.name(e)
        for e in table.effects
        if e.kind in ("slow", "obstruct") and e.owner not in table.allies(case.actor) and e.owner
    ]
    choices = list(dict.fromkeys(adverse))
    condition = next(iter(case.overrules.targets), None) or case.closest(choices)
    notes = (f"Took {condition} as what is cleared. /target changes it.",) * (
        len(choices) > 1 and not case.overrules.targets
    )
    return Task(Aim((), condition or _said(case).label, notes), by_rung(case, but=condition))


def escalation(table: CoolTable, challenge: str, actor: str | None = None) -> int:
    held_back = sum(effect.value for effect in effects.active(table, "deescalate", actor) if effect.target == challenge)
    return max(0, table.challenges[challenge].escalation - held_back)


def deescalate(case: CoolCase) -> Task:
    challenge, notes = _challenge(case, escalating=True)
    if challenge is None:
        return Task(_said(case), Difficulty.of(TYPICAL_ESCALATION, "a typical escalation", assumed=True))
    difficulty = Difficulty.of(
        case.table.challenges[challenge].escalation, f"the escalation of {challenge}", from_table=True
    )
    return Task(Aim((), challenge, notes), difficulty, challenge)


def obstruct(case: CoolCase) -> Task:
    table = case.table
    if case.intent == "hamper":
        return Task(case.aim(table.foes(case.actor), guess=False), by_rung(case))
    ally = case.aim(table.allies(case.actor), guess=False)
    return Task(ally if ally.names else Aim((case.actor,) if case.actor else (), case.actor), by_rung(case))


def recovery(case: CoolCase) -> Task:
    table, own = case.table, Aim((case.actor,) if case.actor else (), case.actor)
    aim = own
    if case.intent == "heal" or case.overrules.targets:
        aim = case.aim(table.characters, guess=False)
        hurt = {
            name: hero for name, hero in table.pcs.items() if any(hero.vitality[g] < hero.maximum(g) for g in GROUPS)
        }
        if not aim.names and not case.overrules.targets:
            oneself = (aim.label or "myself").lower().endswith("self") or not hurt.keys() - {case.actor}
            aim = own if oneself and own.names else case.aim(hurt)
    patient, group = table.pcs.get(aim.names[0]) if aim.names else None, _group(case)
    if patient is None:
        known = bool(aim.names) and aim.names[0] in table.npcs
        return Task(aim, Difficulty.of(0, "total Wounds, taken to be none", assumed=not known), group=group)
    if "vitality" not in case.overrules.options and patient.vitality[group] == patient.maximum(group):
        group = min((group, *GROUPS), key=lambda g: patient.vitality[g] - patient.maximum(g))
    return Task(
        aim, Difficulty.of(patient.total_wounds, f"{patient.name}'s total Wounds", from_table=True), group=group
    )


def slow(case: CoolCase) -> Task:
    if (
        case.intent == "grapple"
        or case.reading.scope == "one"
        or set(case.overrules.targets) & set(case.table.characters)
    ):
        return _against_defense(case, "body")
    return Task(Aim((), "the area"), by_rung(case))


def withdraw(case: CoolCase) -> Task:
    """A check only if someone stands in the way."""
    table = case.table
    aim = case.aim({name: foe for name, foe in table.foes(case.actor).items() if not foe.out}, guess=False)
    foe = table.characters.get(aim.names[0]) if aim.names else None
    score = foe.attack if isinstance(foe, Foe) else None
    if isinstance(foe, Hero):
        score = max(scores.skill_score(foe, skill, table.house_rules) for skill in scores.ATTACK_SKILLS)
    if foe and score is not None:
        return Task(aim, Difficulty.of(score, f"{foe.name}'s Attack Score", from_table=True))
    if foe or case.overrules.targets or _PURSUIT.search(case.reading.text):
        return Task(
            aim, Difficulty.of(table.house_rules.typical_score, "a typical pursuer's Attack Score", assumed=True)
        )
    return Task(aim._replace(notes=("If a foe tries to stop them, the DS is its Attack Score.",)))


_RULES: dict[str, Callable[[CoolCase], Task]] = {
    rule.__name__: rule
    for rule in (advance, aid, assist, attack, clear, deescalate, obstruct, recovery, slow, withdraw)
}


def task_of(case: CoolCase) -> Task:
    task = _RULES[case.action](case) if case.action in _RULES else Task(_said(case))
    if task.difficulty is None and case.action in ("interact", "withdraw") and case.stunt.feasibility != "reasonable":
        task = replace(task, difficulty=by_rung(case))  # a Stunt always takes a check
    return replace(task, difficulty=case.difficulty(task.difficulty))
