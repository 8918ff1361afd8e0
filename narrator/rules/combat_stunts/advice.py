"""The suggested ruling, and the table of odds that sets a combination against a normal attack."""

from narrator.rules.combat_stunts import checks, wording
from narrator.rules.combat_stunts.attack import (
    ATTACKS,
    StuntCase,
    attack_of,
    chance,
    chance_to_reach,
    forbidden,
    lands,
    last_word,
)
from narrator.rules.combat_stunts.effects import save_against
from narrator.rules.combat_stunts.sheets import Blow, Intended, StuntRules, StuntTable
from narrator.rules.d20 import turn
from narrator.rules.odds import OddsReport, OddsRow
from narrator.rules.ruling import Caution, Suggestion


def _lasting(table: StuntTable, effect: Intended, target: str) -> str:
    lasts = {
        "immediate": "immediate, over with this round",
        "short": f"short, {effect.rounds or table.house_rules.short_rounds} round{'s' * (effect.rounds != 1)}",
        "long": "long, until lifted",
    }[effect.duration]
    needed = save_against(table, effect, target)
    return lasts + f"; a save of {needed}+ negates it ({float(chance_to_reach(needed)):.0%})" * bool(needed)


def _stakes(case: StuntCase, blow: Blow) -> list[str]:
    if blow.effect is None:
        hit = f"A hit deals {blow.damage} damage."
        if last_word(case) == "drop":
            return [f"The stunt is dropped; /drop no restores it. {hit}"]
        hinted = wording.effect_in(wording.deeds(case.reading), case.table.house_rules)
        if hinted and not case.overrules.action:
            return [hit, f"If the words are meant as an effect ({hinted[0]}): /type simple or /type combination."]
        return [hit]
    if blow.choice == "double" and case.action == "combination":
        return [f"It must hit with an even total, or it does nothing. Success is twice {blow.damage}."]
    notes = [f"Effect: {blow.effect.name} ({_lasting(case.table, blow.effect, blow.target)})."]
    if case.action == "simple":
        notes.append("A hit brings the effect in place of damage.")
    else:
        gain = f"a choice of twice {blow.damage}, or " * (blow.choice is None) + f"{blow.damage} and the effect"
        notes.append(f"It must hit with an even total, or it does nothing. Success is {gain}.")
    if blow.effect.limit:
        return [*notes, f"The GM's limit: {blow.effect.limit}"]
    doubt = "The effect is none that Narrator knows, so how long it lasts is a guess. " * (not blow.effect.recognised)
    return notes + [f"{doubt}/effect and /duration correct it; /limit puts a limit on it."] * (
        not case.overrules.options
    )


def _attack(case: StuntCase) -> Suggestion:
    attack, table = attack_of(case), case.table
    blow, numbers = attack.blow, (attack.score.value, attack.ac.value, table.house_rules)
    notes = [*attack.aim.notes, *_stakes(case, blow)]
    if case.action == "combination" and turn.has_numbers(case):
        notes.append(f"A normal attack would hit {float(chance('normal', *numbers)):.0%} of the time.")
    if case.reading.scope != "one" or len(attack.aim.names) > 1:
        notes.append(f"One attack has one target, here {blow.target}. Declare it again for each of the others.")
    for effect in table.effects:
        if effect.target in (blow.who, blow.target) and effect.name not in table.house_rules.effects:
            counts = "/bonus -2" if effect.target == blow.who else "/mod -2"
            notes.append(f"{effect}." + f" To count it: {counts}" * (effect.duration != "immediate"))
    return Suggestion(
        target=attack.aim.label,
        difficulty=attack.ac,
        score=attack.score,
        odds=float(chance(case.action, *numbers)) if turn.has_numbers(case) else None,
        notes=tuple(notes),
        details={
            "effect": blow.effect and blow.effect.name,
            "duration": blow.effect and blow.effect.duration,
            "save": (blow.effect and save_against(table, blow.effect, blow.target)) or None,
            "limit": blow.effect and blow.effect.limit,
            "damage": None if case.action == "simple" else blow.damage,
            "missile": attack.missile,
        },
    )


def _other(case: StuntCase) -> Suggestion:
    check, note = checks.check_of(case), turn.NOTES.get(case.intent)
    notes = [note] if note else []
    notes += [f"{effect}. /lift ends it early." for effect in case.table.effects if effect.target == case.who]
    if check is None:
        return Suggestion(notes=tuple(notes))
    return Suggestion(
        target=check.aim.label,
        difficulty=check.difficulty,
        score=check.score,
        odds=float(chance_to_reach(check.difficulty.value - check.score.value)) if turn.has_numbers(case) else None,
        notes=tuple(notes),
    )


def waits(who: str) -> str:
    return f"{who}'s combination waits: /choose double or /choose effect."


def suggest(case: StuntCase) -> Suggestion:
    if case.action == "none":
        return Suggestion()
    suggestion = _attack(case) if case.action in ATTACKS else _other(case)
    waiting = [Caution(kind="choice", message=waits(who)) for who in case.table.choices if who != case.who]
    return suggestion.model_copy(update={"warnings": (*forbidden(case), *waiting, *turn.second_action(case))})


def _hits_worth(action: str, times: int, bonus: int, ac: int, rules: StuntRules) -> float:
    """The average damage of one try, counted in normal hits."""
    critical = bool(times) and rules.critical_hits and lands(action, 20, bonus, ac, rules)
    return float(chance(action, bonus, ac, rules) * times * 20 + critical) / 20


def report(table: StuntTable, bonus: int, ac: int) -> OddsReport:
    rules, rows = table.house_rules, []
    for label, action, times, effect in (
        ("normal attack", "normal", 1, False),
        ("simple stunt", "simple", 0, True),
        ("combination: double", "combination", 2, False),
        ("combination: effect", "combination", 1, True),
    ):
        success = float(chance(action, bonus, ac, rules))
        rows.append(
            OddsRow(label=label, values=(success, _hits_worth(action, times, bonus, ac, rules), success * effect))
        )
    normal, _, double, _ = (row.values[1] for row in rows)
    worth = "the same as" if double == normal else "more than" if double > normal else "less than"
    sticks = 1 - chance_to_reach(rules.typical.save)
    return OddsReport(
        title=f"d20{bonus:+} against AC {ac}: a combination beside a normal attack",
        columns=("success", "damage per try", "effects per try"),
        chances=("success",),
        rows=tuple(rows),
        notes=(
            f"Damage is counted in normal hits. For damage alone, a combination here averages {worth} a normal attack.",
            f"A long effect must also get past a saving throw: {float(sticks):.0%} do, against {rules.typical.save}+.",
        ),
    )
