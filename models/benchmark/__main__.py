"""Measure Narrator. From the models folder: python -m benchmark [PART...]"""

import argparse
import os
import platform
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmark import rivals, scale, speed, teaching


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help="rivals, speed, teaching or scale; all but scale if none is named"
    )
    parser.add_argument("--rows", type=Path, help="JSON Lines with `text` and `intents`, in place of the held-out rows")
    parser.add_argument(
        "--zero-shot", metavar="PYTHON", help="also run bart-large-mnli, with this Python that has torch"
    )
    parser.add_argument("--sample", type=int, default=30, help="rows for the zero-shot model")
    options = parser.parse_args()
    parts: dict[str, Callable[[], list[str]]] = {
        "rivals": lambda: rivals.run(options.rows, options.zero_shot, options.sample),
        "speed": speed.run,
        "teaching": teaching.run,
        "scale": scale.run,
    }
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["NARRATOR_HOME"] = home
        for name in options.parts or ("rivals", "speed", "teaching"):
            print(f"\n{name}", *parts[name](), sep="\n", flush=True)


if __name__ == "__main__":
    main()
