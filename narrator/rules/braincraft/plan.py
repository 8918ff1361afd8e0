"""What a declaration comes to: a Stunt Action, a purchase and a task, or some of these; and what forbids it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from narrator.errors import NarratorError
from narrator.rules.braincraft import check, dice, purchase
from narrator.rules.braincraft.check import BLOWS, HOLDS, SAVES, UNROLLED, Check
from narrator.rules.braincraft.prices import CAPS, REVERSAL_WILLPOWER, title
from narrator.rules.braincraft.purchase import Purchase
from narrator.rules.braincraft.sheets import BraincraftCase, Character
from narrator.rules.case import Aim
from narrator.rules.ruling import Caution, Difficulty

_PAYS_OFF = (*BLOWS, *HOLDS, *SAVES, "overcome", "heal")
"""The intents that are themselves the roll that an Advantage helps."""


@dataclass(frozen=True)
class Plan:
    case: BraincraftCase
    intent: str
    stunt: Check | None = None
    purchase: Purchase | None = None
    task: Check | None = None

    @property
    def main(self) -> Check | None:
        """The roll that the ruling shows, and that the GM's overrules change."""
        return self.task or self.stunt

    @property
    def sheet(self) -> Character | None:
        return self.case.table.characters.get(self.case.actor or "")

    @property
    def vp(self) -> int:
        return self.sheet.vp if self.sheet else 0

    @property
    def takes(self) -> list[str]:
        """Which of the round's three actions it uses."""
        if self.case.declaration.released:
            return ["Stunt"] * bool(self.stunt)
        battle = self.intent == "ready" and not self.stunt
        battle |= bool(self.task and self.task.kind != "defense" and self.intent != "parting_blow")
        moves = not self.stunt and self.intent in ("move", "disengage", "flee")
        return ["Stunt"] * bool(self.stunt) + ["Battle"] * battle + ["Move"] * moves

    @property
    def harms(self) -> bool:
        return bool(self.task and self.task.kind == "attack" and self.intent not in HOLDS)

    def earned(self, margin: int) -> int:
        """The Victory Points from a Stunt Action that succeeds."""
        rules = self.case.table.house_rules
        described = rules.vp_per_level * self.case.stunt.earned * (self.case.actor not in self.case.table.npcs)
        return margin * rules.margin_earns_vp + described

    def without_a_stunt(self) -> int:
        """The size that the pool buys as it stands. With no sheet, or if the GM insists, that is taken on trust."""
        return self.purchase.bought_with(self.vp) or self.purchase.sizes[-1] if self.purchase else 0

    def outcomes(self) -> dict[int, Fraction]:
        """The chance of each size that may be bought; 0 for none."""
        if not (self.stunt and self.purchase):
            return {self.without_a_stunt(): Fraction(1)}
        sizes: dict[int, Fraction] = {}
        for swing, chance in dice.swings(self.stunt.dice).items():
            margin = self.stunt.score.value + swing - self.stunt.difficulty.value
            size = self.purchase.bought_with(self.vp + self.earned(margin)) if margin >= 0 else 0
            sizes[size] = sizes.get(size, Fraction()) + chance
        return sizes

    @property
    def odds(self) -> Fraction | None:
        """Of the task if there is one; else of getting the ploy; else of the Stunt Action."""
        if (main := self.main) is None:
            return None
        if self.purchase and not self.task:
            return 1 - self.outcomes().get(0, Fraction())
        rating, difficulty = main.score.value, main.difficulty.value
        return sum(
            (p * dice.chance(main.dice, rating + size, difficulty) for size, p in self.outcomes().items()), Fraction()
        )


def _advantage(case: BraincraftCase, intent: str) -> Plan:
    """The Stunt Action comes first, unless the pool already pays for the Advantage."""
    bought, task = purchase.advantage(case), check.as_ruled(case, check.task(case, intent))
    plan = Plan(case, intent, None, bought, task)
    if plan.vp >= bought.cost(bought.sizes[0]) and "feat" not in case.overrules.options:
        return plan
    stunt = check.stunt_action(case, task.aim)
    if feat := case.overrules.options.get("feat"):
        stunt = replace(stunt, difficulty=Difficulty.of(int(feat), "set by the GM"))
    return replace(plan, stunt=stunt)


def plan_of(case: BraincraftCase) -> Plan:
    options, intent = case.overrules.options, case.intent
    bonus = options.get("advantage", "0") != "0"
    if case.action == "advantage" and intent not in _PAYS_OFF:
        intent = next((act.intent for act in case.reading.others if act.intent in _PAYS_OFF), intent)
    asked = bonus or bool({"rolls", "size", "spring"} & options.keys())
    only_prepares = case.action == "advantage" and intent not in _PAYS_OFF and not asked
    if options.get("earn", "on" if only_prepares else "off") == "on":
        return Plan(case, intent, check.as_ruled(case, check.stunt_action(case, Aim((), None))))
    if case.action == "advantage":
        return _advantage(case, intent)
    if case.action == "other":
        if intent in UNROLLED and not asked and case.difficulty(None) is None:
            return Plan(case, intent)
        task = check.as_ruled(case, check.task(case, intent))
        return Plan(case, intent, None, purchase.advantage(case) if bonus else None, task)
    if bonus:
        raise NarratorError("An Advantage goes on an attack or a check: /type other. To take it back: /advantage 0")
    bought = purchase.lasting(case) if case.action in CAPS else purchase.answer(case)
    return Plan(case, intent, check.as_ruled(case, check.stunt_action(case, bought.aim)), bought)


def _about_the_purchase(plan: Plan, bought: Purchase, *, rolled: bool) -> dict[str, str]:
    found, who, sheet = {}, plan.case.who, plan.sheet
    if bought.action in ("negate", "reverse") and bought.answers is None:
        found["nothing"] = (
            f"No Gambit or Stratagem of the other side's is on the table to {bought.action}. "
            "An Advantage cannot be, only countered with another stunt."
        )
    elif bought.answers is None and bought.sizes[0] > CAPS[bought.kind]:
        found["cap"] = f"{title(bought.kind, CAPS[bought.kind])} is the most that the rules allow."
    if sheet and bought.action == "reverse" and sheet.willpower < REVERSAL_WILLPOWER:
        found["willpower"] = f"A Reverse takes a tick of Willpower, and {who} has none."
    if sheet and sheet.vp < bought.least and not (rolled and plan.stunt):
        cure = "/roll tries to earn the rest" if plan.stunt else "A Stunt Action earns more"
        found["vp"] = f"That takes {bought.least} VP, and {who} has {sheet.vp}. {cure}, and /vp grants them."
    return found


def forbidden(plan: Plan, *, rolled: bool) -> list[Caution]:
    """What stops the action unless the GM insists."""
    case, found = plan.case, list[tuple[str, str]]()
    if plan.sheet and plan.sheet.out:
        found.append(("out", f"{case.who} is out of the encounter."))
    if case.stunt.feasibility == "impossible":
        found.append(("impossible", "This is not even vaguely plausible. /stunt on allows it."))
    if main := plan.main:
        found += [("gambit", check.objection(case, main, case.table.ploys[number])) for number in main.sprung]
    if plan.purchase:
        found += _about_the_purchase(plan, plan.purchase, rolled=rolled).items()
    return [Caution(kind=kind, message=message) for kind, message in found if message]
