"""Roll20's chat archive as a browser saves it once it is rendered."""

import re
from collections.abc import Iterator

from narrator.transcripts.dates import from_epoch
from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.readers import CERTAIN
from narrator.transcripts.readers.html_text import classes, fragments, is_html, prose, remove, words
from narrator.transcripts.readers.roll20 import WHISPER, in_breaths
from narrator.transcripts.source import Source

_MESSAGE = re.compile(r"<div\s[^<>]{0,300}data-messageid=", re.IGNORECASE)
_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"


def sniff(source: Source) -> float:
    return CERTAIN if is_html(source) and _MESSAGE.search(source.text) else 0


def read(source: Source) -> Iterator[Post]:
    timed = list(_messages(source))
    names = sorted({post.author for _, post in timed if post.author}, key=len, reverse=True)[:500]
    for _, post in timed:
        if post.author == "":  # an emote, which starts with its author
            starts = (name for name in names if post.text.startswith(name.removesuffix(" (GM)") + " "))
            post.author = next(starts, post.text.partition(" ")[0])
    return in_breaths(timed)


def _messages(source: Source) -> Iterator[tuple[float | None, Post]]:
    author, date, whisper = None, "", False
    for line, piece in fragments(source.text, _MESSAGE):
        if not (message := piece.css_first("[data-messageid]")):
            continue
        kinds, time = set(classes(message)), _time(message.attributes.get("data-messageid") or "")
        date = words(message.css_first(".tstamp")) or date
        if by := words(message.css_first(".by")).removesuffix(":"):
            private = WHISPER.fullmatch(by)
            author, whisper = private["sender"] if private else by, bool(private)
        remove(message, ".tstamp, .by, .avatar, .spacer")
        post = Post(author, prose(message).strip(), line, date if len(date) > 10 else from_epoch(time) or date)
        post.whisper = bool(kinds & {"private", "whisper", "gmrollresult"}) or (
            whisper and not kinds & {"emote", "desc"}
        )
        if message.css_first(".formula, [class*=sheet-rolltemplate]") or "rollresult" in kinds:
            total = words(message.css_first(".rolled"))
            post.kind = Kind.DICE
            post.text = f"{words(message.css_first('.formula'))} = {total}" if total else words(message)
        elif "emote" in kinds:
            post.author = ""
        elif "desc" in kinds:
            post.author, post.sender = "GM", Sender.GM
        elif kinds & {"system", "error"}:
            post.author, post.kind = None, Kind.NOTICE
        yield time, post


def _time(message_id: str) -> float | None:
    """The first 8 of an id's 20 characters are the time in milliseconds."""
    digits = [_ID_DIGITS.find(character) for character in message_id[:8]]
    if len(message_id) != 20 or -1 in digits:
        return None
    return float(sum(digit << 6 * place for place, digit in enumerate(reversed(digits))))
