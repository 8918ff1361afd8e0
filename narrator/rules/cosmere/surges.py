"""Lashings and the other Surges are everyday things in this setting, however they would look in another."""

import re
from dataclasses import replace

from narrator.rules.cosmere.sheets import CosmereCase

_SURGE = re.compile(
    r"""\b(?:
        stormlight | voidlight | surgebind\w* | soulcast\w* | lightweav\w* | elsecall\w*
        | (?:a|my|his|her|their|basic|full|reverse|half|double|triple)\ lashings?
        | lash(?:es|ed|ing)?\ (?!out\b)(?:[\w'’]+\ ){1,3}
          (?:up|upwards?|skywards?|sideways|towards?|(?:to|at|into)\ the\ (?:sky|ceiling|wall))
        | surge\ of\ (?-i:[A-Z])\w+
        | abrasion | adhesion | cohesion | gravitation
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def as_ordinary(case: CosmereCase) -> CosmereCase:
    """The case with no stunt flag, if it uses a Surge and the GM has not said otherwise."""
    if case.overrules.cinematic is not None or not _SURGE.search(case.reading.text):
        return case
    return replace(case, stunt=case.stunt.model_copy(update={"feasibility": "reasonable", "why": ()}))
