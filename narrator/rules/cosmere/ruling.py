"""What the GM sees before the roll: the cost, the test, and whatever the rules forbid."""

import re
from dataclasses import dataclass, replace

from pydantic import JsonValue

from narrator.rules.cosmere import harm
from narrator.rules.cosmere.attempt import Attempt, attempt_of, sweeping
from narrator.rules.cosmere.costs import ACTIONS, ATTACKS, TESTED, Bill, bill_of, turn_limits, used_by
from narrator.rules.cosmere.sheets import CosmereCase, CosmereRules, titled
from narrator.rules.ruling import Caution, Suggestion

INSTANT = re.compile(r"\b(?:teleport\w*|transportation|elsecall\w*|instantaneous\w*|blinks? (?:away|out))\b", re.I)
_LABOURED = re.compile(r"\b(?:crawl|climb|clamber|swim|swam|sneak|creep|crept|stealth|tiptoe)", re.I)
_NO_OPENING = {"disengage": "Disengaged", "shoved": "did not move by choice", "instant": "moved instantly"}


@dataclass(frozen=True)
class Plan:
    case: CosmereCase
    bill: Bill
    attempt: Attempt
    """For a Ready, the test of the action that it holds."""
    held: CosmereCase | None


def plan_of(case: CosmereCase, held: CosmereCase | None) -> Plan:
    return Plan(case, bill_of(case, held.action if held else None), attempt_of(held or case), held)


def movement(case: CosmereCase) -> tuple[int, str]:
    """How many feet a Move covers, and why if that is less than the movement rate."""
    sheet = case.table.sheet_of(case.actor)
    if sheet.slowed or sheet.prone or _LABOURED.search(case.reading.text):
        return sheet.movement // 2, ", as Slowed halves movement"
    return sheet.movement, ""


def _no_opening(plan: Plan) -> str | None:
    task, departure = plan.attempt.task, plan.case.table.departure
    if task.weapon and task.weapon[1].ranged:
        return f"A Reactive Strike is a melee attack, and the {task.weapon[0]} is ranged."
    if INSTANT.search(plan.case.reading.text):
        return "Instant movement gives no Reactive Strike."
    if departure and departure.name in task.aim.names and departure.how in _NO_OPENING:
        return f"{departure.name} {_NO_OPENING[departure.how]}, which gives no Reactive Strike."
    return None


def _helpers(plan: Plan) -> list[tuple[str, str | None]]:
    """What stands in the way of an /aid or a /dodge."""
    case, found = plan.case, list[tuple[str, str | None]]()
    for name, reaction in plan.attempt.reactions:
        sheet = case.table.sheet_of(name)
        found.append(("focus", harm.short_of_focus(sheet, 1)))
        if sheet.unconscious or sheet.out:
            found.append(("unconscious", f"{name} is in no state to react."))
        if reaction == "aid" and (name == case.actor or not case.table.same_side(name, case.actor)):
            found.append(("aid", f"Aid is for an ally's test, and {name} is not {case.who}'s ally."))
        if reaction == "dodge" and (case.action not in ATTACKS or sweeping(case, plan.attempt.task)):
            found.append(("dodge", "Dodge works only on an attack at one character. Avoid Danger may still help."))
    return found


def limits(plan: Plan) -> list[Caution]:
    """Where a turn's allowance is exceeded. These only warn, unless the table plays strict turns."""
    spent = [name for name, _ in plan.attempt.reactions if used_by(plan.case.table, name).reaction]
    return turn_limits(plan.case, plan.bill) + [
        Caution(kind="reaction", message=f"{name} has only one reaction until their next turn.") for name in spent
    ]


def forbidden(plan: Plan) -> list[Caution]:
    """What stops the action unless the GM insists."""
    case, who, table = plan.case, plan.case.who, plan.case.table
    sheet, doing = table.sheet_of(case.actor), {step.action for step in plan.bill.steps}
    found = [("focus", harm.short_of_focus(sheet, plan.bill.focus)), *_helpers(plan)]
    if sheet.out and case.action != "banter":
        found.append(("out", f"{who} is out of the encounter."))
    elif sheet.unconscious and not sheet.radiant and not sheet.out:
        found.append(("unconscious", f"{who} is Unconscious, and has no actions or reactions."))
    if case.stunt.feasibility == "impossible":
        found.append(("impossible", "This is not even vaguely plausible. /stunt on allows it."))
    if (
        doing & {"move", "disengage"}
        and table.is_restrained(case.actor)
        and case.action != "shove"
        and not plan.attempt.task.escaping
    ):
        found.append(("restrained", f"{who} is Restrained, and cannot move."))
    if "recover" in doing and sheet.recovered:
        found.append(("recover", f"Recover works once in a scene, and {who} has used it."))
    if case.action == "reactive_strike":
        found.append(("no_opening", _no_opening(plan)))
    cautions = [Caution(kind=kind, message=message) for kind, message in found if message]
    return cautions + (limits(plan) if table.house_rules.strict_turns else [])


def reward(rules: CosmereRules, level: int) -> str:
    if 0 < rules.advantage_from_level <= level:
        return "An advantage on the test."
    return "No reward by the rules, but the GM may give an advantage." if level else "No reward."


def _action_note(plan: Plan) -> str | None:
    case, task = plan.case, plan.attempt.task
    sheet = case.table.sheet_of(case.actor)
    match case.action:
        case "move":
            feet, why = movement(case)
            return f"Up to {feet} feet{why}. Leaving a foe's reach invites a Reactive Strike."
        case "brace":
            shield = next((name for name, weapon in sheet.weapons.items() if weapon.defensive), None)
            return f"The {shield} serves as cover." if shield else "It needs cover within 5 feet, or a shield."
        case "recover":
            return f"The recovery die is a d{sheet.recovery_die}. Health comes first; /split N puts N into focus."
        case "aid":
            return f"An advantage on {task.aim.label or 'an ally'}'s next test, if {case.who} is placed to help."
        case "dodge":
            return "A disadvantage on the next attack at them alone. /dodge does the same to a pending attack."
        case "gain_advantage":
            return f"Success gives an advantage on the next test against them that is not {titled(task.skill)}."
        case "ready" if plan.held:
            return "/ok holds the action until their next turn starts. Any test is rolled after /go."
        case "ready":
            return "No action is named, so it is paid for when it is taken. A slow turn also acts later."
        case "strike" | "reactive_strike" if not task.weapon:
            return "No weapon is in it, so it deals no damage: you decide what a success does."
        case "strike" if case.reading.manoeuvres.get("normal", 0) < 0.5:
            return "A creative manoeuvre: a hit adds its effect. /defense and /disadvantage set its price."
    return None


def _test_notes(plan: Plan) -> list[str]:
    attempt, notes = plan.attempt, []
    if attempt.task.weapon:
        name, weapon = attempt.task.weapon
        notes.append(f"Damage: {weapon.damage}{attempt.damage_bonus:+} {weapon.type} ({name}).")
    for title, sign in (("Advantage", 1), ("Disadvantage", -1)):
        edges = [edge for edge in attempt.edges if edge.value * sign > 0]
        causes = [edge.cause + f" x{abs(edge.value)}" * (abs(edge.value) > 1) for edge in edges]
        notes += [f"{title}: {'; '.join(causes)}."] * bool(causes)
    if attempt.hand.text != "d20" or attempt.hand.edge or attempt.opponent is not None:
        order = ["the opponent's d20"] * (attempt.opponent is not None) + attempt.hand.order
        notes.append(f"Real dice go in this order: {', '.join(order)}.")
    return notes


def suggest(plan: Plan) -> Suggestion:
    case, bill, attempt = plan.case, plan.bill, plan.attempt
    table, task = case.table, attempt.task
    notes = [f"Costs: {bill}.", *task.aim.notes, *filter(None, [_action_note(plan)])]
    later = [ACTIONS[s.action] for s in bill.steps if s.action in TESTED and not s.main and not s.held]
    if later:
        notes.append(f"{' and '.join(later)}: paid now, and rolled when you declare it next. /also none leaves it out.")
    warnings = forbidden(plan) + ([] if table.house_rules.strict_turns else limits(plan))
    if table.sheet_of(case.actor).unconscious and table.sheet_of(case.actor).radiant:
        warnings.append(Caution(kind="radiant", message=f"{case.who} is Unconscious: only a Radiant's powers work."))
    steps: list[JsonValue] = [step.action for step in bill.steps]
    details: dict[str, JsonValue] = {
        "actions": bill.actions, "reaction": bool(bill.reactions), "focus": bill.focus, "steps": steps,
    }  # fmt: skip
    if attempt.difficulty is None:
        return Suggestion(target=task.aim.label, notes=tuple(notes), warnings=tuple(warnings), details=details)
    odds = None if attempt.score.assumed else attempt.odds
    raised = "The stakes are raised, so the plot die may bring a Complication; /stakes off drops it."
    return Suggestion(
        target=task.aim.label,
        difficulty=attempt.difficulty,
        attribute=attempt.attribute,
        score=attempt.score if case.actor or odds is not None else None,
        odds=None if odds is None else float(odds),
        risk=raised if attempt.hand.plot else None,
        reward=reward(table.house_rules, case.stunt.earned) if case.stunt.level else None,
        notes=(*notes, *_test_notes(plan)),
        warnings=tuple(warnings),
        details=details
        | {"test": task.skill, "defense": task.defense, "advantage": attempt.hand.edge, "plot_die": attempt.hand.plot},
    )


def with_hand(case: CosmereCase, *, offhand: bool) -> CosmereCase:
    """The case with its hand settled, so that a readied Strike costs later what was shown now."""
    options = case.overrules.options | {"hand": "off" if offhand else "main"}
    overrules = case.overrules.model_copy(update={"options": {k: v for k, v in options.items() if k != "also"}})
    return replace(case, declaration=case.declaration.model_copy(update={"overrules": overrules}))
