"""DiscordChatExporter's JSON."""

import re
from collections.abc import Iterator

from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.readers import CERTAIN
from narrator.transcripts.readers.json_text import Record, parse, record, records, string
from narrator.transcripts.source import Source

_USED = frozenset(
    {"messages", "type", "timestamp", "content", "author", "name", "nickname", "discriminator", "isBot"}
    | {"embeds", "title", "description"}
)
_SPOKEN = frozenset({"", "default", "reply", "0", "19", "20", "23"})  # 20 and 23 answer a slash command
_MESSAGES = re.compile(r'"messages"\s*:\s*\[')


def sniff(source: Source) -> float:
    head = source.text[:200_000]
    is_export = source.opening.startswith("{") and _MESSAGES.search(head) and ('"guild"' in head or '"isBot"' in head)
    return CERTAIN if is_export else 0


def read(source: Source) -> Iterator[Post]:
    export = parse(source.text, keep=lambda found: {key: found[key] for key in _USED.intersection(found)})
    messages = record(export).get("messages")
    if not isinstance(messages, list):
        raise TranscriptError('it has no list of "messages". Export it again.', 1)
    for number, message in enumerate(messages, 1):
        if not isinstance(record(message).get("author"), dict) or not isinstance(message.get("content"), str | None):
            raise TranscriptError(f'message {number}: expected an "author" and a "content". Export it again.')
        yield _post(message)


def _post(message: Record) -> Post:
    author, text = message["author"], string(message.get("content"))
    name = string(author.get("name"))
    post = Post(string(author.get("nickname")) or name, text, date=string(message.get("timestamp")), account=name)
    if string(message.get("type")).strip().lower() not in _SPOKEN:
        post.kind = Kind.NOTICE
    elif author.get("isBot") is True:
        post.author = name  # some versions give all of a webhook's characters the nickname of the first
        post.sender = Sender.TOOL if string(author.get("discriminator")).strip("0") else Sender.APP
        if not text and (embeds := records(message.get("embeds"))):
            post.text = "\n".join(string(embed.get(key)) for embed in embeds for key in ("title", "description"))
            post.kind = Kind.BOT
    return post
