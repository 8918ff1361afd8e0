"""`narrator judge`."""

from typing import Annotated

import typer

from narrator.cli.output import console, print_json
from narrator.cli.setup import (
    CampaignOption,
    JsonOption,
    LexiconOption,
    SceneOption,
    SystemOption,
    TableOption,
    load_setup,
    text_or_stdin,
)
from narrator.errors import NarratorError


def judge(
    text: Annotated[str | None, typer.Argument(help="What the player wrote. Read from stdin if left out.")] = None,
    system: SystemOption = None,
    scene: SceneOption = None,
    table: TableOption = None,
    actor: Annotated[str | None, typer.Option("--as", metavar="NAME", help="The character who acts.")] = None,
    campaign: CampaignOption = None,
    lexicon: LexiconOption = None,
    as_json: JsonOption = False,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Rule on each line of stdin: JSON in, JSON out.")] = False,
) -> None:
    """Suggest an action type and a difficulty for a declaration."""
    setup = load_setup(system, table, campaign)
    if jsonl:
        if text is not None:
            raise NarratorError("--jsonl reads its declarations from stdin. Leave TEXT out.")
        from narrator.cli.lines import judge_lines

        judge_lines(setup, lexicon or [], scene, actor)
        return
    text = text_or_stdin(text)
    from narrator.judging import Judge

    ruling = Judge(lexicon or []).judge(setup.system, setup.table, text, scene, actor, setup.lessons)
    if as_json:
        print_json(ruling.model_dump(mode="json"))
    else:
        from narrator.cli.render import ruling_view

        console().print(ruling_view(ruling, setup.system))
