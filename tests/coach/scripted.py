"""A judge whose readings are written out here, so that tests of the game do not depend on the model's weights."""

from narrator.judging import Judge
from narrator.reading.clauses import find_purpose
from narrator.reading.lexicon import load_lexicon
from narrator.reading.types import Reading, Scene, Span, checked


def reading(text, verb=None, intent="attack", **fields):
    """Spans are given as words of the text."""

    def span(words):
        return Span(text=words, start=text.index(words), end=text.index(words) + len(words))

    for key in {"target", "tool", "purpose"} & set(fields):
        fields[key] = span(fields[key])
    for key in {"props", "speech", "asides"} & set(fields):
        fields[key] = tuple(map(span, fields[key]))
    evidence = (span(verb),) if verb else ()
    speech, action = ([(one.start, one.end) for one in spans] for spans in (fields.get("speech", ()), evidence))
    fields["purpose"] = find_purpose(text, fields.get("purpose"), speech, action)
    return Reading(text=text, intent=intent, intents={intent: 1.0}, evidence=evidence, **fields)


READINGS = {}


def line(text, *arguments, **fields):
    READINGS[text] = reading(text, *arguments, **fields)
    return text


# All but the last two are set in the tavern, whose things are the stool, the stew, the ale and the table.
BARE = line("I hit him", "hit")
DESCRIBED = line("I duck low, and punch him", "punch", level=1)
AIMED = line("I duck low and punch him with my ring so he backs off", "punch", level=1)
MENTIONS = line("Beside the stew I duck low and punch him", "punch", level=1)
REACHES = line("I hit him with the stool", "hit", tool="stool")
USES = line("I kick the stool at his shins", "kick", level=2, props=["stool"])
FULL = line("I kick the stool at him, so that he falls", "kick", level=2, props=["stool"])
OTHER_WAY = line("I fling the stew in his face", "fling", level=2, props=["stew"])
SYNONYM = line("I kick the chair at his shins", "kick", level=2, props=["chair"])
MISSPELT = line("I kick the stoool at his shins", "kick", level=2, props=["stoool"])
INVENTED = line("I swat him with the broom", "swat", level=2, props=["broom"])
ANACHRONISM = line("I spray the extinguisher so that he chokes", "spray", level=2, props=["extinguisher"])
CINEMATIC = line(
    "I flip off the table and kick him", "kick", level=2, props=["table"], feasibility="cinematic", why=("chain",)
)
IMPOSSIBLE = line("I hurl the table to the moon", "hurl", level=2, props=["table"], feasibility="impossible")
PLAN = line("I spill the stew so he steps in the ale and falls", "spill", level=3, props=["stew", "ale"])
SAVE = line("I grit my teeth against the poison", "grit", intent="resist", level=1)
CHAT = line("is this thing on", intent="none")
HOSTILE = line("I [bold red]hit[/] him \x1b[2J\x1b]0;x\x07:smile:", "hit")
WORKED = line(
    "I kick the stool into the collector's shins as he charges, so that he goes sprawling.",
    "kick", level=2, props=["stool"],
)  # fmt: skip
ROLLS = line("I roll a barrel at the guard", "roll", level=2, props=["barrel"])

CELLAR = "A guard dozes by the barrels, under a lantern and a stuffed pike."
SCENES = {CELLAR: Scene(prose=CELLAR, props=("pike", "barrels", "lantern"), people=("guard",))}


class ScriptedReader:
    lexicon = load_lexicon()

    def read(self, text):
        return READINGS[checked(text)]

    def scene(self, prose):
        return SCENES.get(prose) or Scene(prose=prose)

    def condition(self, words):
        return words

    def similarity(self, one, other):
        return float(getattr(one, "text", one) == getattr(other, "text", other))


class ScriptedJudge(Judge):
    def __init__(self):
        self.reader = ScriptedReader()
