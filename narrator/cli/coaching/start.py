"""The three ways to run `narrator practise`: play, mark one description, or list the scenes."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from narrator.cli.coaching import views
from narrator.cli.coaching.commands import Reply, mistake, reply_to, scene_json, scenes_reply
from narrator.cli.output import complain, console, print_json
from narrator.cli.render import plain
from narrator.cli.setup import decoded
from narrator.coach.deck import Exercise
from narrator.coach.feedback import coach
from narrator.coach.practice import Practice
from narrator.coach.progress import ProgressFile
from narrator.errors import NarratorError
from narrator.reading.lexicon import read_lexicon
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem

if TYPE_CHECKING:
    from narrator.judging import Judge

_READABLE_WIDTH = 100


@dataclass(frozen=True)
class Options:
    system: AnySystem
    table: AnyTable
    """Empty but for its house rules."""
    lexicons: Sequence[Path]
    rewards: bool
    as_json: bool

    def load_judge(self) -> "Judge":
        from narrator.judging import Judge

        return Judge(self.lexicons)

    def show(self, reply: Reply) -> None:
        if self.as_json:
            print_json(reply.json)
            return
        screen = console()
        for view in reply.view:
            screen.print(view, width=min(screen.width, _READABLE_WIDTH))


def _pass_on_notices(file: ProgressFile) -> None:
    while file.notices:
        complain(file.notices.pop(0))


def list_scenes(deck: Sequence[Exercise], options: Options) -> None:
    file = ProgressFile()
    _pass_on_notices(file)
    options.show(scenes_reply(deck, file.progress))


def answer_once(text: str, exercise: Exercise | None, options: Options) -> None:
    """Progress is neither read nor changed."""
    system = options.system
    feedback = coach(options.load_judge(), system, options.table, exercise, text, rewards=options.rewards)
    view = [views.feedback_view(feedback, system.title), *[plain(views.next_star(feedback))] * feedback.is_action]
    options.show(Reply(feedback.model_dump(mode="json") | {"scene": exercise and scene_json(exercise)}, view))


def _piped(practice: Practice) -> Iterator[Reply]:
    for line in (line for chunk in sys.stdin.buffer for line in chunk.splitlines()):  # a lone CR ends a line too
        try:
            yield reply_to(practice, decoded(line, "line"))
        except NarratorError as error:
            yield mistake(str(error))


def play(deck: Sequence[Exercise], first: Exercise | None, seed: int | None, options: Options) -> None:
    for lexicon in options.lexicons:
        read_lexicon(lexicon)  # a mistake in one should show now, and not after the first try
    loader, file = ThreadPoolExecutor(1), ProgressFile()
    loading = cache(lambda: loader.submit(options.load_judge))
    practice = Practice(
        lambda: loading().result(),
        options.system,
        options.table,
        file,
        deck,
        Random(seed),
        first=first,
        rewards=options.rewards,
    )
    _pass_on_notices(file)
    if not options.as_json:
        options.show(Reply({}, [views.welcome(file.progress), "", views.dealt_view(practice)]))
    if sys.stdin.isatty() and sys.stdout.isatty():
        from narrator.cli.coaching.prompt import typed_lines

        replies: Iterator[Reply] = (
            reply_to(practice, line, at_terminal=True) for line in typed_lines(practice, loading)
        )
    else:
        replies = _piped(practice)
    for reply in replies:
        reply.view = ["", *reply.view, ""] if reply.view else []
        options.show(reply)
        _pass_on_notices(file)
        if reply.quit:
            break
    if practice.played and not options.as_json:
        heading = "Thanks for playing." + " Your stars are saved." * file.saved
        options.show(Reply({}, [views.recap_view(heading, practice.played, file.progress)]))
