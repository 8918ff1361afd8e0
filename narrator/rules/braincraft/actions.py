"""Carry a plan out: earn the Victory Points, spend them, and make the roll that they help."""

from narrator.rules.braincraft import dice, ploys, pools
from narrator.rules.braincraft.check import Check
from narrator.rules.braincraft.plan import Plan, forbidden
from narrator.rules.braincraft.prices import REVERSAL_WILLPOWER
from narrator.rules.braincraft.purchase import Purchase
from narrator.rules.braincraft.sheets import BraincraftPlay
from narrator.rules.challenges import progress
from narrator.rules.state import Held


def _margin(play: BraincraftPlay, plan: Plan, check: Check, bonus: int = 0, *, rolled: bool) -> int:
    """By how much the roll succeeds; less than 0 if it fails. What the GM lets pass has a margin of 0."""
    case, foe = plan.case, plan.case.actor in play.table.npcs
    label = f"{case.who}, " + {"stunt": "Stunt Action", "": "check"}.get(check.kind, check.kind)
    label += f" ({check.aim.label})" if check.aim.label and check.kind != "stunt" else ""
    seen = not (foe and case.action == "gambit")
    if not rolled:
        play.tell("check", f"{label}: done, with no roll.", seen)
        return 0
    sprung = [play.table.ploys[number] for number in check.sprung]
    ploys.end(play, lambda ploy: any(ploy is one for one in sprung), "is sprung", in_the_open=True)
    result, sums = dice.roll(play, check.dice, check.score.value + bonus)
    margin = result - check.difficulty.value
    verdict = "success" if margin >= 0 else "critical failure" if check.dice == dice.RISKY else "failure"
    text = f"{label}: {sums} against {check.difficulty.value}: {verdict}" + f" by {margin}" * (margin > 0) + "."
    play.tell("check", text, f"{label}: {verdict}." * seen)
    return margin


def _earn(play: BraincraftPlay, plan: Plan, stunt: Check) -> int:
    """Roll the Stunt Action. The size that can be bought after it; 0 for none."""
    margin, who, bought = _margin(play, plan, stunt, rolled=True), plan.case.who, plan.purchase
    if margin < 0:
        return 0
    pools.change_vp(play, who, plan.earned(margin), "earns")
    size = bought.bought_with(plan.vp + plan.earned(margin)) if bought else 0
    if bought and not size:
        kept = " The points are kept." * bool(plan.sheet)
        play.tell("vp", f"Too few for the {bought.action.title()}, which takes {bought.least}.{kept}")
    return size


def _buy(play: BraincraftPlay, plan: Plan, bought: Purchase, size: int) -> None:
    who = plan.case.who
    pools.change_vp(play, who, -bought.cost(size), "spends")
    if bought.action == "reverse":
        pools.change_willpower(play, who, -REVERSAL_WILLPOWER)
    if bought.answers:
        answered = play.table.ploys[bought.answers]
        ploys.end(play, lambda ploy: ploy is answered, f"is {bought.action}d by {who}", in_the_open=True)
    if bought.ploy:
        ploys.place(play, bought.ploy.model_copy(update={"size": size}), bought.answers)
    elif bought.action == "advantage":
        seen = f"{who} has an Advantage."
        play.tell("effect", f"{who} has an Advantage of +{size} on this roll.", seen)
    elif not bought.answers:
        play.tell("effect", f"{who} {bought.action}s it.", public=True)


def _achieve(play: BraincraftPlay, plan: Plan, task: Check, margin: int) -> None:
    effect, target = play.table.house_rules.base_effect + margin, task.rival
    if target in play.table.challenges:
        progress(play, target, effect)
    elif plan.harms:
        pools.change_health(play, target or "The target", -effect)
    elif plan.intent in ("heal", "catch_breath") and target:
        pools.change_health(play, target, effect)


def _routine(play: BraincraftPlay, plan: Plan) -> None:
    """What needs no roll, or has just passed the one that the GM asked for."""
    table, who = play.table, plan.case.who
    if plan.intent in ("ready", "delay"):
        table.held[who] = Held(round=table.round, declaration=plan.case.declaration if plan.intent == "ready" else None)
        play.tell(plan.intent, f"{who} holds back until /go {who}.", f"{who} holds back.")
    elif plan.intent == "flee":
        if plan.sheet:
            table.characters[who].withdrawn = True
        play.tell("withdraw", f"{who} gets away.", public=True)
    elif not plan.task:
        play.tell("done", f"{who} does it.", public=True)


def resolve(play: BraincraftPlay, plan: Plan, *, rolled: bool) -> None:
    table, case = play.table, plan.case
    for caution in forbidden(plan, rolled=rolled):
        play.forbid(caution.message)
    if case.declaration.released or "Battle" in plan.takes:
        table.held.pop(case.who, None)
    if plan.sheet and (table.initiative or table.npcs):
        table.used[case.who] = sorted({*table.used.get(case.who, ()), *plan.takes})
    size = _earn(play, plan, plan.stunt) if plan.stunt and rolled else plan.without_a_stunt()
    if plan.purchase and size:
        _buy(play, plan, plan.purchase, size)
    if plan.task:
        margin = _margin(play, plan, plan.task, size, rolled=rolled)
        if margin < 0:
            return
        _achieve(play, plan, plan.task, margin)
    if case.action == "other" and not plan.stunt:
        _routine(play, plan)
    elif not (rolled or plan.purchase):
        play.tell("done", f"{case.who} does it. With no roll there is no margin: /vp grants Victory Points.")
