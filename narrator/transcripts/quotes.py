"""Take quotations of earlier posts out of a reply. A `>` line that quotes nobody is narration, and stays."""

import re
from collections import deque

_QUOTED = re.compile(r" {0,3}>{1,3}(?: |$|(?=[\w*\"“]))")
_REPLY_LINK = re.compile(r"\W{0,4}(?:Reply(?:ing)? to\b|.{0,80}\(https://(?:\w+\.)?discord(?:app)?\.com/channels/)")
_CREDIT = re.compile(r"\W{0,4}(?:@.{1,40}|.{1,60} (?:said|wrote)\W{0,3}:\W{0,3})$")
_LEADING_NAME = re.compile(r"[^:]{1,60}:")
_RECENT = 100


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


class Quotes:
    """Remembers what has been said, to know a quotation when it comes."""

    def __init__(self) -> None:
        self._first_said_by: dict[int, str | None] = {}
        self._recent: deque[tuple[str | None, str]] = deque(maxlen=_RECENT)

    def own_words(self, author: str | None, text: str) -> str:
        lines = text.split("\n")
        marks = [_QUOTED.match(line) for line in lines]
        # Someone who writes every post behind `>` may well repeat themself.
        may_quote_self = any(line.strip() and not mark for line, mark in zip(lines, marks, strict=True))
        kept, in_preview = [], False
        for line, mark in zip(lines, marks, strict=True):
            said = line[mark.end() :] if mark else line
            in_preview = bool(mark and (in_preview or _REPLY_LINK.match(said)))
            if not mark or not (in_preview or _CREDIT.match(said) or self._heard(said, author, may_quote_self)):
                kept.append(said)
        own = "\n".join(kept).strip()
        for sentence in re.split(r"\n|(?<=[.!?]) ", own) + kept:
            self._first_said_by.setdefault(hash(_words(sentence)), author)
        self._recent.append((author, f" {_words(own[:20_000])}"))
        return own

    def _heard(self, line: str, author: str | None, may_quote_self: bool) -> bool:
        named = _LEADING_NAME.match(line)
        for words in filter(None, (_words(line), _words(line[named.end() :]) if named else "")):
            speakers = [who for who, post in self._recent if f" {words}" in post] if " " in words else []
            if hash(words) in self._first_said_by:
                speakers.append(self._first_said_by[hash(words)])
            if speakers and (may_quote_self or author not in speakers):
                return True
        return False
