"""Speed, each figure beside the limit that it is held to."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import numpy as np

from narrator import Narrator
from narrator.judging import Judge
from narrator.reading.encoder import Encoder, load_encoder
from narrator.reading.markup import blank_markup
from narrator.table.history import Post
from narrator.table.opening import open_game
from training import corpus

EVENTS = 10_000
NARRATOR = (sys.executable, "-m", "narrator")


def bare_pass(encoder: Encoder, text: str) -> Callable[[], object]:
    """One forward pass on the text's tokens, and nothing else."""
    ids = np.array([encoder.tokenizer.encode(blank_markup(text)).ids[:512]])
    return lambda: encoder.session.run(None, {"ids": ids})


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _cold(*command: str) -> float:
    return _seconds(partial(subprocess.run, command, stdin=subprocess.DEVNULL, capture_output=True, check=True))


def _ratio(what: str, limit: str, pairs: list[tuple[float, float]]) -> str:
    """The medians of our time and the limit's. They are taken in turn, as a machine's speed drifts."""
    ours, theirs = map(median, zip(*pairs, strict=True))
    return f"{what}: {ours * 1000:.1f} ms; {limit}: {theirs * 1000:.1f} ms; ratio {ours / theirs:.2f}"


def _start(what: str, *arguments: str) -> str:
    pairs = [(_cold(*NARRATOR, *arguments), _cold(sys.executable, "-c", "import spacy")) for _ in range(9)]
    return _ratio(what, "import spacy", pairs)


def _warm(posts: list[str]) -> str:
    narrator, encoder = Narrator(), load_encoder()
    fifty = [text for text in posts if 47 <= len(text.split()) <= 53][:300]
    pairs = [(_seconds(partial(narrator.judge, text)), _seconds(bare_pass(encoder, text))) for text in fifty]
    return _ratio("warm ruling on 50 words", "bare pass", pairs)


def _batch(posts: list[str], folder: Path) -> str:
    """The whole command, start-up included."""
    path, encoder = folder / "posts.jsonl", load_encoder()
    path.write_text(
        "".join(json.dumps({"author": f"Player {n % 5}", "text": text}) + "\n" for n, text in enumerate(posts))
    )
    ours = _cold(*NARRATOR, "batch", str(path), "--format", "jsonl", "--gm", "Nobody", "--jobs", "1")
    bare = sum(_seconds(bare_pass(encoder, text)) for text in posts)
    rates = f"{len(posts) / ours:.1f} a second; bare encoder: {len(posts) / bare:.1f}"
    return f"batch of {len(posts)} posts: {rates}; share {bare / ours:.2f}"


def _long_journal(path: Path) -> None:
    """Play a few real rounds, then repeat their records until the journal holds EVENTS events."""
    judge = Judge()
    game, _ = open_game(lambda: judge, path, seed=1, sample=True)
    for line in [*game.system.sample_lines] * 3:
        author, _, text = line.partition(": ")
        game.declare(Post(author=author, text=text))
        game.resolve("/roll", check=True, insist=True)
    events = sum(len(step["events"]) for step in game.history.steps)
    if game.journal:
        game.journal.close()
    start, *played = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(start + b"".join(played) * -(-EVENTS // events))


def run() -> list[str]:
    posts = [row.text for row in corpus.load() if row.kind == "post"]
    with tempfile.TemporaryDirectory() as folder:
        journal = Path(folder, "long.jsonl")
        _long_journal(journal)
        return [
            _warm(posts),
            _batch(Random(0).sample(posts, 2000), Path(folder)),
            _start("cold judge", "judge", "I pick the lock"),
            _start("--help", "--help"),
            _start(f"start and resume {EVENTS:,} events", "play", "--journal", str(journal)),
        ]
