"""A game in progress. Every change is written to the journal first, and only then takes effect."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from random import Random
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from narrator.errors import NarratorError, explain
from narrator.reading.types import checked
from narrator.rules import referee
from narrator.rules.declaration import Declaration, Lesson, Overrules, table_number
from narrator.rules.dice import Dice
from narrator.rules.events import Event, Play
from narrator.rules.names import leading_name, named
from narrator.rules.ruling import Ruling
from narrator.rules.state import AnyTable
from narrator.table.history import Desk, History, Post
from narrator.table.journal import Journal, Record

if TYPE_CHECKING:
    from narrator.judging import Judge

AnyPlay = Play[Any]


class Game:
    def __init__(
        self, history: History, journal: Journal | None, judge: Callable[[], "Judge"], seed: int | None = None
    ) -> None:
        """`judge` is called only when the model is needed, so it may still be loading."""
        self.history, self.journal, self.judge = history, journal, judge
        self.system = history.system
        self._seed = seed
        self._rng = Random()

    @property
    def table(self) -> AnyTable:
        return self.history.table

    @property
    def desk(self) -> Desk:
        return self.history.desk

    @property
    def pending(self) -> Declaration:
        if self.desk.pending is None:
            raise NarratorError("No ruling is pending. Type or paste what a character does first.")
        return self.desk.pending

    def write(self, kind: str, **fields: object) -> None:
        record: Record = {"type": kind, "at": datetime.now(UTC).isoformat(timespec="seconds")}
        record |= json.loads(json.dumps(fields, default=lambda model: model.model_dump(mode="json")))
        if self.journal:
            self.journal.append(record)
        self.history.take(record)

    def ruling(self, declaration: Declaration | None = None) -> Ruling:
        return self.judge().rule(self.system, self.table, declaration or self.pending)

    def _actor(self, table: AnyTable, post: Post) -> str | None:
        """Whoever is named; else whom the text opens with, whose turn it is, or the only player character."""
        if post.author:
            fits = named(table.characters, post.author)
            waiting = [name for name in fits if not self.system.spent(table, name)]
            return table.turn if table.turn in waiting else next(iter(waiting + fits), post.author)
        only = next(iter(table.pcs)) if len(table.pcs) == 1 else None
        return leading_name(table.characters, post.text) or table.turn or only

    def _read(self, table: AnyTable, post: Post) -> Declaration:
        judge = self.judge()
        return judge.declare(
            self.system, table, judge.reader.read(post.text), self._actor(table, post), self.history.lessons
        )

    def _next_up(self, table: AnyTable, queue: Sequence[Post]) -> Desk:
        return Desk(pending=self._read(table, queue[0]), post=queue[0], queue=tuple(queue[1:])) if queue else Desk()

    def _waiting(self) -> tuple[Post, ...]:
        """The queue, with the post that is pending back at its head."""
        return (self.desk.post, *self.desk.queue) if self.desk.post else self.desk.queue

    def _propose(self, declaration: Declaration, queue: tuple[Post, ...]) -> Ruling:
        ruling = self.ruling(declaration)
        self.write("desk", desk=Desk(pending=declaration, queue=queue))
        return ruling

    def interrupt(self, declaration: Declaration) -> Ruling:
        """Put a declaration before the pending one, which comes up again after it."""
        old = self.desk.pending
        return self._propose(
            declaration, (Post(author=old.actor, text=old.reading.text), *self.desk.queue) if old else self.desk.queue
        )

    def declare(self, post: Post) -> Ruling:
        return self._propose(self._read(self.table, post), self._waiting())

    def enqueue(self, posts: Sequence[Post]) -> None:
        for post in posts:
            checked(post.text, f"post by {post.author}")
        desk = self.desk.model_copy(update={"queue": (*self.desk.queue, *posts)})
        self.write(
            "step",
            line=f"a paste of {len(posts)} posts",
            events=[],
            desk=desk if desk.post else self._next_up(self.table, desk.queue),
        )

    def reappraise(self) -> None:
        """Read the pending declaration again, against a scene or lessons that have changed."""
        if old := self.desk.pending:
            new = self.judge().declare(self.system, self.table, old.reading, old.actor, self.history.lessons)
            new = new.model_copy(update={"overrules": old.overrules, "released": old.released})
            self.write("desk", desk=self.desk.model_copy(update={"pending": new}))

    def overrule(self, **changes: object) -> Ruling:
        """Change the pending ruling. A changed type or difficulty is also taught."""
        overrules = Overrules.model_validate(dict(self.pending.overrules) | changes)
        declaration = self.pending.model_copy(update={"overrules": overrules})
        ruling = self.ruling(declaration)
        taught = {"teach": [self._lesson(declaration, ruling)]} if {"action", "difficulty"} & changes.keys() else {}
        self.write("desk", desk=self.desk.model_copy(update={"pending": declaration}), **taught)
        return ruling

    def _lesson(self, declaration: Declaration, ruling: Ruling) -> Lesson:
        overrules, earlier = declaration.overrules, declaration.lesson
        lesson = Lesson(text=ruling.text, system=ruling.system, action=overrules.action or (earlier and earlier.action))
        if overrules.difficulty is None:
            return lesson
        plain = overrules.model_copy(update={"difficulty": None, "modifiers": (), "action": ruling.action})
        suggested = self.ruling(declaration.model_copy(update={"overrules": plain, "lesson": None})).difficulty
        base = overrules.difficulty - (suggested.value - suggested.base if suggested else 0)
        return lesson.model_copy(update={"base": base, "instead_of": table_number(suggested)})

    def teach_pending(self) -> Lesson:
        """Teach the pending ruling as it stands."""
        ruling = self.ruling()
        judged = ruling.difficulty and not (ruling.difficulty.from_table or ruling.difficulty.assumed)
        fixed = {"action": ruling.action} | (
            {"difficulty": ruling.difficulty.value - sum(m.value for m in self.pending.overrules.modifiers)}
            if judged and ruling.difficulty
            else {}
        )
        lesson = self._lesson(
            self.pending.model_copy(update={"overrules": self.pending.overrules.model_copy(update=fixed)}), ruling
        )
        self.write("lessons", teach=[lesson])
        return lesson

    def _play(
        self, change: Callable[[AnyPlay], object], entered: Sequence[int], insist: bool
    ) -> tuple[AnyPlay, list[Event]]:
        # Seeded by the place in the journal, so a resumed game goes on with new dice, and still repeatably.
        rng = self._rng if self._seed is None else Random(f"{self._seed}/{self.history.count}")
        play = Play(self.table, Dice(rng, entered), insist=insist)
        try:
            change(play)
            events = play.finish()
            self.system.table.model_validate(play.table.model_dump(mode="json"))  # never journal what cannot be opened
        except ValidationError as error:
            raise NarratorError(f"{explain(error)}. Nothing was changed.") from error
        return play, events

    def change(
        self,
        line: str,
        change: Callable[[AnyPlay], object],
        entered: Sequence[int] = (),
        *,
        insist: bool = False,
        **more: object,
    ) -> list[Event]:
        """Change the table, as one step that /undo takes back."""
        events = self._play(change, entered, insist)[1]
        self.write("step", line=line, events=events, **more)
        return events

    def resolve(self, line: str, entered: Sequence[int] = (), *, check: bool, insist: bool = False) -> list[Event]:
        declaration, ruling, words = self.pending, self.ruling(), self.judge().reader

        def carry_out(play: AnyPlay) -> None:
            referee.resolve(self.system, play, declaration, words, check=check)
            referee.remember_stunt(play.table, ruling)

        play, events = self._play(carry_out, entered, insist)
        self.write(
            "step",
            line=line,
            ruling=ruling,
            by_foe=ruling.actor in self.table.npcs,
            events=events,
            desk=self._next_up(play.table, self.desk.queue),
        )
        return events

    def skip(self) -> None:
        text = self.pending.reading.text
        self.write(
            "step" if self.desk.post else "desk",
            line=f"/skip ({text[:40]})",
            events=[],
            desk=self._next_up(self.table, self.desk.queue),
        )

    def undo(self, steps: int) -> list[Record]:
        undone = self.history.steps[::-1][:steps]
        if not undone:
            raise NarratorError("There is nothing to undo.")
        self.write("undo", steps=len(undone))
        return undone

    def redo(self, steps: int) -> list[Record]:
        redone = [records[0] for records in self.history.undone[::-1][:steps]]
        if not redone:
            raise NarratorError("There is nothing to redo.")
        self.write("redo", steps=len(redone))
        return redone
