"""Forum BBCode: a thread that was multi-quoted, or the source of single posts."""

import re
from collections.abc import Iterator

from narrator.transcripts import forum_markup
from narrator.transcripts.forum_markup import Block
from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.names import is_title
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers import DISTINCTIVE, markdown, named
from narrator.transcripts.source import Source

_NAMED_QUOTE = re.compile(r"\s*\[quote[= ]", re.IGNORECASE)
_PAIRED = re.compile(r"\[/(?:quote|ooc|dice|roll|spoiler|private|note)\]", re.IGNORECASE)
_AUTHOR = re.compile(r"""(?:(?:author|name)=)?(?:"([^",;]*)|'([^,;]*?)'(?!\w)|(.*?)(?:[,;]| \w+=|$))""")
_BREAK = re.compile(r"^[ \t]*(?:\[hr\]|-{3,})[ \t]*$", re.IGNORECASE | re.MULTILINE)


def sniff(source: Source) -> float:
    first = next((at for at, line in enumerate(source.head) if _NAMED_QUOTE.match(line)), None)
    above = Source("\n".join(source.head[:first]))
    if named.sniff(above) or markdown.sniff(above):  # these are only tags inside another format's posts
        return 0
    if first is not None:
        return DISTINCTIVE * sum(1 for line in source.head if _NAMED_QUOTE.match(line))
    return 0.9 * sum(1 for line in source.head if _PAIRED.search(line))


def read(source: Source) -> Iterator[Post]:
    text = source.text
    pieces = list(_pieces(text))
    quoted = sum(1 for author, _, _ in pieces if author)
    is_reply = quoted == 1 and not pieces[-1][0] and _kind(text[pieces[-1][1] :]) is Kind.PROSE
    line, counted = 1, 0
    for author, start, end in pieces:
        for piece in [text[start:end]] if author else _BREAK.split(text[start:end]):
            if body := piece.strip():
                at = text.index(body, start)
                line, counted, start = line + text.count("\n", counted, at), at, at + len(body)
                kind = (Kind.QUOTE if is_reply else Kind.PROSE) if author else _kind(body) if quoted else Kind.PROSE
                yield Post(None if is_reply else author, body, line, kind=kind)


def _kind(between_quotes: str) -> Kind:
    return Kind.TITLE if all(map(is_title, between_quotes.split("\n"))) else Kind.PROSE


def _pieces(text: str) -> Iterator[tuple[str | None, int, int]]:
    """The range inside each outermost quote that names its author, and the ranges between them."""
    at = 0
    for block in forum_markup.parse(text).parts:
        if not isinstance(block, Block):
            continue
        if not block.closed and (block.tag == "quote" or "[quote" in text[block.start :].lower()):
            cause = f"this [{block.tag}] is never closed. Add [/{block.tag}] where it ends."
            raise TranscriptError(cause, text.count("\n", 0, block.start) + 1)
        if block.tag == "quote" and (author := _author(block.value)):
            yield None, at, block.start
            yield author, block.start + len(block.opener), block.end
            at = block.end + len("[/quote]")
    yield None, at, len(text)


def _author(value: str) -> str:
    found = _AUTHOR.match(value.strip().replace("“", '"').replace("”", '"'))
    return (found[1] or found[2] or found[3] or "").strip() if found else ""
