"""Decide a description's stunt level, and which words are its props."""

from collections.abc import Sequence

from narrator.reading.types import Candidate, Span

USES_SCENE_FROM = 0.4
NOMINATE_FROM = 0.6
PROP_FROM = 0.45
LEVEL_IF_PRESENT = 5.0
"""How much the odds of level 2 rise when a possible prop is something that the scene is known to hold."""
PRESENT, ABSENT = 3.0, 0.3
"""What the odds that a word is a prop are multiplied by, if the scene holds it and if not."""


def _scaled(chance: float, factor: float) -> float:
    return chance * factor / (chance * factor + 1 - chance)


def _props(text: str, scenery: Sequence[Candidate], chances: Sequence[float]) -> tuple[Span, ...]:
    """The likely words, or else the likeliest. Neighbours are one name, as in "powder keg"."""
    threshold = min(PROP_FROM, max(0.1, max(chances, default=0)))
    ranges: list[tuple[int, int]] = []
    for words in (one.words for one, chance in zip(scenery, chances, strict=True) if chance >= threshold):
        joins = ranges and text[ranges[-1][1] : words.start] == " "
        ranges.append((ranges.pop()[0] if joins else words.start, words.end))
    return tuple(Span(text=text[start:end], start=start, end=end) for start, end in ranges)


def grade(
    text: str, levels: Sequence[float], scenery: Sequence[Candidate], present: Sequence[bool] | None = None
) -> tuple[int, tuple[Span, ...]]:
    """`present` says which of `scenery` the scene holds, if there is a scene."""
    uses_scene, chances = min(1.0, sum(levels[2:])), [one.chance for one in scenery]
    if present is not None:
        uses_scene = _scaled(uses_scene, LEVEL_IF_PRESENT) if any(present) else uses_scene
        chances = [_scaled(c, PRESENT if there else ABSENT) for c, there in zip(chances, present, strict=True)]
    if uses_scene < USES_SCENE_FROM:
        return int(levels[1] + levels[2] > levels[0]), ()
    return 3 if levels[3] >= NOMINATE_FROM else 2, _props(text, scenery, chances)
