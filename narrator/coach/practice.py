"""One sitting of the practice game: scenes dealt, tries marked, stars and badges won."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from rapidfuzz import fuzz, utils

from narrator.coach.deck import Exercise, bundled_scenes, deal
from narrator.coach.feedback import FRAME, Feedback, coach, improvements, staged
from narrator.coach.progress import Best, ProgressFile
from narrator.coach.tips import ADD_A_DETAIL, ideas_in
from narrator.reading.types import Frozen, checked
from narrator.rules.referee import remember_stunt
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem

if TYPE_CHECKING:
    from narrator.judging import Judge

SCENES_IN_A_ROUND = 5
COPY_FROM = 90
"""Likeness, out of 100, from which a try is taken for a worked answer typed back."""
BADGES = {
    "Take two": "raise your level on a retry",
    "Full picture": "give what, how, with what and to what end in one try",
    "Feet on the ground": "reach level 2 with no cinematic risk",
    "Daredevil": "try something cinematic",
    "Another way in": "reach level 2 twice in one scene, with different things",
    "Well travelled": "earn stars in five genres",
    "Showstopper": "be nominated for level 3",
}


@dataclass
class Visit:
    """The time spent on one scene."""

    exercise: Exercise
    tries: list[Feedback] = field(default_factory=list)
    tips_given: list[str] = field(default_factory=list)
    answers_seen: set[str] = field(default_factory=set)
    hints: int = 0

    @property
    def best(self) -> Feedback | None:
        return max(reversed(self.tries), key=lambda one: (one.stars, one.level), default=None)

    @property
    def stars(self) -> int:
        return self.best.stars if self.best else 0


class Outcome(Frozen):
    """A try, and what it changed."""

    feedback: Feedback
    improved: tuple[str, ...] = ()
    best_stars: int = 0
    copied: bool = False
    badges: tuple[str, ...] = ()
    new_rank: str | None = None


class Practice:
    def __init__(
        self,
        judge: Callable[[], "Judge"],
        system: AnySystem,
        table: AnyTable,
        file: ProgressFile,
        deck: Sequence[Exercise],
        rng: Random,
        *,
        first: Exercise | None = None,
        rewards: bool = False,
    ) -> None:
        """`judge` is called only when something must be read, so a scene can be shown while the model loads."""
        self.system, self.file, self.deck = system, file, deck
        self._judge, self._rng, self._rewards = judge, rng, rewards
        self._table = table.model_copy(deep=True)
        self.visits: list[Visit] = []
        self.move_on(first)

    @property
    def visit(self) -> Visit:
        return self.visits[-1]

    @property
    def played(self) -> list[Visit]:
        """A scene that was passed over counts for nothing, and against nothing."""
        return [visit for visit in self.visits if visit.tries]

    @property
    def place(self) -> int:
        """Which scene of the round this is."""
        return sum(bool(visit.tries) for visit in self.visits[:-1]) % SCENES_IN_A_ROUND + 1

    def move_on(self, exercise: Exercise | None = None) -> list[Visit]:
        """Go to `exercise`, or deal one. Returns the round that this ends, if it ends one."""
        ended = self.visits and self.visit.tries and self.place == SCENES_IN_A_ROUND
        stars = {name: best.stars for name, best in self.file.progress.scenes.items()}
        exercise = exercise or deal(self.deck, stars, [visit.exercise for visit in self.visits], self._rng)
        # Retrying is the point of the game, so only a stunt from another scene can be a repeat.
        self._table.stunts.clear()
        for visit in self.visits:
            if visit.best and visit.exercise.name != exercise.name:
                remember_stunt(self._table, visit.best.ruling)
        self.visits.append(Visit(exercise))
        return self.played[-SCENES_IN_A_ROUND:] if ended else []

    def attempt(self, text: str) -> Outcome:
        visit, text = self.visit, checked(text)
        judge = self._judge()
        feedback = coach(
            judge, self.system, self._table, visit.exercise, text, rewards=self._rewards, tips_given=visit.tips_given
        )
        visit.tips_given += feedback.tips
        likeness = (fuzz.ratio(text, seen, processor=utils.default_process) for seen in visit.answers_seen)
        copied = max(likeness, default=0) >= COPY_FROM
        if copied or not feedback.is_action:
            return Outcome(feedback=feedback, best_stars=visit.stars, copied=copied)
        improved = improvements(visit.tries[-1], feedback) if visit.tries else []
        rank, badges = self.file.progress.rank, self._new_badges(feedback)
        visit.tries.append(feedback)
        attempt = Best(stars=feedback.stars, level=feedback.level, text=text)
        self.file.change(lambda progress: progress.record(visit.exercise.name, attempt, badges))
        return Outcome(
            feedback=feedback,
            improved=tuple(improved),
            best_stars=visit.stars,
            badges=tuple(badges),
            new_rank=self.file.progress.rank if self.file.progress.rank != rank else None,
        )

    def _new_badges(self, feedback: Feedback) -> list[str]:
        progress, earlier, stunt = self.file.progress, self.visit.tries, feedback.ruling.stunt
        starred = {name for name, best in progress.scenes.items() if best.stars}
        starred |= {self.visit.exercise.name} if feedback.stars else set()
        uses_scene = feedback.level > 1 and feedback.stars > 1
        props = {prop.lower() for prop in stunt.props}
        earlier_props = [{prop.lower() for prop in one.ruling.stunt.props} for one in earlier if one.level > 1]
        won = {
            "Take two": bool(earlier) and feedback.level > max(one.level for one in earlier),
            "Full picture": all(part.given for part in feedback.parts),
            "Feet on the ground": uses_scene and stunt.feasibility == "reasonable",
            "Daredevil": stunt.feasibility == "cinematic",
            "Another way in": uses_scene and any(props and used and not props & used for used in earlier_props),
            "Well travelled": len({one.genre for one in bundled_scenes() if one.name in starred}) >= 5,
            "Showstopper": uses_scene and feedback.level == 3,
        }
        return [badge for badge in BADGES if won[badge] and badge not in progress.badges]

    def hint(self) -> str:
        """Each hint gives away a little more than the last."""
        exercise = self.visit.exercise
        if exercise.answers:
            opening = " ".join(exercise.answers[2].split()[:7]).rstrip(",.")
            things = ", ".join(exercise.things)
            hints = [
                exercise.hint,
                f"Pick one: {things}. Then fill in the gaps: {FRAME}",
                f'You could start with "{opening}..."',
            ]
        else:
            judge = self._judge()
            ideas = ideas_in(exercise, judge.scene(staged(self._table, exercise)), judge.reader.lexicon)
            hints = [idea.tip for idea in ideas[:4]] or [ADD_A_DETAIL]
            hints.insert(1, f"Fill in the gaps: {FRAME}")
        self.visit.hints += 1
        return hints[(self.visit.hints - 1) % len(hints)]

    def worked_answers(self, levels: Sequence[int]) -> tuple[Exercise, dict[int, str]]:
        """This scene's answers. A player's own scene has none, so it borrows a bundled one's."""
        exercise = self.visit.exercise if self.visit.exercise.answers else bundled_scenes()[0]
        answers = {level: text for level, text in enumerate(exercise.answers or ()) if level in levels}
        self.visit.answers_seen |= {text for level, text in answers.items() if level}
        return exercise, answers
