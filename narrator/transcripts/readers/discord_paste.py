"""Text copied from the Discord client, where badges and notices break a header over several lines."""

import re
from collections.abc import Iterator

from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.readers import DISTINCTIVE
from narrator.transcripts.readers.headed import CLOCK, WHEN, gather
from narrator.transcripts.source import Source

_HEADER = re.compile(rf"(?:(.{{1,100}}?) |\s{{0,8}})[—–] ?({WHEN})")
_NO_EVIDENCE = re.compile(r"\s*(?:#+ |\*\*|__|\[b\]|(?:I|We|He|She|They|You)['’ ])|.*: ")
"""Markdown, a sentence, or `Name: text`, that happens to end in a time."""
_BADGES = frozenset({"APP", "BOT", "OP", "SYSTEM", "Verified App", "Verified Bot"})
_GLUED_BADGE = re.compile(r" ?(?<![A-Z])(?:APP|BOT)$")
_SERVER_TAG = re.compile(r"(?<=.) ?\[(?![GD]M\])[^\[\]]{1,4}\],?$")
_DEBRIS = re.compile(
    rf"Image|Forwarded|GIF|Attachment file type: \w+|\(edited\)|\[{CLOCK}\]|NEW|Click to see attachment"
)
_NOTICE = re.compile(
    r"(?:^| )(?:pinned a message to this channel|started a (?:thread|call)|joined the (?:party|server)"
    r"|just (?:showed up|landed|slid into the server|boosted the server)|hopped into the server"
    r"|changed the (?:channel name|post title))\b"
)
_NOTICE_VERB = re.compile(r" (?:pinned|started a \w+|joined the|just \w+|hopped into|changed the|is here)\b")
_Item = Post | tuple[int, str]


def sniff(source: Source) -> float:
    headers = filter(None, map(_HEADER.fullmatch, source.head))
    return DISTINCTIVE * sum(1 for header in headers if not _NO_EVIDENCE.match(header[0]))


def read(source: Source) -> Iterator[Post]:
    items: list[_Item] = []
    for number, line in source.lines():
        if header := _HEADER.fullmatch(line):
            items.append(_header((header[1] or "").strip(), Post(None, "", number, header[2]), items))
        elif not _DEBRIS.fullmatch(line.strip()):
            items.append((number, line.removesuffix("(edited)")))
    return gather(items)


def _header(name: str, post: Post, items: list[_Item]) -> Post:
    """Completes `post`, taking back from `items` the lines above that belong to its header."""
    if not name and (notice := _take_notice(items)):
        post.line, name = notice
    if _NOTICE.search(name):
        post.text, post.kind = name, Kind.NOTICE
        return post
    while not name or name in _BADGES or name.startswith("Role icon,"):
        if name.upper().endswith(("APP", "BOT")) and name in _BADGES:
            post.sender = Sender.APP
        if not items or isinstance(above := items[-1], Post):
            return post
        items.pop()
        post.line, name = above[0], above[1].strip()
    name, badges = _GLUED_BADGE.subn("", name.partition("Role icon,")[0].strip())
    post.author = _SERVER_TAG.sub("", name)
    post.sender = Sender.APP if badges else post.sender
    return post


def _take_notice(items: list[_Item]) -> tuple[int, str] | None:
    """A notice is a name, then a line such as ` pinned`, then a line for each link in it."""
    pieces: list[str] = []
    for back in range(1, min(len(items), 16) + 1):
        item = items[-back]
        if isinstance(item, Post):
            break
        if item[1].strip():
            if pieces and _NOTICE_VERB.match(f" {pieces[0]}") and _NOTICE.search(" ".join(pieces)):
                del items[-back:]
                return item[0], " ".join([item[1].strip(), *pieces])
            pieces.insert(0, item[1].strip())
    return None
