"""A JSON object for each post."""

import json
from collections.abc import Iterable
from typing import TextIO

from narrator.transcripts.rows import Row


def write(rows: Iterable[Row], out: TextIO) -> None:
    for row in rows:
        post = row.post
        fields = {
            "author": post.author,
            "role": row.role,
            "text": post.text,
            "ruling": row.ruling and row.ruling.model_dump(mode="json"),
            "file": post.file,
            "position": post.position,
            "line": post.line,
            "date": post.date,
            "kind": post.kind.value,
            "whisper": post.whisper,
            "ooc": [post.text[start:end] for start, end in row.notes],
            "skipped": row.skipped,
        }
        out.write(json.dumps(fields) + "\n")
        out.flush()
