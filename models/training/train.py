"""Fine-tune the reader on the corpus and export it. `models/retrain` runs this in an environment of its own."""

import argparse
import copy
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import mean, median

import torch
from tokenizers import Tokenizer

from training import corpus, grams
from training.augment import Augmenter
from training.batches import Example, example, group, tensors
from training.corpus import Row
from training.export import export
from training.meaning import Teacher, word_rows
from training.network import Network
from training.restore import restore
from training.worker import Worker

MODELS = Path(__file__).parent.parent
AVERAGED_STEPS = 120
"""What is saved is a running average of the weights over about this many steps."""
EARLY_AT, EARLY_SHARE = 0.25, 0.4
"""The weights from this far into the run, or those that it goes on from, have this share in the result.

Late ones alone fit the corpus too closely.
"""


def _rare(row: Row) -> bool:
    feat = row.feasibility in ("cinematic", "impossible") or (row.level or 0) >= 2
    return feat or bool(row.ploy) or row.manoeuvre == "combination" or row.rung in ("unskilled", "expert", "master")


def _move(network: Network, towards: Network, share: float) -> None:
    with torch.no_grad():
        for old, new in zip(network.parameters(), towards.parameters(), strict=True):
            if new.requires_grad:
                old.lerp_(new, share)


class Run:
    def __init__(self, options: argparse.Namespace, teacher: Teacher) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(options.seed)
        options.runs.mkdir(parents=True, exist_ok=True)
        self.options, self.rng, self.teacher = options, Random(options.seed), teacher
        self.tokenizer = Tokenizer.from_pretrained(options.base)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(224)
        self.errors: dict[str, float] = {}
        self.network = Network(options.base)
        if options.start_from and options.start_from.is_dir():
            restore(self.network, options.start_from)
        elif options.start_from:
            self.network.load_state_dict(torch.load(options.start_from))
        else:
            sample = self.rng.sample([row for row in corpus.load(options.corpus) if not row.held_out], 48)
            self.network.standardise(next(tensors([self._example(row, row.text) for row in sample])))
        self.average = copy.deepcopy(self.network)
        self.began = time.monotonic()

    @property
    def done(self) -> float:
        return (time.monotonic() - self.began) / 60 / float(self.options.minutes)

    def _example(self, row: Row, source: str) -> Example:
        return example(row, source, self.tokenizer, self.teacher[source])

    def deal(self) -> list[list[Example]]:
        """One pass. Rows that are already read well mostly sit out; rows with a rare label come twice."""
        rows = [row for row in corpus.load(self.options.corpus) if not row.held_out]
        augment, typical = Augmenter(rows, self.rng), median(self.errors.values() or [1.0])
        again = [row for path in self.options.dwell for row in corpus.read_rows(path) if not row.held_out]
        chosen = [
            row for row in rows + 2 * again for _ in range(1 + _rare(row))
            if row.kind == "scene" or self.rng.random() < max(0.3, self.errors.get(row.text, typical) / typical)
        ]  # fmt: skip
        words = [row for row in word_rows(rows) if self.rng.random() < 0.4]
        taught = self.rng.sample(chosen, len(chosen) // 2) + words
        self.teacher.read([row.text for row in taught], self.options.workers)
        examples = [self._example(row if self.options.plain else augment(row), row.text) for row in chosen]
        return group(examples + [self._example(row, row.text) for row in words], self.rng)

    def work(self, worker: Worker, batches: Iterator[list[Example]]) -> list[float]:
        torch.set_flush_denormal(True)
        seen: list[float] = []
        for step, batch in enumerate(batches, 1):
            if (done := self.done) >= 1:
                break
            errors = worker.learn(batch, min(done / 0.04, (1 - done) / 0.8, 1))
            labelled = {item.source: error for item, error in zip(batch, errors, strict=True) if item.answers.any()}
            self.errors.update(labelled)
            seen += labelled.values()
            if step % 8 == 0:
                _move(self.average, self.network, 8 / AVERAGED_STEPS)
        return seen

    def train(self) -> None:
        workers = [Worker(self.network, self.options.rate) for _ in range(self.options.workers)]
        early = copy.deepcopy(self.average) if self.options.start_from else None
        with ThreadPoolExecutor(len(workers)) as pool:
            while self.done < 1:
                batches = iter(self.deal())
                errors = [e for part in pool.map(self.work, workers, [batches] * len(workers)) for e in part]
                torch.save(self.average.state_dict(), self.options.runs / f"{self.options.out.name}.pt")
                print(f"{self.done:.0%}: a pass of {len(errors)} rows, error {mean(errors or [0]):.3f}", flush=True)
                if early is None and self.done >= EARLY_AT:
                    early = copy.deepcopy(self.average)
        if early is not None:
            _move(self.average, early, EARLY_SHARE)


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--base", default="intfloat/e5-small-v2", help="a BERT-style encoder on huggingface.co")
    parser.add_argument("--minutes", type=float, default=90, help="how long to train")
    parser.add_argument("--workers", type=int, default=min(4, os.cpu_count() or 1), help="threads")
    parser.add_argument("--rate", type=float, default=2e-4, help="peak learning rate of the top layer")
    parser.add_argument("--seed", type=int, default=0, help="for shuffling, augmentation and dropout")
    parser.add_argument("--plain", action="store_true", help="no augmentation")
    parser.add_argument("--start-from", type=Path, help="a checkpoint, or an exported model's folder, to go on from")
    parser.add_argument("--dwell", type=Path, nargs="+", default=[], help="corpus files that each pass deals thrice")
    parser.add_argument("--corpus", type=Path, default=corpus.FOLDER, help="folder of rows, read anew for each pass")
    parser.add_argument("--runs", type=Path, default=MODELS / "runs", help="folder for checkpoints")
    parser.add_argument("--out", type=Path, default=MODELS / "reader", help="folder for the exported model")
    return parser


def main() -> None:
    options = arguments().parse_args()
    run = Run(options, Teacher())
    run.train()
    rows = corpus.load(options.corpus)
    linear = grams.fit([row for row in rows if not row.held_out], run.tokenizer)
    export(run.average, linear, run.tokenizer, [row for row in rows if row.held_out], options.out)


if __name__ == "__main__":
    main()
