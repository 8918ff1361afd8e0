"""Markdown with a heading, or a name in bold, at the start of each post."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from narrator.transcripts.names import is_name
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers.headed import WHEN, gather
from narrator.transcripts.source import Source

_DATE = rf"(?:[ ,—–|·@-]{{1,4}}[*_]?[(\[]?(?P<date>{WHEN})[)\]]?[*_]?)?"
_HEADING = re.compile(
    rf" {{0,3}}(?P<style>#{{1,6}}) +[*_]{{0,2}}(?P<name>.{{1,80}}?)[*_]{{0,2}}{_DATE}:?(?: #+)?(?P<text>)"
)
_BOLD = re.compile(
    rf" {{0,3}}(?:[-*] )?(?P<style>\*\*|__|\[b\])(?P<name>[^*:]{{1,80}}?)(?P<colon>:)?(?:\*\*|__|\[/b\]){_DATE}"
    r"(?(colon)|(?: ?:| [—–-] |$))(?P<text>.*)"
)
_ANY_HEADING = re.compile(r" {0,3}#{1,6} ")


def _header(line: str) -> re.Match[str] | None:
    found = _HEADING.fullmatch(line) or _BOLD.fullmatch(line)
    return found if found and is_name(found["name"]) else None


def _style(lines: Iterable[str]) -> tuple[str, int]:
    """How posts are headed, and how many are. Authors come round again, where the titles of scenes do not."""
    headers = [(found["style"], found["name"]) for found in map(_header, lines) if found]
    counts = Counter(style for style, _ in headers)
    distinct = Counter(style for style, _ in set(headers))
    best = max(counts, key=lambda style: (2 * counts[style] - distinct[style], style[0] != "#", len(style)), default="")
    return best, counts[best]


def sniff(source: Source) -> float:
    style, count = _style(source.head)
    is_only_a_title = count == 1 and (style == "#" or not _header(source.head[0]))
    return 0 if is_only_a_title else 0.9 if count == 1 else 2 * count


def read(source: Source) -> Iterator[Post]:
    return gather(_items(source))


def _items(source: Source) -> Iterator[Post | tuple[int, str]]:
    style, _ = _style(line for _, line in source.lines())
    front_matter = re.match(r"---\n(?:\w+:.*\n|[ -] .*\n){1,60}---\n", source.text)
    skipped = front_matter[0].count("\n") if front_matter else 0
    author = None
    for number, line in source.lines():
        if (found := _header(line)) and found["style"] == style:
            author = found["name"]
            yield Post(author, found["text"], number, found["date"])
        elif heading := _ANY_HEADING.match(line):
            inside_a_post = author and style.startswith("#") and heading[0].count("#") > len(style)
            yield (number, line[heading.end() :]) if inside_a_post else Post(None, line, number, kind=Kind.TITLE)
        elif number > skipped:
            yield number, line
