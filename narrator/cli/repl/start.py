"""Open a game and run its loop, at a terminal or from a pipe."""

import asyncio
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.cli.output import complain, console, print_json
from narrator.cli.render import plain
from narrator.cli.repl.command import Answer
from narrator.cli.repl.dispatch import answer_to, mistake
from narrator.cli.repl.views import status_view
from narrator.reading.lexicon import read_lexicon
from narrator.rules.registry import system_named
from narrator.table import journal
from narrator.table.game import Game
from narrator.table.opening import open_game

if TYPE_CHECKING:
    from narrator.judging import Judge


def _load(lexicons: Sequence[Path]) -> "Judge":
    from narrator.judging import Judge

    return Judge(lexicons)


def _offer() -> tuple[Path | None, bool] | None:
    """With nothing to go on, ask: the journal to resume, and whether to deal the sample. None to leave."""
    from prompt_toolkit import prompt

    last = next(iter(journal.campaigns()), None)
    choices = "  Enter  play a sample encounter\n  e      start with an empty table" + (
        f"\n  r      resume {last}" if last else ""
    )
    console().print(plain("Narrator suggests; you decide.", "bold"), plain(choices), sep="\n")
    while True:
        try:
            choice = prompt("> ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            return None
        if choice in ("q", "/quit"):
            return None
        if choice in ("r", "resume") and last:
            return journal.campaign_path(last), False
        if choice in ("", "y", "yes", "s", "sample", "e", "empty", "n", "no"):
            return None, choice[:1] not in ("e", "n")
        console().print(plain("Press Enter for the sample, or e and Enter for an empty table."))


def _fresh_journal() -> Path:
    stamp = datetime.now().strftime("game-%Y-%m-%d")
    paths = (journal.campaign_path(stamp + f"-{number}" * (number > 1)) for number in range(1, 10_000))
    return next(path for path in paths if not path.exists())


def _greet(game: Game, *, sample: bool) -> None:
    screen, table = console(), game.table
    if table.scene and not game.history.count:
        screen.print(plain(table.scene, "italic"))
    screen.print(status_view(game))
    if pending := game.desk.pending:
        screen.print(plain(f'Pending: "{pending.reading.text[:100]}". /why shows its ruling.'))
    elif not game.history.count:
        lines = game.system.sample_lines if sample else ("Nim: I pick the lock",)
        screen.print(
            plain("Type what someone does, then /roll. /init starts turn order, and /help has the rest. Try:", "dim")
        )
        screen.print(plain("\n".join(f"  {line}" for line in lines), "dim"))


def _after_first_paint(work: Callable[[], object]) -> None:
    """Loading the model competes for the interpreter, so the prompt is drawn first."""
    asyncio.get_running_loop().call_later(0.05, work)


def _typed(game: Game, start_loading: Callable[[], object]) -> Iterator[Answer]:
    from narrator.cli.repl.prompt import session_for

    session = session_for(game)
    while True:
        try:
            text = session.prompt(pre_run=lambda: _after_first_paint(start_loading))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        yield answer_to(game, text)


def _piped(game: Game) -> Iterator[Answer]:
    for line in sys.stdin.buffer:
        try:
            yield answer_to(game, line.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            yield mistake(f"That line is not valid UTF-8 at byte {error.start + 1}. Save the input as UTF-8.")


def _loop(answers: Iterator[Answer], *, as_json: bool) -> None:
    screen = console()
    for answer in answers:
        if as_json:
            print_json(answer.json)
        else:
            for view in answer.view:
                screen.print(view, crop=False)
        if answer.quit:
            return


def _farewell(game: Game, path: Path, *, unnamed: bool) -> None:
    if unnamed and not game.history.count:
        path.unlink()
    else:
        named = path.parent == journal.campaign_path("any").parent
        flag = f"--campaign {shlex.quote(path.stem)}" if named else f"--journal {shlex.quote(str(path))}"
        complain(f"Saved. To go on: narrator play {flag}")


def run(
    path: Path | None,
    table: Path | None,
    system: str | None,
    seed: int | None,
    lexicons: Sequence[Path],
    *,
    sample: bool,
    as_json: bool,
) -> None:
    """At a terminal every game gets a journal. A piped one gets it only if asked."""
    for lexicon in lexicons:
        read_lexicon(lexicon)  # a mistake in one should show now, and not at the first declaration
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if system is not None:
        system_named(system)
    if at_terminal and not (path or table or sample):
        if (chosen := _offer()) is None:
            return
        path, sample = chosen
    unnamed = at_terminal and path is None
    path = _fresh_journal() if unnamed else path
    loader = ThreadPoolExecutor(1)
    loading = cache(lambda: loader.submit(_load, lexicons))
    game, notices = open_game(lambda: loading().result(), path, table, system, seed, sample=sample)
    try:
        for notice in notices:
            complain(notice)
        if at_terminal:
            _greet(game, sample=sample)
        _loop(_typed(game, loading) if at_terminal else _piped(game), as_json=as_json)
    finally:
        if game.journal:
            game.journal.close()
    if at_terminal and path:
        _farewell(game, path, unnamed=unnamed)
