"""One roll before the dice: what it is aimed at, its types, its rating and its difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from narrator.errors import NarratorError
from narrator.rules.braincraft import dice, ploys, wording
from narrator.rules.braincraft.sheets import AVERAGE, MOVEMENT, Attribute, BraincraftCase, Ploy, attribute_for
from narrator.rules.case import Aim
from narrator.rules.ruling import Difficulty, Modifier, Score

BLOWS = ("attack", "parting_blow")
HOLDS = ("shove", "grapple")
SAVES = ("dodge", "avoid_danger", "resist")
UNROLLED = ("move", "interact", "disengage", "flee", "ready", "delay", "take_cover", "talk", "none")
_RATED = ("overcome", "aid", "clear", "hamper", "slow")
"""The intents for which the reading has a rung."""


@dataclass(frozen=True)
class Check:
    kind: str
    """`stunt`, `attack`, `defense`, or empty for any other roll."""
    types: frozenset[str]
    attribute: Attribute
    score: Score
    difficulty: Difficulty
    dice: int
    aim: Aim
    defense: frozenset[str] = frozenset()
    """If the difficulty is the target's defense, the types of roll that it counts as."""
    sprung: tuple[str, ...] = ()
    """The numbers of the Gambits that are in it."""

    @property
    def rival(self) -> str | None:
        return next(iter(self.aim.names), self.aim.label)


def _dice(case: BraincraftCase) -> int:
    options = case.overrules.options
    if options.get("compare") == "on":
        return dice.COMPARE
    by_itself = case.table.house_rules.cinematic_is_risky and case.stunt.feasibility != "reasonable"
    return dice.RISKY if options.get("risky", "on" if by_itself else "off") == "on" else dice.PLAIN


def _check(case: BraincraftCase, kind: str, difficulty: Difficulty, aim: Aim) -> Check:
    skill, sheet = case.skill, case.table.characters.get(case.actor or "")
    attribute = cast(Attribute, case.overrules.attribute or attribute_for(skill))
    types = {kind, attribute, skill, "movement" * (not kind and skill in MOVEMENT)}
    types = (types | {case.overrules.options.get("rolls", "") * (kind != "stunt")}) - {""}
    if sheet:
        parts = [
            Modifier(value=sheet.attributes[attribute], reason=attribute.title()),
            Modifier(value=sheet.skills[skill], reason=skill.replace("_", " ").title()),
        ]
    else:
        parts = [Modifier(value=case.table.house_rules.typical_rating, reason="a typical rating (assumed)")]
    parts += ploys.penalties(case.table, case.who, types)
    score = case.score(parts, dice.NAMES[_dice(case)], assumed=sheet is None)
    return Check(kind, frozenset(types), attribute, score, difficulty, _dice(case), aim)


def _by_rung(case: BraincraftCase, more: Sequence[str] = ()) -> Difficulty:
    rules, rung = case.table.house_rules, case.reading.rung if case.intent in _RATED else "skilled"
    conditions = dict.fromkeys([*case.conditions(), *more]) if rules.per_condition and case.intent != "clear" else {}
    modifiers = [Modifier(value=rules.per_condition, reason=condition) for condition in conditions]
    return Difficulty.of(getattr(rules.rungs, rung), f"a task rated {rung}", modifiers)


def stunt_action(case: BraincraftCase, aim: Aim) -> Check:
    """The roll whose margin is earned as Victory Points."""
    return _check(case, "stunt", _by_rung(case), aim)


def _against(case: BraincraftCase, kind: str, aim: Aim, attribute: Attribute) -> Check:
    table, types = case.table, frozenset({"defense", attribute})
    sheet = table.characters.get(next(iter(aim.names), ""))
    whose = sheet.name if sheet else aim.label or ""
    weakened = ploys.penalties(table, whose, types) if whose else []
    if sheet:
        basis = f"{sheet.name}'s {attribute} defense"
        difficulty = Difficulty.of(table.defends(sheet, attribute), basis, weakened, from_table=True)
    else:
        typical = AVERAGE + table.house_rules.defense_base
        difficulty = Difficulty.of(typical, "an average defense", weakened, assumed=True, from_table=True)
    if aim.names[1:]:
        aim = Aim(aim.names[:1], aim.names[0], (f"One roll has one target, so it took {aim.names[0]}.",))
    return replace(_check(case, kind, difficulty, aim), defense=types)


def task(case: BraincraftCase, intent: str) -> Check:
    """An attack, or any other roll that is made for its own sake."""
    table, social = case.table, attribute_for(case.skill) == "social"
    usual = "attack" if intent in (*BLOWS, *HOLDS) else "defense" if intent in SAVES else ""
    said, foes = case.overrules.options.get("rolls", usual), table.foes(case.actor)
    kind = said if said in ("attack", "defense") else ""
    if kind == "attack":
        attribute: Attribute = "physical" if case.reading.harm == "body" else "social" if social else "mental"
        return _against(case, kind, case.aim(foes), attribute)
    if kind == "defense":
        return _check(case, kind, _by_rung(case), case.aim(foes, guess=False))
    if intent in ("heal", "catch_breath"):
        patient = case.aim(table.allies(case.actor), guess=False)
        own = intent == "catch_breath" or (patient.label or "me").lower().split()[0] in ("me", "my", "myself")
        oneself = own and not patient.names
        return _check(case, kind, _by_rung(case), Aim((case.who,), case.actor) if oneself else patient)
    foe = case.aim(foes, guess=False)
    if set(foe.names) & set(table.characters) and (social or intent in ("hamper", "slow")):
        return _against(case, kind, foe, "social" if social else "physical")
    challenge = case.aim({name: one for name, one in table.challenges.items() if not one.out}, guess=False)
    if challenge.names and challenge.names[0] in table.challenges:
        return _check(case, kind, _by_rung(case, table.challenges[challenge.names[0]].conditions), challenge)
    return _check(case, kind, _by_rung(case), foe)


def _defends(case: BraincraftCase, check: Check, ploy: Ploy) -> bool:
    return bool(check.defense) and ploy.owner == check.rival != case.who


def objection(case: BraincraftCase, check: Check, ploy: Ploy) -> str:
    """Why a Gambit may not be sprung on this roll, by the one who makes it or the one who defends against it."""
    if _defends(case, check, ploy):
        return ploys.cannot_spring(case.table, ploy, ploy.owner, check.defense, case.who)
    return ploys.cannot_spring(case.table, ploy, case.who, check.types, check.rival)


def springable(case: BraincraftCase, check: Check) -> list[str]:
    gambits = {number: ploy for number, ploy in case.table.ploys.items() if ploy.kind == "gambit"}
    return [number for number, ploy in gambits.items() if not objection(case, check, ploy)]


def _to_spring(case: BraincraftCase, check: Check) -> list[str]:
    table, typed = case.table, case.overrules.options.get("spring", "")
    own = [n for n, ploy in table.ploys.items() if ploy.kind == "gambit" and ploy.owner == case.who]
    if typed.lower() == "none" or not (typed or (own and wording.springs(case.reading.text))):
        return []
    if typed.lower() in ("", "ripe"):
        fits = sorted(springable(case, check), key=lambda number: number not in own) or own
        if not fits:
            raise NarratorError(f"{case.who} has no Gambit to spring. /status lists those in play.")
        return fits[:1]
    numbers = list(dict.fromkeys(ploys.find(table, words.strip()) for words in typed.split(",")))
    if any(table.ploys[number].kind != "gambit" for number in numbers):
        raise NarratorError("Only a Gambit is sprung. A Stratagem counts by itself.")
    return numbers


def with_bonus(score: Score, bonus: Modifier) -> Score:
    return score.model_copy(update={"value": score.value + bonus.value, "parts": (*score.parts, bonus)})


def as_ruled(case: BraincraftCase, check: Check) -> Check:
    """The declaration's main roll, with the GM's difficulty and the Gambits that are sprung on it."""
    score, difficulty, sprung = check.score, case.difficulty(check.difficulty), _to_spring(case, check)
    assert difficulty is not None
    for ploy in map(case.table.ploys.__getitem__, sprung):
        bonus = Modifier(value=ploy.size, reason=f"{ploy.owner}'s Gambit", lapses="this roll")
        if _defends(case, check, ploy):
            raised = {"value": difficulty.value + ploy.size, "modifiers": (*difficulty.modifiers, bonus)}
            difficulty = difficulty.model_copy(update=raised)
        else:
            score = with_bonus(score, bonus)
    return replace(check, score=score, difficulty=difficulty, sprung=tuple(sprung))
