"""Commands that look at the game, take steps back, or manage what it has been taught."""

from pathlib import Path

from narrator.cli.render import plain
from narrator.cli.repl.command import Answer, Call, command, said, then_pending
from narrator.cli.repl.ruling_commands import actions
from narrator.cli.repl.views import Unwrapped, status_view
from narrator.errors import NarratorError
from narrator.rules.declaration import Lesson
from narrator.rules.names import choose
from narrator.table import lessons
from narrator.table.game import Game
from narrator.table.journal import Record
from narrator.table.reply import STYLES, compose

GAME = "The game"
TEACH = "Taught rulings"
_MOST = 1_000_000


@command(GAME, "/status")
def status(call: Call) -> Answer:
    """everyone's numbers, the order, and each effect with when it lapses"""
    game = call.game
    state = game.table.model_dump(mode="json", exclude={"stunts": True, "held": {"__all__": {"declaration"}}})
    more = {"order": game.table.order, "in_play": game.system.in_play(game.table), "queue": len(game.desk.queue)}
    return Answer(state | more, [status_view(game)])


@command(GAME, "/reply bbcode", lambda game: (*STYLES, "all"))
def reply(call: Call) -> Answer:
    """the outcomes since the last reply, to paste back: discord, bbcode or plain; "all" for every one"""
    history = call.game.history
    words = [choose(word, (*STYLES, "markdown", "all"), "style") for word in call.argument.split()]
    style = next((word for word in words if word in STYLES), STYLES[0])
    bounds = [0] if "all" in words else [*reversed(history.replies), 0]
    # With nothing new, the last reply is given again, so that it can be had in another style.
    texts = (compose([step for step in history.steps if step["number"] > since], style) for since in bounds)
    text = next(filter(None, texts), "")
    if not text:
        return Answer({"reply": ""}, [plain("Nothing has happened yet that the players could be told.")])
    call.game.write("reply")
    return Answer({"reply": text}, [Unwrapped(text)])


def _title(step: Record) -> str:
    ruling = step.get("ruling")
    return f"{step['line']} ({ruling['actor'] or 'someone'}: {ruling['label']})" if ruling else str(step["line"])[:80]


@command(GAME, "/undo 2")
def undo(call: Call) -> Answer:
    """take back the last step, or several"""
    steps = call.game.undo(call.number(call.argument or "1", 1, _MOST))
    return then_pending(call.game, said("undo", *(f"Undid {_title(step)}." for step in steps)))


@command(GAME, "/redo")
def redo(call: Call) -> Answer:
    """put back what was undone"""
    steps = call.game.redo(call.number(call.argument or "1", 1, _MOST))
    return then_pending(call.game, said("redo", *(f"Redid {_title(step)}." for step in steps)))


@command(GAME, "/log 20")
def log(call: Call) -> Answer:
    """the last steps, with every die"""
    steps = call.game.history.steps[-call.number(call.argument or "10", 1, _MOST) :]
    answer = Answer({"log": []}, [] if steps else [plain("Nothing has happened yet.")])
    for step in steps:
        text, events = step.get("ruling", {}).get("text"), [event["text"] for event in step["events"]]
        answer.json["log"].append({"line": step["line"], "text": text, "events": events})
        answer.view += [
            plain(_title(step) + (f' "{text[:100]}"' if text else ""), "dim"),
            *(plain("  " + e) for e in events),
        ]
    return answer


@command(GAME, "/queue", lambda game: ("clear",))
def queue(call: Call) -> Answer:
    """the pasted posts that wait; "/queue clear" drops them"""
    game = call.game
    if call.argument and choose(call.argument, ("clear",), "word"):
        game.write("step", line=call.line, events=[], desk=game.desk.model_copy(update={"queue": ()}))
        return said("queue", "The queue is empty.")
    lines = [
        f"{n}. {post.author or '?'}: {' '.join(post.text.split())[:70]}" for n, post in enumerate(game.desk.queue, 1)
    ]
    return Answer(
        {"queue": [post.model_dump() for post in game.desk.queue]}, [plain("\n".join(lines) or "No posts wait.")]
    )


@command(GAME, "/quit")
def leave(call: Call) -> Answer:
    """leave; so does Ctrl-D"""
    return Answer({"events": []}, quit=True)


def _lesson_line(game: Game, lesson: Lesson) -> str:
    parts = [game.system.label(lesson.action)] if lesson.action else []
    parts += [f"{game.system.difficulty_name} {lesson.base}"] * (lesson.base is not None)
    return f'"{" ".join(lesson.text.split())[:70]}" is {", ".join(parts)}'


@command(TEACH, "/teach attack", actions)
def teach(call: Call) -> Answer:
    """remember the pending ruling, as it stands or as this type; or import a corrected batch CSV: /teach FILE.csv"""
    game, typed = call.game, call.argument.removeprefix("import ").strip("\"'")
    if "." in typed or "/" in typed:
        taught = lessons.import_csv(Path(typed).expanduser(), game.system)
        game.write("lessons", teach=taught)
        return said("teach", f"Corrections imported: {len(taught)}. /lessons lists them.")
    if typed:
        game.overrule(action=choose(typed, actions(game), "action"))
    return said("teach", f"Taught: {_lesson_line(game, game.teach_pending())}.")


@command(TEACH, "/lessons")
def list_lessons(call: Call) -> Answer:
    """list what this game has been taught"""
    taught = call.game.history.lessons
    lines = [f"{number}. {_lesson_line(call.game, lesson)}" for number, lesson in enumerate(taught, 1)]
    view = plain("\n".join(lines) or "Nothing yet. /type, /ds and /teach all teach it.")
    return Answer({"lessons": [lesson.model_dump() for lesson in taught]}, [view])


@command(TEACH, "/forget 2", lambda game: ("all",))
def forget(call: Call) -> Answer:
    """forget a taught ruling: the last, one by its number, or all"""
    game, taught = call.game, call.game.history.lessons
    if not taught:
        raise NarratorError("Nothing has been taught.")
    if call.argument.lower() != "all":
        taught = [taught[call.number(call.argument or str(len(taught)), 1, len(taught)) - 1]]
    game.write("lessons", forget=[lesson.text for lesson in taught])
    game.reappraise()
    return said("forget", *(f"Forgot that {_lesson_line(game, lesson)}." for lesson in taught))
