"""JSON Lines, or a JSON list, of objects with a text and perhaps an author."""

import re
from collections.abc import Iterator

from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.post import Post
from narrator.transcripts.readers import CERTAIN, columns
from narrator.transcripts.readers.json_text import parse, records, string
from narrator.transcripts.source import Source

_JSON = re.compile(r'(?:\[\s*)*\{\s*["}]|\[\s*\]\s*$|(?:\[\s*){4}')
_SUFFIXES = (".json", ".jsonl", ".ndjson")


def sniff(source: Source) -> float:
    return CERTAIN if source.suffix in _SUFFIXES or _JSON.match(source.opening) else 0


def read(source: Source) -> Iterator[Post]:
    first = source.head[0].strip() if source.head else ""
    is_one_a_line = first.startswith("{") and (first.endswith("}") or source.suffix in _SUFFIXES[1:])
    if is_one_a_line and len(source.head) > 1:
        for number, line in source.lines():
            if line.strip():
                yield _post(parse(line.removesuffix(","), number), source, number, f"line {number}")
        return
    whole = parse(source.text)
    if isinstance(whole, dict):
        is_post = isinstance(whole.get(columns.find(whole, source).get("text")), str)
        whole = [whole] if is_post else max(map(records, whole.values()), key=len, default=[]) or [whole]
    for number, item in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield _post(item, source, None, f"item {number}")


def _post(item: object, source: Source, line: int | None, place: str) -> Post:
    if not isinstance(item, dict):
        raise TranscriptError(f'{place}: expected an object, such as {{"author": "Ash", "text": "I duck"}}.')
    fields = columns.find(item, source)
    if "text" not in fields or isinstance(item[fields["text"]], list | dict):
        raise TranscriptError(f"{place}: found no text among the keys {list(item)[:8]!r:.200}. {columns.HINT}")
    cells = {field: item[key] for field, key in fields.items()}
    if isinstance(author := cells.get("author"), dict):
        cells["author"] = author.get(columns.find(author, Source("")).get("author"))
    if isinstance(cells.get("whisper"), list):
        cells["whisper"] = bool(cells["whisper"])
    return columns.post_from({field: string(value) for field, value in cells.items()}, line)
