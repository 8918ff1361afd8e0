"""Find near-duplicate rows. `python -m training.duplicates --remove` drops the later row of each pair."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from training import corpus

SAME_FROM = 88
_TOO_COMMON = 40


def near_duplicates(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """(earlier, later) for texts that are nearly the same. Only texts that share an uncommon word pair are compared."""
    plain = [" ".join(re.findall(r"\w+", text.lower())) for text in texts]
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for later, text in enumerate(plain):
        pairs = set(pairwise(["", *text.split()]))
        candidates = {earlier for pair in pairs if len(holders[pair]) < _TOO_COMMON for earlier in holders[pair]}
        twins = [earlier for earlier in candidates if fuzz.ratio(plain[earlier], text, score_cutoff=SAME_FROM)]
        if twins:
            yield min(twins), later
        for pair in pairs:
            holders[pair].append(later)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remove", action="store_true")
    files = {path: corpus.read_rows(path) for path in sorted(corpus.FOLDER.glob("*.jsonl"))}
    places = [(path, row) for path, rows in files.items() for row in rows]
    dropped = {later: earlier for earlier, later in near_duplicates([row.text for _, row in places])}
    for later, earlier in dropped.items():
        print(f"{places[later][1].text!r} ~ {places[earlier][1].text!r}")
    if parser.parse_args().remove:
        for path in files:
            corpus.write_rows(path, [row for at, (its, row) in enumerate(places) if its == path and at not in dropped])


if __name__ == "__main__":
    main()
