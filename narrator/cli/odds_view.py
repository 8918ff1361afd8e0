"""A report of odds as a table and a bar chart."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from narrator.cli.render import plain
from narrator.rules.odds import OddsReport

_COLOURS = ("cyan", "green", "yellow", "magenta", "blue")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_BAR = 50
_HAIR = 1e-9
"""Added so that an exact half rounds up, as it does by hand."""


def _percent(chance: float) -> str:
    """Never 100% or 0% for what is only nearly so."""
    return ">99.9%" if 0.9995 <= chance < 1 else "<0.1%" if 0 < chance < 0.0005 else f"{chance + _HAIR:.1%}"


def _table(report: OddsReport) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(overflow="fold")
    for column in report.columns:
        table.add_column(plain(column), justify="right", overflow="fold")
    for row in report.rows:
        cells = zip(report.columns, row.values, strict=True)
        table.add_row(
            plain(row.label), *(_percent(n) if column in report.chances else f"{n + _HAIR:.2f}" for column, n in cells)
        )
    return table


@dataclass(frozen=True)
class Chart:
    """A bar for each chance in the report, on a scale of 0 to 100% that fits the terminal."""

    report: OddsReport

    def _bars(self) -> Iterator[tuple[str, float, str]]:
        """Each bar's label, chance and colour. A row whose chances are all alike gets one bar."""
        report = self.report
        width = max(len(row.label) for row in report.rows)
        for row in report.rows:
            chances = {c: n for c, n in zip(report.columns, row.values, strict=True) if c in report.chances}
            if len(set(chances.values())) == 1:
                yield row.label, next(iter(chances.values())), _COLOURS[0] if len(chances) == 1 else "default"
                continue
            for at, (column, chance) in enumerate(chances.items()):
                yield f"{'' if at else row.label:{width}}  {column}", chance, _COLOURS[at % len(_COLOURS)]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        bars = list(self._bars())
        width = max(len(label) for label, _, _ in bars)
        length = max(5, min(_LONGEST_BAR, options.max_width - width - 11))
        full, edge = ("#", "|") if options.ascii_only else ("█", "│")
        for label, chance, colour in bars:
            whole, part = divmod(round(chance * length * 8), 8)
            bar = full * whole + ("" if options.ascii_only else _EIGHTHS[part].strip())
            yield Text.assemble(
                plain(label.ljust(width)), f" {edge}", (bar.ljust(length), colour), f"{edge} {_percent(chance):>6}"
            )


def view(report: OddsReport) -> RenderableType:
    chart: list[RenderableType] = [Chart(report), ""] if report.chances and report.rows else []
    return Group(plain(report.title, "bold"), "", _table(report), "", *chart, *(plain(n, "dim") for n in report.notes))
