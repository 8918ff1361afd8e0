"""Find in a description the four things that Cool Name RPG asks for: what, how, with what, and to what end."""

import re
from collections.abc import Sequence

from narrator.reading.clauses import first_outside
from narrator.reading.types import Frozen, Reading, Span
from narrator.reading.words import content_stems

WHAT, HOW, WITH_WHAT, TO_WHAT_END = "what", "how", "with what", "to what end"

_CLAUSE_BREAK = re.compile(r"[,.;:!?\n—]+|\b(?:and then|and|then|but)\b", re.I)
_MEANS = re.compile(r"\b(?:with|using) ((?:my|our) \w+)", re.I)


class Part(Frozen):
    name: str
    given: bool
    words: tuple[Span, ...] = ()
    """Where the text gives it. A part may be given by the text as a whole, and have none."""


def _span(text: str, start: int, end: int) -> Span:
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    return Span(text=words.strip(), start=start, end=start + len(words.strip()))


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)


def _manner(reading: Reading, aim: Sequence[Span]) -> tuple[Span, ...]:
    """What the character says; or else the fullest clause that leads up to the action or goes with it."""
    if reading.speech:
        return reading.speech[:1]
    breaks = [match.span() for match in _CLAUSE_BREAK.finditer(reading.text)]
    breaks = sorted([*breaks, *((span.start, span.end) for span in (*aim, *reading.asides))])
    clauses, at = [], 0
    for start, end in [*breaks, (len(reading.text), len(reading.text))]:
        if start > at:
            clauses.append(_span(reading.text, at, start))
        at = max(at, end)
    full = [clause for clause in clauses if len(content_stems(clause.text)) > 1]
    full.sort(key=lambda clause: (_overlaps(clause, reading.evidence), -len(content_stems(clause.text))))
    return tuple(full[:1])


def parts_of(reading: Reading) -> tuple[Part, ...]:
    aim = tuple(filter(None, [reading.purpose]))
    tool = tuple(span for span in filter(None, [reading.tool]) if not _overlaps(span, reading.props))
    told = first_outside(_MEANS, reading.text, [(span.start, span.end) for span in reading.speech])
    means = tuple(sorted(reading.props + tool, key=lambda span: span.start) or filter(None, [told]))
    return (
        Part(name=WHAT, given=not reading.idle or reading.level > 0, words=reading.evidence),
        Part(name=HOW, given=reading.level > 0, words=_manner(reading, aim) if reading.level else ()),
        # Level 2 with no prop works with the scene's drama.
        Part(name=WITH_WHAT, given=bool(means) or reading.level > 1, words=means),
        Part(name=TO_WHAT_END, given=bool(aim), words=aim),
    )
