"""What is done to the messages of every format, so that a reader need only find them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from narrator.transcripts import dice, forum_markup
from narrator.transcripts.names import is_gm_title, name_key, without_gm_mark
from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.quotes import Quotes

_UNPRINTABLE = re.compile(
    r"\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_LINE_END = re.compile(r"\r\n?|[\u2028\u2029\x85]")
_ATTACHMENT = re.compile(r"(?:<?https?://\S+\s*)*+")
_CHAT_COMMAND = re.compile(
    r'/(?:(?P<emote>me|em|emote)|(?P<ooc>ooc)|(?P<whisper>w|whisper|msg) (?:"[^"]*"|\[[^\]]*\]|\S+)) ', re.IGNORECASE
)
_PROXY_TAGS = re.compile(r"\w{0,16}[^\w\s\"“*(]{1,3}\w{0,16} ?\0[^\w\s]{0,3}")
_REPOSTED_WITHIN = 16
_LONGEST_JOINED = 4000


def printable(text: str) -> str:
    """Without escape codes, control characters, or anything that cannot be written as UTF-8."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _LINE_END.sub("\n", text)))


def one_line(text: str | None) -> str | None:
    return " ".join(printable(text[:200]).split()) or None if text else None


def tidy(messages: Iterable[Post], people: Collection[str] = ()) -> list[Post]:
    """Whole posts, each with only its author's own words. `people` are keys of names that are no bots."""
    posts = [post for message in messages for post in _cleaned(message)]
    _mark_bots(posts, people)
    quotes = Quotes()
    for post in posts:
        if post.kind is Kind.PROSE:
            _keep_prose(post, quotes)
    _mark_reposts(posts)
    return list(_joined(posts))


def _cleaned(post: Post) -> Iterator[Post]:
    """The post, and after it whatever it says in private."""
    post.author, post.account, post.date = one_line(post.author), one_line(post.account), one_line(post.date)
    if post.author and is_gm_title(post.author):
        post.author = without_gm_mark(post.author)
        post.sender = post.sender if post.sender is Sender.TOOL else Sender.GM
    written = printable(post.text).strip()
    if typed := _CHAT_COMMAND.match(written):
        post.whisper |= bool(typed["whisper"])
        rest = written[typed.end() :]
        written = f"(({rest}))" if typed["ooc"] else f"{post.author} {rest}" if typed["emote"] and post.author else rest
    body = forum_markup.resolve(written, post.line)
    post.text = body.text
    secrets = [replace(post, text=text, whisper=True, follows_on=False) for text in body.private if text]
    if post.kind is Kind.PROSE and not body.text:
        if body.quoted:
            post.kind = Kind.QUOTE
        elif body.rolled and not secrets:
            post.kind, post.text = Kind.DICE, written
    if body.text or not secrets:
        yield post
    yield from secrets


def _mark_bots(posts: list[Post], people: Collection[str]) -> None:
    by_author: dict[str, list[Post]] = defaultdict(list)
    for post in posts:
        if post.author and post.kind is not Kind.NOTICE:
            by_author[post.author].append(post)
    for author, theirs in by_author.items():
        name = name_key(author)
        doubtful = dice.is_named_like_a_bot(name) or any(post.sender is Sender.APP for post in theirs)
        is_tool = dice.is_known_bot(name) or (
            doubtful
            and sum(p.kind is not Kind.PROSE or dice.sounds_like_a_bot(p.text) for p in theirs) > len(theirs) / 2
        )
        for post in theirs:
            if name in people or name_key(post.account or "") in people:
                post.sender = Sender.APP if post.sender is Sender.TOOL else post.sender
            elif is_tool or post.sender is Sender.TOOL:
                post.sender, post.kind = Sender.TOOL, Kind.BOT


def _keep_prose(post: Post, quotes: Quotes) -> None:
    if _ATTACHMENT.fullmatch(post.text):
        post.kind = Kind.EMPTY
    elif not (prose := dice.without_dice(post.text)):
        post.kind = Kind.DICE
    elif own := quotes.own_words(post.author, prose):
        post.text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in own.split("\n")))
    else:
        post.kind = Kind.QUOTE


def _mark_reposts(posts: list[Post]) -> None:
    """A log taken live holds both `k: I duck` from the player and `I duck` from their character's webhook."""
    for at, repost in enumerate(posts):
        if repost.kind is not Kind.PROSE or repost.sender is not Sender.APP:
            continue
        for original in reversed(posts[max(0, at - _REPOSTED_WITHIN) : at]):
            if original.kind is Kind.PROSE and original.sender is not Sender.APP and repost.text in original.text:
                around = original.text.replace(repost.text, "\0", 1)
                if _PROXY_TAGS.fullmatch(around) or (around == "\0" and len(repost.text) >= 40):
                    original.kind = Kind.REPOSTED
                    break


def _joined(posts: list[Post]) -> Iterator[Post]:
    last = None
    for post in posts:
        if (
            last
            and post.follows_on
            and post.kind is last.kind is Kind.PROSE
            and (post.author, post.whisper) == (last.author, last.whisper)
            and len(last.text) + len(post.text) < _LONGEST_JOINED
        ):
            last.text += f"\n{post.text}"
        else:
            if last:
                yield last
            last = post
    if last:
        yield last
