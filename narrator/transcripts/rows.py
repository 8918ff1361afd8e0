"""A post as the reports get it, and which posts they get."""

from dataclasses import dataclass

from narrator.reading.types import MAX_CHARACTERS
from narrator.reading.voices import find_voices
from narrator.rules.ruling import Ruling
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.roles import Role

TOO_LONG = f"over {MAX_CHARACTERS:,} characters"
WHISPER = "whisper (--whispers includes them)"
EARLY = "before --since"


@dataclass(frozen=True)
class Row:
    post: Post
    role: Role
    ruling: Ruling | None = None
    skipped: str | None = None
    """Why it has no ruling, unless a GM wrote it."""

    @property
    def reported(self) -> bool:
        """Whether reports list it. The summary counts it either way."""
        return self.skipped in (None, TOO_LONG, Kind.DICE, Kind.BOT, Kind.NOTICE)

    @property
    def notes(self) -> list[tuple[int, int]]:
        return [] if self.role == "bot" else out_of_character(self.post.text)


def why_skipped(post: Post, role: Role, *, whispers: bool) -> str | None:
    if post.whisper and not whispers:
        return WHISPER
    if post.kind is not Kind.PROSE and not post.early:
        return post.kind.value
    if role == "player" and len(post.text) > MAX_CHARACTERS and not post.early:
        return TOO_LONG
    return EARLY if post.early else None


def out_of_character(text: str) -> list[tuple[int, int]]:
    """The ranges of notes. Single brackets inside a sentence are ordinary prose."""
    _, asides = find_voices(text[:MAX_CHARACTERS])
    return [
        (start, end)
        for start, end in asides
        if text[start] != "(" or text[start + 1] == "(" or text[:start].rstrip(" *_")[-1:] in ("", *'\n.!?"”)')
    ]


def in_character(text: str) -> str:
    for start, end in reversed(out_of_character(text)):
        text = text[:start] + text[end:]
    return text
