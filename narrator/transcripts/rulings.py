"""Go through threads in order: the GM's posts set the scene, and the players' posts are ruled on in it."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from narrator.judging import Judge
from narrator.reading.types import MAX_CHARACTERS, Reading
from narrator.rules.names import named
from narrator.rules.referee import REMEMBERED_STUNTS, remember_stunt
from narrator.table.setup import Setup
from narrator.transcripts import workers
from narrator.transcripts.roles import role_of
from narrator.transcripts.rows import EARLY, Row, in_character, why_skipped
from narrator.transcripts.scene import RunningScene
from narrator.transcripts.threads import Thread

_Step = tuple[Row, bool]
"""A row without its ruling, and whether its text is to be read."""


def rule_on(
    threads: Sequence[Thread], setup: Setup, *, lexicons: Sequence[Path] = (), whispers: bool = False, jobs: int = 1
) -> Generator[Row, None, None]:
    """A row for every post, the skipped ones too."""
    judge = Judge(lexicons)
    plans = [_plan(thread, whispers) for thread in threads]
    texts = [row.post.text for plan in plans for row, is_read in plan if is_read]
    with closing(workers.read_all(texts, judge.reader, lexicons, jobs)) as readings:
        for plan in plans:
            yield from _follow(plan, readings, judge, setup)


def _plan(thread: Thread, whispers: bool) -> list[_Step]:
    """The last posts before `--since` are read too, in silence, so that a repeat of one shows."""
    rows = []
    for post in thread.posts:
        role = role_of(post, thread)
        rows.append(Row(post, role, skipped=why_skipped(post, role, whispers=whispers)))
    early = [
        at
        for at, row in enumerate(rows)
        if row.role == "player" and row.skipped == EARLY and len(row.post.text) <= MAX_CHARACTERS
    ]
    recalled = set(early[-REMEMBERED_STUNTS:])
    return [(row, at in recalled or (row.role == "player" and not row.skipped)) for at, row in enumerate(rows)]


def _follow(plan: list[_Step], readings: Iterator[Reading], judge: Judge, setup: Setup) -> Iterator[Row]:
    table = setup.table.model_copy(deep=True)
    scene = RunningScene(table.scene)

    @cache
    def character(author: str | None) -> str | None:
        if not (author and table.characters):
            return author
        sheets = named(table.pcs, author)
        return sheets[0] if len(sheets) == 1 else None

    for row, is_read in plan:
        if row.role == "gm" and row.skipped in (None, EARLY):
            scene.add(in_character(row.post.text))
            table.scene = scene.prose
        elif is_read:
            declaration = judge.declare(setup.system, table, next(readings), character(row.post.author), setup.lessons)
            ruling = judge.rule(setup.system, table, declaration)
            remember_stunt(table, ruling)
            row = row if row.skipped else replace(row, ruling=ruling)
        yield row
