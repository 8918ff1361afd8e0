"""Appraise a declaration as a stunt: against the scene, the setting, and the stunts already done."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from narrator.coach.things import in_scene, same_thing
from narrator.reading.types import Reading, Scene
from narrator.reading.words import content_stems, shared_stems
from narrator.rules.ruling import Caution, Stunt
from narrator.rules.state import PastStunt

if TYPE_CHECKING:
    from narrator.reading.reader import Reader

REPEAT_FROM = 0.81
REPEAT_WITH_SAME_PROP_FROM = 0.62
WHY = {
    "outcome": "an improbable outcome",
    "tools": "absurd tools for the job",
    "time": "far too little time",
    "targets": "several targets at once",
    "chain": "feats chained into one motion",
}
_EVERYWHERE = {"wall", "floor", "ground", "ceiling", "door", "air", "corner", "shadow", "edge"}


def _prop_warnings(reader: "Reader", reading: Reading, scene: Scene) -> list[Caution]:
    warnings, seen = [], set()
    for span in (*reading.props, *filter(None, [reading.tool])):
        # The word before may be half of the name, as in "powder keg".
        lead = "".join(reading.text[max(0, span.start - 30) : span.start].split()[-1:])
        entry = reader.lexicon.prop(f"{lead} {span.text}")
        entry = (
            entry
            if entry and shared_stems(span.text, " ".join((entry.name, *entry.words)))
            else reader.lexicon.prop(span.text)
        )
        is_prop, has_scene = span in reading.props, bool(scene.prose or scene.props)
        out_of_place = entry and scene.setting and entry.settings and scene.setting not in entry.settings
        if span.text.lower() in seen:
            continue
        seen.add(span.text.lower())
        if entry and (out_of_place or entry.unbalancing):
            if any(reader.lexicon.prop(thing) == entry for thing in scene.props):
                continue
            if out_of_place:
                message = f"The {span.text} does not belong in a {scene.setting} setting."
                warnings.append(Caution(kind="anachronism", message=message))
            elif has_scene:
                message = f"The scene has no {span.text}, and one would unbalance it."
                warnings.append(Caution(kind="unbalancing", message=message))
        elif (
            is_prop
            and has_scene
            and not _EVERYWHERE & set(content_stems(span.text))
            and not in_scene(reader, span.text, scene)
        ):
            message = f"The scene names no {span.text}, but one is plausible. To add it: /add prop {span.text}"
            warnings.append(Caution(kind="not_in_scene", message=message, subject=span.text))
    return warnings


def _repeated(reader: "Reader", reading: Reading, past: Iterable[PastStunt]) -> PastStunt | None:
    """The same words or nearly; or the same prop put to much the same use."""
    for earlier in past:
        closeness = reader.similarity(reading, earlier.text)
        if closeness >= REPEAT_FROM and (earlier.intent == reading.intent or closeness > 0.9):
            both_use_props = reading.props and earlier.props
            if not both_use_props or any(same_thing(reader, prop.text, earlier.props) for prop in reading.props):
                return earlier
        elif (
            closeness >= REPEAT_WITH_SAME_PROP_FROM
            and reading.intents.get(earlier.intent, 0) > 0.2
            and any(same_thing(reader, prop.text, earlier.props) for prop in reading.props)
        ):
            return earlier
    return None


def _level_reason(level: int, props: Sequence[str]) -> str:
    uses = "uses the " + " and the ".join(props) if props else "plays on what is going on in the scene"
    return (
        "a bare statement",
        "described, but it uses nothing in the scene",
        uses,
        f"nominated: it {uses}, and each step sets up the next. The GM decides",
    )[level]


def appraise(reader: "Reader", reading: Reading, scene: Scene, past: Iterable[PastStunt] = ()) -> Stunt:
    props = tuple(dict.fromkeys(prop.text for prop in reading.props))
    warnings = [] if reading.idle else _prop_warnings(reader, reading, scene)
    earned = min(reading.level, 2)
    if reading.level and (earlier := _repeated(reader, reading, past)):
        earned, before = 0, earlier.text if len(earlier.text) <= 70 else earlier.text[:67] + "..."
        warnings.append(
            Caution(
                kind="repeat", message=f'Done before ("{before}"), so it earns no reward unless the GM gives a level.'
            )
        )
    why = tuple(WHY[reason] for reason in reading.why)
    return Stunt(
        feasibility=reading.feasibility,
        level=reading.level,
        props=props,
        warnings=tuple(warnings),
        why=("not even vaguely plausible",) if reading.feasibility == "impossible" else why,
        level_reason=_level_reason(reading.level, props),
        earned=earned,
    )
