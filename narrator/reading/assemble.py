"""Weigh the evidence that the components found, and write the Reading."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from narrator.reading.clauses import find_purpose, find_trigger
from narrator.reading.encoder import Encoded, Floats
from narrator.reading.grading import grade
from narrator.reading.labels import HEADS, IDLE, ROUTINE, RUNGS
from narrator.reading.lexicon import ConditionEntry, Match, PowerEntry
from narrator.reading.spans import Found, find_actions, find_role, find_words
from narrator.reading.types import Act, Candidate, Condition, Reading, Span
from narrator.reading.words import content_stems

Range = tuple[int, int]

FLAG_FROM = 0.07
"""The chance that a feat is cinematic, from which it is flagged. Such feats are rare, so it is seldom high."""
CHAIN_FROM = 0.4
"""The same for chained feats, which are easily mistaken for a plain move and a blow."""
IMPOSSIBLE_FROM = 0.5
"""The same for the impossible. It tells a player no, so it has to be the likelier answer."""
SCENERY_FROM = 0.02
BETWEEN_FROM = 0.65
_CALLED = {
    "perception": 3.3, "deduction": 2.9, "insight": 2.9, "lore": 2.8, "intimidation": 2.5, "stealth": 2.3,
    "persuasion": 1.9, "deception": 1.7, "survival": 1.5, "thievery": 1.2, "athletics": 0.6, "agility": 0.5,
    "magic": 0.1, "crafting": 0.1, "discipline": 0.02, "leadership": 0.02, "heavy_weaponry": 0.02,
    "light_weaponry": 0.02,
}  # fmt: skip
"""A skill's share of the corpus's spoken checks, over its share of all rows."""
_NUMBERS = {"both": 2, "pair": 2, "couple": 2, "trio": 3, "dozen": 12} | {
    word: number
    for number, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}
_COUNT = re.compile(
    rf"\b({'|'.join(_NUMBERS)}|[2-9])\b(?!\s*(?:-|hand|feet|ft|foot|step|times|round|second|damage|points|d\d))", re.I
)


def _within(start: int, ranges: Sequence[Range]) -> bool:
    return any(a <= start < b for a, b in ranges)


def conditions_in(text: str, matches: Sequence[Match]) -> tuple[Condition, ...]:
    """Each condition once, at its first mention."""
    found: dict[str, Condition] = {}
    for entry, start, end in matches:
        if isinstance(entry, ConditionEntry) and entry.name not in found:
            words = Span(text=text[start:end], start=start, end=end)
            found[entry.name] = Condition(name=entry.name, words=words, hinders=entry.hinders)
    return tuple(found.values())


def _count(text: str, target: Span | None, tool: Span | None) -> int:
    """How many foes a blow at several is aimed at: the number nearest to its target, or 0 if none is given."""
    numbers = [m for m in _COUNT.finditer(text) if not (tool and -1 <= tool.start - m.end() <= 1)]
    if not numbers:
        return 0
    word = min(numbers, key=lambda m: abs(m.end() - (target.start if target else len(text))))[1].lower()
    return _NUMBERS.get(word) or int(word)


def _rungs(chances: Floats) -> tuple[str, str | None]:
    """The median, as rungs are ordered; and its likelier neighbour, if that comes close."""
    at = int(np.searchsorted(chances.cumsum(), 0.5))
    beside = max((n for n in (at - 1, at + 1) if 0 <= n < len(RUNGS)), key=lambda n: float(chances[n]))
    return RUNGS[at], RUNGS[beside] if chances[beside] >= BETWEEN_FROM * chances[at] else None


def _skill(skills: Mapping[str, float], intents: Mapping[str, float]) -> str:
    """Few rows give talk or a routine act a skill. If the GM wants a check for one, lean to those most called."""
    lean = sum(intents[intent] for intent in IDLE | ROUTINE) + intents["overcome"] / 3
    return max(skills, key=lambda skill: skills[skill] * _CALLED.get(skill, 1.0) ** lean)


def _feasibility(chances: Mapping[str, float], why: str) -> str:
    if chances["impossible"] >= IMPOSSIBLE_FROM:
        return "impossible"
    return "cinematic" if chances["cinematic"] >= (CHAIN_FROM if why == "chain" else FLAG_FROM) else "reasonable"


def assemble(
    text: str, encoded: Encoded, matches: Sequence[Match], speech: Sequence[Range], asides: Sequence[Range]
) -> Reading:
    heads = {
        head: dict(zip(HEADS[head], chances.astype(float).round(4).tolist(), strict=True))
        for head, chances in encoded.heads.items()
    }
    best = {head: max(chances, key=chances.__getitem__) for head, chances in heads.items()}

    def span(start: int, end: int) -> Span:
        return Span(text=text[start:end], start=start, end=end)

    def role(name: str, at_least_one: bool = False) -> list[Found]:
        found = find_role(text, encoded, name, at_least_one=at_least_one)
        return [one for one in found if _within(one.start, [encoded.focus])]

    def strongest(name: str, at_least_one: bool = False) -> Span | None:
        found = [] if idle else role(name, at_least_one)
        return span(*max(found, key=lambda one: one.score)[:2]) if found else None

    best["skill"] = _skill(heads["skill"], heads["intent"])
    told = [match for match in matches if not _within(match.start, speech)]
    power = next(((entry, a, b) for entry, a, b in told if isinstance(entry, PowerEntry)), None)
    if power and best["intent"] not in ("ready", "delay"):
        named = power[0]
        heads["intent"] = {k: round(0.15 * v + 0.85 * (k == named.intent), 4) for k, v in heads["intent"].items()}
        best |= {"intent": named.intent, "skill": named.skill or best["skill"]}
        heads["feasibility"] = {"reasonable": 1.0, "cinematic": 0.0, "impossible": 0.0}
    idleness = sum(heads["intent"][intent] for intent in IDLE)
    idle, mere_talk = idleness > 0.5, idleness > 0.8

    main = [one[:2] for one in role("main", not idle)] + ([power[1:]] if power else [])
    evidence = [(a, b) for n, (a, b) in enumerate(main) if not any(a < d and c < b for c, d in main[:n])]
    others = [
        Act(intent=act.label, words=span(act.start, act.end))
        for act in find_actions(text, encoded)
        if not idle
        and content_stems(text[act.start : act.end])
        and (act.label != best["intent"] or act.score > 0.6)
        and not any(act.start < b and a < act.end for a, b in evidence)
    ]
    no_feat = idle or len(content_stems(text)) < 2  # a lone verb claims nothing out of the ordinary
    feasibility, why = "reasonable" if no_feat else _feasibility(heads["feasibility"], best["why"]), []
    if feasibility == "cinematic":
        why = [reason for reason, chance in heads["why"].items() if chance >= 0.3 or reason == best["why"]]
    levels = (1.0, 0.0, 0.0, 0.0) if mere_talk else tuple(heads["level"].values())
    scenery = [
        Candidate(words=span(word.start, word.end), chance=round(word.score, 4))
        for word in find_words(text, encoded, "prop", SCENERY_FROM)
        if not mere_talk and _within(word.start, [encoded.focus]) and content_stems(text[word.start : word.end])
    ]
    level, props = grade(text, levels, scenery)
    target, tool = strongest("target"), strongest("tool")
    rung, next_rung = _rungs(encoded.heads["rung"])
    waits = best["intent"] in ("ready", "delay")
    # The dark that one lights, or the oil that one pours, is the point of the action and not in its way.
    used = [(prop.start, prop.end) for prop in props] + evidence
    hindering = [m for m in told if _within(m.start, [encoded.focus]) and not _within(m.start, used)]
    return Reading(
        text=text,
        intent=best["intent"],
        intents={intent: chance for intent, chance in heads["intent"].items() if chance},
        skill=best["skill"],
        rung=rung,
        next_rung=next_rung,
        feasibility=feasibility,
        why=tuple(why),
        level=level,
        levels=levels,
        manoeuvres=heads["manoeuvre"],
        ploys=heads["ploy"],
        harm=best["harm"],
        scope=best["scope"],
        count=_count(text[: encoded.focus[1]], target, tool) if best["scope"] != "one" else 1,
        evidence=tuple(span(*words) for words in sorted(evidence)),
        target=target,
        tool=tool,
        purpose=None if mere_talk else find_purpose(text, strongest("purpose"), speech, evidence),
        trigger=find_trigger(text, strongest("trigger", True), speech, evidence) if waits else None,
        props=props,
        scenery=tuple(scenery),
        others=tuple(others),
        conditions=conditions_in(text, hindering),
        speech=tuple(span(*words) for words in speech),
        asides=tuple(span(*words) for words in asides),
        meaning=encoded.meaning.tobytes(),
    )
