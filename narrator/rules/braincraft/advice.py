"""What the GM sees before the roll, and the table of odds."""

from pydantic import JsonValue

from narrator.rules.braincraft import check, dice, ploys
from narrator.rules.braincraft.plan import Plan, forbidden
from narrator.rules.braincraft.prices import CAPS, REVERSAL_WILLPOWER, price, title
from narrator.rules.braincraft.purchase import Purchase
from narrator.rules.braincraft.sheets import BraincraftRules
from narrator.rules.odds import OddsReport, OddsRow
from narrator.rules.ruling import Caution, Modifier, Suggestion

_RISK = "A Risky Action rolls 2d6-2d6, and any failure is critical. /risky off drops that."
_ONLY_EARNS = "A Stunt Action: its margin is earned as VP, which /advantage can spend on the roll that this helps."
_UNROLLED = {
    "ready": "/ok holds the action, and /go takes it.",
    "delay": "/ok holds the turn, and /go takes it.",
    "flee": "/ok takes them out of the encounter.",
}


def reward(rules: BraincraftRules, level: int) -> str:
    if level and rules.vp_per_level:
        return f"{level * rules.vp_per_level} more VP from a Stunt Action that succeeds."
    return "No reward by the rules, but the GM may grant Victory Points." if level else "No reward."


def _how_to_pay(plan: Plan, bought: Purchase, stunt: check.Check) -> str:
    short = bought.least - plan.vp
    margins = [margin for margin in range(max(0, short) + 1) if plan.earned(margin) >= short]
    if not margins:
        return "At this table the margin earns nothing, so the points must come from /vp."
    needed = stunt.difficulty.value + margins[0]
    if plan.task:
        first = f"A Stunt Action comes first, at {stunt.score.value} against {stunt.difficulty.value} (/feat)"
        return f"{first}, and a result of {needed} pays for it. The odds allow for both rolls."
    if short <= 0:
        return "/roll earns the margin as well; /ok buys it with no roll."
    return f"The roll's margin is earned as VP, so a result of {needed} pays for it."


def _purchase_notes(plan: Plan, bought: Purchase) -> list[str]:
    case, size = plan.case, bought.sizes[0]
    what = title(bought.kind, size) if bought.action in CAPS else "It"
    cost = f"{bought.least} to " * (len(bought.sizes) > 1) + f"{bought.cost(size)} VP"
    cost += " and a tick of Willpower" * (bought.action == "reverse") + f"; {case.who} has {plan.vp} VP" * bool(
        plan.sheet
    )
    notes = [f"{what} costs {cost}." + (f" {_how_to_pay(plan, bought, plan.stunt)}" if plan.stunt else "")]
    if bought.ploy:
        change = "/target and /for" if bought.answers else "/size, /rolls and /target"
        notes.append(f"It leaves {ploys.describe(case.table, bought.ploy)}. {change} change that.")
    elif case.action == "advantage":
        notes[0] += f" /size goes up to {CAPS['advantage']}."
    return notes


def _offers(plan: Plan, main: check.Check) -> list[str]:
    """What could still be added to the roll."""
    table, notes = plan.case.table, []
    for number in check.springable(plan.case, main):
        notes += [f"{ploys.name(table.ploys[number])} is ripe: /spring {number}"] * (number not in main.sprung)
    if plan.task and not plan.purchase and (most := min(CAPS["advantage"], plan.vp // price("advantage", 1))):
        notes.append(
            f"{plan.case.who} has {plan.vp} VP: /advantage {most} adds +{most} for {price('advantage', most)}."
        )
    return notes


def _details(plan: Plan) -> dict[str, JsonValue]:
    details: dict[str, JsonValue] = {"takes": [*plan.takes], "vp": plan.vp if plan.sheet else None}
    if bought := plan.purchase:
        details |= {
            "size": bought.sizes[0],
            "cost": bought.cost(bought.sizes[0]),
            "willpower": REVERSAL_WILLPOWER * (bought.action == "reverse"),
            "rolls": bought.ploy.rolls if bought.ploy else None,
        }
    return details


def suggest(plan: Plan) -> Suggestion:
    case, main, bought = plan.case, plan.main, plan.purchase
    warnings = forbidden(plan, rolled=True) + [
        Caution(kind="turn", message=f"{case.who} has already taken this round's {taken} Action.")
        for taken in plan.takes
        if taken in case.table.used.get(case.who, ())
    ]
    if main is None:
        note = _UNROLLED.get(plan.intent)
        return Suggestion(notes=(note,) if note else (), warnings=tuple(warnings), details=_details(plan))
    notes = [*main.aim.notes, *(_purchase_notes(plan, bought) if bought else ())]
    notes += [f"An attack: it takes {case.table.house_rules.base_effect} health, plus the margin."] * plan.harms
    notes += [_ONLY_EARNS] * bool(plan.stunt and not bought)
    notes += [_RISK] * (main.dice == dice.RISKY and case.stunt.feasibility == "reasonable")
    score = main.score
    if bought and plan.task:
        size, lapses = (bought.sizes[0], "if paid for") if plan.stunt else (plan.without_a_stunt(), "this roll")
        score = check.with_bonus(score, Modifier(value=size, reason="Advantage", lapses=lapses))
    odds = None if score.assumed else plan.odds
    return Suggestion(
        target=main.aim.label,
        difficulty=main.difficulty,
        attribute=main.attribute,
        score=score if case.actor or odds is not None else None,
        odds=None if odds is None else float(odds),
        risk=_RISK if main.dice == dice.RISKY else None,
        reward=reward(case.table.house_rules, case.stunt.earned) if case.stunt.level else None,
        notes=(*notes, *_offers(plan, main)),
        warnings=tuple(warnings),
        details=_details(plan) | {"risky": main.dice == dice.RISKY},
    )


def report(rules: BraincraftRules, rating: int, difficulty: int) -> OddsReport:
    ways, columns = (dice.PLAIN, dice.RISKY), ("plain", "Risky")

    def row(label: str, needed: int) -> OddsRow:
        return OddsRow(label=label, values=tuple(float(dice.chance(way, rating, needed)) for way in ways))

    rows = [row("success", difficulty)]
    rows += [row(f"with Advantage +{size}", difficulty - size) for size in range(1, CAPS["advantage"] + 1)]
    notes = ["Every failure of a Risky Action is critical."]
    if rules.margin_earns_vp:
        for vp in (2, 4, 6, 8):
            fits = [title(kind, n) for kind, cap in CAPS.items() for n in range(1, cap + 1) if price(kind, n) == vp]
            rows.append(row(f"earns {vp}+ VP", difficulty + vp))
            notes.append(f"{vp} VP buy {' or '.join(fits)}.")
        plain, risky = (
            float(sum(p * max(0, rating + swing - difficulty) for swing, p in dice.swings(way).items())) for way in ways
        )
        notes.append(f"As a Stunt Action it earns {plain:.2f} VP on average, or {risky:.2f} if Risky.")
    heading = f"Braincraft: rating {rating} against difficulty {difficulty}"
    return OddsReport(title=heading, columns=columns, rows=tuple(rows), chances=columns, notes=tuple(notes))
