"""From a reading to one of the five stunts, and whatever the player has said in the game's own terms."""

import re

from narrator.reading.labels import IDLE
from narrator.reading.types import Reading
from narrator.rules.braincraft.sheets import ROLL_TYPES

NO_PLOY_PRIOR = 0.3
"""The ploy head learns `none` from rows that nobody labelled for it, so that answer counts for less."""
CLEARLY_IDLE = 0.9
"""The chance of mere talk, or of no action, from which no ploy is looked for."""
SAID_OUTRIGHT = 0.9

_SIZED = re.compile(r"(?:(?<!\w)[-+−]|\b(?:level|rating) )([1-9]) (advantage|gambit|stratagem)\b", re.I)
_DONE_TO = re.compile(r"\b(negate|reverse|spring)s? (?:[\w'’+-]+ ){1,3}(?:gambit|stratagem)\b", re.I)
_TYPES = "|".join(kind.replace("_", "[ _]") for kind in ROLL_TYPES)
_ROLL_TYPE = re.compile(rf"\b({_TYPES}|defence) rolls?\b", re.I)


def size_in(text: str) -> int | None:
    """As in "a +3 Gambit"."""
    return int(found[1]) if (found := _SIZED.search(text)) else None


def roll_type_in(text: str) -> str | None:
    """As in "on his attack rolls"."""
    found = _ROLL_TYPE.search(text)
    return found[1].lower().replace(" ", "_").replace("defence", "defense") if found else None


def springs(text: str) -> bool:
    return bool((found := _DONE_TO.search(text)) and found[1].lower() == "spring")


def _named(text: str) -> str | None:
    if found := _DONE_TO.search(text):
        return "other" if springs(text) else found[1].lower()
    return found[2].lower() if (found := _SIZED.search(text)) else None


def weigh(reading: Reading) -> dict[str, float]:
    idle = min(1.0, sum(reading.intents.get(intent, 0.0) for intent in IDLE))
    weights = {ploy: chance * (NO_PLOY_PRIOR if ploy == "none" else 1) for ploy, chance in reading.ploys.items()}
    sought = (1 - idle if idle >= CLEARLY_IDLE else 1) / sum(weights.values())
    chances = {ploy: weight * sought for ploy, weight in weights.items() if ploy != "none"}
    no_ploy = max(0.0, 1 - sum(chances.values()))
    chances["none"] = idle if idle >= CLEARLY_IDLE else no_ploy * idle
    chances["other"] = max(0.0, no_ploy - chances["none"])
    if idle < CLEARLY_IDLE and (named := _named(reading.text)):
        chances = {action: chance * (1 - SAID_OUTRIGHT) for action, chance in chances.items()}
        chances[named] = chances.get(named, 0.0) + SAID_OUTRIGHT
    return chances
