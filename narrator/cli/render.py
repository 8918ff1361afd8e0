"""A ruling as the terminal shows it."""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from narrator.cli.output import safe
from narrator.reading.types import Span
from narrator.rules.ruling import Modifier, Ruling
from narrator.rules.system import AnySystem

_SHOWN_AROUND = 160


def plain(text: str, style: str = "") -> Text:
    return Text(safe(text), style)


def grid(rows: Iterable[tuple[str, str | Text]], style: str = "dim") -> Table:
    """Labels on the left, and text that wraps on the right."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style=style, max_width=40)
    table.add_column(overflow="fold")
    for label, value in rows:
        table.add_row(plain(label), value if isinstance(value, Text) else plain(value))
    return table


def percent(chance: float) -> str:
    """Never 100% or 0% for what is only nearly so."""
    return ">99%" if 0.995 <= chance < 1 else "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def marked(text: str, spans: Sequence[Span]) -> Text:
    """The text around `spans`, with them in brackets, which also show without colour."""
    if not spans:
        return plain(" ".join(text[: 2 * _SHOWN_AROUND].split()))
    shown, at = Text(), 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.start >= at:
            gap = text[at : span.start]
            gap = gap if len(gap) <= _SHOWN_AROUND else gap[:40] * bool(at) + " ... " + gap[-60:]
            shown.append(safe(gap).replace("\n", " "))
            shown.append(f"[{safe(span.text)}]", "bold cyan")
            at = span.end
    rest = text[at:]
    return shown.append(safe(rest if len(rest) <= _SHOWN_AROUND else rest[:80] + " ...").replace("\n", " "))


def _term(modifier: Modifier) -> str:
    return f"{modifier.value:+} {modifier.reason}" + (f" ({modifier.lapses})" if modifier.lapses else "")


def _check_rows(ruling: Ruling, system: AnySystem) -> list[tuple[str, str | Text]]:
    rows: list[tuple[str, str | Text]] = []
    if difficulty := ruling.difficulty:
        basis = difficulty.basis + " (assumed)" * difficulty.assumed
        reasons = (
            ", ".join([f"{difficulty.base} {basis}", *map(_term, difficulty.modifiers)])
            if difficulty.modifiers
            else basis
        )
        rows.append((system.difficulty_name, Text.assemble((str(difficulty.value), "bold"), ": ", safe(reasons))))
    if (score := ruling.score) and score.parts:
        first, *rest = score.parts
        sums = ", ".join([f"{first.value} {first.reason}", *map(_term, rest)])
        odds = f"   {percent(ruling.odds)} to succeed" if ruling.odds is not None else ""
        rows.append(
            ("Roll", Text.assemble((safe(score.dice), "bold"), safe(f": score {score.value} = {sums}"), (odds, "bold")))
        )
    elif ruling.attribute:
        rows.append(("Roll", f"{ruling.attribute.replace('_', ' ').title()} ({ruling.skill.replace('_', ' ')})"))
    elif not difficulty and ruling.action != "none":
        rows.append((system.difficulty_name, "no check needed"))
    return rows


def _stunt_rows(ruling: Ruling) -> list[tuple[str, str | Text]]:
    stunt = ruling.stunt
    rows: list[tuple[str, str | Text]] = []
    if stunt.feasibility != "reasonable":
        title = "Cinematic stunt" if stunt.feasibility == "cinematic" else "Impossible"
        rows.append(
            (
                "Risk",
                Text.assemble((title, "bold magenta"), safe(f": {', '.join(stunt.why)}. {ruling.risk or ''}".rstrip())),
            )
        )
    if stunt.level and ruling.action != "none":
        rows.append(
            (
                "Description",
                Text.assemble(
                    (f"Stunt level {stunt.level}", "green"),
                    safe(f": {stunt.level_reason}. {ruling.reward or ''}".rstrip()),
                ),
            )
        )
    return rows


def ruling_view(ruling: Ruling, system: AnySystem, *, full: bool = False) -> RenderableType:
    """With `full`, also the runners-up of a sure ruling, and the tool and purpose."""
    title = Text.assemble(safe(f"{ruling.actor}: ") if ruling.actor else "", (ruling.label, "bold"))
    if ruling.target and ruling.target != ruling.actor:
        title.append(safe(f" -> {ruling.target}"))
    ceiling = 0.999 if ruling.alternatives else 1  # with a runner-up, a confidence of 1 comes of rounding
    title.append(f"   {percent(min(ruling.confidence, ceiling))} sure", "dim")
    if ruling.unsure:
        title.append("   UNSURE: take a look", "bold yellow")
    rows: list[tuple[str, str | Text]] = [("Words", marked(ruling.text, ruling.evidence))]
    runners_up = [one for one in ruling.alternatives if one.confidence >= (0.01 if full else 0.08)]
    if runners_up:
        rows.append(("Or", ", ".join(f"{system.label(one.action)} {percent(one.confidence)}" for one in runners_up)))
    if ruling.taught:
        rows.append(("Taught", f'follows the GM\'s ruling on "{ruling.taught[:80]}"'))
    details = {"Trigger": ruling.trigger} | (
        {"Intent": ruling.intent, "Tool": ruling.tool, "Purpose": ruling.purpose} if full else {}
    )
    rows += [(label, value) for label, value in details.items() if value]
    rows += _check_rows(ruling, system) + _stunt_rows(ruling)
    if ruling.others:
        rows.append(
            ("Also", ", ".join(f'{system.label(other.action)} ("{other.text}")' for other in ruling.others[:6]))
        )
    rows += [("Note", note) for note in ruling.notes]
    for warning in (*ruling.stunt.warnings, *ruling.warnings):
        rows.append(
            ("Note", warning.message)
            if warning.kind == "not_in_scene"
            else ("Warning", plain(warning.message, "yellow"))
        )
    return Group(title, grid(("  " + label, value) for label, value in rows))
