"""IRC logs from irssi, mIRC, ZNC, HexChat, WeeChat and The Lounge."""

import re
from collections.abc import Iterator

from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers import DISTINCTIVE
from narrator.transcripts.source import Source

_STAMP = re.compile(
    r"\s{0,8}\[?((\d{4}-\d\d-\d\d[T ]|[A-Z][a-z]{2} [ \d]?\d )?(\d{1,2}):(\d\d)(?::(\d\d))?"
    r"(?:\.\d{1,9})?Z?(?: ?[AP]M)?)\]?"
)
_NICK = r"[~&@%+!]{0,3}([^\s<>*~&@%+!-][^\s<>]{0,39})"
_SPEECH = re.compile(rf"\s{{0,20}}< ?{_NICK}>(?:\s(.*))?")
_TABBED = re.compile(rf"\t {{0,20}}{_NICK}\t(.*)")
_EMOTE = re.compile(rf"\s{{0,20}}\*\s{{1,9}}{_NICK} (.*)")
_PRIVATE = re.compile(r"\s{0,20}(?:-> )?[*>-](\w[^\s*<>-]{0,80})[*<-]\s(.*)")
_SERVER = re.compile(
    r"(?:\(\S{1,200}\) )?(?:has (?:joined|left|quit)(?: [#(]| IRC|$)|Quit \(|is now known as |sets? (?:mode|ban)\b"
    r"|was kicked (?:by|from) |has kicked \S+ from #|(?:changes|has changed the) topic to"
    r"|(?:gives|removes) (?:channel |voice))"
)
_CLIENT = re.compile(r"\W*(?:Now talking (?:in|on) #|Topic (?:is|for)\b|Set by |Joins:|Parts:|Quits:|Disconnected)")
_NEW_DAY = re.compile(
    r"(?:--- (?:Log opened|Day changed)|\*{4} BEGIN LOGGING AT|Session (?:Start|Time):)"
    r" \w{3} (\w{3}) +(\d{1,2}) (?:[\d:]{8} )?(\d{4})"
)
_COLOURS = re.compile(r"\x03(?:\d{1,2}(?:,\d{1,2})?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]")
_FORUM_TAG = re.compile(r"b|i|u|p|blue|red|green|orange|/.*")
_ONE_BREATH_SECONDS = 30


def sniff(source: Source) -> float:
    weight = 0.0
    for line in source.head:
        stamp = _STAMP.match(line)
        post = _message(_COLOURS.sub("", line[stamp.end() if stamp else 0 :]))
        if post.author and not post.whisper:
            weight += DISTINCTIVE if stamp else line.lstrip().startswith("<")
    return weight


def read(source: Source) -> Iterator[Post]:
    day = year = ""
    last_time = None
    for number, line in source.lines():
        if not line.strip():
            continue
        if new_day := _NEW_DAY.match(line):
            day, year = f"{new_day[1]} {new_day[2]} {new_day[3]} ", f" {new_day[3]} "
        line = _COLOURS.sub("", line)
        stamp = _STAMP.match(line)
        post, time = _message(line[stamp.end() if stamp else 0 :]), None
        post.line = number
        if stamp:
            time = int(stamp[3]) * 3600 + int(stamp[4]) * 60 + int(stamp[5] or 0)
            post.follows_on = last_time is not None and 0 <= time - last_time <= _ONE_BREATH_SECONDS
            post.date = stamp[1] if stamp[2] else day + stamp[1]
            if year and stamp[2] and stamp[2][0].isalpha():
                post.date = year.join(stamp[1].rsplit(" ", 1))
        last_time = time
        yield post


def _message(rest: str) -> Post:
    """A line without its time."""
    if (said := _SPEECH.fullmatch(rest) or _TABBED.fullmatch(rest)) and not _FORUM_TAG.fullmatch(said[1]):
        return Post(said[1], said[2] or "")
    if (emote := _EMOTE.fullmatch(rest)) and not _SERVER.match(emote[2]) and not _CLIENT.match(rest):
        return Post(emote[1], f"{emote[1]} {emote[2]}")
    if private := _PRIVATE.fullmatch(rest):
        return Post(re.split(r"[(:]", private[1])[0], private[2], whisper=True)
    return Post(None, rest.strip(), kind=Kind.NOTICE)
