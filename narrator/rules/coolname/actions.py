"""Roll the check, and give each action its result."""

from collections.abc import Callable

from narrator.rules.challenges import progress
from narrator.rules.coolname import chart, effects, harm, scores
from narrator.rules.coolname.check import Check, check_of, cost
from narrator.rules.coolname.difficulty import CoolCase, earlier_assists
from narrator.rules.coolname.sheets import GROUP_OF, Actions, CoolTable, Effect, Foe, Hero
from narrator.rules.events import Play
from narrator.rules.state import Held

CoolPlay = Play[CoolTable]


def _lasting(play: CoolPlay, case: CoolCase, kind: str, target: str | None, public: str, **more: object) -> None:
    fields = {"kind": kind, "owner": case.actor, "target": target, "until": play.table.round + 1} | more
    effects.add(play, Effect.model_validate(fields), public)


def _first(check: Check) -> str | None:
    return next(iter(check.task.aim.names), None)


def advance(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    if check.task.challenge:
        progress(play, check.task.challenge, effect)


def aid(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    _lasting(play, case, "aid", check.task.challenge or _first(check), f"{case.who}'s Aid gives +1.")


def assist(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    ally, attack = _first(check), check.task.assists_attack
    hero = case.table.pcs.get(case.actor or "")
    cap = hero.attributes[check.attribute] if hero else check.score.value
    gain = min(1 if effect is None else effect, cap)
    for earlier in _built_on(play, case, check):
        earlier.until, earlier.lapsed = earlier.until and play.table.round + 1, False
    if effect and effect > cap:
        play.tell("cap", f"An Assist gives at most the helper's {check.attribute.capitalize()}, which is {cap}.")
    public = f"{case.who} helps {ally}." if ally in case.table.npcs else f"{ally or 'The ally'} gets +{gain}."
    _lasting(play, case, "assist", ally, public, value=gain, attack=attack)


def _built_on(play: CoolPlay, case: CoolCase, check: Check) -> list[Effect]:
    """The Assists from earlier rounds that this one carries forward, or loses."""
    before = [case.table.effects[at] for at in earlier_assists(case, _first(check), check.task.assists_attack)]
    keys = [(e.owner, e.target, e.until) for e in before if e.until is None or e.until <= case.table.round]
    return [e for e in play.table.effects if e.kind == "assist" and (e.owner, e.target, e.until) in keys]


def attack(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    group, targets = check.task.group, [name for name in check.task.aim.names if name in play.table.characters]
    if case.intent == "shove":
        play.tell("shove", f"{check.task.aim.label or 'The target'}: shoved.", public=True)
        if not play.table.house_rules.shove_damages:
            return
    if effect is None:
        play.tell("hit", "With no roll there is no Effect: /hurt NAME N deals what you decide.")
    elif not targets:
        play.tell(
            "hit", f"{check.task.aim.label or 'The target'} has no sheet, so the Effect of {effect} is yours to note."
        )
    for name in targets if effect is not None else ():
        if armor := play.table.characters[name].armor.get(group, 0):
            play.tell("armor", f"{name}'s Armor ({group.capitalize()}) takes {armor} off the Effect.")
        harm.hurt(play, name, (effect or 0) - armor, group)


def clear(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    cleared = check.task.aim.label or "the condition"
    if made := next((one for one in play.table.effects if effects.name(one) == cleared), None):
        play.table.effects.remove(made)
        play.tell("lapse", f"{cleared} is cleared.", public=True)
    else:
        _lasting(play, case, "clear", cleared, f"{case.who} counters {cleared}.")


def deescalate(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    if challenge := check.task.challenge:
        value = play.table.challenges[challenge].escalation if effect is None else effect
        _lasting(
            play, case, "deescalate", challenge, f"{case.who} holds {challenge} back." if value else "", value=value
        )


def obstruct(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    if case.intent == "hamper":
        _lasting(play, case, "obstruct", _first(check), f"{_first(check) or 'The other side'} is hindered.")
    else:
        _lasting(play, case, "cover", _first(check), f"{_first(check) or case.who} is harder to hit.")


def recovery(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    if (patient := _first(check)) in play.table.characters and patient:
        if effect is None:  # as when scores are compared
            effect = max(0, check.score.value - (check.task.difficulty.value if check.task.difficulty else 0))
        harm.heal(play, patient, effect, check.task.group)


def slow(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    aim = check.task.aim
    for target in aim.names or [None if aim.label == "the area" else aim.label or "the target"]:
        _lasting(play, case, "slow", target, f"{target or 'Anyone crossing the area'} is slowed.", until=None)


def withdraw(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    sheet: Hero | Foe | None = play.table.characters.get(case.actor or "")
    if sheet:
        sheet.withdrawn = True
    play.tell("withdraw", f"{case.who} leaves the Encounter.", public=True)
    unfinished = any(not one.out for one in (*play.table.npcs.values(), *play.table.challenges.values()))
    if isinstance(sheet, Hero) and unfinished and all(hero.out for hero in play.table.pcs.values()):
        play.tell("failed", "Every character has withdrawn: the Encounter is lost.", public=True)


def delay(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    play.table.held[case.who] = Held(round=play.table.round)
    play.tell("delay", f"{case.who} Delays. Their next declaration takes the Turn.", f"{case.who} waits.")


def ready(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    play.table.held[case.who] = Held(round=play.table.round, declaration=case.declaration)
    trigger = f" ({case.reading.trigger.text})" if case.reading.trigger else ""
    public = (
        f"{case.who} is ready for something." if case.actor in case.table.npcs else f"{case.who} is Ready{trigger}."
    )
    play.tell("ready", f"{case.who} is Ready{trigger}. /go {case.who} takes the action.", public)


def initiative(play: CoolPlay, case: CoolCase, check: Check, effect: int | None) -> None:
    sheet = play.table.characters.get(case.actor or "")
    score = (
        scores.initiative_score(sheet) if isinstance(sheet, Hero) else sheet.initiative if sheet else check.score.value
    )
    rules = play.table.house_rules
    roll = play.roll(chart.action_dice(score, rules), "Initiative", explode=rules.exploding_dice, trust=not sheet)
    play.table.next_initiative[case.who] = roll.total
    play.tell("initiative", f"{case.who} rerolls Initiative: {roll}, from the next round on.", isinstance(sheet, Hero))


_RESULTS: dict[str, Callable[[CoolPlay, CoolCase, Check, int | None], None]] = {
    result.__name__: result
    for result in (
        advance,
        aid,
        assist,
        attack,
        clear,
        deescalate,
        delay,
        initiative,
        obstruct,
        ready,
        recovery,
        slow,
        withdraw,
    )
}


def _take_turn(play: CoolPlay, case: CoolCase, check: Check) -> None:
    """Spend the actions. A held Turn, whenever it is taken, is the Turn of that round."""
    table = play.table
    held = table.held.pop(case.who, None)
    if case.actor is None:
        return
    effects.begin_turn(play, case.actor)
    if held and case.actor != table.turn and case.actor not in table.gone:
        table.gone.append(case.actor)
        play.tell("turn", f"{case.actor} takes the held Turn, which is their Turn for round {table.round}.")
    if held and held.declaration and not case.declaration.released:
        play.tell("ready", f"{case.actor} drops the readied action.")
    used, needs = table.used.setdefault(case.actor, Actions()), cost(case, check.task)
    used.major, used.minor = used.major + needs.major, used.minor + needs.minor


def _attempt(play: CoolPlay, case: CoolCase, check: Check, label: str, difficulty: int) -> int | None:
    """Roll or compare. Gives the Effect, or None for a failure, whose costs are paid here."""
    rules, score = play.table.house_rules, check.score
    pool = chart.action_dice(score.value, rules)
    if "compare" in case.overrules.options.get("check", ""):
        total, shown, needed = score.value, f"Action Score {score.value}", difficulty + (not rules.ties_succeed)
    else:
        if not pool:
            play.forbid(f"An Action Score of {score.value} allows no attempt.")
        roll = play.roll(pool or (6,), "Action Check", explode=rules.exploding_dice, trust=score.assumed)
        total, shown, needed = roll.total, str(roll), chart.least_success(roll.pool, difficulty, rules)
        if rules.critical_failure and total == len(roll.pool):
            shown += ", a critical failure,"
    play.table.effects = [effect for effect in play.table.effects if effect not in check.assists]
    own_dice = "" if case.actor in case.table.npcs else f" (rolled {total})"
    verdict = "success" if total >= needed else "failure"
    margin = f"Effect {total - difficulty}" if total >= needed else f"short by {max(0, difficulty - total)}"
    play.tell(
        "check", f"{label}: {shown} against DS {difficulty}: {verdict}, {margin}.", f"{label}: {verdict}{own_dice}."
    )
    if total >= needed:
        return total - difficulty
    if case.action == "assist" and (lost := _built_on(play, case, check)):
        play.table.effects = [effect for effect in play.table.effects if effect not in lost]
        play.tell("lapse", "What earlier rounds of Assists gained is lost.", public=True)
    if case.stunt.feasibility != "reasonable":
        if case.actor in play.table.characters and case.actor:
            harm.hurt(play, case.actor, difficulty - total, GROUP_OF[check.attribute])
        else:
            play.tell(
                "damage",
                f"The Stunt costs {difficulty - total} {GROUP_OF[check.attribute].capitalize()} Vitality.",
                True,
            )
    return None


def resolve(play: CoolPlay, case: CoolCase, title: str, *, checked: bool) -> None:
    if case.action == "none":
        play.tell("none", f"{case.who}: nothing to resolve.")
        return
    check = check_of(case)
    _take_turn(play, case, check)
    target, difficulty = check.task.aim.label, check.task.difficulty
    label = f"{case.who}, {title}" + (f" ({target})" if target and target != case.actor else "")
    effect = None
    if checked and difficulty and case.action not in ("ready", "delay", "initiative"):
        if (effect := _attempt(play, case, check, label, difficulty.value)) is None:
            return
    elif case.action not in ("ready", "delay", "initiative", "withdraw"):
        play.tell("check", f"{label}: done, with no check.", public=True)
    if case.action in _RESULTS:
        _RESULTS[case.action](play, case, check, effect)
