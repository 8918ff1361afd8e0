"""A thread copied from RPoL: name, post count, biography, date, time, message number, and then the post."""

import re
from collections.abc import Iterator

from narrator.transcripts.post import Post, Sender
from narrator.transcripts.readers import DISTINCTIVE
from narrator.transcripts.readers.headed import DAY, gather
from narrator.transcripts.source import Source

_COUNT = re.compile(r"\s*(\w[\w -]{0,20}), [\d,]+ posts?")
_NUMBER = re.compile(r"\W{0,4}msg #\d+")
_DATE = re.compile(rf"{DAY}(?: at \d\d:\d\d)?")
_PRIVATE = re.compile(r"\s*(?:Private|Secret) to [^:]{1,200}:.*")
_LONGEST_HEADER = 16


def sniff(source: Source) -> float:
    return DISTINCTIVE * sum(1 for line in source.head if _NUMBER.fullmatch(line))


def read(source: Source) -> Iterator[Post]:
    items: list[Post | tuple[int, str]] = []
    for number, line in source.lines():
        if _NUMBER.fullmatch(line):
            items.append(_take_header(items) or Post(None, "", number))
        elif _PRIVATE.fullmatch(line):
            items.append((number, f"[{line.strip()}]"))
        elif line.strip() and not line.lstrip().startswith("This message was last edited by"):
            items.append((number, line))
    return gather(items)


def _take_header(items: list[Post | tuple[int, str]]) -> Post | None:
    header: list[str] = []
    for back in range(1, min(len(items), _LONGEST_HEADER) + 1):
        item = items[-back]
        if isinstance(item, Post):
            break
        if header and (count := _COUNT.fullmatch(header[0])):
            del items[-back:]
            date = _DATE.search(" ".join(line.strip() for line in header[-2:]))
            sender = Sender.GM if count[1].endswith("GM") else Sender.PERSON
            return Post(item[1], "", item[0], date[0] if date else None, sender=sender)
        header.insert(0, item[1])
    return None
