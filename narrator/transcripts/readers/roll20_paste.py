"""Text copied from Roll20's chat: `Name:text`, with no name on follow-ups and emotes."""

import re
from collections.abc import Iterator

from narrator.transcripts.names import is_name, without_gm_mark
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers.headed import CLOCK, DAY, gather
from narrator.transcripts.readers.roll20 import WHISPER
from narrator.transcripts.source import Source

_SAID = re.compile(rf"\s{{0,8}}((?:{DAY} )?{CLOCK})? ?([^:]{{1,80}}):(?!//)(.*)")
_STAMP = re.compile(rf"(?:{DAY} )?\d{{1,2}}:\d\d ?[AP]M")
_ROLL = re.compile(r"rolling \S{0,20}d[\dF]")
_ROLL_PART = re.compile(r"[\d\s()+\-*/={},]*(?:Success(?:es)?)?")


def _header(line: str) -> re.Match[str] | None:
    said = _SAID.fullmatch(line)
    if not said or (said[2][-1].isdigit() and re.match(r"\d\d\b", said[3])):  # a time of day
        return None
    return said if WHISPER.fullmatch(said[2]) or is_name(said[2]) else None


def sniff(source: Source) -> float:
    headers = [said for line in source.head if (said := _header(line))]
    unspaced = sum(1 for said in headers if said[3][:1].strip())
    return 1.1 * len(headers) if unspaced > len(headers) / 2 else 0


def read(source: Source) -> Iterator[Post]:
    return gather(_items(source))


def _items(source: Source) -> Iterator[Post | tuple[int, str]]:
    speakers = {without_gm_mark(said[2]): said[2] for _, line in source.lines() if (said := _header(line))}
    last, date = Post(None, ""), None
    for number, line in source.lines():
        if _STAMP.fullmatch(line.strip()):
            date = line.strip()
            continue
        if said := _header(line):
            date, private = said[1] or date, WHISPER.fullmatch(said[2])
            author = private["sender"] if private else said[2]
            last = Post(author, said[3], number, date, whisper=bool(private))
        elif (emoting := _emoting(line, speakers)) and emoting != last.author and not last.whisper:
            last = Post(emoting, line, number, date)
        elif _ROLL.match(line) or (last.kind is Kind.DICE and not _ROLL_PART.fullmatch(line)):
            last = Post(last.author, line, number, date, whisper=last.whisper)
        else:
            yield number, line
            continue
        last.kind = Kind.DICE if _ROLL.match(last.text.lstrip()) else Kind.PROSE
        yield last


def _emoting(line: str, speakers: dict[str, str]) -> str | None:
    words = line.split(" ", 5)
    names = (" ".join(words[:count]) for count in range(len(words) - 1, 0, -1))
    return next((speakers[name] for name in names if name in speakers), None)
