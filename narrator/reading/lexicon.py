"""The editable word lists in lexicon/, and a GM's own additions to them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, field_validator
from rapidfuzz import process
from rapidfuzz.distance import OSA

from narrator.errors import NarratorError, explain
from narrator.files import bundled, read_toml
from narrator.reading.labels import INTENTS, SKILLS
from narrator.reading.words import TOKEN, is_typo, stem, stems


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    words: tuple[str, ...] = ()


class ConditionEntry(Entry):
    hinders: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    personal: bool = False

    @field_validator("hinders")
    @classmethod
    def _skills(cls, skills: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_one_of(skill, SKILLS) for skill in skills)


class PropEntry(Entry):
    settings: tuple[str, ...] = ()
    unbalancing: bool = False


class PowerEntry(Entry):
    intent: str
    skill: str | None = None

    @field_validator("intent")
    @classmethod
    def _intent(cls, intent: str) -> str:
        return _one_of(intent, INTENTS)

    @field_validator("skill")
    @classmethod
    def _skill(cls, skill: str) -> str:
        return _one_of(skill, SKILLS)


class SettingEntry(Entry):
    pass


class LexiconFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    negations: tuple[str, ...] = ()
    condition: tuple[ConditionEntry, ...] = ()
    prop: tuple[PropEntry, ...] = ()
    power: tuple[PowerEntry, ...] = ()
    setting: tuple[SettingEntry, ...] = ()


class Match(NamedTuple):
    entry: Entry
    start: int
    end: int


def _one_of(value: str, known: Sequence[str]) -> str:
    label = "_".join(value.lower().split())
    if label not in known:
        raise ValueError(f"expected one of {', '.join(known)}; got {value!r}")
    return label


class Lexicon:
    def __init__(self, files: Sequence[LexiconFile], common: frozenset[str] = frozenset()) -> None:
        """Entries of one name and kind are merged, the later file winning. `common` words are never typos."""
        merged: dict[tuple[type, str], Entry] = {}
        for file in files:
            for entry in (*file.condition, *file.prop, *file.power, *file.setting):
                if earlier := merged.get((type(entry), entry.name)):
                    given = entry.model_dump(exclude_unset=True)
                    entry = earlier.model_copy(update=given | {"words": earlier.words + entry.words})
                merged[type(entry), entry.name] = entry
        self.settings = tuple(name for kind, name in merged if kind is SettingEntry)
        self._negations = {stem(word) for file in files for word in file.negations}
        self._common = common
        self._phrases: dict[str, list[tuple[tuple[str, ...], Entry]]] = {}
        for entry in merged.values():
            for phrase in {stems(word) for word in (entry.name, *entry.words)} - {()}:
                self._phrases.setdefault(phrase[0], []).append((phrase, entry))
        for phrases in self._phrases.values():
            phrases.sort(key=lambda pair: (-len(pair[0]), pair[0]))
        self._known = {word for phrases in self._phrases.values() for phrase, _ in phrases for word in phrase}
        self._by_initial: dict[str, list[str]] = {}
        for word in sorted(self._known):
            self._by_initial.setdefault(word[0], []).append(word)
        self.prop = lru_cache(maxsize=4096)(self._prop)
        self._spell = lru_cache(maxsize=50_000)(self._correct)

    def _correct(self, written: str) -> str:
        word = stem(written)
        if len(word) < 5 or word in self._known or word in self._common or written.lower() in self._common:
            return word
        near = process.extractOne(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=2)
        return near[0] if near and is_typo(word, near[0]) else word

    def find(self, text: str) -> Iterator[Match]:
        """At each word, the longest phrase of each kind, unless it is negated or a decoy."""
        tokens = list(TOKEN.finditer(text))
        words = [self._spell(token[0]) for token in tokens]
        reach: dict[type, int] = {}
        for at, word in enumerate(words):
            for phrase, entry in self._phrases.get(word, ()):
                end = at + len(phrase)
                if reach.get(type(entry), 0) <= at and tuple(words[at:end]) == phrase:
                    reach[type(entry)] = end
                    if not self._ruled_out(entry, words, at, end):
                        yield Match(entry, tokens[at].start(), tokens[end - 1].end())

    def _ruled_out(self, entry: Entry, words: list[str], start: int, end: int) -> bool:
        if isinstance(entry, ConditionEntry | PowerEntry):
            for word in reversed(words[max(0, start - 3) : start]):
                if word in self._negations:
                    return True
                if not word[0].isalnum():
                    break
        if isinstance(entry, ConditionEntry):
            around = f" {' '.join(words[max(0, start - 3) : end + 3])} "
            return any(f" {' '.join(stems(decoy))} " in around for decoy in entry.unless)
        return False

    def _prop(self, phrase: str) -> PropEntry | None:
        """The prop that a phrase names: the last one in it, as English puts the head noun last."""
        found = [match.entry for match in self.find(phrase) if isinstance(match.entry, PropEntry)]
        return found[-1] if found else None

    def setting(self, prose: str) -> str | None:
        """The setting that the prose points to, if one stands out."""
        votes: Counter[str] = Counter()
        entries = [match.entry for match in self.find(prose)]
        for entry in set(entries):
            if isinstance(entry, PropEntry):
                votes.update(entry.settings)
        votes.update(2 * [entry.name for entry in entries if isinstance(entry, SettingEntry)])
        ranked = [*votes.most_common(2), ("", 0), ("", 0)]
        return ranked[0][0] if ranked[0][1] > ranked[1][1] else None


def read_lexicon(path: Path) -> LexiconFile:
    data = read_toml(path, "lexicon file")
    try:
        return LexiconFile.model_validate(data)
    except ValidationError as error:
        raise NarratorError(f"Lexicon file {path}: {explain(error, data)}") from error


@cache
def load_lexicon(extra: tuple[str, ...] = (), common: frozenset[str] = frozenset()) -> Lexicon:
    paths = [*sorted(bundled("lexicon").glob("*.toml")), *map(Path, extra)]
    return Lexicon([read_lexicon(path) for path in paths], common)
