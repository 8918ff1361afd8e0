"""The pipeline behind one object, with what is worth remembering between texts."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from narrator.files import home
from narrator.reading.assemble import conditions_in
from narrator.reading.encoder import Floats, load_encoder
from narrator.reading.labels import IDLE
from narrator.reading.lexicon import ConditionEntry, PropEntry
from narrator.reading.pipeline import build, lexicon_for
from narrator.reading.spans import find_role
from narrator.reading.types import Reading, Scene, checked
from narrator.reading.words import stems

_RENEW_AFTER_WORDS = 200_000
_REMEMBERED_MEANINGS = 20_000
_HOLDING = re.compile(
    r"\b(?:read(?:y|ies|ied|ying)|hold(?:s|ing)?)(?: (?:an?|my|his|her|their))?(?: action)?(?: to)?\b", re.I
)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({stems(name): name for name in names}.values())


class Reader:
    def __init__(self, lexicons: Sequence[Path] = ()) -> None:
        """Loads the model, and the bundled lexicon followed by the GM's own files."""
        own = [path for path in (home() / "lexicon.toml",) if path.exists()]
        self._files = tuple(str(path) for path in (*own, *lexicons))
        self._model = os.environ.get("NARRATOR_MODEL") or None
        self.encoder = load_encoder(self._model)
        self.lexicon = lexicon_for(self._files, self._model)
        self.nlp = build(self._files, self._model)
        self.scene = lru_cache(maxsize=64)(self._scene)
        self._paragraph = lru_cache(maxsize=256)(self._read_paragraph)
        self.condition = lru_cache(maxsize=1024)(self._condition)
        self._meanings: dict[str, Floats] = {}

    def read(self, text: str) -> Reading:
        if len(self.nlp.vocab) > _RENEW_AFTER_WORDS:  # spaCy keeps every word that it has seen
            self.nlp = build(self._files, self._model)
        reading: Reading = self.nlp(checked(text))._.narrator_reading
        if reading.intent == "ready" and (trigger := reading.trigger):
            rest = _HOLDING.sub("", text[: trigger.start] + text[trigger.end :]).strip(" ,")
            readied = self.nlp(rest)._.narrator_reading.without("ready", "delay", *IDLE)
            return reading.model_copy(update={"readied": readied})
        return reading

    def _condition(self, words: str) -> str:
        """The lexicon's name for a condition, so that "lashing rain" and "a downpour" count once."""
        found = (match.entry.name for match in self.lexicon.find(words) if isinstance(match.entry, ConditionEntry))
        return next(found, words.lower())

    def similarity(self, one: Reading | str, other: Reading | str) -> float:
        """How close two texts are in meaning: 1 for the same, near 0 for unrelated."""
        return float(self.vector(one) @ self.vector(other))

    def vector(self, text: Reading | str) -> Floats:
        """A reading's own vector is remembered, as its text may come back as a past stunt or a lesson."""
        key, known = (text, b"") if isinstance(text, str) else (text.text, text.meaning)
        vector = self._meanings.pop(key, None)
        if vector is None:
            vector = np.frombuffer(known, np.float32) if known else self.encoder(key).meaning
        self._meanings[key] = vector  # the last used comes last
        if len(self._meanings) > _REMEMBERED_MEANINGS:
            del self._meanings[next(iter(self._meanings))]
        return vector

    def _scene(self, prose: str) -> Scene:
        if not prose.strip():
            return Scene()
        parts = [self._paragraph(part) for part in re.split(r"\n\s*\n", checked(prose, "scene")) if part.strip()]
        return Scene(
            prose=prose,
            props=_distinct(prop for part in parts for prop in part.props),
            people=_distinct(person for part in parts for person in part.people),
            conditions=tuple({c.name: c for part in parts for c in part.conditions}.values()),
            drama=_distinct(drama for part in parts for drama in part.drama),
            setting=self.lexicon.setting(prose),
        )

    def _read_paragraph(self, prose: str) -> Scene:
        """Paragraphs are read apart, so a scene that grows post by post is never read twice."""
        encoded = self.encoder(prose)
        matches = list(self.lexicon.find(prose))
        things, people, drama = (
            [found[:2] for found in find_role(prose, encoded, role)] for role in ("thing", "person", "drama")
        )
        for entry, start, end in matches:
            if isinstance(entry, PropEntry) and not any(start < b and a < end for a, b in things + people):
                things.append((start, end))

        def listed(ranges: list[tuple[int, int]]) -> tuple[str, ...]:
            return tuple(prose[a:b] for a, b in sorted(ranges))

        shared = [match for match in matches if isinstance(match.entry, ConditionEntry) and not match.entry.personal]
        return Scene(
            props=listed(things),
            people=listed(people),
            conditions=conditions_in(prose, shared),
            drama=listed([(a, b) for a, b in drama if " " in prose[a:b]]),
        )
