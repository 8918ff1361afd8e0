"""`narrator practise`."""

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
    setup, deck = load_setup(system, None, None), of_genre(genre)
    first = own_scene(scene, goal) if scene is not None else scene_named(deal) if deal is not None else None
    options = start.Options(setup.system, lexicon or [], rewards=system is not None, as_json=as_json)
    if listing:
        start.list_scenes(deck, options)
    elif text is not None:
        start.answer_once(text_or_stdin(text), first, options)
    else:
        start.play(deck, first, seed, options)
