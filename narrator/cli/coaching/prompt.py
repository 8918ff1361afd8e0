"""The practice prompt. What is typed is recalled with Up, and no history of it goes to disk."""

import asyncio
import os
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.output import ColorDepth

from narrator.cli.coaching.commands import COMMANDS
from narrator.cli.coaching.views import shortened, stars
from narrator.cli.output import safe
from narrator.coach.deck import bundled_scenes, genres
from narrator.coach.practice import Practice


class PracticeCompleter(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        name, space, typed = document.text_before_cursor.lower().partition(" ")
        if space:
            choices = {"/next": [one.name for one in bundled_scenes()], "/genre": [*genres(), "any"]}.get(name, [])
            yield from (Completion(choice, -len(typed)) for choice in choices if choice.startswith(typed))
        elif name.startswith("/"):
            for known, command in COMMANDS.items():
                if known.startswith(name[1:]):
                    yield Completion("/" + known, -len(name), display_meta=command.help)


def _toolbar(practice: Practice) -> str:
    """The goal stays in sight when the scene has scrolled away."""
    goal = shortened(safe(practice.visit.exercise.goal), 40)
    return f" {stars(practice.visit.stars)} {goal} | /hint /answers /scene /next /quit"


def typed_lines(practice: Practice, start_loading: Callable[[], object]) -> Iterator[str]:
    """Ctrl-C clears the line. On an empty line it leaves, as Ctrl-D does."""
    session: PromptSession[str] = PromptSession(
        "> ",
        completer=PracticeCompleter(),
        reserve_space_for_menu=2,
        bottom_toolbar=lambda: _toolbar(practice),
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
    )

    def load_once_drawn() -> None:
        asyncio.get_running_loop().call_later(0.05, start_loading)

    def placeholder() -> AnyFormattedText:
        wanted = not practice.visit.tries and not session.app.is_done
        return [("italic fg:ansibrightblack", "What do you do? (Stuck? Just press Enter.)" * wanted)]

    while True:
        try:
            yield session.prompt(pre_run=load_once_drawn, placeholder=placeholder)
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return
