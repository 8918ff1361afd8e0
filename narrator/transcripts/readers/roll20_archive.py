"""Roll20's chat archive, which holds its messages as base64 in a script."""

import base64
import re
from collections.abc import Iterator

from narrator.transcripts.dates import from_epoch
from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.readers import CERTAIN
from narrator.transcripts.readers.html_text import is_html
from narrator.transcripts.readers.json_text import Record, parse, record, records, string
from narrator.transcripts.readers.roll20 import in_breaths
from narrator.transcripts.source import Source

_PAYLOAD = re.compile(r"var msgdata ?= ?[\"']([^\"']*+)([\"']?)")
_INLINE_ROLL = re.compile(r"\$\[\[(\d{1,4})\]\]")
_TOTAL = re.compile(r'"total": ?(-?[\d.]{1,20})\}?\s*\}?$')


def sniff(source: Source) -> float:
    return CERTAIN if (is_html(source) or _PAYLOAD.match(source.opening)) and _PAYLOAD.search(source.text) else 0


def read(source: Source) -> Iterator[Post]:
    messages = sorted(_messages(source.text), key=lambda message: _time(message) or 0)
    gms = {string(message.get("playerid")) for message in messages if string(message.get("who")).endswith("(GM)")}
    return in_breaths((_time(message), _post(message, gms - {""})) for message in messages)


def _messages(page: str) -> list[Record]:
    payload = _PAYLOAD.search(page)
    if not payload:
        raise TranscriptError("it has no msgdata script. For a page saved whole, use --from roll20-page.")
    try:
        if not payload[2]:
            raise ValueError("the script stops short")
        raw = base64.b64decode(payload[1])
        try:
            text = raw.decode()
        except UnicodeDecodeError:
            text = raw.decode("latin-1")
        pages = parse(text)
    except ValueError as error:
        cause = "the chat data in msgdata is damaged, cut short or nested too deeply. Save the archive again."
        raise TranscriptError(cause, page.count("\n", 0, payload.start()) + 1) from error
    return [message for one in records(pages) or [record(pages)] for message in records(list(one.values()))]


def _time(message: Record) -> float | None:
    time = message.get(".priority")
    return time if isinstance(time, int | float) and 0 < time < 1e14 else None


def _post(message: Record, gms: set[str]) -> Post:
    who, kind, text, player = (string(message.get(key)) for key in ("who", "type", "content", "playerid"))
    inline = (string(record(roll.get("results")).get("total")) for roll in records(message.get("inlinerolls")))
    totals = dict(enumerate(inline))
    post = Post(who, _INLINE_ROLL.sub(lambda found: f"[{totals.get(int(found[1])) or 'roll'}]", text))
    post.date = from_epoch(_time(message))
    post.whisper = kind in ("whisper", "gmrollresult") or bool(message.get("target"))
    if player in gms or kind == "desc":
        post.sender, post.author = Sender.GM, who or "GM"
    elif player == "API":
        post.sender = Sender.TOOL
    if kind.endswith("rollresult"):
        total = _TOTAL.search(text[-60:])
        post.kind, post.text = (
            Kind.DICE,
            f"rolling {string(message.get('origRoll'))}" + (f" = {total[1]}" if total else ""),
        )
    elif kind == "api" or message.get("rolltemplate"):
        post.kind = Kind.DICE
    elif kind == "emote":
        post.text = f"{who.removesuffix(' (GM)')} {post.text}"
    return post
