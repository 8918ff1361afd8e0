"""DiscordChatExporter's plain text."""

import re
from collections.abc import Iterator

from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers import CERTAIN, DISTINCTIVE, discord
from narrator.transcripts.readers.headed import CLOCK, DAY, gather
from narrator.transcripts.source import Source

_HEADER = re.compile(rf" *\[([^\[\]]{{0,30}}(?:{DAY}|\d {CLOCK})[^\[\]]{{0,30}})\] (\S.{{0,90}}?)(?: \(pinned\))?")
_RULE = re.compile(r" *={20,}")
_EXTRAS = re.compile(r"^\{(Forwarded Message|Attachments|Embed|Stickers|Reactions)\}$", re.MULTILINE)
_FOOTER = re.compile(r"Exported [\d,. ]+ message\(s\)")


def sniff(source: Source) -> float:
    for line, below in zip(source.head[:10], source.head[1:], strict=False):
        if _RULE.fullmatch(line) and below.lstrip().startswith("Guild:"):
            return CERTAIN
    # A piece cut from an export. Foundry's headers look the same, and win by their rules.
    headers = (_HEADER.fullmatch(line) for line in source.head)
    return (DISTINCTIVE - 1) * sum(1 for found in headers if found and not re.search(r"[:<*]|[.!?]$", found[2]))


def read(source: Source) -> Iterator[Post]:
    for post in discord.marked(gather(_items(source))):
        post.text, *extras = _EXTRAS.split(post.text)
        if not post.text.strip() and extras[:1] == ["Embed"]:
            post.text, post.kind = extras[1], Kind.BOT
        yield post


def _items(source: Source) -> Iterator[Post | tuple[int, str]]:
    in_preamble, above = False, ""
    for number, line in source.lines():
        if (not above or in_preamble) and (header := _HEADER.fullmatch(line)):
            in_preamble = False
            yield Post(header[2], "", number, header[1])
        elif _RULE.fullmatch(above) and (line.lstrip().startswith("Guild:") or _FOOTER.fullmatch(line.strip())):
            in_preamble = True
        elif not in_preamble and not _RULE.fullmatch(line):
            yield number, line
        above = line
