"""Read the transcripts that were asked for. One that fails does not stop the others."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from narrator.transcripts import dates, formats, inputs
from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.names import name_key
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.source import Source, decode
from narrator.transcripts.tidy import printable, tidy


@dataclass(frozen=True)
class Options:
    """What the user has said about the transcripts."""

    format: str | None = None
    encoding: str | None = None
    author_column: str | None = None
    text_column: str | None = None
    gms: Sequence[str] = ()
    players: Sequence[str] = ()
    infer_gm: bool = True
    whispers: bool = False
    since: datetime | None = None
    day_first: bool | None = None


@dataclass
class Thread:
    """One story: a file, or the parts of one export. It has a scene and a GM of its own."""

    name: str
    format: str
    posts: list[Post]
    undated: int = 0
    """Posts that `--since` keeps because their dates do not say."""
    gms: dict[str | None, str] = field(default_factory=dict)
    """Each GM, and how they are known to be one."""


@dataclass
class Shelf:
    threads: list[Thread] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)
    """Files in a folder that are not named like transcripts."""


def read_thread(raw: bytes, name: str, options: Options) -> Thread:
    source = Source(
        decode(raw, options.encoding), Path(name).suffix.lower(), options.author_column, options.text_column
    )
    chosen = options.format or formats.guess(source)
    people = {name_key(person) for person in (*options.gms, *options.players)}
    thread = Thread(name, chosen, tidy(formats.messages(source, chosen), people))
    for post in thread.posts:
        post.file = name
    if options.since:
        for post, early in zip(
            thread.posts, dates.are_before(thread.posts, options.since, options.day_first), strict=True
        ):
            post.early = bool(early)
            thread.undated += early is None and post.kind is Kind.PROSE
    return thread


def read_all(paths: Sequence[Path], options: Options, ignore: Sequence[Path] = ()) -> Shelf:
    """`ignore` holds files that are no input even if they lie in a folder that is."""
    shelf, last = Shelf(), None
    for path in _files(paths, ignore, shelf):
        name = "stdin" if path == inputs.STDIN else printable(str(path))
        try:
            thread = read_thread(inputs.read_bytes(path), name, options)
        except TranscriptError as error:
            shelf.failures.append(f"{name}: {error}")
            continue
        if inputs.whole_name(path) == last:
            shelf.threads[-1].posts += thread.posts
            shelf.threads[-1].undated += thread.undated
        else:
            shelf.threads.append(thread)
        last = inputs.whole_name(path)
    return shelf


def _files(paths: Sequence[Path], ignore: Sequence[Path], shelf: Shelf) -> list[Path]:
    files = []
    for path in paths:
        if path == inputs.STDIN or not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name too long
            files.append(path)
            continue
        inside = [file for file in inputs.in_folder(path) if not inputs.is_among(file, ignore)]
        wanted = [file for file in inside if file.suffix.lower() in inputs.SUFFIXES]
        shelf.passed_over += [file for file in inside if file.suffix.lower() not in inputs.SUFFIXES]
        if not wanted:
            shelf.failures.append(f"{path}: this folder holds no transcripts ({' '.join(sorted(inputs.SUFFIXES))}).")
        files += wanted
    once: dict[str, Path] = {}
    for file in files:
        once.setdefault(os.path.realpath(file), file)
    return list(once.values())
