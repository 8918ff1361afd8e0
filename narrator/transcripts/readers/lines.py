"""One declaration a line, with no authors. Lines that start with `#` are comments."""

import re
from collections.abc import Iterator

from narrator.transcripts.post import Kind, Post
from narrator.transcripts.source import Source

WEIGHT_OF_A_LINE = 0.1
BULLET = r"(?:[-*•]|\d{1,5}[.)]) "


def sniff(source: Source) -> float:
    sample = "".join(source.head)[:20_000]
    is_prose = sum(character.isalpha() or character in " .,'\"" for character in sample) > 0.7 * len(sample)
    return WEIGHT_OF_A_LINE * len(source.head) if is_prose else 0


def read(source: Source) -> Iterator[Post]:
    for number, line in source.lines():
        if text := re.sub(f"^{BULLET}", "", line.strip()):
            is_comment = text.startswith("#") or not any(map(str.isalnum, text))
            yield Post(None, text, number, kind=Kind.TITLE if is_comment else Kind.PROSE)
