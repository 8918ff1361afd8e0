"""The prompt: completion, history, the toolbar and pasting."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth
from rapidfuzz import fuzz

from narrator.cli.output import safe
from narrator.cli.repl.dispatch import commands
from narrator.cli.repl.views import toolbar
from narrator.files import home
from narrator.table.game import Game


def fuzzy(typed: str, choices: Iterable[str]) -> list[str]:
    """Choices that start with what was typed; then those that hold its letters in order; then near misses."""
    typed = typed.lower()

    def rank(choice: str) -> int:
        letters = iter(choice)
        tests = (
            choice.startswith(typed),
            all(letter in letters for letter in typed),
            fuzz.ratio(typed, choice[: len(typed) + 1]) >= 70,
        )
        return tests.index(True) if any(tests) else len(tests)

    ranked = sorted((rank(choice.lower()), place, choice) for place, choice in enumerate(choices))
    return [choice for how, _, choice in ranked if how < 3]


class GameCompleter(Completer):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._commands = commands(game.system)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text, game = document.text_before_cursor, self._game
        if "\n" in text:
            return
        name, space, argument = text.removeprefix("/").partition(" ")
        if text.startswith("/") and not space:
            for choice in fuzzy(name, self._commands):
                yield Completion(choice, -len(name), "/" + choice, self._commands[choice].help)
        elif text.startswith("/"):
            found, typed = self._commands.get(name), argument.rpartition(",")[2].lstrip()
            for choice in fuzzy(typed, found.complete(game) if found and found.complete else ()):
                yield Completion(safe(choice), -len(typed))
        elif complete_event.completion_requested:  # prose is completed only on Tab
            typed = text.rpartition(" ")[2]
            for choice in fuzzy(typed, game.table.characters):
                yield Completion(safe(choice) + ": " * (not space), -len(typed))


class _History(FileHistory):
    """Losing a line of history, on a full disk, must not stop the game."""

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            home().mkdir(parents=True, exist_ok=True)
            super().store_string(string)


def _bindings() -> KeyBindings:
    bindings = KeyBindings()

    @bindings.add("enter", filter=~is_searching)
    @bindings.add("c-j", filter=~is_searching)
    def _enter(event: KeyPressEvent) -> None:
        # A terminal that does not mark its pastes sends them as keys, but all at once: more are already waiting.
        waiting = [
            key for key in event.app.key_processor.input_queue if key.key != Keys.CPRResponse and key.data.strip()
        ]
        buffer = event.current_buffer
        if waiting and not buffer.text.startswith("/"):
            buffer.insert_text("\n")
        else:
            buffer.validate_and_handle()

    @bindings.add("escape", "enter")
    def _new_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")

    return bindings


def session_for(game: Game) -> PromptSession[str]:
    return PromptSession(
        "> ",
        history=_History(home() / "history"),
        auto_suggest=AutoSuggestFromHistory(),
        completer=GameCompleter(game),
        complete_while_typing=True,
        reserve_space_for_menu=4,
        bottom_toolbar=lambda: toolbar(game),
        key_bindings=_bindings(),
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
    )
