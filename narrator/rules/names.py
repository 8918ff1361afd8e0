"""Work out who or what is meant, through short forms, plurals and typos."""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from narrator.errors import NarratorError
from narrator.reading.words import content_stems, is_typo, stems
from narrator.rules.state import Sheet


def _fit(sheet: Sheet, text: str) -> float:
    """How well the text names the sheet: the whole name beats a part, and a bare number names nobody."""
    said, best = stems(text), 0.0
    for name in (sheet.name, *sheet.aliases):
        whole = stems(name)
        if whole and any(said[at : at + len(whole)] == whole for at in range(len(said))):
            best = max(best, 1.0 + len(whole))
        parts = [part for part in content_stems(name) if not part.isdigit()]
        hits = [1.0 if part in said else 0.9 * any(is_typo(word, part, 5) for word in said) for part in parts]
        best = max(best, sum(hits) / len(parts) if parts else 0)
    return best


def named(sheets: Mapping[str, Sheet], text: str) -> list[str]:
    """The sheets that fit the text best. Those who are out count only if nobody else fits as well."""
    fits = {name: fit for name, sheet in sheets.items() if (fit := _fit(sheet, text))}
    standing = {name: fit for name, fit in fits.items() if not sheets[name].out}
    exact = {name: fit for name, fit in fits.items() if fit > 2}  # a full name of several words, such as Goblin 2
    pool = exact or standing or fits
    return [name for name, fit in pool.items() if fit == max(pool.values())]


def mentioned(sheets: Mapping[str, Sheet], text: str) -> list[str]:
    """Everyone still standing whom the text names: in full if it names any so, and otherwise in part."""
    fits = {name: fit for name, sheet in sheets.items() if not sheet.out and (fit := _fit(sheet, text))}
    in_full = [name for name, fit in fits.items() if fit > 1]
    return in_full if len(in_full) > 1 else list(fits)


def suggestion(word: str, known: Iterable[str]) -> str:
    """ " Did you mean ...?", or nothing."""
    near = process.extractOne(word.lower(), list(known), scorer=fuzz.ratio, processor=str.lower, score_cutoff=60)
    return f" Did you mean {near[0]}?" if near else ""


def choose(word: str, known: Iterable[str], what: str) -> str:
    """The choice that the GM typed, in any letter case, or the only one that starts so."""
    choices = {re.sub(r"[\s-]", "_", choice.lower()): choice for choice in known}
    typed = re.sub(r"[\s-]", "_", word.strip().lower())
    starts = [choice for key, choice in choices.items() if typed and key.startswith(typed)]
    if typed in choices or len(starts) == 1:
        return choices.get(typed) or starts[0]
    problem = f"Unknown {what} {word!r}.{suggestion(word, choices.values())}" if typed else f"Name the {what}."
    raise NarratorError(f"{problem} Choose from: {', '.join(choices.values()) or 'nothing yet'}.")


def one(sheets: Mapping[str, Sheet], typed: str, what: str = "name") -> str:
    """The one sheet that a command's argument means."""
    exact = [name for name in sheets if name.lower() == typed.strip().lower()]
    fits = exact or named(sheets, typed)
    if len(fits) > 1:
        raise NarratorError(f"{typed!r} could be {' or '.join(fits)}. Give the full name.")
    return fits[0] if fits else choose(typed, sheets, what)


def leading_name(sheets: Mapping[str, Sheet], text: str) -> str | None:
    """The character that a third-person declaration opens with, as in "The goblin stabs Nim"."""
    words = re.sub(r"^\W*(?:the\s+)?", "", text, flags=re.IGNORECASE).split(maxsplit=3)[:3]
    if not sheets or not words or not named(sheets, words[0]) or words[0].endswith((",", "!")):
        return None
    opening = named(sheets, words[0])
    return named({name: sheets[name] for name in opening}, " ".join(words))[0]
