"""`narrator batch`: its options. The work is in batch_run.py, which is slow to import."""

from pathlib import Path
from typing import Annotated

import typer

from narrator.cli.setup import CampaignOption, LexiconOption, SystemOption, TableOption, load_setup


def batch(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help="Transcripts, folders of them, or - for stdin.")
    ] = None,
    report: Annotated[
        str | None,
        typer.Option("--format", metavar="F", help="table, jsonl, csv, md or html. By default -o's ending, or table."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write the report here.")
    ] = None,
    gm: Annotated[
        list[str] | None, typer.Option("--gm", metavar="NAME", help="Who the GM is. May be repeated.")
    ] = None,
    no_gm: Annotated[bool, typer.Option("--no-gm", help="Do not guess who the GM is.")] = False,
    player: Annotated[
        list[str] | None, typer.Option("--player", metavar="NAME", help="Someone who is no GM or bot. May be repeated.")
    ] = None,
    system: SystemOption = None,
    table: TableOption = None,
    campaign: CampaignOption = None,
    lexicon: LexiconOption = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="DATE", help="Report posts from this date on, as 2026-05-09.")
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How --since reads a transcript's 05/09/2026.")
    ] = None,
    whispers: Annotated[bool, typer.Option("--whispers", help="Include whispers and private notes.")] = False,
    source: Annotated[
        str | None, typer.Option("--from", metavar="FORMAT", help="The transcripts' format, if the guess is wrong.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option("--encoding", metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
    ] = None,
    author_column: Annotated[
        str | None, typer.Option("--author-column", metavar="NAME", help="In CSV or JSON, who posted.")
    ] = None,
    text_column: Annotated[
        str | None, typer.Option("--text-column", metavar="NAME", help="In CSV or JSON, what they wrote.")
    ] = None,
    jobs: Annotated[int, typer.Option("--jobs", metavar="N", min=0, help="Cores to read on; 0 for all.")] = 1,
) -> None:
    """Rule on every player's post in play-by-post transcripts."""
    from narrator.cli import batch_run
    from narrator.rules.names import choose
    from narrator.transcripts.dates import parse_since
    from narrator.transcripts.formats import FORMATS
    from narrator.transcripts.threads import Options

    options = Options(
        format=None if source is None else choose(source, FORMATS, "--from format"),
        encoding=encoding,
        since=None if since is None else parse_since(since),
        author_column=author_column,
        text_column=text_column,
        gms=gm or (),
        players=player or (),
        infer_gm=not no_gm,
        whispers=whispers,
        day_first=day_first,
    )
    request = batch_run.Request(files or [], report, output, options, lexicon or [], jobs)
    if not batch_run.run(request, load_setup(system, table, campaign)):
        raise typer.Exit(2)
