"""Read from a declaration which of the three attacks it is, and the effect that it is for."""

import re
from functools import lru_cache

from narrator.reading.types import Reading
from narrator.rules.combat_stunts import vocabulary
from narrator.rules.combat_stunts.sheets import Duration, Intended, StuntRules

_BLOWS = ("attack", "parting_blow")
_BODILY = ("shove", "grapple")
_HINDRANCES = ("hamper", "slow")
AT_A_FOE = _BLOWS + _BODILY + _HINDRANCES
_GAP = r"(?:[\w'-]+ ){0,4}?"


def _forms(word: str) -> str:
    if word in vocabulary.CLASSES:
        return "|".join(map(_forms, vocabulary.CLASSES[word].split()))
    plain = re.escape(word.lower())
    if len(word) < 3:
        return plain
    return plain[:-1] + "(?:e[sd]?|ing)" if word.endswith("e") else f"{plain}(?:e?s|{plain[-1]}?(?:ed|ing))?"


def _term(term: str) -> str:
    if term == "~":
        return _GAP
    words = "|".join(map(_forms, term.removeprefix("!").split("|")))
    return f"(?!(?:{words}) )" if term.startswith("!") else f"(?:{words}) "


@lru_cache(maxsize=256)
def _pattern(phrases: str) -> re.Pattern[str]:
    choices = ("".join(map(_term, phrase.split())) for phrase in phrases.split(",") if phrase.strip())
    return re.compile(f"(?<= )(?:{'|'.join(choices)})")


def _spaced(text: str) -> str:
    """Lower case, with one space around every word and every mark that ends a clause."""
    words = re.findall(r"\w+(?:'\w+)?|[.,;:!?]", text.lower().replace("’", "'"))
    return f" {' '.join(words)} "


def says(text: str, phrases: str) -> bool:
    """Whether the text has one of the phrases, other than to deny it or to say it of the speaker."""
    spaced = _spaced(text)
    for found in _pattern(phrases).finditer(spaced):
        clause = re.split(r"[.,;:!?]| (?:but|and|so|just|only|i) ", spaced[max(0, found.start() - 60) : found.start()])
        lead = f" {' '.join(clause[-1].split()[-4:])} "
        if not _pattern(vocabulary.DENIALS).search(lead) and not re.search(r" (my|our) $", lead):
            return True
    return False


def deeds(reading: Reading) -> str:
    """The text without what is said aloud: a threat to blind someone declares nothing."""
    text = reading.text
    for span in reading.speech:
        text = text[: span.start] + "." * (span.end - span.start) + text[span.end :]
    return text if text.strip('. "“”') else reading.text


def effect_in(text: str, rules: StuntRules | None = None) -> tuple[str, Duration] | None:
    """The effect that the words name. A table's own effects come first, and its durations replace ours."""
    own = rules.effects if rules else {}
    usual = {name: duration for name, duration, _ in vocabulary.EFFECTS}
    entries = [(name, ",".join(map(_spaced, [name, *rule.words]))) for name, rule in own.items()]
    entries += [(name, phrases) for name, _, phrases in vocabulary.EFFECTS]
    name = text if text in usual else next((name for name, phrases in entries if says(text, phrases)), None)
    return None if name is None else (name, (name in own and own[name].duration) or usual.get(name, "short"))


def intended(reading: Reading, rules: StuntRules, given: str | None = None) -> Intended:
    """The effect of a stunt. `given` is the GM's wording, which replaces the player's."""
    text = given or deeds(reading)
    found = effect_in(text, rules) or (None if given else vocabulary.BY_INTENT.get(reading.intent))
    purpose = reading.purpose.text if reading.purpose and len(reading.purpose.text) <= 60 else None
    name, duration = found or (given or purpose or "the declared effect", "short")
    for said, phrases in vocabulary.SAID_TO_LAST.items():
        if duration != "immediate" and says(text, phrases):
            duration = said
    return Intended.model_validate({"name": name, "duration": duration, "recognised": bool(found)})


def _aimed_at_a_foe(reading: Reading) -> bool:
    """Sand in the eyes is; barring a door or oiling the floor is not."""
    text = deeds(reading)
    place = reading.scope == "area" or says(reading.target.text if reading.target else text, vocabulary.PLACES)
    effect = effect_in(text)
    return not place or bool(effect and effect[0] != "slowed" and reading.scope != "area")


def _declared(reading: Reading) -> str | None:
    opening = re.match(r"\W*(combination|combo)\s*[:,.!)\]-]", reading.text, re.IGNORECASE)
    named = (action for action, phrases in vocabulary.DECLARED.items() if says(reading.text, phrases))
    return "combination" if opening else next(named, None)


def manoeuvres(reading: Reading) -> tuple[dict[str, float], tuple[str, ...]]:
    """The chance of each of the three attacks, and the intents that those chances account for."""
    likely_hindrance = sum(reading.intents.get(intent, 0.0) for intent in _HINDRANCES) > 0.05
    effects = _BODILY + (_HINDRANCES if likely_hindrance and _aimed_at_a_foe(reading) else ())
    blow, effect = (sum(reading.intents.get(intent, 0.0) for intent in group) for group in (_BLOWS, effects))
    if declared := _declared(reading):
        return {declared: blow + effect}, _BLOWS + effects
    normal, simple, combination = (reading.manoeuvres.get(name, 0.0) for name in ("normal", "simple", "combination"))
    chances = {
        "normal": blow * normal,
        "simple": blow * simple + effect * (normal + simple),  # whoever is after an effect makes no normal attack
        "combination": (blow + effect) * combination,
    }
    return chances, _BLOWS + effects
