"""A Markdown table for each file."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import TextIO

from narrator.transcripts.reports import wording
from narrator.transcripts.rows import Row

_HEADER = "| # | Date | Author | Post | Action | Difficulty | Stunt |\n|--:|---|---|---|---|--:|---|\n"
_ACTIVE = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})


def write(rows: Iterable[Row], out: TextIO) -> None:
    out.write("# Rulings\n\n`?` marks a ruling to check, and `~` a difficulty that is assumed.\n")
    for file, its_rows in groupby(rows, lambda row: row.post.file):
        out.write(f"\n## {_literal(file)}\n\n{_HEADER}")
        for row in its_rows:
            post, ruling = row.post, row.ruling
            props = [f"uses {', '.join(ruling.stunt.props)}"] if ruling and ruling.stunt.props else []
            cells = (
                str(post.position),
                post.date or "",
                (post.author or "") + " (whisper)" * post.whisper,
                post.text,
                wording.action(row),
                wording.difficulty(ruling),
                "; ".join(wording.stunt(ruling) + props),
            )
            out.write(f"| {' | '.join(map(_literal, cells))} |\n")


def _literal(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text).translate(_ENTITIES)
