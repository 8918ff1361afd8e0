"""Roughen rows at training time: other names, typos, lost punctuation, hedges and surrounding chatter."""

import re
from collections import Counter
from random import Random

from training.corpus import Row

_CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,}\b")
_WORD = re.compile(r"[a-z]{4,}")
_PASSAGE = re.compile(
    r'(?:["“][^"“”\n]*["”](?:(?<![.!?].)|(?! *[A-Z\n]))|[^.!?\n"“])*(?:["“][^"“”\n]*["”]|[.!?\n"“]+|$)\s*'
)
_BEFORE_A_VERB = re.compile(r"(?:\b(?:I|I'll|we|gonna|(?:going|want|like) to)|^I [^.!?]* (?:and|then)) $", re.I)
_HEDGES = ("try to ", "try to ", "try and ", "attempt to ", "just ", "quickly ")
_SPOKEN_SKILLS = {"persuasion", "deception", "intimidation", "leadership", "insight"}


def splice(row: Row, start: int, end: int, new: str) -> Row:
    """Replace `row.text[start:end]`, and move the spans with the text."""
    shift = len(new) - (end - start)

    def moved(at: int, opens: bool) -> int:
        if at > end or (at == end and (opens or start < end)):
            return at + shift
        return min(at, start + len(new))

    spans = row.spans and tuple((moved(a, True), moved(b, False), label) for a, b, label in row.spans)
    return row.model_copy(update={"text": row.text[:start] + new + row.text[end:], "spans": spans})


class Augmenter:
    def __init__(self, rows: list[Row], rng: Random) -> None:
        self._rng = rng
        lower = {word for row in rows for word in re.findall(r"\b[a-z]{3,}\b", row.text)}
        marked = {
            word for row in rows for a, b, label in row.spans or () if label != "target"
            for word in _CAPITALISED.findall(row.text[a:b])
        }  # fmt: skip
        seen = Counter(word for row in rows for word in _CAPITALISED.findall(row.text))
        self._names = sorted(word for word in seen if word.lower() not in lower and word not in marked)
        self._is_name = set(self._names)
        idle = [row for row in rows if row.idle and not row.skills]
        self._written = [row.text for row in idle if row.kind == "post" and len(row.text) < 260]
        self._said = [row.text for row in idle if row.kind == "spoken" and len(row.text) < 70]

    def __call__(self, row: Row) -> Row:
        chance = self._rng.random
        if row.kind == "post" and len(row.text) > 200 and chance() < 0.6:
            row = self._thin(row)
        if chance() < 0.15:
            row = self._hedge(row)
        if chance() < 0.6:
            row = self._rename(row)
        if chance() < 0.25:
            row = self._mistype(row)
        if chance() < 0.1:
            row = self._drop(row, r"[.,!']")
        if row.kind != "scene" and chance() < 0.03:
            row = self._drop(row, r"[\"“”]")
        if row.kind in ("post", "short") and chance() < 0.05:
            row = self._bury(row, self._written, "\n")
        if row.kind == "spoken" and len(row.text) < 80 and chance() < 0.2:
            row = self._bury(row, self._said, " ")
        return row

    def _thin(self, row: Row) -> Row:
        """Drop some sentences and speeches that hold no span. It varies the post, and makes it cheaper to learn."""
        if row.spans is None or not (row.spans or row.idle):
            return row
        parts = [found.span() for found in _PASSAGE.finditer(row.text) if found[0]]
        spare = [(a, b) for a, b in parts if not any(start < b and a < end for start, end, _ in row.spans)]
        sways = bool(_SPOKEN_SKILLS & set(row.skills))
        for start, end in sorted(self._rng.sample(spare, min(len(parts) - 1, (len(spare) + 1) // 2)), reverse=True):
            if not (sways and re.search('["“]', row.text[start:end])):
                row = splice(row, start, end, "")
        intents = ("talk", "none") if row.intents[0] == "talk" and not re.search('["“]', row.text) else row.intents
        return row.model_copy(update={"level": None, "intents": intents})

    def _hedge(self, row: Row) -> Row:
        """To try something is to have the same goal as to do it."""
        verbs = [a for a, _, label in row.spans or () if label in row.intents and _BEFORE_A_VERB.search(row.text[:a])]
        return splice(row, verbs[0], verbs[0], self._rng.choice(_HEDGES)) if verbs else row

    def _rename(self, row: Row) -> Row:
        swaps: dict[str, str] = {}
        for found in reversed(list(_CAPITALISED.finditer(row.text))):
            if found[0] in self._is_name:
                row = splice(row, *found.span(), swaps.setdefault(found[0], self._rng.choice(self._names)))
        return row

    def _mistype(self, row: Row) -> Row:
        for found in reversed(list(_WORD.finditer(row.text))):
            if self._rng.random() < 0.1:
                at = self._rng.randrange(found.start() + 1, found.end() - 1)
                first, second = row.text[at], row.text[at + 1]
                slips = (second + first, second, first + first + second, self._rng.choice("aeiou") + second)
                row = splice(row, at, at + 2, self._rng.choice(slips))
        return row

    @staticmethod
    def _drop(row: Row, pattern: str) -> Row:
        for found in reversed(list(re.finditer(pattern, row.text))):
            row = splice(row, *found.span(), "")
        return row

    def _bury(self, row: Row, idle: list[str], gap: str) -> Row:
        """Chatter around a declaration changes nothing that it declares."""
        for before in self._rng.choice(((True,), (False,), (True, False))):
            chatter, end = self._rng.choice(idle), len(row.text)
            row = splice(row, 0, 0, chatter + gap) if before else splice(row, end, end, gap + chatter)
        return row.model_copy(update={"level": None})
