"""Find purposes and triggers by their grammar. The corpus marks few, so the model alone misses plain ones."""

import re
from collections.abc import Sequence

from narrator.reading.types import Span

_AIM = re.compile(
    r"(?:\bso (?:that|as to|i|we|you|he|she|they|its?|the|my|our|his|her|their|nobody|no one|every(?:one|body))|"
    r"\bin order to|\bhoping|\b(?:aiming|meaning|i hope) to|\bin (?:the )?hopes?|(?<=, )trying to)\b[^,.;:!?\n()]+",
    re.I,
)
# "...to knock him down", but not "I try to knock him down" or "to the door".
_INFINITIVE = re.compile(
    r"\b(?!(?:tr(?:y|ie)|attempt|want|like|going|need|ha[sv]|able|start|begin|pretend|roll|next|close|how)\w* to)"
    r"\w+,? (to (?!(?:the|an?|my|our|his|her|its|their|him|them|it|me|us|one|where)\b)\w+ "
    r"(?:him|her|it|them|me|us|the|an?|his|its|their|my|our)\b[^,.;:!?\n()]*)",
    re.I,
)
_CONDITION = re.compile(
    r"\b(?:if|when(?:ever)?|once|until|till|as soon as|the (?:moment|second|instant|minute))\b[^,.;:!?\n()\"“”*]{3,}",
    re.I,
)
_SUBJECT = re.compile(r" (?:then |and )?(?:i|we|he|she|they)\b| then\b", re.I)


def first_outside(pattern: re.Pattern[str], text: str, skipped: Sequence[tuple[int, int]]) -> Span | None:
    """The first match, or its group, that is not in a skipped range. It may lead with a short word such as "to"."""
    for found in pattern.finditer(text):
        start, words = found.start(pattern.groups), found[pattern.groups].rstrip()
        if not any(a <= start + len("to ") < b for a, b in skipped):
            return Span(text=words, start=start, end=start + len(words))
    return None


def find_purpose(
    text: str, marked: Span | None, speech: Sequence[tuple[int, int]], action: Sequence[tuple[int, int]]
) -> Span | None:
    """A clause such as "so that..."; or what the model `marked`; or an infinitive that is not the action itself."""
    return first_outside(_AIM, text, speech) or marked or first_outside(_INFINITIVE, text, (*speech, *action))


def find_trigger(
    text: str, marked: Span | None, speech: Sequence[tuple[int, int]], action: Sequence[tuple[int, int]]
) -> Span | None:
    """A clause such as "if he moves", without the action that may follow it; or else what the model `marked`."""
    near = marked and max(0, marked.start - len("as soon as "))
    clause = first_outside(_CONDITION, text, (*speech, (0, near or 0))) or first_outside(_CONDITION, text, speech)
    if clause is None:
        return marked if marked and " " in marked.text else None
    # With no comma, the action starts at its subject: "if he moves I shoot".
    subjects = [
        found.start() for found in _SUBJECT.finditer(clause.text) if clause.text[: found.start()].count(" ") > 1
    ]
    acted_before = any(end <= clause.start for _, end in action)
    words = clause.text[: subjects[-1]] if subjects and not acted_before else clause.text
    return Span(text=words, start=clause.start, end=clause.start + len(words))
