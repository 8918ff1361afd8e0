"""Score the shipped model on labelled rows. `python -m training.evaluate` prints its held-out figures."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, mean

from narrator.judging import Judge
from narrator.reading.labels import RUNGS
from narrator.reading.types import Reading
from narrator.reading.words import stems
from narrator.rules.registry import system_named
from training import corpus
from training.corpus import Row

Figures = dict[str, float]


def accepted(row: Row, system: str = "coolname") -> list[str]:
    """The actions that a fair GM would accept for the row, best first."""
    return [system_named(system).intents.get(intent, "none") for intent in row.intents]


def _f1(pairs: Iterable[tuple[bool, bool]]) -> float:
    counts = [(2 * (wanted and got), wanted + got) for wanted, got in pairs]
    return sum(hits for hits, _ in counts) / (sum(total for _, total in counts) or 1)


def _actions(judge: Judge, pairs: Sequence[tuple[Row, Reading]]) -> Figures:
    system = system_named("coolname")
    table = system.blank_table()
    rulings = [(row, judge.rule(system, table, judge.declare(system, table, reading))) for row, reading in pairs]
    groups: dict[str, list[bool]] = defaultdict(list)
    by_action: dict[str, list[bool]] = defaultdict(list)
    gaps: dict[int, float] = defaultdict(float)
    for row, ruling in rulings:
        right = ruling.action in accepted(row)
        for group in ("action", f"action_{row.kind}", *["sure_right"] * (not ruling.unsure)):
            groups[group].append(right)
        groups["top2"].append(right or any(one.action in accepted(row) for one in ruling.alternatives[:1]))
        groups["sure_share"].append(not ruling.unsure)
        by_action[accepted(row)[0]].append(right)
        gaps[min(9, int(ruling.confidence * 10))] += ruling.confidence - right
    return {name: mean(rights) for name, rights in sorted(groups.items())} | {
        "macro": mean(map(mean, by_action.values())),
        "ece": sum(map(abs, gaps.values())) / len(rulings),
    }


def _span_f1(pairs: Sequence[tuple[Row, Reading]], label: str) -> float:
    """By the last word of each span."""
    found = []
    for row, reading in pairs:
        if row.spans is not None:
            spans = reading.props if label == "prop" else filter(None, [getattr(reading, label)])
            wanted = {stems(row.text[a:b])[-1:] for a, b, its in row.spans if its == label}
            got = {stems(span.text)[-1:] for span in spans}
            found += [(word in wanted, word in got) for word in wanted | got]
    return _f1(found)


def _other_heads(pairs: Sequence[tuple[Row, Reading]]) -> Figures:
    rungs = [(RUNGS.index(row.rung), RUNGS.index(reading.rung)) for row, reading in pairs if row.rung]
    flags = [(row.feasibility, reading.feasibility) for row, reading in pairs if row.feasibility]
    levels = [(row.level, reading.level) for row, reading in pairs if row.level is not None]
    return {
        "skill": mean(reading.skill in row.skills for row, reading in pairs if row.skills),
        "rung_correlation": correlation([wanted for wanted, _ in rungs], [got for _, got in rungs]),
        "cinematic_f1": _f1((wanted == "cinematic", got == "cinematic") for wanted, got in flags),
        "impossible_f1": _f1((wanted == "impossible", got == "impossible") for wanted, got in flags),
        "false_flags": mean(got != "reasonable" for wanted, got in flags if wanted == "reasonable"),
        "level": mean(wanted == got for wanted, got in levels),
        "level2_f1": _f1((wanted >= 2, got >= 2) for wanted, got in levels),
        "manoeuvre": mean(
            max(r.manoeuvres, key=r.manoeuvres.__getitem__) == row.manoeuvre for row, r in pairs if row.manoeuvre
        ),
        "ploy": mean(
            max(r.ploys.keys() - {"none"}, key=r.ploys.__getitem__) == row.ploy for row, r in pairs if row.ploy
        ),
    } | {f"{label}_f1": _span_f1(pairs, label) for label in ("prop", "target", "tool", "trigger")}


def held_out() -> list[Row]:
    return [row for row in corpus.load() if row.held_out and row.intents]


def figures(judge: Judge, rows: Sequence[Row]) -> Figures:
    pairs = [(row, judge.reader.read(row.text)) for row in rows]
    return _actions(judge, pairs) | _other_heads(pairs)


if __name__ == "__main__":
    rows = held_out()
    print(
        f"{len(rows)} held-out rows",
        *(f"{name:18} {value:.3f}" for name, value in figures(Judge(), rows).items()),
        sep="\n",
    )
