"""`Name: text`, perhaps after a time. A line with no name carries on the post above it."""

import re
from collections.abc import Iterator

from narrator.transcripts.names import is_name, is_title
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers import roll20
from narrator.transcripts.readers.headed import WHEN, gather
from narrator.transcripts.readers.lines import BULLET, WEIGHT_OF_A_LINE
from narrator.transcripts.source import Source

_SAID = re.compile(
    rf"\s{{0,12}}(?:{BULLET})?(?:[\[(]?({WHEN})[\])]? ?(?:- )?)?([^:：]{{1,80}}?)"
    rf"(?: [\[(]({WHEN})[\])])? {{0,3}}(?::(?:\s|$)|：)(.*)"
)
_WHISPER = re.compile(r"(.+?) (?:\((?:whispers?|privately|whisper(?:s|ing)? to .+|to (?:the )?[GD]M)\)|-> .+)", re.I)


def _post(line: str, number: int | None = None) -> Post | None:
    if not (said := _SAID.fullmatch(line)):
        return None
    if aside := roll20.WHISPER.fullmatch(said[2]):
        return Post(aside["sender"], said[4], number, said[1], whisper=True)
    private = _WHISPER.fullmatch(said[2])
    name = private[1] if private else said[2]
    return Post(name, said[4], number, said[1] or said[3], whisper=bool(private)) if is_name(name) else None


def sniff(source: Source) -> float:
    count = sum(1 for line in source.head if _post(line))
    first = next((line for line in source.head if _post(line) or not is_title(line)), "")
    if _post(first):
        return max(count, WEIGHT_OF_A_LINE * len(source.head))
    return count if count >= max(2, len(source.head) / 3) else 0


def read(source: Source) -> Iterator[Post]:
    return gather(
        Post(None, line, number, kind=Kind.TITLE) if re.match(r"#+ ", line) else _post(line, number) or (number, line)
        for number, line in source.lines()
    )
