"""What a declaration means to buy with Victory Points."""

from dataclasses import dataclass

from narrator.reading.words import content_stems
from narrator.rules.braincraft import ploys, wording
from narrator.rules.braincraft.prices import CAPS, REVERSAL_VP, price
from narrator.rules.braincraft.sheets import BraincraftCase, Ploy, attribute_for
from narrator.rules.case import Aim
from narrator.rules.names import named, one

HERE = "this place"


@dataclass(frozen=True)
class Purchase:
    action: str
    kind: str
    """What is priced: the action, or for a Negate or a Reverse the kind of ploy that it answers."""
    sizes: tuple[int, ...]
    """Those that the player would take, the largest first."""
    aim: Aim
    ploy: Ploy | None = None
    """What it leaves on the table."""
    answers: str | None = None
    """The number of the ploy that is negated or reversed."""

    def cost(self, size: int) -> int:
        return price(self.kind, size) + REVERSAL_VP * (self.action == "reverse")

    @property
    def least(self) -> int:
        return self.cost(self.sizes[-1])

    def bought_with(self, vp: int) -> int:
        """The size that so many Victory Points buy; 0 if they are too few."""
        return next((size for size in self.sizes if self.cost(size) <= vp), 0)


def _sizes(case: BraincraftCase, kind: str) -> tuple[int, ...]:
    options = case.overrules.options
    given = [value for key, value in options.items() if key in ("size", kind) and value != "0"]
    if given and given[-1] == "max":
        return tuple(range(CAPS[kind], 0, -1))
    usual: int = getattr(case.table.house_rules.usual_size, kind)
    return (int(given[-1]) if given else wording.size_in(case.reading.text) or usual,)


def _beneficiary(case: BraincraftCase) -> str:
    typed = case.overrules.options.get("for")
    return (one(case.table.characters, typed, "character") if case.table.characters else typed) if typed else case.who


def _hung_on(case: BraincraftCase) -> Aim:
    """A Stratagem goes on a foe. A Gambit goes on the scenery, where it serves against anyone, unless it names one."""
    reading, foes = case.reading, case.table.foes(case.actor)
    said = reading.target.text if reading.target else ""
    pronoun = bool(said) and not content_stems(said)
    aim = case.aim(foes, guess=case.action == "stratagem" or pronoun)
    to_someone = pronoun or bool(named(foes, said))
    if case.action == "gambit" and reading.props and not to_someone and not case.overrules.targets:
        return Aim((), f"the {reading.props[0].text}")
    return aim if aim.label else Aim((), HERE)


def _roll_type(case: BraincraftCase) -> str:
    if said := case.overrules.options.get("rolls") or wording.roll_type_in(case.reading.text):
        return said
    if case.intent in (("take_cover", "dodge") if case.action == "gambit" else ("set_up",)):
        return "defense"
    if case.intent == "slow" and case.action == "stratagem":
        return "movement"
    return "social" if attribute_for(case.skill) == "social" else "attack"


def advantage(case: BraincraftCase) -> Purchase:
    return Purchase("advantage", "advantage", _sizes(case, "advantage"), Aim((), None))


def lasting(case: BraincraftCase) -> Purchase:
    """A Gambit or a Stratagem."""
    aim, sizes = _hung_on(case), _sizes(case, case.action)
    ploy = Ploy(
        kind="gambit" if case.action == "gambit" else "stratagem",
        size=sizes[0],
        owner=_beneficiary(case),
        target=next(iter(aim.names), aim.label or HERE),
        rolls=_roll_type(case),
        round=case.table.round,
        text=" ".join(case.reading.text.split())[:300],
    )
    return Purchase(case.action, ploy.kind, sizes, aim._replace(label=ploy.target), ploy)


def _answered(case: BraincraftCase) -> tuple[str | None, tuple[str, ...]]:
    """The other side's ploy that the declaration seems to be about, and a note if that was a guess."""
    table = case.table
    if typed := case.overrules.options.get("which"):
        return ploys.find(table, typed), ()
    friends = {case.actor, *(table.allies(case.actor) if case.actor in table.characters else ())}
    theirs = {
        f"{ploy.text} ({ploys.name(ploy)}) {n}": n for n, ploy in table.ploys.items() if ploy.owner not in friends
    }
    number = theirs.get(case.closest(theirs) or "")
    return number, (f"Took #{number} of {len(theirs)} that it could answer. /which changes it.",) * (len(theirs) > 1)


def answer(case: BraincraftCase) -> Purchase:
    """A Negate or a Reverse. If nothing on the table fits, it is priced as for a Gambit of the usual size."""
    number, notes = _answered(case)
    if number is None:
        return Purchase(case.action, "gambit", _sizes(case, "gambit")[-1:], Aim((), None))
    old, turned = case.table.ploys[number], None
    if case.action == "reverse":
        back = old.owner if old.target in (*case.table.characters, case.who) else old.target
        turned = old.model_copy(update={"owner": _beneficiary(case), "target": (*case.overrules.targets, back)[0]})
    return Purchase(case.action, old.kind, (old.size,), Aim((), ploys.name(old), notes), turned, number)
