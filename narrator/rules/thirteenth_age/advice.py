"""The suggested ruling, and the table of odds that compares the reward systems."""

from dataclasses import replace

from narrator.reading.words import shared_stems
from narrator.rules.d20 import turn
from narrator.rules.d20.rolls import Amount
from narrator.rules.dice import notation
from narrator.rules.odds import OddsReport, OddsRow
from narrator.rules.ruling import Caution, Suggestion
from narrator.rules.thirteenth_age import die, points, rewards, saves
from narrator.rules.thirteenth_age.check import AgeCase, Check, check_of
from narrator.rules.thirteenth_age.sheets import AgeTable


def _unrewarded(case: AgeCase) -> str | None:
    """Why the description earns nothing, whatever its level."""
    if case.action == "save":
        return "A save can never be stunted."
    if case.overrules.options.get("veto") == "on":
        return "The GM has vetoed the stunt."
    if case.who in case.table.npcs:
        return "Stunt rewards are for players."
    return None if case.action in ("attack", "check") else "There is no check to reward."


def review(case: AgeCase) -> AgeCase:
    stunt = case.stunt
    if not stunt.level or not (why := _unrewarded(case)):
        return case
    warnings = (*stunt.warnings, *[Caution(kind="save", message=why)] * (case.action == "save"))
    return replace(case, stunt=stunt.model_copy(update={"earned": 0, "warnings": warnings}))


def forbidden(case: AgeCase) -> list[Caution]:
    return turn.barred(case, while_down=case.action == "save") + points.forbidden(case)


def _reward(case: AgeCase, check: Check | None = None) -> str | None:
    if not case.stunt.level:
        return None
    if not check or not case.stunt.earned:
        return "No reward." if case.action == "save" else _unrewarded(case) or "No reward."
    attempt, stunt = check.attempt, case.stunt
    reward = rewards.describe(case.table.house_rules, stunt.earned, twice=attempt.twice, attack=bool(attempt.damage))
    return reward + f" That is level {stunt.earned}; /level 3 gives the rest." * (stunt.earned < stunt.level)


def _notes(case: AgeCase, check: Check) -> list[str]:
    attempt, rules, notes = check.attempt, case.table.house_rules, list(check.aim.notes)
    if attempt.damage is not None:
        damage = Amount.of(attempt.damage)
        least = rewards.least_damage(damage, attempt.level, rules)
        hit = f"{least} damage" if attempt.level == 3 else f"{damage} damage" + f", at least {least}" * bool(least)
        notes.append(f"A hit deals {hit}" + f"; a miss deals {attempt.miss}" * bool(attempt.miss) + ".")
    elif attempt.effect:
        notes.append(f"A hit leaves the target {attempt.effect}, in place of damage.")
    if len(attempt.marks) > 1:
        each = ", ".join(f"{mark.name} {mark.against} {mark.number}" for mark in attempt.marks)
        notes.append(f"One roll for each target: {each}. The odds are for the first.")
    if not attempt.attack and not rules.condition_penalty and (conditions := case.conditions()):
        notes.append(f"Not counted in the DC: {', '.join(conditions)}. /grade hard or /mod +2 would count it.")
    if sheet := case.table.characters.get(case.who):
        for condition in sheet.save_ends:
            meant = not attempt.attack and shared_stems(condition, case.reading.text)
            cure = "To shake it off: /type save" if meant else "Any penalty is yours to give, as in: /bonus -4"
            notes.append(f"{case.who} is {condition}. {cure}")
    if case.stunt.earned and any(w.kind in ("anachronism", "unbalancing") for w in case.stunt.warnings):
        notes.append("/veto withholds the reward.")
    return notes


def _point_notes(budget: points.Budget, level: int, with_die: float, with_reroll: float) -> list[str]:
    has = budget.held + budget.earned
    if budget.reroll:
        return [f"The stunt's point rerolls a failure at once. /spend would add d6 in its place ({with_die:.0%})."]
    if level == 1:
        return [f"The stunt's point adds d6. /spend 0 would hold it to reroll a failure ({with_reroll:.0%})."]
    if has and not budget.spent:
        return [
            f"{points.counted(has)} to spend: /spend adds d6 now ({with_die:.0%}), "
            f"or /reroll follows a failure ({with_reroll:.0%} in all)."
        ]
    return []


def _roll(case: AgeCase) -> Suggestion:
    check, rules, budget = check_of(case), case.table.house_rules, points.budget(case)
    attempt, notes = check.attempt, _notes(case, check)
    numbers = (attempt.bonus, check.difficulty.value, rules)
    edge = rewards.edge(rules.rewards, attempt.level, twice=attempt.twice, points=budget.spent)
    known = turn.has_numbers(case)
    odds = float(die.chance(edge, *numbers)) if known else None
    if known and budget.held + budget.earned:
        plain, second = rewards.Edge(twice=attempt.twice), rewards.reroll_edge(twice=attempt.twice)
        with_die = float(die.chance(replace(plain, dice=(rewards.POINT_DIE,)), *numbers))
        with_reroll = float(die.chance_with_reroll(plain, second, *numbers))
        notes += _point_notes(budget, attempt.level, with_die, with_reroll)
        odds = with_reroll if budget.reroll else odds
    return Suggestion(
        target=check.aim.label,
        difficulty=check.difficulty,
        attribute=check.ability,
        score=check.score.model_copy(update={"dice": str(edge)}),
        odds=odds,
        risk="A failure should make things worse in the story." if case.stunt.feasibility == "cinematic" else None,
        reward=_reward(case, check),
        notes=tuple(notes),
        details={
            "rewards": rules.rewards,
            "against": attempt.marks[0].against,
            "damage": attempt.damage,
            "threshold": edge.threshold,
            "stunt_bonus": edge.bonus,
            "stunt_dice": notation(edge.dice) if edge.dice else None,
            "rolls_twice": edge.twice,
        },
    )


def _save(case: AgeCase) -> Suggestion:
    save, known = saves.save_of(case), turn.has_numbers(case)
    alone = case.intent == "disengage" and "engaged" not in case.overrules.options
    return Suggestion(
        difficulty=save.difficulty,
        score=save.score,
        odds=float(save.chance) if known else None,
        reward=_reward(case),
        notes=("Each engaged foe beyond the first is -1: /engaged 2.",) * alone,
    )


def rallies(case: AgeCase) -> bool:
    return case.intent == "catch_breath" and case.who in case.table.pcs


def suggest(case: AgeCase) -> Suggestion:
    if case.action == "none":
        return Suggestion()
    if case.action == "other":
        note = "/ok spends a recovery to heal." if rallies(case) else turn.NOTES.get(case.intent)
        suggestion = Suggestion(reward=_reward(case), notes=(note,) if note else ())
    else:
        suggestion = _save(case) if case.action == "save" else _roll(case)
    warnings = (*forbidden(case), *turn.second_action(case), *points.warnings(case))
    return suggestion.model_copy(update={"warnings": warnings})


def _example_damage(table: AgeTable) -> tuple[str, Amount]:
    if not (hero := next(iter(table.pcs.values()), None)):
        return "a hit for", Amount((8,), table.house_rules.typical.ability)
    weapon = hero.per_level(hero.weapon, hero.attack_ability or "strength", hero.item)
    return f"{hero.name}'s", Amount.of(hero.damage) if hero.damage else weapon


def report(table: AgeTable, bonus: int, number: int) -> OddsReport:
    rules, rows = table.house_rules, []
    for level in range(4):
        point = min(level, 1)
        edges = [rewards.edge(name, level, points=point) for name in rewards.TITLES]
        chances = [die.chance(edge, bonus, number, rules) for edge in edges]
        again = die.chance_with_reroll(rewards.Edge(), rewards.reroll_edge(), bonus, number, rules)
        values = tuple(map(float, [*chances, again if point else chances[0]]))
        rows.append(OddsRow(label=f"level {level}" if level else "no stunt", values=values))
    whose, damage = _example_damage(table)
    usual, floored = (damage.average(rewards.least_damage(damage, level, rules)) for level in (0, 2))
    columns = ("thresholds", "bonuses", "dice", "points: d6", "points: reroll")
    return OddsReport(
        title=f"d20{bonus:+} against {number}: the chance of success under each reward system",
        columns=columns,
        chances=columns,
        rows=tuple(rows),
        notes=(
            "The points columns spend one point on this roll. Level 2 leaves 1 more and level 3 leaves 2, "
            "and both give 1 to an ally.",
            f"Damage is the same in all four: {whose} {damage} averages {usual:.2f}, {floored:.2f} at level 2 "
            f"and {damage.most} at level 3.",
            f"In use: {rewards.TITLES[rules.rewards]}. The house rule `rewards` chooses: {', '.join(rewards.TITLES)}.",
            "None of this helps a save.",
            *rewards.doubts(rules),
        ),
    )
