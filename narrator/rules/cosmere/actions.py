"""Pay for a post, roll its test, and give each action its result."""

from narrator.rules.challenges import progress
from narrator.rules.cosmere import dice, effects, harm
from narrator.rules.cosmere.costs import ACTIONS, ATTACKS, REACTIONS, TESTED, Step, in_combat, used_by
from narrator.rules.cosmere.ruling import INSTANT, Plan, forbidden, movement, with_hand
from narrator.rules.cosmere.sheets import Blow, CosmerePlay, Departure, Effect, LastTest, Twist, Used, titled
from narrator.rules.dice import parse
from narrator.rules.state import Held

STEP_FEET = 5


def _pay(play: CosmerePlay, plan: Plan) -> None:
    table, case = play.table, plan.case
    held = table.held.get(case.who)
    if held and (case.declaration.released or (plan.bill.actions and not held.declaration)):
        del table.held[case.who]
    elif held and plan.bill.actions and held.round < table.round:
        del table.held[case.who]
        play.tell("lapse", f"{case.who}'s Ready lapses, as a new turn has begun.", public=True)
    counted = in_combat(table) and case.actor is not None
    used = table.used.setdefault(case.who, Used()) if counted else Used()
    used.spent += plan.bill.actions
    for step in plan.bill.steps:
        used.reaction |= step.reaction
        if not step.paid:
            used.actions += [step.action] + ["offhand"] * step.offhand
        elif step.action in used.paid and not case.declaration.released:
            used.paid.remove(step.action)
        if step.action in TESTED and not step.main and not step.held:
            used.paid.append(step.action)
        if step.focus:
            harm.change_focus(play, case.who, -step.focus, "the offhand" if step.offhand else ACTIONS[step.action])
    for name, reaction in () if plan.held else plan.attempt.reactions:
        table.used.setdefault(name, Used()).reaction |= counted
        harm.change_focus(play, name, -REACTIONS[reaction], ACTIONS[reaction])


def _roll(play: CosmerePlay, plan: Plan, label: str, dc: int) -> tuple[int, int, list[Twist]]:
    """The test's result, the DC that it had to meet, and its Opportunities and Complications."""
    case, attempt, hand = plan.case, plan.attempt, plan.attempt.hand
    against = f"DC {dc}"
    if attempt.opponent is not None:
        face = play.roll((20,), "the opponent's d20").total
        dc = face + attempt.opponent + 1
        against = f"the opponent's d20 [{face}] {attempt.opponent:+} = {dc - 1}"
    d20, shown = dice.roll_die(play, hand, 20, "d20", twice=bool(hand.doubled("d20")))
    plot, shown = 0, f"d20 {shown} {attempt.score.value:+}"
    if hand.plot:
        plot, faces = dice.roll_die(play, hand, 6, "plot die", twice=bool(hand.doubled("plot")))
        shown += f", plot die {faces} {dice.PLOT_BONUS.get(plot, 0):+}"
    total = d20 + attempt.score.value + dice.PLOT_BONUS.get(plot, 0)
    for edge in attempt.edges:
        if edge.uses and edge.uses in play.table.effects:
            play.table.effects.remove(edge.uses)
    verdict = "success" if total >= dc else "failure"
    own = "" if case.actor in case.table.npcs else f" (rolled {total})"
    if total < dc and _struck(plan, total, dc):
        verdict = "success against some"
    text = f"{label}: {titled(attempt.task.skill)} {shown} = {total} against {against}: {verdict}."
    play.tell("check", text, f"{label}: {verdict}{own}.")
    twists = [Twist(kind="opportunity", owner=case.who)] * ((d20 == 20) + (plot in dice.PLOT_OPPORTUNITY))
    return total, dc, twists + [Twist(kind="complication", owner=case.who)] * ((d20 == 1) + (plot in dice.PLOT_BONUS))


def _targets(plan: Plan) -> list[str]:
    aim = plan.attempt.task.aim
    return list(aim.names) or [aim.label or "The target"]


def _struck(plan: Plan, total: int, dc: int) -> list[str]:
    """Those whom the result reaches. The DC is for the best defended, and each of the others has their own."""
    case, task = plan.case, plan.attempt.task
    if not task.defense or case.overrules.difficulty is not None or plan.attempt.opponent is not None:
        return _targets(plan) if total >= dc else []
    defenses = {name: case.table.sheet_of(name).defends(task.defense) for name in _targets(plan)}
    return [name for name, defense in defenses.items() if total >= dc - (max(defenses.values()) - defense)]


def _attack(play: CosmerePlay, plan: Plan, hit: list[str]) -> Blow | None:
    """Damage dice are thrown with every attack, as a miss may still graze."""
    attempt, who = plan.attempt, plan.case.who
    if attempt.task.weapon is None:
        return None
    name, weapon = attempt.task.weapon
    flat, modifier = parse(weapon.damage)[1], attempt.damage_bonus
    rolled, shown = dice.roll_damage(play, attempt.hand)
    rolled, shown = max(0, rolled + flat), " + ".join(filter(None, [shown, str(flat or "")]))
    missed = [target for target in _targets(plan) if target not in hit]
    if hit:
        play.tell("hit", f"Damage ({name}): {shown} {modifier:+} = {max(0, rolled + modifier)} {weapon.type}.")
    for target in hit:
        harm.damage(play, target, max(0, rolled + modifier), weapon.type)
    if missed:
        offer = " /graze deals that for 1 focus a target." * (play.table.sheet_of(who).focus > 0)
        play.tell("miss", f"{', '.join(missed)}: missed. The damage dice show {shown}.{offer}")
    most = sum(attempt.hand.damage) + flat
    return Blow(rolled=rolled, most=most, modifier=modifier, type=weapon.type, hit=hit, missed=missed)


def _shove(play: CosmerePlay, who: str, target: str) -> None:
    play.table.departure = Departure(name=target, how="shoved")
    play.tell("shove", f"{target} is pushed or pulled {STEP_FEET} feet.", public=True)
    effects.end(play, lambda e: e.kind == "grapple" and (e.owner, e.target) == (target, who), "the Shove breaks it")


def _use_a_skill(play: CosmerePlay, plan: Plan) -> None:
    case, task, rules = plan.case, plan.attempt.task, play.table.house_rules
    known = [name for name in task.aim.names if name in play.table.characters]
    if task.escaping:
        play.table.sheet_of(case.actor).restrained = False
        effects.end(play, lambda e: e.kind == "grapple" and e.target == case.who, f"{case.who} breaks free")
    elif task.challenge:
        progress(play, task.challenge, rules.challenge_progress)
    elif case.intent == "heal" and known:
        pool, flat = parse(rules.treatment)
        roll = play.roll(pool, "treatment")
        play.tell("recovery", f"Treatment: {roll}" + f" {flat:+}" * bool(flat) + ".")
        harm.heal(play, known[0], roll.total + flat)
    elif case.intent == "slow":
        for name in known:
            play.table.characters[name].slowed = True
            play.tell(
                "effect", f"{name} is Slowed, until the scene ends or /set {name} slowed=no.", f"{name} is Slowed."
            )


def _tested(play: CosmerePlay, plan: Plan, *, checked: bool) -> bool:
    """Roll the main action's test if it has one, and apply what depends on it. Whether it succeeded."""
    case, attempt, task = plan.case, plan.attempt, plan.attempt.task
    label = f"{case.who}, {ACTIONS[case.action]}" + (f" ({task.aim.label})" if task.aim.label else "")
    total, reached, twists = None, _targets(plan), list[Twist]()
    if checked and attempt.difficulty:
        total, dc, twists = _roll(play, plan, label, attempt.difficulty.value)
        reached = _struck(plan, total, dc)
    elif case.action in TESTED:
        play.tell("check", f"{label}: done, with no test.", public=True)
    else:
        return True
    blow = None
    if case.action in ATTACKS:
        effects.end(play, lambda e: e.kind == "brace" and e.owner == case.who, f"{case.who} attacks")
        blow = _attack(play, plan, reached)
    for target in reached:
        if case.action == "shove":
            _shove(play, case.who, target)
        elif case.action == "grapple":
            effects.add(play, Effect(kind="grapple", owner=case.who, target=target))
        elif case.action == "gain_advantage":
            foe = target if task.aim.names else None
            effects.add(play, Effect(kind="gain_advantage", owner=case.who, target=foe, skill=task.skill))
    if reached and case.action == "use_a_skill":
        _use_a_skill(play, plan)
    if case.action != "avoid_danger":  # others may have the same danger to avoid
        play.table.last = LastTest(actor=case.who, targets=_targets(plan), total=total, blow=blow)
    for twist in twists:
        play.table.twists.append(twist)
        ways = "ally, focus, critical or story" if twist.kind == "opportunity" else "hinder, focus or story"
        news = f"{case.who} gets {'an' if twist.kind == 'opportunity' else 'a'} {titled(twist.kind)}."
        play.tell(twist.kind, f"{news} /{twist.kind} spends it: {ways}.", news)
    return bool(reached)


def _move(play: CosmerePlay, plan: Plan, step: Step) -> None:
    case, table, who = plan.case, play.table, plan.case.who
    if table.is_restrained(case.actor) and not play.insist:
        play.tell("move", f"{who} is still Restrained, and cannot move.", public=True)
        return
    if step.action == "disengage":
        table.departure = Departure(name=who, how="disengage")
        play.tell("move", f"{who} steps {STEP_FEET} feet away, and gives no Reactive Strike.", public=True)
    else:
        done = [*used_by(table, who).actions, *(other.action for other in plan.bill.steps)]
        stepped_clear = "disengage" in done
        instant = INSTANT.search(case.reading.text)
        table.departure = Departure(name=who, how="instant" if instant else "disengage" if stepped_clear else "move")
        if step.main and case.intent == "flee":
            table.sheet_of(case.actor).fled = True
            play.tell("move", f"{who} flees the encounter. /set {who} fled=no brings them back.", f"{who} flees.")
        else:
            feet, why = movement(case)
            play.tell("move", f"{who} moves up to {feet} feet{why}.", f"{who} moves.")
    effects.end(play, lambda e: e.kind in ("brace", "grapple") and e.owner == who, f"{who} moves")


def _recover(play: CosmerePlay, plan: Plan) -> None:
    who, sheet = plan.case.who, play.table.sheet_of(plan.case.actor)
    roll, known = play.roll((sheet.recovery_die,), "recovery die"), who in play.table.characters
    sheet.recovered = True
    play.tell(
        "recovery",
        f"{who} Recovers: {roll}" + ", to split between health and focus" * (not known) + ".",
        who not in play.table.npcs,
    )
    if known:
        spare = max(0, roll.total - (sheet.full_health - sheet.health))
        wanted = int(plan.case.overrules.options.get("split", spare))
        focus = min(wanted, roll.total, sheet.full_focus - sheet.focus)
        harm.heal(play, who, roll.total - focus)
        if focus:
            harm.change_focus(play, who, focus)


def _ready(play: CosmerePlay, plan: Plan) -> None:
    who, declaration = plan.case.who, None
    if plan.held:
        settled = with_hand(plan.case, offhand=plan.bill.steps[-1].offhand).declaration
        reading = settled.reading.model_copy(update={"readied": plan.held.reading})
        declaration = settled.model_copy(update={"reading": reading})
    play.table.held[who] = Held(round=play.table.round, declaration=declaration)
    trigger = f" ({plan.case.reading.trigger.text})" if plan.case.reading.trigger else ""
    public = f"{who} is ready for something." if who in play.table.npcs else f"{who} is Ready{trigger}."
    play.tell("ready", f"{who} is Ready{trigger}. /go {who} takes the action.", public)


def _untested(play: CosmerePlay, plan: Plan, step: Step) -> None:
    who = plan.case.who
    match step.action:
        case "move" | "disengage":
            _move(play, plan, step)
        case "brace":
            effects.add(play, Effect(kind="brace", owner=who))
        case "dodge":
            effects.add(play, Effect(kind="dodge", owner=who))
        case "aid":
            ally = next(iter(plan.case.aim(play.table.allies(who), guess=False).names), None)
            effects.add(play, Effect(kind="aid", owner=who, target=ally))
        case "recover":
            _recover(play, plan)
        case "ready":
            _ready(play, plan)
        case "interact" | "banter":
            play.tell("check", f"{who}, {ACTIONS[step.action]}: done.", public=step.action == "interact")


def resolve(play: CosmerePlay, plan: Plan, *, checked: bool) -> None:
    for caution in forbidden(plan):
        play.forbid(caution.message)
    _pay(play, plan)
    for step in plan.bill.steps:
        if not step.held and (not step.main or step.action == "ready" or _tested(play, plan, checked=checked)):
            _untested(play, plan, step)
    if waiting := play.table.used.get(plan.case.who, Used()).paid:
        play.tell(
            "paid", f"Paid for, and still to be declared and rolled: {', '.join(map(ACTIONS.__getitem__, waiting))}."
        )
