"""What a post costs: its actions, its reaction and its focus, and the limits of a turn."""

import re
from dataclasses import dataclass

from narrator.reading.types import Act, Span
from narrator.rules.cosmere.sheets import CosmereCase, CosmereTable, Used
from narrator.rules.names import choose
from narrator.rules.ruling import Caution

ACTIONS = {
    "aid": "Aid", "avoid_danger": "Avoid Danger", "brace": "Brace", "disengage": "Disengage", "dodge": "Dodge",
    "gain_advantage": "Gain Advantage", "grapple": "Grapple", "interact": "Interact", "move": "Move",
    "reactive_strike": "Reactive Strike", "ready": "Ready", "recover": "Recover", "shove": "Shove",
    "strike": "Strike", "use_a_skill": "Use a Skill", "banter": "Banter",
}  # fmt: skip
INTENTS = {
    "attack": "strike", "parting_blow": "reactive_strike", "shove": "shove", "grapple": "grapple",
    "hamper": "gain_advantage", "set_up": "gain_advantage", "initiative": "gain_advantage",
    "take_cover": "brace", "dodge": "dodge", "avoid_danger": "avoid_danger",
    "overcome": "use_a_skill", "slow": "use_a_skill", "resist": "use_a_skill", "clear": "use_a_skill",
    "deescalate": "use_a_skill", "heal": "use_a_skill", "aid": "aid", "assist": "aid", "catch_breath": "recover",
    "ready": "ready", "delay": "ready", "move": "move", "flee": "move", "disengage": "disengage",
    "interact": "interact", "talk": "banter",
}  # fmt: skip
REACTIONS = {"aid": 1, "dodge": 1, "reactive_strike": 1, "avoid_danger": 0}
"""Each reaction, and the focus that it takes."""
ATTACKS = ("strike", "reactive_strike")
TESTED = (*ATTACKS, "avoid_danger", "gain_advantage", "grapple", "shove", "use_a_skill")
OFFHAND_FOCUS = 2
HANDS = 2
_TWO_ACTIONS = ("grapple", "shove", "recover")
_REPEATABLE = ("interact", "move", "strike", "banter")

_OFFHAND = re.compile(r"\b(?:off[- ]?hand|other hand)\b", re.I)
_DROP = re.compile(r"\b(?:drop(?:s|ped|ping)?|lets? go)\b", re.I)
_CLOSES_IN = re.compile(
    r"\b(I )?((?:run|ran|rush|charge|dash|sprint|hurry|move|walk)(?:e?s|e?d)?) "
    r"(?:over|up|in|at|to|towards?|across|forwards?)\b",
    re.I,
)
_TWICE = re.compile(r"\b(?:twice|two times)\b(?! (?:as|the|my|his|her|its|their)\b)", re.I)
_AGAIN = re.compile(
    r"\b(?:again|once more|off[- ]?hand|other hand|a second|another|follow\w* (?:it |that )?up)\b", re.I
)


@dataclass(frozen=True)
class Step:
    """One action of a post, and its price."""

    action: str
    actions: int = 0
    focus: int = 0
    reaction: bool = False
    offhand: bool = False
    paid: bool = False
    """It was costed earlier: with a Ready, or with the post that it was part of."""
    main: bool = False
    held: bool = False
    """It is what a Ready holds. Its actions are paid now, and any focus when it is taken."""

    def __str__(self) -> str:
        price = _price(self.actions, self.reaction, self.focus)
        name = "readied " * self.held + "offhand " * self.offhand + ACTIONS[self.action]
        return f"{name} ({'already paid' if self.paid and not self.focus else price})"


def _price(actions: int, reaction: bool, focus: int) -> str:
    parts = [f"{actions} action{'s' * (actions > 1)}"] * bool(actions) + ["the reaction"] * reaction
    return " and ".join(parts + [f"{focus} focus"] * bool(focus)) or "free"


@dataclass(frozen=True)
class Bill:
    steps: tuple[Step, ...]
    """In the order of the text."""

    @property
    def actions(self) -> int:
        return sum(step.actions for step in self.steps)

    @property
    def focus(self) -> int:
        return sum(step.focus for step in self.steps)

    @property
    def reactions(self) -> int:
        return sum(step.reaction for step in self.steps)

    def __str__(self) -> str:
        total = f" = {_price(self.actions, bool(self.reactions), self.focus)}" * (len(self.steps) > 1)
        return " + ".join(map(str, self.steps)) + total


def _really_second(case: CosmereCase, action: str, one: Span, other: Span, acts: list[Act]) -> bool:
    """Whether two phrases for one action are two actions, as "I swing and hit him" is not."""
    first, second = sorted((one, other), key=lambda words: words.start)
    between = any(first.start < act.words.start < second.start and INTENTS[act.intent] != action for act in acts)
    said_so = _AGAIN.search(case.reading.text, first.end, second.end + 40)
    return bool(said_so and action in ("strike", "move")) or (between and action == "move")


def _run_up(case: CosmereCase) -> list[Act]:
    """A run up to the main action is often read as part of it, and here it has a price of its own."""
    reading = case.reading
    if case.action not in TESTED or not reading.evidence:
        return []
    for found in _CLOSES_IN.finditer(reading.text):
        start, end = found.span(2)
        theirs = found[1] or any(words.start <= start < words.end for words in reading.evidence)
        spoken = any(words.start <= start < words.end for words in (*reading.speech, *reading.asides))
        if theirs and not spoken and found.end() < reading.evidence[-1].end:
            return [Act(intent="move", words=Span(text=found[2], start=start, end=end))]
    return []


def _sequence(case: CosmereCase, readied: str | None) -> list[tuple[str, bool]]:
    """The post's actions in order, and which is the main one."""
    reading, main = case.reading, case.action
    if typed := case.overrules.options.get("also"):
        named = (choose(word, [*ACTIONS, "none"], "action") for word in typed.split(","))
        return [(main, True), *((action, False) for action in named if action not in ("none", "ready"))]
    if case.declaration.released:
        return [(main, True)]
    words = reading.evidence[-1] if reading.evidence else Span(text="", start=0, end=0)
    others = [act for act in reading.others if act.intent in INTENTS]
    others += [] if any(act.intent == "move" for act in others) else _run_up(case)
    kept = [(words, main, True)]
    for act in others:
        action = INTENTS[act.intent]
        if action in ("banter", "ready", readied) or (action == "move" and main in REACTIONS):
            continue
        if reading.trigger and reading.trigger.start <= act.words.start < reading.trigger.end:
            continue
        same = [at for at, done, _ in kept if done == action or {done, action} == set(ATTACKS)]
        if all(
            _really_second(case, action, at, act.words, [*others, Act(intent=case.intent, words=words)]) for at in same
        ):
            kept.append((act.words, action, False))
    if main == "strike" and _TWICE.search(reading.text) and [done for _, done, _ in kept].count(main) == 1:
        kept.append((words, main, False))
    return [(action, is_main) for _, action, is_main in sorted(kept, key=lambda one: one[0].end)]


def _in_order(case: CosmereCase, readied: str | None) -> list[tuple[str, bool]]:
    """A Move would end a Brace or a Grapple, so it is taken to lead up to one wherever the text has it."""
    sequence = _sequence(case, readied)
    return sorted(sequence, key=lambda one: one[0] != "move") if case.action in ("brace", "grapple") else sequence


def _only_drops(case: CosmereCase) -> bool:
    """Letting something fall is free, unlike any other Interact."""
    phrases = [act.words.text for act in case.reading.others if act.intent == "interact"]
    phrases += [words.text for words in case.reading.evidence if case.action == "interact"]
    return bool(phrases) and all(_DROP.search(phrase) for phrase in phrases)


def in_combat(table: CosmereTable) -> bool:
    """Actions are counted only while there is a turn order, or a foe to fight."""
    return bool(table.initiative) or any(not foe.out for foe in table.npcs.values())


def used_by(table: CosmereTable, name: str | None) -> Used:
    return table.used.get(name or "", Used())


def bill_of(case: CosmereCase, readied: str | None = None) -> Bill:
    used, steps = used_by(case.table, case.actor), list[Step]()
    sequence = _in_order(case, readied)
    strikes, offhand_used = used.actions.count("strike"), "offhand" in used.actions
    free = ("banter", "interact") if _only_drops(case) else ("banter",)
    alone = [action for action, _ in sequence].count("strike") < 2
    hand = case.overrules.options.get("hand") or ("off" if alone and _OFFHAND.search(case.reading.text) else "")
    for action, main in [*sequence, (readied, False)] if readied else sequence:
        held = len(steps) == len(sequence)
        if main and action in used.paid and not case.declaration.released:
            steps.append(Step(action, paid=True, main=True))
        elif action in REACTIONS:
            steps.append(Step(action, focus=REACTIONS[action] * (not held), reaction=not held, main=main, held=held))
        else:
            second = strikes > 0 and not offhand_used
            offhand = action == "strike" and (hand == "off" if hand and (main or held) else second)
            strikes, offhand_used = strikes + (action == "strike"), offhand_used or offhand
            paid = main and case.declaration.released
            actions = 0 if paid or action in free else 2 if action in _TWO_ACTIONS else 1
            steps.append(
                Step(action, actions, OFFHAND_FOCUS * (offhand and not held), False, offhand, paid, main, held)
            )
    return Bill(tuple(steps))


def turn_limits(case: CosmereCase, bill: Bill) -> list[Caution]:
    """Where the post goes beyond what one turn allows."""
    table, who, found = case.table, case.who, []
    used, sheet = used_by(table, case.actor), table.sheet_of(case.actor)
    known, total = case.actor in table.characters, used.spent + bill.actions
    allowed = sheet.actions if known else 3
    if bill.actions and total > allowed:
        cure = f"/slow {who} gives 3." if total == 3 else "/round starts the next round." if used.spent else ""
        turn = f"a {'slow' if allowed == 3 else 'fast'} turn has {allowed}"
        found.append(Caution(kind="actions", message=f"That makes {total} actions, and {turn}. {cure}".strip()))
    if bill.reactions and used.reaction + bill.reactions > 1:
        found.append(Caution(kind="reaction", message=f"{who} has only one reaction until their next turn."))
    done = list(used.actions)
    for step in bill.steps:
        if step.paid or step.action in REACTIONS:
            continue
        if step.action in done and step.action not in _REPEATABLE:
            found.append(Caution(kind="once", message=f"{ACTIONS[step.action]} may be used only once in a turn."))
        by_this_hand = done.count("offhand") if step.offhand else done.count("strike") - done.count("offhand")
        if step.action == "strike" and by_this_hand:
            hand = "both" if done.count("strike") >= HANDS else "that one"
            found.append(Caution(kind="hands", message=f"Each Strike needs another hand, and {who} has used {hand}."))
        done += [step.action] + ["offhand"] * step.offhand
    return found
