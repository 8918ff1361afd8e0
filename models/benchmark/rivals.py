"""Accuracy and throughput, side by side on the same rows and one thread."""

import json
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import mean

import spacy
from spacy.training import Example
from thinc.api import fix_random_seed

from benchmark.speed import bare_pass
from narrator import Narrator
from narrator.reading.encoder import load_encoder
from training import corpus
from training.corpus import Row
from training.evaluate import accepted, held_out

TEXTCAT_EPOCHS = 2
Answers = tuple[list[str], float]
"""An action for each text, and the seconds that they took."""


def _timed(answer: Callable[[], list[str]]) -> Answers:
    began = time.perf_counter()
    return answer(), time.perf_counter() - began


def _textcat(training: Sequence[Row], texts: Sequence[str]) -> Answers:
    fix_random_seed(0)
    nlp, rng = spacy.blank("en"), Random(0)
    nlp.add_pipe("textcat")
    actions = sorted({accepted(row)[0] for row in training})
    examples = [
        Example.from_dict(nlp.make_doc(row.text), {"cats": {one: float(one == accepted(row)[0]) for one in actions}})
        for row in training
    ]
    optimiser = nlp.initialize(lambda: examples)
    for _ in range(TEXTCAT_EPOCHS):
        rng.shuffle(examples)
        for at in range(0, len(examples), 32):
            nlp.update(examples[at : at + 32], sgd=optimiser, drop=0.1)
    return _timed(lambda: [max(doc.cats, key=doc.cats.__getitem__) for doc in nlp.pipe(texts)])


def _zero_shot(python: str, texts: Sequence[str]) -> Answers:
    script = str(Path(__file__).with_name("zero_shot.py"))
    done = subprocess.run([python, script], input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True)
    actions, seconds = json.loads(done.stdout)
    return actions, seconds


def _line(name: str, rows: Sequence[Row], answers: Answers) -> str:
    actions, seconds = answers
    right = f"{mean(a in accepted(row) for a, row in zip(actions, rows, strict=True)):.3f}" if actions else "-"
    return f"{name:38} {len(rows):5} {right:>8} {f'{len(rows) / seconds:.2f}' if seconds else '-':>9}"


def run(path: Path | None, zero_shot: str | None, sample: int) -> list[str]:
    rows = corpus.read_rows(path, corpus.ScoringRow) if path else held_out()
    texts = [row.text for row in rows]
    training = [row for row in corpus.load() if row.intents and not row.held_out]
    majority = Counter(accepted(row)[0] for row in training).most_common(1)[0][0]
    narrator, passes = Narrator(), [bare_pass(load_encoder(), text) for text in texts]

    def ours(chosen: Sequence[Row]) -> Answers:
        return _timed(lambda: [narrator.judge(row.text).action for row in chosen])

    def bare() -> list[str]:
        for forward in passes:
            forward()
        return []

    results = [
        ("Narrator", rows, ours(rows)),
        ("bare encoder, same tokens", rows, _timed(bare)),
        (f"majority answer ({majority})", rows, ([majority] * len(rows), 0.0)),
        (f"spaCy textcat, {TEXTCAT_EPOCHS} epochs", rows, _textcat(training, texts)),
    ]
    if zero_shot:
        few = Random(0).sample(rows, min(sample, len(rows)))
        results.append(("Narrator, on the sample", few, ours(few)))
        results.append(("zero-shot bart-large-mnli", few, _zero_shot(zero_shot, [row.text for row in few])))
    return [f"{'':38}  rows accuracy  rows/sec", *(_line(*result) for result in results)]
