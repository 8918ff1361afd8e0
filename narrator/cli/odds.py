"""`narrator odds`."""

from typing import TYPE_CHECKING, Annotated

import typer

from narrator.cli.output import console, print_json
from narrator.cli.setup import CampaignOption, JsonOption, SystemOption, TableOption, load_setup
from narrator.errors import NarratorError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from narrator.rules.odds import OddsReport
    from narrator.table.setup import Setup

_LIMITS = {"score": (-50, 200), "difficulty": (0, 200)}


def _given(what: str, *values: int | None) -> int | None:
    """The number, whether it came as an argument or as an option."""
    given, (low, high) = {value for value in values if value is not None}, _LIMITS[what]
    if len(given) > 1:
        raise NarratorError(f"The {what} is given twice, as {' and '.join(map(str, sorted(given)))}. Give it once.")
    if not all(low <= value <= high for value in given):
        raise NarratorError(f"Expected a {what} from {low} to {high}, got {given.pop()}.")
    return next(iter(given), None)


def _ordinary(setup: "Setup") -> tuple[str, int, int]:
    """Who, with what score and against what, in a plain attack by the first character of the table or the sample."""
    import tomllib

    from narrator.reading.types import Reading
    from narrator.rules.case import PlainWords
    from narrator.rules.declaration import Declaration
    from narrator.rules.referee import rule
    from narrator.table.tablefile import table_from

    system, table, _ = setup
    sampled = not table.pcs
    if sampled:
        table = table_from(tomllib.loads(system.sample), system.name, "sample")[1]
    actor = next(iter(table.pcs), None)
    for intent, skill, what in (("attack", "heavy_weaponry", "attack"), ("overcome", "athletics", "check")):
        reading = Reading(text=what, intent=intent, intents={intent: 1.0}, skill=skill)
        ruling = rule(system, table, Declaration(reading=reading, actor=actor), PlainWords())
        if ruling.score and ruling.difficulty:
            source = f"{actor or 'a character'}'s plain {what}" + " in the sample encounter" * sampled
            return source, ruling.score.value, ruling.difficulty.value
    raise NarratorError("Give a score and a difficulty, as in: narrator odds 5 12")


def report_view(report: "OddsReport") -> "RenderableType":
    from narrator.cli.odds_view import view

    return view(report)


def odds(
    score_argument: Annotated[
        int | None, typer.Argument(metavar="[SCORE]", help="The Action Score, or the bonus to the die.")
    ] = None,
    difficulty_argument: Annotated[
        int | None, typer.Argument(metavar="[DIFFICULTY]", help="The DS, DC or defense to reach.")
    ] = None,
    system: SystemOption = None,
    table: TableOption = None,
    campaign: CampaignOption = None,
    score: Annotated[int | None, typer.Option(metavar="N", help="SCORE as an option; it may be negative.")] = None,
    difficulty: Annotated[
        int | None, typer.Option("--difficulty", "--ds", "--dc", metavar="N", help="DIFFICULTY as an option.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Is it worth it? Exact odds for a check and its stunts. A number left out is taken from a plain attack."""
    score, difficulty = _given("score", score_argument, score), _given("difficulty", difficulty_argument, difficulty)
    setup, notes = load_setup(system, table, campaign), []
    assumed = [what for what, value in (("score", score), ("difficulty", difficulty)) if value is None]
    if score is None or difficulty is None:
        source, usual_score, usual_difficulty = _ordinary(setup)
        score = usual_score if score is None else score
        difficulty = usual_difficulty if difficulty is None else difficulty
        notes.append(f"Took the {' and the '.join(assumed)} from {source}. For yours: narrator odds SCORE DIFFICULTY")
    if assumed and not (system or table or campaign):
        notes.append(f"This is {setup.system.title}. --system 13th-age compares that game's four stunt rewards.")
    report = setup.system.odds(setup.table, score, difficulty)
    report = report.model_copy(update={"notes": (*report.notes, *notes)})
    if as_json:
        asked = {"system": setup.system.name, "score": score, "difficulty": difficulty, "assumed": assumed}
        print_json(asked | report.model_dump(mode="json"))
    else:
        console().print(report_view(report))
