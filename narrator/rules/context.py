"""What the table makes likelier, whatever the words say."""

from narrator.reading.types import Reading
from narrator.rules.state import AnyTable

OPEN_CHALLENGE = 3.0
"""The odds that someone is working at a problem rise when the GM has put one on the table."""
NOTHING_ESCALATES = 0.2


def at_table(reading: Reading, table: AnyTable) -> Reading:
    """Share out anew the chance of the three ways to work on a Challenge. Every other intent keeps its own."""
    challenges = [one for one in table.challenges.values() if not one.out]
    if not challenges:
        return reading
    factors = {"overcome": OPEN_CHALLENGE, "clear": 1.0}
    factors["deescalate"] = OPEN_CHALLENGE if any(one.escalation for one in challenges) else NOTHING_ESCALATES
    weights = {intent: reading.intents.get(intent, 0.0) * factor for intent, factor in factors.items()}
    if not any(weights.values()):
        return reading
    share = sum(reading.intents.get(intent, 0.0) for intent in factors) / sum(weights.values())
    intents = reading.intents | {intent: round(weight * share, 4) for intent, weight in weights.items()}
    return reading.model_copy(update={"intents": intents, "intent": max(intents, key=intents.__getitem__)})
