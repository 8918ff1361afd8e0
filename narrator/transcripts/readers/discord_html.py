"""DiscordChatExporter's HTML, in its old and new class names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from selectolax.lexbor import LexborNode

from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.readers import CERTAIN
from narrator.transcripts.readers.html_text import fragments, is_html, prose, remove, words
from narrator.transcripts.source import Source

_GROUP = re.compile(r"<div\s[^<>]{0,200}chatlog__message-group", re.IGNORECASE)
_REPEATED = ".chatlog__reply, .chatlog__reference, .chatlog__forwarded, .chatlog__edited-timestamp"
_AUTHOR = ".chatlog__author, .chatlog__author-name, .chatlog__system-notification-author"
_BADGE = ".chatlog__author-tag, .chatlog__bot-tag, .chatlog__bot-label"
_DATE = ".chatlog__timestamp, .chatlog__system-notification-timestamp"


def sniff(source: Source) -> float:
    return CERTAIN if is_html(source) and "chatlog__message" in source.text else 0


def read(source: Source) -> Iterator[Post]:
    for line, group in fragments(source.text, _GROUP):
        remove(group, _REPEATED)
        header = _header(group, line)
        for message in group.css("[data-message-id]") or group.css(".chatlog__content"):
            yield _post(message, header)


def _header(group: LexborNode, line: int) -> Post:
    """A group of messages names its author once."""
    author = group.css_first(_AUTHOR)
    account = (author.attributes.get("title") if author else None) or ""
    post = Post(words(author), "", line, words(group.css_first(_DATE)), account=account)
    if group.css_first(_BADGE):
        post.sender = Sender.TOOL if re.search(r"#(?!0000)\d{4}$", account) else Sender.APP
        if post.sender is Sender.APP:
            post.author = account.removesuffix("#0000") or post.author
    return post


def _post(message: LexborNode, header: Post) -> Post:
    if notice := message.css_first(".chatlog__system-notification-content"):
        return replace(header, text=words(notice), kind=Kind.NOTICE)
    content = message.css_first(".chatlog__content")
    typed = content and (content.css_first(".chatlog__markdown-preserve, .preserve-whitespace") or content)
    text = prose(typed).strip() if typed else ""
    embed = message.css(".chatlog__embed-title, .chatlog__embed-description")
    if embed and not text:
        return replace(header, text="\n".join(map(words, embed)), kind=Kind.BOT)
    return replace(header, text=text)
