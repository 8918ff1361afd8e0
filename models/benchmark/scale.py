"""How `narrator batch` scales: time and peak memory for two sizes of export, and what `--jobs` gains."""

import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

MEMORY_LIMIT_MB = 1000

_PLAYERS = ("Isolde", "Bram", "Pip", "Odile", "Teo")
_WORDS = {
    "place": ("granary", "crypt", "ferry", "bell tower", "forge", "market", "library", "mine"),
    "thing": ("ladder", "barrel", "banner", "cart", "lantern", "chain", "bench", "brazier", "net", "statue", "rope"),
    "foe": ("bandit", "ghoul", "wolf", "cultist", "guard", "spider", "smuggler", "captain"),
    "look": ("rusty", "tall", "nearest", "battered", "crooked", "heavy", "last", "small"),
}
_NARRATION = (
    "You reach the {place}. A {look} {thing} stands by the door, and {number} paces away a {foe} is waiting.",
    "The {foe} reels into a {thing}. From deeper in the {place} you hear {number} more coming. What do you do?",
)
_DECLARATIONS = (
    "I stab the {look} {foe}.",
    "I kick the {look} {thing} across the {place} and dive after it, blade first, at the {foe}.",
    '"I will count to {number}," I tell the {foe}, and edge toward the {thing}.',
    "I search the {place} for a way past the {look} {thing}.",
    "I duck behind the {thing} and catch my breath. The {place} has gone quiet, and I do not like it. "
    "When the {foe} turns away, I creep after it.",
    "((Back in {number} minutes. Is the {foe} still by the {thing}?))",
)
# A child's peak memory starts from its parent's, so a small process stands between this one and the command.
_MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    report: Path


def write_export(path: Path, posts: int) -> None:
    """A DiscordChatExporter JSON file in which the GM writes every fifth post."""
    rng, messages = Random(0), []
    for number in range(posts):
        author, lines = (rng.choice(_PLAYERS), _DECLARATIONS) if number % 5 else ("Wren", _NARRATION)
        words = {slot: rng.choice(choices) for slot, choices in _WORDS.items()}
        messages.append(
            {
                "id": str(number),
                "type": "Default",
                "timestamp": (datetime(2026, 1, 1) + timedelta(minutes=7 * number)).isoformat(),
                "content": rng.choice(lines).format(**words, number=rng.randint(2, 60)),
                "author": {"name": author.lower(), "nickname": author, "discriminator": "0000", "isBot": False},
                **{key: [] for key in ("attachments", "embeds", "stickers", "reactions", "mentions")},
            }
        )
    path.write_text(json.dumps({"guild": {"name": "Benchmark"}, "messages": messages}, indent=2), "utf-8")


def measure(folder: Path, posts: int, jobs: int) -> Measured:
    export, report = folder / f"{posts}.json", folder / f"{posts}-{jobs}.jsonl"
    write_export(export, posts)
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-c", "from narrator.cli.main import main; main()"]
    command += ["batch", str(export), "--gm", "Wren", "--jobs", str(jobs), "-o", str(report)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"NARRATOR_HOME": str(folder)})
    seconds = time.perf_counter() - start
    if done.returncode or f"Read {posts:,} posts" not in done.stderr:
        raise RuntimeError(f"narrator batch failed on {posts:,} posts: {done.stderr}")
    return Measured(seconds, int(done.stdout) * (1 if sys.platform == "darwin" else 1024) / 1e6, report)


def run(small: int = 5_000, large: int = 50_000, jobs: int = 2) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        few, many, shared = (measure(Path(folder), *case) for case in ((small, 1), (large, 1), (small, jobs)))
        identical = filecmp.cmp(few.report, shared.report, shallow=False)
    return [
        *(
            f"batch, {posts:,} posts to JSON Lines: {one.seconds:.1f} s ({posts / one.seconds:.0f} posts/s), "
            f"peak memory {one.megabytes:.0f} MB ({'under' if one.megabytes < MEMORY_LIMIT_MB else 'OVER'} 1 GB)"
            for posts, one in ((small, few), (large, many))
        ),
        f"batch, {large / small:.1f} times the posts took {many.seconds / few.seconds:.1f} times as long",
        f"batch, {small:,} posts with --jobs {jobs}: {shared.seconds:.1f} s "
        f"({few.seconds / shared.seconds:.2f} times as fast), output {'identical' if identical else 'DIFFERENT'}",
    ]


if __name__ == "__main__":
    print("\n".join(run(*map(int, sys.argv[1:]))))
