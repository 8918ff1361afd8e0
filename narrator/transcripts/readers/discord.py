"""Shared by DiscordChatExporter's CSV and TXT, which mark neither notices nor bots."""

import re
from collections.abc import Iterable, Iterator

from narrator.transcripts.post import Kind, Post, Sender

_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Started a thread|Started a call(?: that lasted .{1,40})?|Left the group"
    r"|(?:Added|Removed) (?:a recipient|.{1,60} (?:to|from) the group)|Changed the channel (?:icon|name))\."
    r"|Changed the channel name: .{1,100}"
)
_TAGGED = re.compile(r"(.+)#(\d{4})")


def marked(messages: Iterable[Post]) -> Iterator[Post]:
    """Old exports end every name in #1234, and a webhook's in #0000. In new ones only bots have such a number."""
    posts = list(messages)
    is_new = any(post.author and not _TAGGED.fullmatch(post.author) for post in posts)
    for post in posts:
        if _NOTICE.fullmatch(post.text.strip()):
            post.kind = Kind.NOTICE
        if tagged := _TAGGED.fullmatch(post.author or ""):
            post.account, post.author = post.author, tagged[1]
            if tagged[2] == "0000":
                post.sender = Sender.APP
            elif is_new:
                post.sender = Sender.TOOL
        yield post
