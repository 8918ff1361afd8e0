"""Compare words roughly, with no model."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)?|[.,;:!?\n]")
_FUNCTION_WORDS = """
    a an the this that these those my your his her its our their i me we us you he him she it they them one some any
    of to in on at by for from with into onto over under up down out off as and or but so if when then than not don't
    is are was were be been am do does did has have had will would can could i'm i'll there here just very
    again also now too
"""


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Lower case and singular, roughly. Both sides of a comparison go through it, so it need not be English."""
    word = word.lower().replace("’", "'").removesuffix("'s")
    if len(word) > 4 and word.endswith("ies"):
        word = word[:-3] + "y"
    elif word.endswith("lves"):
        word = word[:-3] + "f"
    elif word.endswith(("ches", "shes", "xes", "sses")):
        word = word[:-2]
    elif len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    return word[:-2] + "y" if len(word) > 4 and word.endswith("ie") else word


@lru_cache(maxsize=2048)
def stems(phrase: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in TOKEN.findall(phrase))


_SKIPPED = frozenset(map(stem, _FUNCTION_WORDS.split()))


def content_stems(phrase: str) -> list[str]:
    return [word for word in stems(phrase) if word not in _SKIPPED and word[0].isalnum()]


def is_typo(word: str, other: str, shortest: int = 6) -> bool:
    """Whether two stems are one slip apart. Short words have too many true neighbours."""
    longest = max(len(word), len(other))
    return longest >= shortest and word[0] == other[0] and OSA.distance(word, other) <= (2 if longest >= 9 else 1)


def _akin(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    return word == other or (len(short) > 3 and long.startswith(short)) or is_typo(word, other)


def shared_stems(one: str, other: str) -> set[str]:
    """The content words of `one` that `other` has too, misspelt or in any form that starts the same."""
    theirs = set(content_stems(other))
    return {word for word in content_stems(one) if any(_akin(word, their) for their in theirs)}
