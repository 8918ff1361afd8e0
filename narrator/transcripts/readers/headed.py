"""Shared by the text formats in which a header starts a post and the lines below belong to it."""

import re
from collections.abc import Iterable, Iterator

from narrator.transcripts.names import is_title
from narrator.transcripts.post import Kind, Post

CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?"
DAY = (
    r"(?:\d{1,4}[/.-] ?\w{1,3}[/.-] ?\d{2,4}\.?"
    r"|(?:[A-Z][a-z]{2,8},? )?(?:[A-Z][a-z]{2,8}\.? \d{1,2}(?:st|nd|rd|th)?|\d{1,2} [A-Z][a-z]{2,8}),? \d{4})"
)
WHEN = rf"(?:(?:{DAY}|Today|Yesterday|(?:Last )?[A-Z][a-z]{{2,5}}day)(?:,? (?:at )?|T){CLOCK}Z?|{DAY}|{CLOCK})"
RULE = re.compile(r"\s*(?:[-=_*] ?){3,}$")


def gather(items: Iterable[Post | tuple[int, str]]) -> Iterator[Post]:
    """Give each post the numbered lines that follow it. Prose above the first is a post without an author."""
    post: Post | None = None
    body: list[str] = []
    for item in items:
        if isinstance(item, Post):
            if post:
                yield _finished(post, body)
            post, body = item, [item.text]
        elif post and post.kind is not Kind.TITLE:
            body.append(item[1])
        elif item[1].strip():
            if post:
                yield _finished(post, body)
            number, line = item
            post, body = Post(None, "", number, kind=Kind.TITLE if is_title(line) else Kind.PROSE), [line]
    if post:
        yield _finished(post, body)


def _finished(post: Post, body: list[str]) -> Post:
    while len(body) > 1 and (not body[-1].strip() or RULE.match(body[-1])):
        body.pop()
    post.text = "\n".join(body).strip()
    return post
