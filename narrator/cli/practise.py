"""`narrator practise`."""

from pathlib import Path
from typing import Annotated

import typer

from narrator.cli.setup import JsonOption, LexiconOption, SystemOption, load_setup, text_or_stdin
from narrator.errors import NarratorError


def practise(
    text: Annotated[
        str | None, typer.Argument(help="One description to mark; - reads it from stdin. Leave it out to play.")
    ] = None,
    scene: Annotated[str | None, typer.Option("--scene", metavar="PROSE", help="A scene of your own.")] = None,
    goal: Annotated[str | None, typer.Option("--goal", metavar="TEXT", help="A goal for your own scene.")] = None,
    deal: Annotated[str | None, typer.Option("--deal", metavar="NAME", help="Start with this bundled scene.")] = None,
    genre: Annotated[str | None, typer.Option("--genre", metavar="G", help="Deal only scenes of this genre.")] = None,
    system: SystemOption = None,
    table: Annotated[
        Path | None, typer.Option("--table", metavar="FILE", help="Take the system, house rules and scene from here.")
    ] = None,
    seed: Annotated[int | None, typer.Option("--seed", metavar="N", help="Shuffle the scenes repeatably.")] = None,
    lexicon: LexiconOption = None,
    listing: Annotated[bool, typer.Option("--list", help="List the bundled scenes and your stars.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Practise describing stunts: a short game, with tips."""
    from narrator.cli.coaching import start
    from narrator.coach.deck import of_genre, own_scene, scene_named

    if scene is not None and deal is not None:
        raise NarratorError("--scene gives your own scene, and --deal a bundled one. Choose one of them.")
    if goal is not None and scene is None:
        raise NarratorError("--goal belongs to a scene of your own. Give --scene too.")
    if text is not None and (listing or genre is not None):
        raise NarratorError("--list and --genre take no TEXT. To mark TEXT in a bundled scene, use --deal NAME.")
    setup, deck = load_setup(system, table, None), of_genre(genre)
    first = None
    if deal is not None:
        first = scene_named(deal)
    elif scene is not None:
        first = own_scene(scene, goal, setup.table.setting)
    elif setup.table.scene.strip() and genre is None:
        first = own_scene(setup.table.scene, setting=setup.table.setting)
    stage = setup.system.blank_table().model_copy(update={"house_rules": setup.table.house_rules})
    rewards = system is not None or table is not None
    options = start.Options(setup.system, stage, lexicon or [], rewards=rewards, as_json=as_json)
    if listing:
        start.list_scenes(deck, options)
    elif text is not None:
        start.answer_once(text_or_stdin(text), first, options)
    else:
        start.play(deck, first, seed, options)
