"""A declaration at a table, with its action decided: what a game system rules on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol

from narrator.reading.types import Reading
from narrator.reading.words import shared_stems
from narrator.rules.declaration import Declaration, Overrules, table_number
from narrator.rules.names import mentioned, named
from narrator.rules.ruling import Difficulty, Modifier, Score, Stunt
from narrator.rules.state import Sheet, T

_PRONOUNS = frozenset({"him", "her", "it", "them", "his", "its", "their", "one"})
_VAGUE = _PRONOUNS | {"enemy", "foe", "thing", "guy", "nearest", "closest", "creature", "monster"}


class Words(Protocol):
    """The two questions about language that rules may ask."""

    def similarity(self, one: str, other: str, /) -> float: ...

    def condition(self, words: str, /) -> str: ...


class PlainWords:
    """Answers them from the spelling alone."""

    def similarity(self, one: str, other: str) -> float:
        return 0.0

    def condition(self, words: str) -> str:
        return words.lower()


class Aim(NamedTuple):
    names: tuple[str, ...]
    """Sheets on the table. Empty if the target has none."""
    label: str | None
    """What to call the target."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case(Generic[T]):
    table: T
    declaration: Declaration
    action: str
    intent: str
    """The likeliest intent among those that lead to the action."""
    stunt: Stunt
    """With the GM's overrules."""
    words: Words

    @property
    def reading(self) -> Reading:
        return self.declaration.reading

    @property
    def overrules(self) -> Overrules:
        return self.declaration.overrules

    @property
    def actor(self) -> str | None:
        return self.declaration.actor

    @property
    def who(self) -> str:
        return self.actor or "The character"

    @property
    def skill(self) -> str:
        return self.overrules.skill or self.reading.skill

    def aim(self, sheets: Mapping[str, Sheet], *, guess: bool = True, several: bool = False) -> Aim:
        """Whom among `sheets` the action is for. With `guess`, a pronoun or silence means the first one standing."""
        if chosen := self.overrules.targets:
            return Aim(tuple(name for name in chosen if name in self.table.sheets), ", ".join(chosen))
        others = {name: sheet for name, sheet in sheets.items() if name != self.actor}
        said = self.reading.target.text if self.reading.target else None
        text = self.reading.text
        # "Goblin 2" may be marked as just "Goblin", so the whole text settles it among those who fit the target.
        fits = named(others, said) if said else []
        fits = named({name: others[name] for name in fits}, text) or fits or named(others, text)
        standing = [name for name, sheet in others.items() if not sheet.out]
        if several:
            group = mentioned(others, text) or (standing if guess else [])
            group = group[: self.reading.count] if self.reading.count > 1 else group
            return Aim(tuple(group), ", ".join(group) or said)
        guessed = not fits and guess and (said is None or said.lower() in _VAGUE or len(standing) == 1)
        fits = standing if guessed else fits
        if not fits:
            return Aim((), said)
        notes = []
        if len(fits) > 1 or guessed:
            rest = f"; {', '.join(fits[1:])} would fit too" if fits[1:] else ""
            notes.append(f"Took {fits[0]} as the target{rest}. /target changes it.")
        if sheets[fits[0]].out:
            notes.append(f"{fits[0]} is already out of the encounter.")
        return Aim((fits[0],), fits[0], tuple(notes))

    def closest(self, choices: Iterable[str]) -> str | None:
        """The choice that the declaration seems most to be about."""
        options, text = list(choices), self.reading.text
        if len(options) < 2:
            return next(iter(options), None)
        return max(options, key=lambda one: 0.3 * len(shared_stems(one, text)) + self.words.similarity(one, text))

    def conditions(self) -> list[str]:
        """The conditions in the text or the scene that hinder this skill."""
        return [c.name for c in self.declaration.conditions if not c.hinders or self.skill in c.hinders]

    def difficulty(self, suggested: Difficulty | None) -> Difficulty | None:
        """`suggested` after what the GM has taught and overruled."""
        lesson, overrules = self.declaration.lesson, self.overrules
        if overrules.difficulty is not None:
            return Difficulty.of(overrules.difficulty, "set by the GM", overrules.modifiers)
        modifiers = (*(suggested.modifiers if suggested else ()), *overrules.modifiers)
        taught = lesson and lesson.action in (None, self.action) and lesson.instead_of == table_number(suggested)
        if taught and lesson and lesson.base is not None:
            return Difficulty.of(lesson.base, "taught by the GM", modifiers)
        if suggested is None:
            return None
        value = suggested.base + sum(modifier.value for modifier in modifiers)
        return suggested.model_copy(update={"value": value, "modifiers": modifiers})

    def score(self, parts: Sequence[Modifier], dice: str = "", *, assumed: bool = False) -> Score:
        """The sum of `parts`, after the GM's overrules."""
        if self.overrules.score is not None:
            parts, assumed = [Modifier(value=self.overrules.score, reason="set by the GM")], False
        parts = (*parts, *self.overrules.bonuses)
        return Score(value=sum(part.value for part in parts), dice=dice, parts=parts, assumed=assumed)
