"""Commands for the pending ruling: resolve it, or overrule it."""

from narrator.cli.render import percent, plain
from narrator.cli.repl.command import Answer, Call, command, happened, names, ruled, said, then_pending
from narrator.errors import NarratorError
from narrator.reading.labels import SKILLS
from narrator.rules.names import choose, named
from narrator.rules.ruling import Modifier
from narrator.table.game import Game

RESOLVE = "Resolve the ruling"
OVERRULE = "Overrule it"


@command(RESOLVE, "/roll 16")
def roll(call: Call) -> Answer:
    """roll it; or enter what real dice showed, before bonuses"""
    return then_pending(
        call.game, happened(call.game.resolve(call.line, call.totals(), check=True, insist=call.insist))
    )


@command(RESOLVE, "/ok")
def ok(call: Call) -> Answer:
    """it succeeds without a check"""
    return then_pending(
        call.game, happened(call.game.resolve(call.line, call.totals(), check=False, insist=call.insist))
    )


@command(RESOLVE, "/skip")
def skip(call: Call) -> Answer:
    """drop it"""
    call.game.skip()
    return then_pending(call.game, said("skip", "Dropped."))


@command(RESOLVE, "/why")
def why(call: Call) -> Answer:
    """the ruling again, with all its reasons"""
    return ruled(call.game, call.game.ruling(), full=True)


@command(RESOLVE, "/odds")
def odds(call: Call) -> Answer:
    """exact odds for the pending check"""
    from narrator.cli.odds import report_view

    game, ruling = call.game, call.game.ruling()
    if not ruling.difficulty:
        raise NarratorError("This needs no check, so there are no odds. /ds gives it one.")
    if not ruling.score:
        raise NarratorError(
            "Odds need a score. Give one with /score, or put a character's name before the declaration."
        )
    report = game.system.odds(game.table, ruling.score.value, ruling.difficulty.value)
    own = [] if ruling.odds is None else [plain(f"This ruling, as it stands: {percent(ruling.odds)} to succeed.")]
    return Answer({"odds": ruling.odds, "report": report.model_dump(mode="json")}, [report_view(report), *own])


def overrule(call: Call, **changes: object) -> Answer:
    return ruled(call.game, call.game.overrule(**changes))


def _taught(answer: Answer) -> Answer:
    answer.view.append(plain("  Remembered for similar declarations; /forget takes that back.", "dim"))
    return answer


def actions(game: Game) -> list[str]:
    return [*game.system.actions, "none"]


@command(OVERRULE, "/type assist", actions)
def action_type(call: Call) -> Answer:
    """the action type"""
    by_label = {label.lower(): action for action, label in call.game.system.actions.items()}
    return _taught(
        overrule(
            call, action=by_label.get(call.argument.lower()) or choose(call.argument, actions(call.game), "action")
        )
    )


@command(OVERRULE, "/ds 7")
def difficulty(call: Call) -> Answer:
    """the difficulty, modifiers included (also /dc)"""
    return _taught(overrule(call, difficulty=call.number(call.argument), modifiers=()))


@command(OVERRULE, "/score 9")
def score(call: Call) -> Answer:
    """the character's score, modifiers included"""
    return overrule(call, score=call.number(call.argument, -50), bonuses=())


@command(OVERRULE, "/attribute strength", lambda game: game.system.attributes)
def attribute(call: Call) -> Answer:
    """the attribute to roll"""
    return overrule(call, attribute=choose(call.argument, call.game.system.attributes, "attribute"))


@command(OVERRULE, "/skill stealth", lambda game: SKILLS)
def skill(call: Call) -> Answer:
    """the skill that it calls on"""
    return overrule(call, skill=choose(call.argument, SKILLS, "skill"))


@command(
    OVERRULE,
    "/mo warrior",
    lambda game: {"none", *(mo for pc in game.table.pcs.values() for mo in getattr(pc, "mos", ()))},
)
def mo(call: Call) -> Answer:
    """the MO or background that is added, or none"""
    if not call.argument:
        raise call.usage("Name the MO.")
    if call.game.pending.actor not in call.game.table.pcs:
        raise NarratorError("Only a player character with a sheet has MOs. /score sets the whole score.")
    return overrule(call, mo=call.argument)


def _modifier(call: Call) -> Modifier:
    value, _, reason = call.argument.partition(" ")
    return Modifier(value=call.number(value, -50, 50), reason=reason.strip() or "from the GM")


@command(OVERRULE, "/mod +1 fog")
def modifier(call: Call) -> Answer:
    """add a modifier to the difficulty"""
    return overrule(call, modifiers=(*call.game.pending.overrules.modifiers, _modifier(call)))


@command(OVERRULE, "/bonus +1 fine tools")
def bonus(call: Call) -> Answer:
    """add a modifier to the score"""
    return overrule(call, bonuses=(*call.game.pending.overrules.bonuses, _modifier(call)))


@command(OVERRULE, "/target Goblin 1, Goblin 2", names)
def target(call: Call) -> Answer:
    """whom or what it is aimed at"""
    typed = [part.strip() for part in call.argument.split(",") if part.strip()]
    if not typed:
        raise call.usage("Name the target.")
    targets, sheets = [], call.game.table.sheets
    for words in typed:
        fits = named(sheets, words)
        plural = words.lower().endswith("s") and not any(name.lower().endswith("s") for name in fits)
        targets += (fits if plural else fits[:1]) or [words]
    answer = overrule(call, targets=tuple(dict.fromkeys(targets)))
    if strangers := [name for name in targets if name not in sheets and sheets]:
        answer.view.append(plain(f"  {', '.join(strangers)}: no sheet of that name, so it is taken as written.", "dim"))
    return answer


@command(OVERRULE, "/stunt on", lambda game: ("on", "off"))
def stunt(call: Call) -> Answer:
    """is it cinematic? In Cool Name that is a risk"""
    return overrule(call, cinematic=choose(call.argument or "on", ("on", "off"), "setting") == "on")


@command(OVERRULE, "/level 2", lambda game: "0123")
def level(call: Call) -> Answer:
    """how well it is described, 0 to 3: a reward"""
    return overrule(call, level=call.number(call.argument, 0, 3))
