"""Floors for the shipped model on rows that it never trained on, and what the corpus must hold."""

from collections import Counter

import pytest

from benchmark import teaching
from narrator.reading.labels import HEADS
from training import corpus, evaluate

FLOORS = {
    "action": 0.88, "action_post": 0.88, "action_short": 0.85, "action_spoken": 0.89, "macro": 0.83, "top2": 0.955,
    "sure_share": 0.83, "sure_right": 0.94, "skill": 0.78, "rung_correlation": 0.73, "cinematic_f1": 0.79,
    "impossible_f1": 0.65, "level": 0.83, "level2_f1": 0.77, "manoeuvre": 0.91, "ploy": 0.78, "prop_f1": 0.62,
    "target_f1": 0.66,
}  # fmt: skip
CEILINGS = {"ece": 0.05, "false_flags": 0.03}


@pytest.fixture(scope="module")
def figures(judge):
    return evaluate.figures(judge, evaluate.held_out())


@pytest.mark.parametrize("name", FLOORS)
def test_the_model_keeps_its_floor(figures, name):
    assert figures[name] >= FLOORS[name]


@pytest.mark.parametrize("name", CEILINGS)
def test_the_model_stays_under_its_ceiling(figures, name):
    assert figures[name] <= CEILINGS[name]


def test_a_lesson_reaches_paraphrases_and_little_else(judge):
    reach = teaching.reach(judge.reader, [row.text for row in evaluate.held_out()[::10]])
    assert reach.paraphrases >= 0.5
    assert reach.look_alikes <= 0.1
    assert reach.others <= 0.01


def test_the_corpus_is_large_lifelike_and_covers_every_label():
    rows = corpus.load()
    kinds = Counter(row.kind for row in rows)
    assert len({row.text for row in rows}) == len(rows) >= 15_000
    assert kinds["post"] >= 0.4 * len(rows)
    assert kinds["spoken"] >= 0.2 * len(rows)
    short = Counter((head, answers[0]) for row in rows if row.kind == "short" for head, answers in row.labels().items())
    assert min(short[head, label] for head in ("intent", "skill", "rung") for label in HEADS[head]) >= 50
