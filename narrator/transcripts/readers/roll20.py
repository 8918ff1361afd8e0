"""Shared by Roll20's formats."""

import re
from collections.abc import Iterable, Iterator

from narrator.transcripts.post import Post

WHISPER = re.compile(r"\((?:To .+|From (?P<sender>.+))\)")
"""What stands for the author of a whisper. One that was sent does not say by whom."""
_ONE_BREATH_MS = 2000


def in_breaths(timed: Iterable[tuple[float | None, Post]]) -> Iterator[Post]:
    """Roll20 sends each line of a post as a message of its own, a few milliseconds after the last."""
    last = None
    for time, post in timed:
        post.follows_on = time is not None and last is not None and 0 <= time - last <= _ONE_BREATH_MS
        last = time
        yield post
