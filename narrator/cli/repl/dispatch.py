"""From one input to its answer."""

import re
import traceback
from collections.abc import Iterable
from contextlib import suppress

from narrator.cli.render import grid, plain
from narrator.cli.repl import game_commands, ruling_commands, table_commands
from narrator.cli.repl.command import BUILT_IN, Answer, Call, Command, command, ruled, said, then_pending
from narrator.errors import NarratorError
from narrator.files import home
from narrator.reading.types import checked
from narrator.rules.dice import Refusal
from narrator.rules.names import choose, named, suggestion
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem, Move, Option
from narrator.table import edits
from narrator.table.game import Game
from narrator.table.history import Post
from narrator.table.tablefile import SECTIONS

ALIASES = {"dc": "ds", "exit": "quit", "q": "quit", "r": "roll", "n": "next", "?": "help", "h": "help"}
_GROUPS = (
    ruling_commands.RESOLVE, ruling_commands.OVERRULE, table_commands.TURNS, table_commands.TABLE,
    game_commands.GAME, game_commands.TEACH,
)  # fmt: skip
_COMMAND = re.compile(r"/([^\s!]*)(!?)\s*(.*)", re.DOTALL)
_SPEAKER = re.compile(r"\**([^\W\d][\w'’. -]{0,39}?)\**:\**(?!//)\s*(.*)", re.DOTALL)


def _from_option(option: Option, group: str) -> Command:
    def run(call: Call) -> Answer:
        choices, value = option.choices, call.argument or option.default
        if isinstance(choices, range):
            value = str(call.number(value, choices[0], choices[-1]))
        elif choices:
            value = choose(value or choices[0], choices, option.name)
        elif not value:
            raise call.usage(f"Say {option.help}.")
        earlier = {name: given for name, given in call.game.pending.overrules.options.items() if name != option.name}
        return ruling_commands.overrule(call, options=earlier | {option.name: value})  # the latest comes last

    return Command(option.name, group, option.help, option.example, run, lambda game: map(str, option.choices))


def _from_move(move: Move[AnyTable], group: str) -> Command:
    def run(call: Call) -> Answer:
        return call.change(lambda play: move.run(play, call.argument))

    return Command(move.name, group, move.help, move.example, run, lambda game: game.table.sheets)


def commands(system: AnySystem) -> dict[str, Command]:
    own = [_from_option(option, system.title) for option in system.options]
    own += [_from_move(move, system.title) for move in system.moves]
    return {one.name: one for one in own} | BUILT_IN


def _find(system: AnySystem, typed: str) -> Command:
    known, name = commands(system), typed.lower().removeprefix("/")
    if found := known.get(name) or known.get(ALIASES.get(name, "")):
        return found
    raise NarratorError(
        f"There is no /{name}.{suggestion('/' + name, ('/' + key for key in known))} /help lists the commands."
    )


def _sheet_keys(game: Game) -> Iterable[tuple[str, str]]:
    for section in SECTIONS:
        yield section, ", ".join(edits.keys(edits.sheet_type(game.table, section)(name="x").model_dump()))
    yield "rules", ", ".join(edits.keys(game.table.house_rules.model_dump()))


@command(game_commands.GAME, "/help add", lambda game: commands(game.system))
def show_help(call: Call) -> Answer:
    """this list, or one command"""
    system = call.game.system
    listed = [_find(system, call.argument)] if call.argument else list(commands(system).values())
    answer = Answer({"help": [{"command": f"/{one.name}", "help": one.help, "example": one.example} for one in listed]})
    if not call.argument:
        answer.view.append(
            plain('Type what someone does, as in "Nim: I pick the lock", or paste several posts at once.')
        )
    for group in (*_GROUPS, system.title):
        if rows := [("  " + one.example, one.help) for one in listed if one.group == group]:
            answer.view += [plain(group, "bold"), grid(rows, "cyan")]
    if listed[0].name in ("add", "set") and call.argument:
        answer.view += [plain("Keys", "bold"), grid(("  " + label, keys) for label, keys in _sheet_keys(call.game))]
    elif not call.argument:
        answer.view.append(plain("A ! after a command, as in /roll!, insists when a rule says no."))
    return answer


def _post(game: Game, text: str) -> Post:
    """`Name: text`, if the name is someone's at the table or looks like one."""
    if found := _SPEAKER.fullmatch(text):
        words = found[1].split()
        looks_like_one = len(words) <= 3 and all(word[0].isupper() or word.isdigit() for word in words)
        known = len(words) <= 4 and named(game.table.characters, words[-1] if not words[-1].isdigit() else found[1])
        if (looks_like_one or known) and words[0].upper() not in ("OOC", "I"):
            return Post(author=found[1].strip(), text=checked(found[2]))
    return Post(author=None, text=text)


def _paste(game: Game, text: str) -> Answer:
    """Several lines are posts, and never commands."""
    from narrator.transcripts.paste import split_posts

    posts = [Post(author=author, text=words) for author, words in split_posts(text) if words.strip()]
    if len(posts) < 2:
        return ruled(game, game.declare(posts[0] if posts and posts[0].author else _post(game, text)))
    game.enqueue(posts)
    return then_pending(game, said("queue", f"{len(posts)} posts are queued. /roll, /ok or /skip moves to the next."))


def _run(game: Game, text: str) -> Answer:
    if not text:
        return Answer({"events": []})
    if "\n" in text and not text.startswith("/scene "):
        return _paste(game, text)
    if not (typed := _COMMAND.fullmatch(text)):
        return ruled(game, game.declare(_post(game, text)))
    found, argument = _find(game.system, typed[1]), typed[3].strip()
    insist = bool(typed[2]) or bool(re.fullmatch(r"[\d\s]*!", argument))
    try:
        return found.run(
            Call(game, text, argument if typed[2] or not insist else argument[:-1].strip(), insist, found.example)
        )
    except Refusal as error:
        raise NarratorError(
            f"{error} Nothing was changed. To insist: {f'/{found.name}! {argument}'.strip()}"
        ) from error


def mistake(message: str) -> Answer:
    return Answer({"error": message}, [plain(message, "red")])


def answer_to(game: Game, text: str) -> Answer:
    """Never raises: whatever goes wrong, play goes on."""
    try:
        text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
        text.encode()
        return _run(game, text)
    except NarratorError as error:
        return mistake(str(error))
    except UnicodeEncodeError:
        return mistake("That line is not valid UTF-8. Check the terminal's encoding.")
    except Exception as error:
        log = home() / "errors.log"
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(traceback.format_exc())
        return mistake(
            f"That hit a fault in Narrator ({type(error).__name__}). The game is safe. The details are in {log}."
        )
