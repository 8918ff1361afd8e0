"""`narrator batch`: read the files, show progress, write the report, and sum up."""

import io
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from narrator.cli import batch_table
from narrator.cli.output import complain, console
from narrator.errors import NarratorError
from narrator.files import replacing
from narrator.rules.names import choose
from narrator.table.setup import Setup
from narrator.transcripts import inputs
from narrator.transcripts.reports import html, json_lines, markdown, spreadsheet
from narrator.transcripts.roles import find_gms
from narrator.transcripts.rows import Row
from narrator.transcripts.summary import Tally, summarise
from narrator.transcripts.threads import Options, Shelf, read_all

REPORTS: dict[str, Callable[[Iterable[Row], TextIO], None]] = {
    "table": batch_table.write,
    "jsonl": json_lines.write,
    "csv": spreadsheet.write,
    "md": markdown.write,
    "html": html.write,
}
_SYNONYMS = {"json": "jsonl", "ndjson": "jsonl", "markdown": "md", "htm": "html"}


@dataclass(frozen=True)
class Request:
    files: Sequence[Path]
    report: str | None
    output: Path | None
    options: Options
    lexicons: Sequence[Path]
    jobs: int


def run(request: Request, setup: Setup) -> bool:
    """Whether every file could be read."""
    output = None if request.output == inputs.STDIN else request.output
    report = _report(request.report, output)
    if not request.files and sys.stdin.isatty():
        raise NarratorError("Give a transcript, as in: narrator batch thread.txt")
    if output:
        _check_output(output, request.files)
    shelf = read_all(request.files or [inputs.STDIN], request.options, [output, _partial(output)] if output else [])
    if shelf.threads:
        if output and shelf.failures and output.is_file():
            shelf.failures.append(f"{output} is left as it was. The other files' report is in {_partial(output)}.")
            output = _partial(output)
        find_gms(shelf.threads, request.options)
        tally = Tally()
        with (
            _opened(output, report) as out,
            closing(_rows(shelf, request, setup)) as rows,
            closing(_watched(rows, tally, shelf, to_screen=out.isatty())) as reported,
        ):
            REPORTS[report](reported, out)
        for line in summarise(shelf, tally, request.options):
            complain(line)
        if output:
            complain(f"Wrote {output}.")
    for failure in shelf.failures:
        complain(f"narrator: {failure}")
    return not shelf.failures


def _report(given: str | None, output: Path | None) -> str:
    if given is not None:
        return choose(_SYNONYMS.get(given.lower(), given), REPORTS, "--format")
    ending = output.suffix.lower().removeprefix(".") if output else ""
    return ending if ending in REPORTS else _SYNONYMS.get(ending, "table")


def _check_output(output: Path, files: Sequence[Path]) -> None:
    try:
        if output.is_dir():
            raise NarratorError(f"-o {output} is a folder. Give the report's file name.")
    except OSError as error:
        raise NarratorError(f"Cannot write {output}: {error.strerror}. Check the path.") from error
    if inputs.is_among(output, files):
        raise NarratorError(f"-o {output} would overwrite a transcript. Give the report another name.")


def _partial(output: Path) -> Path:
    return output.with_name(f"{output.stem}.partial{output.suffix}")


def _rows(shelf: Shelf, request: Request, setup: Setup) -> Generator[Row, None, None]:
    from narrator.transcripts.rulings import rule_on  # spaCy: a bad file is refused before it loads

    return rule_on(
        shelf.threads, setup, lexicons=request.lexicons, whispers=request.options.whispers, jobs=request.jobs
    )


@contextmanager
def _opened(output: Path | None, report: str) -> Iterator[TextIO]:
    if output and (output.is_file() or not output.exists()):
        # Without a BOM, Excel takes a CSV for Windows-1252.
        with replacing(output, "utf-8-sig" if report == "csv" else "utf-8") as file:
            yield file
        return
    try:
        if output:  # a device or a pipe, which must not be replaced
            with output.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        if report != "table" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        sys.stdout.flush()
    except BrokenPipeError:
        raise  # as after `| head`: typer ends quietly
    except OSError as error:
        raise NarratorError(f"Cannot write the report: {error.strerror}.") from error


def _watched(rows: Iterable[Row], tally: Tally, shelf: Shelf, *, to_screen: bool) -> Generator[Row, None, None]:
    """The rows to report. A report on the screen is its own sign of progress, and gets no bar."""
    progress = Progress(
        "Ruling",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
        disable=to_screen or not sys.stderr.isatty(),
    )
    task = progress.add_task("", total=sum(len(thread.posts) for thread in shelf.threads))
    with nullcontext() if progress.disable else progress:
        for row in rows:
            tally.add(row)
            progress.advance(task)
            if row.reported:
                yield row
