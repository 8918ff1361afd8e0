"""Shared by CSV and JSON Lines: which column holds what."""

import re
from collections.abc import Iterable, Mapping

from narrator.transcripts.dates import from_epoch
from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.source import Source

_NAMES = {
    "author": "author authorname character charactername speaker who nickname nick displayname name username user "
    "player playername poster postedby sender from actor by",
    "text": "text content message messagetext messagecontent body post posttext msg declaration comment utterance "
    "said line action",
    "date": "date timestamp datetime time created createdat posted postedat sent when ts",
    "role": "role",
    "kind": "kind type",
    "whisper": "whisper private iswhisper",
}
HINT = "Name its columns author and text, or say which they are with --author-column and --text-column."


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def find(names: Iterable[str], source: Source) -> dict[str, str]:
    """For each thing that a post has, the likeliest column."""
    columns = {_key(name): name for name in reversed(list(names))}
    given = {"author": source.author_column, "text": source.text_column}
    found = {}
    for field, usual in _NAMES.items():
        wanted = [_key(name)] if (name := given.get(field)) else usual.split()
        if key := next((key for key in wanted if key in columns), None):
            found[field] = columns[key]
    return {} if source.author_column and "author" not in found else found


def post_from(cells: Mapping[str, str], line: int | None) -> Post:
    role, kind, whisper = (cells.get(field, "").strip().lower() for field in ("role", "kind", "whisper"))
    date = cells.get("date", "").strip()
    if re.fullmatch(r"\d{10}(?:\d{3})?(?:\.\d{1,9})?", date):
        date = from_epoch(float(date) * (1000 if float(date) < 1e10 else 1)) or date
    post = Post(cells.get("author"), cells.get("text", ""), line, date)
    post.whisper = kind == "whisper" or whisper not in ("", "0", "false", "no", "n")
    if role in ("gm", "dm"):
        post.sender = Sender.GM
    elif role in ("bot", "system"):
        post.kind = Kind(kind) if kind in (Kind.DICE, Kind.NOTICE) else Kind.BOT
    return post
