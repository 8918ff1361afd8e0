"""Short trials of ways to train, each on one thread for the same time. It prints a row of figures for each."""

import argparse
import shlex
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
import torch

from narrator.reading.encoder import load_encoder
from narrator.reading.labels import HEADS, INTENTS, SKILLS, head_columns
from narrator.rules.registry import system_named
from training import corpus, train
from training.augment import Augmenter
from training.batches import Example, group, tensors
from training.corpus import Row
from training.meaning import Teacher

BATCHES_A_MINUTE = 120
"""A little more than a fast core learns from. Rows that a trial will not reach are not worth a teacher's time."""


class Trial(train.Run):
    def deal(self) -> list[list[Example]]:
        """Off the clock: in a short run, it would take much of the time."""
        paused = time.monotonic()
        batches = super().deal()
        if self.options.distil:
            reached = batches[: round(self.options.minutes * BATCHES_A_MINUTE)]
            batches = [[self._softened(item) for item in batch] for batch in reached]
        self.began += time.monotonic() - paused
        return batches

    def _softened(self, item: Example) -> Example:
        """Half the row's own labels, and half what a better-trained reader makes of it."""
        if not item.answers.any():
            return item
        heads = load_encoder(self.options.distil)(item.source).heads
        return replace(item, answers=(item.answers + np.concatenate([heads[head] for head in HEADS])) / 2)

    def score(self, rows: list[Row]) -> str:
        """The share of Cool Name actions and of skills that the encoder alone gets right."""
        examples = [self._example(row, str(number)) for number, row in enumerate(rows)]
        actions = system_named("coolname").intents
        meanings = {"intent": {one: actions.get(one, "none") for one in INTENTS}, "skill": {one: one for one in SKILLS}}
        right: dict[str, list[bool]] = {head: [] for head in meanings}
        for batch in group(examples, self.rng):
            ids = next(tensors(batch))
            with torch.inference_mode(), torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
                logits = self.network.eval()(ids, ids != 0)[0]
            for item, its in zip(batch, logits, strict=True):
                for head, meaning in meanings.items():
                    if accepted := rows[int(item.source)].labels().get(head):
                        answer = HEADS[head][int(its[head_columns()[head]].argmax())]
                        right[head].append(meaning[answer] in map(meaning.get, accepted))
        return ", ".join(f"{head} {mean(hits):.3f}" for head, hits in right.items() if hits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="+", help="each is the trainer's arguments, or '--distil READER', in quotes")
    parser.add_argument("--minutes", default="4")
    parser.add_argument("--corpus", type=Path, default=corpus.FOLDER)
    parser.add_argument("--rows", type=Path, action="append", default=[], help="more labelled rows to score")
    options = parser.parse_args()
    rows = [row for row in corpus.load(options.corpus) if row.intents]
    held_out, roughen = [row for row in rows if row.held_out], Augmenter(rows, Random(0))
    sets = {"held out": held_out, "roughened": [roughen(roughen(row)) for row in held_out]}
    sets |= {path.stem: corpus.read_rows(path, corpus.ScoringRow) for path in options.rows}
    arguments, teacher = train.arguments(), Teacher()
    arguments.add_argument("--distil")
    shared = ["--minutes", options.minutes, "--corpus", str(options.corpus), "--workers", "1", "--out", "trial"]
    for words in options.trials:
        trial = Trial(arguments.parse_args(shared + shlex.split(words)), teacher)
        trial.train()
        print(words, *(f"{name}: {trial.score(its)}" for name, its in sets.items()), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
