"""From a declaration to a ruling, and from a ruling to events, under any system."""

from narrator.reading.labels import IDLE
from narrator.rules.case import Case, Words
from narrator.rules.context import at_table
from narrator.rules.declaration import Declaration
from narrator.rules.events import Play
from narrator.rules.ruling import Alternative, OtherAction, Ruling, Stunt
from narrator.rules.state import AnyTable, PastStunt, T
from narrator.rules.system import System
from narrator.rules.turns import follow_actor, turn_warnings

SURE_FROM = 0.75
TAUGHT_CONFIDENCE = 0.95
REMEMBERED_STUNTS = 300


def _stunt(declaration: Declaration) -> Stunt:
    stunt, overrules = declaration.stunt, declaration.overrules
    if overrules.cinematic is not None:
        why = (stunt.why or ("the GM says so",)) if overrules.cinematic else ()
        stunt = stunt.model_copy(
            update={"feasibility": "cinematic" if overrules.cinematic else "reasonable", "why": why}
        )
    if overrules.level is not None:
        given = {"level": overrules.level, "earned": overrules.level, "level_reason": "given by the GM"}
        stunt = stunt.model_copy(update=given | {"warnings": tuple(w for w in stunt.warnings if w.kind != "repeat")})
    return stunt


def _chances(system: System[T], table: T, declaration: Declaration) -> dict[str, float]:
    """Each action's chance, the one to rule first."""
    chances = system.weigh(at_table(declaration.reading, table))
    lesson = declaration.lesson
    if chosen := declaration.overrules.action or (lesson and lesson.action):
        share = 1.0 if declaration.overrules.action else TAUGHT_CONFIDENCE
        chances = {action: chance * (1 - share) for action, chance in chances.items()}
        chances[chosen] = chances.get(chosen, 0.0) + share
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))


def open_case(system: System[T], table: T, declaration: Declaration, words: Words) -> Case[T]:
    return _case_for(next(iter(_chances(system, table, declaration))), system, table, declaration, words)


def _case_for(action: str, system: System[T], table: T, declaration: Declaration, words: Words) -> Case[T]:
    fitting = [intent for intent, leads_to in system.intents.items() if leads_to == action]
    if action == "none":
        fitting = [intent for intent in sorted(IDLE) if intent not in system.intents or intent in fitting]
    intent = declaration.reading.likeliest(*fitting) if fitting else declaration.reading.intent
    return system.review(Case(table, declaration, action, intent, _stunt(declaration), words))


def held_action(declaration: Declaration) -> Declaration:
    """The action that a Ready holds, as a declaration of its own."""
    reading = declaration.reading.readied or declaration.reading.without("ready", "delay", *IDLE)
    overrules = declaration.overrules.model_copy(update={"action": None})
    return declaration.model_copy(update={"reading": reading, "overrules": overrules, "lesson": None, "released": True})


def rule(system: System[T], table: T, declaration: Declaration, words: Words) -> Ruling:
    (action, confidence), *runners_up = _chances(system, table, declaration).items()
    case, reading = _case_for(action, system, table, declaration, words), declaration.reading
    suggestion = system.suggest(case)
    others = []
    for act in reading.others:
        alone = {"intent": act.intent, "intents": {act.intent: 1.0}, "ploys": {"none": 1.0}}
        chances = system.weigh(reading.model_copy(update=alone))
        others.append(OtherAction(action=max(chances, key=chances.__getitem__), intent=act.intent, text=act.words.text))
    return Ruling(
        **dict(suggestion) | {"warnings": (*turn_warnings(system, case), *suggestion.warnings)},
        text=reading.text,
        system=system.name,
        actor=case.actor,
        intent=case.intent,
        action=case.action,
        label=system.label(case.action),
        confidence=round(min(confidence, 1.0), 3),
        unsure=confidence < SURE_FROM,
        alternatives=tuple(Alternative(action=a, confidence=round(c, 3)) for a, c in runners_up[:3] if c),
        skill=case.skill,
        stunt=case.stunt,
        evidence=reading.evidence,
        tool=reading.tool and reading.tool.text,
        purpose=reading.purpose and reading.purpose.text,
        trigger=reading.trigger and reading.trigger.text,
        others=tuple(others),
        taught=declaration.lesson and declaration.lesson.text,
    )


def resolve(system: System[T], play: Play[T], declaration: Declaration, words: Words, *, check: bool) -> None:
    """Carry a declaration out. The case keeps the table as it was, so the dice answer the numbers that the GM saw."""
    case = open_case(system, play.before, declaration, words)
    if case.action != "none":
        follow_actor(system, play, case)
    system.resolve(play, case, check=check)


def remember_stunt(table: AnyTable, ruling: Ruling) -> None:
    """Keep a described action, so that a repeat of it is caught. One that is only readied has not been done."""
    if ruling.stunt.level and ruling.action != "none" and ruling.actor not in table.npcs and ruling.intent != "ready":
        number = int(next(reversed(table.stunts), 0)) + 1
        table.stunts[str(number)] = PastStunt(
            actor=ruling.actor, text=ruling.text[:2000], intent=ruling.intent, props=list(ruling.stunt.props)
        )
        table.stunts.pop(str(number - REMEMBERED_STUNTS), None)
