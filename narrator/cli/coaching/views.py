"""The practice game as the terminal shows it."""

import re
import sys
from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from narrator.cli.output import console, safe
from narrator.cli.render import grid, plain
from narrator.coach.deck import Exercise, bundled_scenes
from narrator.coach.feedback import FRAME, MOST_STARS, QUESTIONS, Feedback
from narrator.coach.parts import HOW, TO_WHAT_END, WHAT, WITH_WHAT, Part
from narrator.coach.practice import BADGES, SCENES_IN_A_ROUND, Outcome, Practice, Visit
from narrator.coach.progress import Best, Progress

Rows = list[tuple[str, str | Text]]

# Where parts overlap, the later one shows.
_COLOURS = {HOW: "green", TO_WHAT_END: "magenta", WHAT: "bold cyan", WITH_WHAT: "bold yellow"}
_LEVELS = ("A start", "Described", "Uses the scene", "Nominated")
_LESSONS = ("bare", "we see how", "uses the scene", "a plan that locks together")
_UNQUOTED = {WHAT: "you play it out", HOW: "in the telling", WITH_WHAT: "what is going on around you"}


def _glyphs(fancy: str, simple: str) -> tuple[str, str]:
    """The signs for yes and for no, in a form that the terminal can show."""
    pair = fancy if "utf" in (sys.stdout.encoding or "").lower() else simple
    return pair[0], pair[1]


def stars(count: int) -> str:
    full, empty = _glyphs("★☆", "*.")
    return full * count + empty * (MOST_STARS - count)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + "..."


def welcome(progress: Progress) -> RenderableType:
    if progress.stars:
        return plain(f"Welcome back. {standing(progress)}")
    return plain(
        "Five short scenes. Say what your character does; one sentence is plenty. "
        "Nobody else sees it, and you can retry as often as you like. Each scene has "
        "three stars: help us picture it, use the scene, and say what it is for."
    )


def standing(progress: Progress) -> str:
    ahead = progress.next_rank
    to_go = f" {ahead[1]} more to reach {ahead[0]}." if ahead else ""
    return f"Rank: {progress.rank}, with {_counted(progress.stars, 'star')}.{to_go}"


def scene_view(exercise: Exercise, heading: str, best: Best | None = None) -> RenderableType:
    prose = plain(exercise.prose)
    for thing in exercise.things:
        prose.highlight_regex(rf"(?i)\b{re.escape(thing)}\b", "bold")
    title = plain(f"{heading}: {exercise.title}", "bold")
    lines = [prose, Text(), Text.assemble(("Goal: ", "bold cyan"), safe(exercise.goal))]
    if best and best.stars:
        lines.append(plain(f"Your best: {stars(best.stars)} {shortened(best.text, 200)}", "dim"))
    body, footer = Group(*lines), plain(exercise.genre, "dim")
    return Panel(body, title=title, title_align="left", subtitle=footer, subtitle_align="right", width=80)


def dealt_view(practice: Practice) -> RenderableType:
    exercise = practice.visit.exercise
    best = practice.file.progress.scenes.get(exercise.name)
    return scene_view(exercise, f"Scene {practice.place} of {SCENES_IN_A_ROUND}", best)


def _bracketed(text: str, parts: Sequence[Part]) -> str:
    """Each part in labelled brackets, the longer around the shorter."""
    spans = sorted(((span, part.name) for part in parts for span in part.words), key=lambda one: one[0].end)
    pieces = list(text)
    for span, name in spans:
        pieces[span.start] = f"[{name}: {pieces[span.start]}"
        pieces[span.end - 1] += "]"
    return "".join(pieces)


def marked_up(text: str, parts: Sequence[Part], *, colour: bool) -> Text:
    if not colour:
        return plain(_bracketed(text, parts))
    styles, words = [""] * len(text), {part.name: part.words for part in parts}
    for name, style in _COLOURS.items():
        for span in words[name]:
            styles[span.start : span.end] = [style] * (span.end - span.start)
    shown = Text()
    for style, run in groupby(zip(styles, text, strict=True), key=lambda pair: pair[0]):
        shown.append(safe("".join(letter for _, letter in run)), style)
    return shown


def _part_row(part: Part) -> tuple[str, Text]:
    tick, blank = _glyphs("✓·", "+-")
    if not part.given:
        return f"  {blank} {part.name}", plain(QUESTIONS[part.name], "dim")
    words = ", ".join(dict.fromkeys(shortened(span.text, 56) for span in part.words[:4]))
    return f"  {tick} {part.name}", plain(words or _UNQUOTED[part.name], _COLOURS[part.name])


def _advice(feedback: Feedback, system: str) -> Rows:
    rows: Rows = []
    if feedback.risk:
        rows.append((feedback.ruling.stunt.feasibility.capitalize(), plain(feedback.risk, "magenta")))
    rows += [("Note", note) for note in feedback.notes]
    for place, (level, reward) in enumerate(feedback.rewards.items()):
        at = f"level {level}" + ", if the GM gives it" * (level == 3)
        rows.append(("", f"At {at}: {reward}") if place else ("Reward", f"{system}, {at}: {reward}"))
    label = "Ideas" if feedback.level < 2 else "Or try"
    return rows + [("" if place else label, tip) for place, tip in enumerate(feedback.tips)]


def _indented(rows: Rows) -> RenderableType:
    return grid(("  " + label, value) for label, value in rows)


def feedback_view(feedback: Feedback, system: str, improved: Sequence[str] = ()) -> RenderableType:
    if not feedback.is_action:
        return Group(plain(f"{feedback.why} No harm done."), _indented([("Try", FRAME), *_advice(feedback, system)]))
    screen = console()
    colour = screen.color_system is not None and not screen.no_color
    title = f"Level {feedback.level}: {_LEVELS[feedback.level]}. "
    rows: Rows = [_part_row(part) for part in feedback.parts]
    gains = "; ".join(improved)
    better: Rows = [("Better!", plain(f"{gains[0].upper()}{gains[1:]}.", "green"))] if gains else []
    rows += [("  " + label, value) for label, value in better + _advice(feedback, system)]
    return Group(
        marked_up(feedback.ruling.text, feedback.parts, colour=colour),
        Text.assemble((stars(feedback.stars), "yellow"), "  ", (title, "bold"), safe(feedback.why)),
        grid(rows, ""),
    )


def next_star(feedback: Feedback) -> str:
    return f"Next star: {feedback.next_star}." if feedback.next_star else "All three stars!"


def outcome_view(outcome: Outcome, system: str, *, at_terminal: bool) -> RenderableType:
    feedback = outcome.feedback
    lines: list[RenderableType] = [feedback_view(feedback, system, outcome.improved)]
    if outcome.copied:
        return Group(*lines, plain("That is the worked answer. Change it to make it yours, and the stars count."))
    if not feedback.is_action:
        return Group(*lines)
    lines += [plain(f"New badge: {badge} ({BADGES[badge]})", "yellow") for badge in outcome.badges]
    if outcome.new_rank:
        lines.append(plain(f"New rank: {outcome.new_rank}!", "bold yellow"))
    kept = f" Your best here, {stars(outcome.best_stars)}, stands." * (outcome.best_stars > feedback.stars)
    lines.append(plain(next_star(feedback) + kept, "bold"))
    if at_terminal:
        onward = "Enter deals the next scene" if outcome.best_stars > 1 else "/next moves on"
        lines.append(plain(f"Type another try, or press Up to edit this one. {onward}.", "dim"))
    return Group(*lines)


def answers_view(answers: Mapping[int, str]) -> RenderableType:
    rows: Rows = [
        (f"Level {level}", Text.assemble(safe(text), (f" ({_LESSONS[level]})", "dim")))
        for level, text in answers.items()
    ]
    return Group(_indented(rows), plain("There are many right answers. Borrow a piece, and make it yours.", "dim"))


def recap_view(heading: str, visits: Sequence[Visit], progress: Progress) -> RenderableType:
    rows: Rows = [("  " + stars(visit.stars), visit.exercise.title) for visit in visits]
    lines: list[RenderableType] = [plain(heading, "bold"), grid(rows, "yellow")]
    best = max((visit.best for visit in visits if visit.best), key=lambda one: (one.stars, one.level))
    if best.stars:
        lines.append(plain(f"One to take to the table: {shortened(best.ruling.text, 400)}", "italic"))
    return Group(*lines, plain(standing(progress)))


def progress_view(progress: Progress) -> RenderableType:
    scenes, tick, blank = bundled_scenes(), *_glyphs("✓·", "+-")
    tried = sum(one.name in progress.scenes for one in scenes)
    badges = [(f"  {tick if badge in progress.badges else blank} {badge}", how) for badge, how in BADGES.items()]
    return Group(plain(f"{standing(progress)} Scenes tried: {tried} of {len(scenes)}."), grid(badges, ""))


def scenes_view(deck: Sequence[Exercise], progress: Progress) -> RenderableType:
    def entry(exercise: Exercise) -> str:
        best = progress.scenes.get(exercise.name)
        return exercise.name + (f" {stars(best.stars)}" if best else "")

    return grid((genre, ", ".join(map(entry, scenes))) for genre, scenes in groupby(deck, key=lambda one: one.genre))
