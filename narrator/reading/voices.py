"""Find a post's speech and its out-of-character asides."""

import re

_ASIDE = re.compile(
    r"\(\(.*?(?:\)\)|$)|\[ooc(?:=[^\]]{0,80})?\].*?(?:\[/ooc\]|$)|\|\|.+?\|\|"
    r"|\[(?:spoiler|dice|roll)(?:=[^\]]{0,80})?\].*?(?:\[/(?:spoiler|dice|roll)\]|$)"
    r"|(?:\booc\s*[:-]|(?<![^\n])//)[^\n]*|\([^()\n]{2,400}\)",
    re.IGNORECASE | re.DOTALL,
)
# A quote that is never closed runs to the end of its line. A single quote opens only at the start of a word.
_SPEECH = re.compile(r"[\"“„«][^\"“”»\n]+(?:[\"”“»]|$)|(?<!\w)['‘][A-Z](?:[^'’\n]|['’](?=\w)){1,600}['’]", re.MULTILINE)


def find_voices(text: str) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The character ranges of speech, and those of asides."""
    asides = [found.span() for found in _ASIDE.finditer(text)]
    in_character = _ASIDE.sub(lambda found: " " * len(found[0]), text) if asides else text
    return [found.span() for found in _SPEECH.finditer(in_character)], asides
