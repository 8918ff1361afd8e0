"""A test before the dice: the modifier, the advantages and disadvantages, the DC and the odds."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, cast

from narrator.rules.cosmere import dice, effects
from narrator.rules.cosmere.costs import ATTACKS
from narrator.rules.cosmere.sheets import Attribute, CosmereCase, Effect, titled
from narrator.rules.cosmere.task import Task, attribute_for, task_of
from narrator.rules.dice import parse
from narrator.rules.names import one
from narrator.rules.ruling import Difficulty, Modifier, Score

AVERAGE_D20 = 10


class Edge(NamedTuple):
    value: int
    """Positive for advantages, negative for disadvantages."""
    cause: str
    uses: Effect | None = None


@dataclass(frozen=True)
class Attempt:
    task: Task
    attribute: str
    score: Score
    difficulty: Difficulty | None
    edges: tuple[Edge, ...]
    hand: dice.Hand
    opponent: int | None
    """In an opposed test, what is added to the opponent's d20."""
    reactions: tuple[tuple[str, str], ...]
    """Who spends a reaction on this test through /aid or /dodge, and which."""
    damage_bonus: int
    """The skill modifier, without what the GM has added to this one test."""

    @property
    def odds(self) -> Fraction | None:
        if self.opponent is not None:
            return dice.opposed_chance(self.hand, self.score.value, self.opponent)
        return dice.chance(self.hand, self.score.value, self.difficulty.value) if self.difficulty else None


def sweeping(case: CosmereCase, task: Task) -> bool:
    """Whether an attack covers an area or several characters."""
    return len(task.aim.names) > 1 or (case.reading.scope != "one" and not case.overrules.targets)


def _modifier(case: CosmereCase, name: str | None, skill: str, attribute: Attribute) -> list[Modifier]:
    if sheet := case.table.characters.get(name or ""):
        return [
            Modifier(value=sheet.attributes[attribute], reason=titled(attribute)),
            Modifier(value=sheet.skills[skill], reason=f"ranks in {titled(skill)}"),
        ]
    return [Modifier(value=case.table.house_rules.typical_modifier, reason=f"typical for {titled(skill)} (assumed)")]


def _waiting(case: CosmereCase, task: Task, effect: Effect) -> int:
    """What a lasting effect gives to this test."""
    table, who = case.table, case.who
    targets = task.aim.names or (task.aim.label,)
    attacked = case.action in ATTACKS and effect.owner in targets
    match effect.kind:
        case "aid" | "opportunity":
            anyone = effect.target is None and effect.owner != who and table.same_side(effect.owner, who)
            return int(effect.target == who or anyone)
        case "gain_advantage":
            same_foe = effect.target in targets or (effect.target not in table.characters and bool(task.defense))
            return int(effect.owner == who and same_foe and effect.skill != task.skill)
        case "complication":
            return -table.same_side(effect.owner, who)
        case "dodge":
            return -(attacked and not sweeping(case, task))
        case "brace":
            return -attacked
    return 0


def _reactions(case: CosmereCase, task: Task) -> list[tuple[str, str]]:
    options, found = case.overrules.options, []
    if options.get("aid", "none").lower() != "none":
        found += [(one(case.table.characters, name, "ally"), "aid") for name in options["aid"].split(",")]
    if options.get("dodge") == "on":
        found.append((next(iter(task.aim.names), task.aim.label or "The target"), "dodge"))
    return list(dict.fromkeys(found))


def _edges(case: CosmereCase, task: Task, reactions: list[tuple[str, str]]) -> list[Edge]:
    table, options, rules = case.table, case.overrules.options, case.table.house_rules
    edges = [
        Edge(value, effects.cause(effect), None if effect.kind == "brace" else effect)
        for effect in table.effects
        if (value := _waiting(case, task, effect))
    ]
    edges += [Edge(1 if kind == "aid" else -1, f"{name}'s {titled(kind)}") for name, kind in reactions]
    breaking_out = task.escaping or (case.action == "shove" and set(task.aim.names) & set(table.grapplers(case.who)))
    if table.is_restrained(case.actor) and not breaking_out:
        edges.append(Edge(-1, "Restrained"))
    if task.weapon and not task.weapon[1].ranged:
        edges += [Edge(1, f"{name} is Prone") for name in task.aim.names if table.sheet_of(name).prone][:1]
    if case.action == "use_a_skill" and case.intent != "clear" and rules.conditions_hinder:
        hindrances = case.conditions() + (table.challenges[task.challenge].conditions if task.challenge else [])
        edges += [Edge(-1, ", ".join(dict.fromkeys(hindrances)))] * bool(hindrances)
    if 0 < rules.advantage_from_level <= case.stunt.earned and case.actor not in table.npcs:
        edges.append(Edge(1, f"stunt level {case.stunt.earned}"))
    given = (int(options.get("advantage", 0)), -int(options.get("disadvantage", 0)))
    return edges + [Edge(value, "from the GM") for value in given if value]


def _stakes_raised(case: CosmereCase) -> bool:
    if said := case.overrules.options.get("stakes"):
        return said == "on"
    rule, dramatic = case.table.house_rules.stakes, case.stunt.feasibility != "reasonable"
    return case.actor not in case.table.npcs and (rule == "always" or (rule == "cinematic" and dramatic))


def attempt_of(case: CosmereCase) -> Attempt:
    task, options, rules = task_of(case), case.overrules.options, case.table.house_rules
    attribute = cast(Attribute, case.overrules.attribute or attribute_for(task.skill, rules))
    reactions = _reactions(case, task)
    edges = _edges(case, task, reactions)
    damage = parse(task.weapon[1].damage)[0] if task.weapon else ()
    hand = dice.Hand(sum(edge.value for edge in edges), _stakes_raised(case), damage, options.get("double", "d20"))
    parts = _modifier(case, case.actor, task.skill, attribute)
    score = case.score(parts, hand.text, assumed=case.actor not in case.table.characters)
    difficulty, opponent = case.difficulty(task.difficulty), None
    if (skill := options.get("opposed", "none")) != "none" and case.overrules.difficulty is None:
        rival = next(iter(task.aim.names), None)
        theirs = sum(part.value for part in _modifier(case, rival, skill, attribute_for(skill, rules)))
        opponent = theirs + sum(modifier.value for modifier in case.overrules.modifiers)
        basis = f"on average, to exceed {rival or 'the opponent'}'s {titled(skill)} test of d20{theirs:+}"
        difficulty = Difficulty.of(
            AVERAGE_D20 + theirs + 1, basis, case.overrules.modifiers, assumed=rival is None, from_table=True
        )
    damage_bonus = score.value - sum(bonus.value for bonus in case.overrules.bonuses)
    return Attempt(task, attribute, score, difficulty, tuple(edges), hand, opponent, tuple(reactions), damage_bonus)
