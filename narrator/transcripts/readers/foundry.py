"""Foundry VTT's exported chat log."""

import html
import re
from collections.abc import Iterator

from narrator.transcripts.post import Post
from narrator.transcripts.readers import DISTINCTIVE
from narrator.transcripts.readers.headed import CLOCK, DAY, gather
from narrator.transcripts.source import Source

_HEADER = re.compile(rf" *\[({DAY},? {CLOCK})\](?: (.{{1,100}}))?")
_RULE = re.compile(r" *-{20,}")
_MODULE_LINE = re.compile(r"\s*\{Game Time:")
_FLAVOUR_TAG = re.compile(r"</?(?:h\d|span|div|p|b|i|strong|em|hr|br|section)\b[^<>]{0,400}>")


def sniff(source: Source) -> float:
    pairs = zip(["", *source.head], source.head, strict=False)
    ruled = sum(1 for above, line in pairs if _RULE.fullmatch(above) and _HEADER.fullmatch(line))
    return DISTINCTIVE * (ruled + 1) if ruled else 0


def read(source: Source) -> Iterator[Post]:
    return gather(_items(source))


def _items(source: Source) -> Iterator[Post | tuple[int, str]]:
    expecting = True
    for number, line in source.lines():
        if _RULE.fullmatch(line):
            expecting = True
        elif expecting and (header := _HEADER.fullmatch(line)):
            expecting = False
            yield Post(header[2], "", number, header[1])
        elif not _MODULE_LINE.match(line):
            plain, tags = _FLAVOUR_TAG.subn(" ", line)
            yield number, " ".join(html.unescape(plain).split()) if tags else line.strip()
