"""An Action Check before the dice: the task, the Action Score, the odds and what to warn of."""

import re
from dataclasses import dataclass

from pydantic import JsonValue

from narrator.rules.coolname import chart, effects, scores
from narrator.rules.coolname.difficulty import CoolCase, Task, task_of
from narrator.rules.coolname.sheets import ATTRIBUTES, AVERAGE, GROUP_OF, Actions, Effect
from narrator.rules.dice import notation
from narrator.rules.names import choose
from narrator.rules.ruling import Caution, Modifier, Score, Suggestion

TYPICAL_MO = 2
RELATED_MO_FROM = 0.3
_AIMED = re.compile(r"bow\b|\b(arrow|rifle|musket|shotgun|carbine|shoot)", re.IGNORECASE)


@dataclass(frozen=True)
class Check:
    task: Task
    attribute: str
    score: Score
    assists: list[Effect]
    """The Assists that this check uses up."""


def _catching_breath(case: CoolCase, task: Task) -> bool:
    return case.action == "recovery" and case.intent == "catch_breath" and task.aim.names in ((), (case.actor,))


def _attribute(case: CoolCase, task: Task) -> str:
    if case.overrules.attribute:
        return case.overrules.attribute
    if _catching_breath(case, task):
        return ATTRIBUTES[task.group][2]
    if case.intent == "resist" and case.skill == "athletics":
        return "toughness"
    if case.skill == "heavy_weaponry" and _AIMED.search(
        case.reading.tool.text if case.reading.tool else case.reading.text
    ):
        return "coordination"
    return scores.ATTRIBUTE_FOR[case.skill]


def _own_parts(case: CoolCase, task: Task, attribute: str) -> tuple[list[Modifier], bool]:
    """What the sheet gives, and whether a typical number had to stand in for it."""
    table, rules = case.table, case.table.house_rules
    if foe := table.npcs.get(case.actor or ""):
        known = foe.attack is not None
        return [
            Modifier(
                value=foe.attack if foe.attack is not None else rules.typical_score,
                reason="Attack Score" if known else "a typical foe",
            )
        ], not known
    hero = table.pcs.get(case.actor or "")
    if hero is None:
        return [
            Modifier(value=AVERAGE, reason=f"average {attribute.capitalize()}"),
            Modifier(value=TYPICAL_MO, reason="a skilled MO"),
        ], True
    if case.overrules.mo:
        mo = choose(case.overrules.mo, [*hero.mos, "none"], "MO")
    elif _catching_breath(case, task):
        return scores.parts(hero, attribute, scores.best_mo(hero, rules, dominant=task.group)), False
    else:
        strange = (name for name in hero.mos if not scores.mo_named(name, rules))
        related = (name for name in strange if case.words.similarity(name, case.reading.text) >= RELATED_MO_FROM)
        mo = scores.best_mo(hero, rules, skill=case.skill) or next(related, "none")
    return scores.parts(hero, attribute, mo), False


def check_of(case: CoolCase) -> Check:
    table, task = case.table, task_of(case)
    attribute = _attribute(case, task)
    parts, assumed = _own_parts(case, task, attribute)
    aids = [
        effect for effect in effects.active(table, "aid", case.actor)
        if table.same_side(effect.owner, case.actor) and effect.target in (None, task.challenge, case.actor)
    ]  # fmt: skip
    assists = [
        effect for effect in effects.active(table, "assist", case.actor)
        if effect.target == case.actor and effect.attack == (case.action == "attack") and case.action != "assist"
    ]  # fmt: skip
    score = case.score(parts + [effects.modifier(effect) for effect in aids + assists], assumed=assumed)
    dice = notation(chart.action_dice(score.value, table.house_rules))
    return Check(task, attribute, score.model_copy(update={"dice": dice}), assists)


def cost(case: CoolCase, task: Task) -> Actions:
    """Anything that takes a check is Major. So is moving while Slowed."""
    if case.action in ("none", "delay"):
        return Actions()
    if case.action == "initiative":
        return Actions(major=1, minor=1)
    slowed = any(effect.target == case.actor for effect in effects.active(case.table, "slow")) and case.actor
    moving = case.intent in ("move", "disengage")
    if case.action == "ready" or (case.action == "interact" and not task.difficulty and not (slowed and moving)):
        return Actions(minor=1)
    return Actions(major=1)


def _warnings(case: CoolCase, check: Check) -> list[Caution]:
    table, who, found = case.table, case.who, []
    used, needs = table.used.get(case.actor or "", Actions()), cost(case, check.task)
    if case.action == "none":
        return []
    if (needs.major and used.major) or (needs.minor and used.major + used.minor >= 3 - needs.major - needs.minor):
        spent = "their Major Action" if needs.major and used.major else "their actions"
        found.append(Caution(kind="actions", message=f"{who} has used {spent} in this round. /round starts the next."))
    if (sheet := table.characters.get(case.actor or "")) and sheet.out:
        found.append(Caution(kind="out", message=f"{who} is out of the encounter."))
    elif (hero := table.pcs.get(case.actor or "")) and hero.incapacitated and not _catching_breath(case, check.task):
        found.append(Caution(kind="incapacitated", message=f"{who} is Incapacitated, and may only catch their breath."))
    if check.task.difficulty and not chart.action_dice(check.score.value, table.house_rules):
        found.append(Caution(kind="score", message=f"An Action Score of {check.score.value} allows no attempt."))
    if case.intent in ("move", "disengage"):
        slows = [effect for effect in effects.active(table, "slow") if effect.target in (None, case.actor)]
        found += [Caution(kind="slowed", message=effects.describe(effect) + ".") for effect in slows]
    return found


def _risk(case: CoolCase, check: Check) -> str | None:
    difficulty, rules = check.task.difficulty, case.table.house_rules
    if case.stunt.feasibility == "reasonable" or difficulty is None:
        return None
    group = GROUP_OF[check.attribute]
    pool = "Challenge Points" if case.actor in case.table.npcs else f"{group.capitalize()} Vitality"
    risk = f"A failure costs {pool} equal to the amount rolled under {difficulty.value}"
    if check.score.assumed:
        return risk + "."
    worst = max(0, difficulty.value - len(chart.action_dice(check.score.value, rules)))
    average = float(chart.expected_loss(check.score.value, difficulty.value, rules))
    risk += f": up to {worst}, and {average:.1f} a try on average."
    hero = case.table.pcs.get(case.actor or "")
    return risk + (
        f" {hero.name} has {hero.vitality[group]}, so it could Wound." if hero and worst >= hero.vitality[group] else ""
    )


def suggest(case: CoolCase) -> Suggestion:
    check = check_of(case)
    task, notes = check.task, check.task.aim.notes
    target = None if case.action == "none" else task.aim.label
    warnings = tuple(_warnings(case, check))
    needs = cost(case, task)
    details: dict[str, JsonValue] = {"major": needs.major, "minor": needs.minor}
    if task.difficulty is None:
        return Suggestion(target=target, notes=notes, warnings=warnings, details=details)
    known = not check.score.assumed or case.actor in case.table.npcs
    odds = float(chart.chance(check.score.value, task.difficulty.value, case.table.house_rules)) if known else None
    if odds == 0:
        notes += ("These dice cannot reach the DS. Another /attribute or /mo might, or an ally's Assist.",)
    if case.action == "recovery":
        notes += (f"Restores {task.group.capitalize()} Vitality.",)
    if case.intent == "shove" and not case.table.house_rules.shove_damages:
        notes += ("A shove moves the target in place of damage.",)
    return Suggestion(
        target=target,
        difficulty=task.difficulty,
        attribute=check.attribute,
        score=check.score if known or case.actor else None,
        odds=odds,
        risk=_risk(case, check),
        notes=notes,
        warnings=warnings,
        details=details | {"challenge": task.challenge},
    )
