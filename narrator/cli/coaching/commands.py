"""From one line that a player types to its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.console import RenderableType

from narrator.cli.coaching import views
from narrator.cli.render import grid, plain
from narrator.coach.deck import Exercise, find_scene, genres, of_genre, own_scene, scene_named
from narrator.coach.practice import Practice
from narrator.coach.progress import Progress
from narrator.errors import NarratorError
from narrator.rules.names import choose, suggestion


@dataclass
class Reply:
    json: dict[str, object]
    view: Sequence[RenderableType] = ()
    quit: bool = False


class Command(NamedTuple):
    usage: str
    help: str
    run: Callable[[Practice, str], Reply]


def scene_json(exercise: Exercise) -> dict[str, object]:
    """Without the hint and the answers, which are asked for."""
    return exercise.model_dump(include={"name", "title", "genre", "prose", "goal"})


def scenes_reply(deck: Sequence[Exercise], progress: Progress) -> Reply:
    stars = {name: best.stars for name, best in progress.scenes.items()}
    listed = [scene_json(one) | {"stars": stars.get(one.name)} for one in deck]
    return Reply({"scenes": listed}, [views.scenes_view(deck, progress)])


def _hint(practice: Practice, argument: str) -> Reply:
    hint = practice.hint()
    more = "/hint again gives another, and /answers shows worked ones."
    return Reply({"hint": hint}, [plain(hint, "cyan"), *[plain(more, "dim")] * (practice.visit.hints == 1)])


def _answers(practice: Practice, argument: str) -> Reply:
    levels = [int(choose(argument, "0123", "level"))] if argument else [0, 1, 2, 3]
    exercise, answers = practice.worked_answers(levels)
    borrowed = [] if exercise is practice.visit.exercise else [views.scene_view(exercise, "From another scene")]
    return Reply({"answers": answers, "scene": scene_json(exercise)}, [*borrowed, views.answers_view(answers)])


def _look(practice: Practice, argument: str = "") -> Reply:
    return Reply({"scene": scene_json(practice.visit.exercise)}, [views.dealt_view(practice)])


def _go_to(practice: Practice, exercise: Exercise | None) -> Reply:
    ended, reply = practice.move_on(exercise), _look(practice)
    if ended:
        recap = views.recap_view("That's a round!", ended, practice.file.progress)
        reply.view = [recap, plain("A good place to stop (/quit), or here is another.\n"), *reply.view]
    return reply


def _next(practice: Practice, argument: str) -> Reply:
    return _go_to(practice, scene_named(argument) if argument else None)


def _scene(practice: Practice, argument: str) -> Reply:
    if not argument:
        return _look(practice)
    is_name = len(argument.split()) == 1 or find_scene(argument)
    return _go_to(practice, scene_named(argument) if is_name else own_scene(argument))


def _genre(practice: Practice, argument: str) -> Reply:
    genre = choose(argument, [*genres(), "any"], "genre")
    practice.deck = of_genre(None if genre == "any" else genre)
    return _go_to(practice, None)


def _scenes(practice: Practice, argument: str) -> Reply:
    return scenes_reply(of_genre(argument or None), practice.file.progress)


def _progress(practice: Practice, argument: str) -> Reply:
    progress = practice.file.progress
    totals = {"stars": progress.stars, "rank": progress.rank}
    return Reply({"progress": progress.model_dump() | totals}, [views.progress_view(progress)])


def _help(practice: Practice, argument: str) -> Reply:
    return Reply(
        {"help": [{"command": one.usage, "help": one.help} for one in COMMANDS.values()]},
        [
            plain('Type what your character does, as in "I kick the stool into his path".'),
            grid((("  " + one.usage, one.help) for one in COMMANDS.values()), "cyan"),
            plain("Stars: one for level 1 (we can picture it), one for level 2 (it uses the scene),", "dim"),
            plain("and one for giving what, how, with what and to what end. Hints cost nothing.", "dim"),
        ],
    )


COMMANDS = {
    "hint": Command("/hint", "a nudge; ask again for a bigger one", _hint),
    "answers": Command("/answers [0-3]", "worked answers, at every level or at one", _answers),
    "next": Command("/next [NAME]", "another scene, or the one you name", _next),
    "scene": Command("/scene [PROSE]", "see the scene again, or give your own", _scene),
    "scenes": Command("/scenes", "list the scenes and your stars", _scenes),
    "genre": Command("/genre NAME", "deal from one genre, or from any", _genre),
    "progress": Command("/progress", "your rank and badges", _progress),
    "help": Command("/help", "this list", _help),
    "quit": Command("/quit", "stop for now (or Ctrl-D)", lambda practice, argument: Reply({"quit": True}, quit=True)),
}
_ALIASES = {
    "answer": "answers", "example": "answers", "examples": "answers", "skip": "next", "n": "next", "new": "next",
    "look": "scene", "retry": "scene", "again": "scene", "stars": "progress", "h": "help", "?": "help",
    "q": "quit", "exit": "quit", "bye": "quit",
}  # fmt: skip
_GO_ON = {"", "ok", "okay", "yes", "cool", "thanks"}
_STUCK = {"idk", "i don't know", "i dont know", "dunno", "no idea", "i'm stuck", "im stuck", "stuck", "um", "hmm"}


def _command(line: str) -> tuple[Command, str] | None:
    """A command's name alone on a line needs no slash, and a player who is stuck gets a hint."""
    if line.startswith("/"):
        name, argument = [*line[1:].split(maxsplit=1), "", ""][:2]
        name = _ALIASES.get(name.lower(), name.lower() or "help")
        if name not in COMMANDS:
            near = suggestion("/" + name, ("/" + known for known in COMMANDS))
            raise NarratorError(f"There is no /{name[:40]}.{near} /help lists the commands.")
        return COMMANDS[name], argument
    bare = line.lower().replace("’", "'").rstrip(".!?") or "?"
    name = "hint" if bare in _STUCK else _ALIASES.get(bare, bare)
    return (COMMANDS[name], "") if name in COMMANDS else None


def _try(practice: Practice, text: str, *, at_terminal: bool) -> Reply:
    outcome = practice.attempt(text)
    fields = outcome.model_dump(mode="json")
    return Reply(
        fields.pop("feedback") | fields | {"scene": scene_json(practice.visit.exercise)},
        [views.outcome_view(outcome, practice.system.title, at_terminal=at_terminal)],
    )


def mistake(message: str) -> Reply:
    return Reply({"error": message}, [plain(message, "yellow")])


def reply_to(practice: Practice, line: str, *, at_terminal: bool = False) -> Reply:
    """At a terminal, Enter alone does the likeliest thing: it moves on from a scene well played, or gives a hint."""
    line = line.strip()
    if not line and not at_terminal:
        return Reply({})
    if at_terminal and line.lower().rstrip(".!") in _GO_ON:
        line = "/next" if practice.visit.stars > 1 else "/hint"
    try:
        if found := _command(line):
            return found[0].run(practice, found[1])
        return _try(practice, line, at_terminal=at_terminal)
    except NarratorError as error:
        return mistake(str(error))
