"""Match the things that a declaration uses to those of its scene."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from narrator.reading.grading import grade
from narrator.reading.types import Reading, Scene
from narrator.reading.words import content_stems, is_typo, shared_stems

if TYPE_CHECKING:
    from narrator.reading.reader import Reader

SAME_THING_FROM = 0.73
"""Similarity from which two words are taken to name one prop."""


def same_thing(reader: "Reader", said: str, things: Iterable[str]) -> str | None:
    """Which of `things` the words mean: by spelling, by the lexicon, and failing those by meaning."""
    things, words = list(things), content_stems(said)
    entry = reader.lexicon.prop(said)
    for thing in things:
        if any(word == other or is_typo(word, other, 5) for word in words for other in content_stems(thing)):
            return thing
    if entry:
        for thing in things:
            if reader.lexicon.prop(thing) == entry:
                return thing
    closest = max(things, key=lambda thing: reader.similarity(said.lower(), thing.lower()), default=None)
    return closest if closest and reader.similarity(said.lower(), closest.lower()) >= SAME_THING_FROM else None


def in_scene(reader: "Reader", said: str, scene: Scene) -> bool:
    return bool(shared_stems(said, scene.prose) or same_thing(reader, said, scene.props + scene.people))


def situate(reader: "Reader", reading: Reading, scene: Scene) -> Reading:
    """The reading with its level and props graded again, now that it is known what the scene holds."""
    if not (reading.scenery and (scene.prose or scene.props)):
        return reading
    named = " ".join((scene.prose, *scene.props, *scene.people))
    kinds = {reader.lexicon.prop(thing) for thing in scene.props} - {None}
    words = [one.words.text for one in reading.scenery]
    present = [bool(shared_stems(word, named)) or reader.lexicon.prop(word) in kinds for word in words]
    level, props = grade(reading.text, reading.levels, reading.scenery, present)
    people = " ".join(scene.people)
    things = tuple(prop for prop in props if reader.lexicon.prop(prop.text) or not shared_stems(prop.text, people))
    return reading.model_copy(update={"level": level, "props": things})
