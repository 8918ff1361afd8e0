"""Tips that point at what a description has left unused in its scene."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from narrator.coach.deck import Exercise
from narrator.coach.things import same_thing
from narrator.files import read_toml
from narrator.reading.types import Reading, Scene
from narrator.reading.words import content_stems, is_typo

if TYPE_CHECKING:
    from narrator.reading.lexicon import Lexicon
    from narrator.reading.reader import Reader

MOST_TIPS = 3
_FOR_A_PROP = (
    "what would change if you moved, opened or broke that?",
    "could that hide you, shield you or get in someone's way?",
    "how could that draw everyone's eyes away from you?",
)
_FOR_DRAMA = ('"{}": what chance does that give you?', '"{}": could you time your move by that?')
_FOR_A_PERSON = ("{}: what do they want, and what are they not watching?", "{}: how could they help you, unawares?")
_FOR_A_CONDITION = "{}: that hinders everyone else too. How could it help you?"
ADD_A_DETAIL = "Picture the place, think of one thing that would be there, and make it do some of the work."


class Idea(NamedTuple):
    thing: str
    tip: str
    handy: bool = True
    """Something that one can put to work, as against a person, an event or the weather."""


@cache
def prop_nudges() -> dict[str, str]:
    """By the lexicon's name for the prop."""
    return dict(read_toml(Path(__file__).with_name("nudges.toml"), "file of nudges")["nudges"])


def _person(words: str) -> str:
    return words if words[0].isupper() else f"The {words}"


def _prop_ideas(lexicon: "Lexicon", props: Sequence[str]) -> list[Idea]:
    """Those with a nudge of their own come first."""
    known, others, general = [], [], cycle(_FOR_A_PROP)
    for prop in props:
        entry = lexicon.prop(prop)
        if entry and entry.name in prop_nudges():
            known.append(Idea(prop, f"The {prop.lower()}: {prop_nudges()[entry.name]}"))
        else:
            others.append(Idea(prop, f"The {prop.lower()}: {next(general)}"))
    return known + others


def ideas_in(exercise: Exercise, scene: Scene, lexicon: "Lexicon") -> list[Idea]:
    """A bundled scene brings its own nudges. Any other offers what was read from its prose, a kind at a time."""
    if exercise.things:
        return [Idea(thing, f"The {thing}: {nudge}") for thing, nudge in exercise.things.items()]

    props = _prop_ideas(lexicon, scene.props)
    others = [
        *(Idea(drama, tip.format(drama), False) for drama, tip in zip(scene.drama, cycle(_FOR_DRAMA))),
        *(Idea(who, tip.format(_person(who)), False) for who, tip in zip(scene.people, cycle(_FOR_A_PERSON))),
        *(Idea(one.words.text, _FOR_A_CONDITION.format(one.name.capitalize()), False) for one in scene.conditions),
    ]
    # Things are easier to start from than people, so two of them come for each of the others.
    mixed = [idea for three in zip_longest(props[::2], props[1::2], others) for idea in three if idea]
    return list({idea.thing.lower(): idea for idea in mixed}.values())


def _names(text: str, thing: str) -> bool:
    """Whether the text has the thing's head noun, which English puts last, or most of a longer phrase."""
    said, words = content_stems(text), content_stems(thing)
    hits = [any(word == other or is_typo(word, other) for other in said) for word in words]
    return bool(hits) and (hits[-1] if len(hits) < 3 else 2 * sum(hits) >= len(hits))


def reached_for(reading: Reading, ideas: Sequence[Idea]) -> str | None:
    """A thing in the scene that the text names, other than as its target, whether or not that earned level 2."""
    target = reading.target.text if reading.target else ""
    named = (idea.thing for idea in ideas if idea.handy and _names(reading.text, idea.thing))
    return next((thing for thing in named if not _names(target, thing)), None)


def unused(reader: "Reader", reading: Reading, ideas: Sequence[Idea]) -> list[Idea]:
    """Without the action's props under any word, its tool and its target. From level 2, without all that it names."""
    things = [idea.thing for idea in ideas]
    in_use = [span.text for span in (*reading.props, reading.tool, reading.target) if span]
    taken = {same_thing(reader, prop.text, things) for prop in reading.props}
    return [
        idea
        for idea in ideas
        if idea.thing not in taken
        and not any(_names(words, idea.thing) for words in in_use)
        and not (reading.level > 1 and _names(reading.text, idea.thing))
    ]


def tips_for(reading: Reading, left: Sequence[Idea], given: Sequence[str], most: int = MOST_TIPS) -> list[str]:
    """First what is mentioned but idle, which is nearly a level 2; then the tips that were `given` least."""
    idle = [idea for idea in left if _names(reading.text, idea.thing)]
    rest = sorted((idea for idea in left if idea not in idle), key=lambda idea: given.count(idea.tip))
    return [idea.tip for idea in (*idle, *rest)][:most]
