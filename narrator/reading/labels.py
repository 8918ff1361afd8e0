"""The labels that the model is trained on and answers with. docs/corpus.md says what each means."""

from typing import Final

INTENTS: Final = (
    "attack", "parting_blow", "shove", "grapple", "hamper", "slow", "take_cover", "dodge", "avoid_danger",
    "resist", "overcome", "aid", "assist", "set_up", "clear", "deescalate", "heal", "catch_breath", "ready",
    "delay", "initiative", "flee", "disengage", "move", "interact", "talk", "none",
)  # fmt: skip
SKILLS: Final = (
    "athletics", "agility", "stealth", "thievery", "heavy_weaponry", "light_weaponry", "crafting", "deduction",
    "lore", "medicine", "discipline", "intimidation", "insight", "perception", "survival", "deception",
    "leadership", "persuasion", "magic",
)  # fmt: skip
RUNGS: Final = ("unskilled", "novice", "skilled", "professional", "expert", "master")

IDLE: Final = frozenset({"talk", "none"})
"""Intents that declare nothing."""
ROUTINE: Final = frozenset({"move", "interact"})
"""Intents with no real chance of failure."""

HEADS: Final[dict[str, tuple[str, ...]]] = {
    "intent": INTENTS,
    "skill": SKILLS,
    "rung": RUNGS,
    "feasibility": ("reasonable", "cinematic", "impossible"),
    "why": ("outcome", "tools", "time", "targets", "chain"),
    "level": ("0", "1", "2", "3"),
    "manoeuvre": ("normal", "simple", "combination"),
    "ploy": ("advantage", "gambit", "stratagem", "negate", "reverse", "none"),
    "harm": ("body", "mind", "spirit"),
    "scope": ("one", "several", "area"),
}
"""One answer per text from each head. The model emits their logits side by side, in this order."""

CUES: Final = ("", *(intent for intent in INTENTS if intent not in IDLE))
"""One answer per token: the intent that the word declares, if any."""

DECLARATION_ROLES: Final = ("main", "target", "tool", "prop", "purpose", "trigger")
SCENE_ROLES: Final = ("thing", "person", "drama")
ROLES: Final = DECLARATION_ROLES + SCENE_ROLES
"""Any number per token. `main` marks the words that declare the main action."""


def head_columns() -> dict[str, slice]:
    """Where each head's logits stand in the model's output."""
    columns, start = {}, 0
    for head, labels in HEADS.items():
        columns[head] = slice(start, start + len(labels))
        start += len(labels)
    return columns
