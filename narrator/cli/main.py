"""The `narrator` command. Modules that it imports load nothing heavy until a command runs."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from narrator.cli import batch, judge, odds, play, practise
from narrator.cli.output import complain
from narrator.errors import NarratorError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (judge.judge, play.play, practise.practise, batch.batch, odds.odds, play.campaigns):
    app.command()(command)
app.command("practice", hidden=True)(practise.practise)


@app.callback(invoke_without_command=True)
def narrator(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """An assistant for tabletop RPG game masters. It suggests and explains; you decide. With no command, it plays."""
    if version:
        from importlib import metadata

        print(f"narrator {metadata.version('narrator')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that lacks a letter is no reason to stop
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    gc.set_threshold(50_000)  # importing spaCy makes many objects and no garbage
    atexit.register(gc.freeze)  # nor is it worth walking them all on the way out
    try:
        app(prog_name="narrator")
    except NarratorError as error:
        complain(f"narrator: {error}")
        sys.exit(2)
