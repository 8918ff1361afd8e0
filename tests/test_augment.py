"""Roughening a row must leave its marks on the same words."""

from random import Random

from training import corpus
from training.augment import Augmenter
from training.corpus import Row

ROW = Row(text="I kick the stool over", kind="spoken", intents=("slow",), spans=((2, 6, "slow"), (11, 16, "prop")))
CHATTER = Row(text="Uh oh", kind="spoken", intents=("none",))


def test_hedges_and_chatter_go_around_the_marked_words():
    roughen = Augmenter([ROW, CHATTER], Random(0))
    rows = [row for _ in range(200) if "kick the stool" in (row := roughen(ROW)).text]
    assert {tuple(row.text[a:b] for a, b, _ in row.spans) for row in rows} == {("kick", "stool")}
    assert {"I try to kick the stool over", "Uh oh I kick the stool over"} <= {row.text for row in rows}


def test_any_row_of_the_corpus_stays_valid():
    rows = corpus.load()[::40]
    roughen = Augmenter(rows, Random(0))
    for row in rows:
        rough = Row.model_validate(roughen(row).model_dump())
        assert [label for *_, label in rough.spans or ()] == [label for *_, label in row.spans or ()]
