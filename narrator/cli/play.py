"""`narrator play` and `narrator campaigns`."""

from pathlib import Path
from typing import Annotated

import typer

from narrator.cli.output import safe
from narrator.cli.setup import JsonOption, LexiconOption, SystemOption
from narrator.errors import NarratorError


def play(
    table: Annotated[Path | None, typer.Argument(help="A table file to start from.")] = None,
    campaign: Annotated[str | None, typer.Option(metavar="NAME", help="Start or resume a named campaign.")] = None,
    journal: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start or resume the game in this journal.")
    ] = None,
    system: SystemOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a game's dice.")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Start with the system's sample encounter.")] = False,
    lexicon: LexiconOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run an encounter: paste declarations, overrule or roll, and the table keeps up."""
    if campaign is not None and journal is not None:
        raise NarratorError("Give --campaign or --journal, not both: a campaign has a journal of its own.")
    if sample and table is not None:
        raise NarratorError("Give a table file or --sample, not both.")
    from narrator.cli.repl.start import run
    from narrator.table.journal import campaign_path

    path = journal if campaign is None else campaign_path(campaign)
    run(path, table, system, seed, lexicon or [], sample=sample, as_json=as_json)


def campaigns() -> None:
    """List your campaigns, the last played first."""
    from narrator.table import journal

    names = journal.campaigns()
    print(safe("\n".join(names)) if names else "No campaigns yet. Start one with: narrator play --campaign NAME")
