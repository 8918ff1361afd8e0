"""What the pipeline yields. Importing this module does not import spaCy."""

from pydantic import BaseModel, ConfigDict, Field

from narrator.errors import NarratorError
from narrator.reading.labels import IDLE

MAX_CHARACTERS = 20_000


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Span(Frozen):
    """Words as written, and their character offsets in the text."""

    text: str
    start: int
    end: int


class Act(Frozen):
    """One of the things that a post does, and the words that say so."""

    intent: str
    words: Span


class Candidate(Frozen):
    """A word that may name something which the action uses, and the chance that it does, from the text alone."""

    words: Span
    chance: float


class Condition(Frozen):
    """Something that makes a task harder."""

    name: str
    words: Span
    hinders: tuple[str, ...] = ()
    """The skills that it hinders; empty for all."""


class Reading(Frozen):
    """What a declaration says, in terms that belong to no game. docs/reading.md describes each field."""

    text: str
    intent: str
    intents: dict[str, float]
    skill: str = "athletics"
    rung: str = "skilled"
    next_rung: str | None = None
    """A neighbouring rung that is nearly as likely: the task lies between the two."""
    feasibility: str = "reasonable"
    why: tuple[str, ...] = ()
    level: int = 0
    levels: tuple[float, ...] = (1.0, 0.0, 0.0, 0.0)
    manoeuvres: dict[str, float] = {"normal": 1.0}
    ploys: dict[str, float] = {"none": 1.0}
    harm: str = "body"
    scope: str = "one"
    count: int = 1
    evidence: tuple[Span, ...] = ()
    target: Span | None = None
    tool: Span | None = None
    purpose: Span | None = None
    trigger: Span | None = None
    props: tuple[Span, ...] = ()
    scenery: tuple[Candidate, ...] = ()
    others: tuple[Act, ...] = ()
    conditions: tuple[Condition, ...] = ()
    speech: tuple[Span, ...] = ()
    asides: tuple[Span, ...] = ()
    readied: "Reading | None" = None
    """For a Ready: the reading of the action that is held."""
    meaning: bytes = Field(default=b"", exclude=True, repr=False)
    """A float32 unit vector, close for paraphrases. It belongs to one model, so it is never stored."""

    @property
    def idle(self) -> bool:
        return self.intent in IDLE

    def without(self, *intents: str) -> "Reading":
        """This reading, given that it is none of `intents`."""
        rest = {intent: chance for intent, chance in self.intents.items() if intent not in intents} or {"attack": 1.0}
        chances = {intent: round(chance / sum(rest.values()), 4) for intent, chance in rest.items()}
        return self.model_copy(update={"intent": max(rest, key=rest.__getitem__), "intents": chances})

    def likeliest(self, *intents: str) -> str:
        """The likeliest of `intents`, for an action that several of them lead to."""
        return max(intents, key=lambda intent: self.intents.get(intent, 0.0))


class Scene(Frozen):
    """What a GM's prose puts within the players' reach."""

    prose: str = ""
    props: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    drama: tuple[str, ...] = ()
    setting: str | None = None


def checked(text: str, what: str = "declaration") -> str:
    """`text`, if it can be read."""
    if not text.strip():
        raise NarratorError(f'The {what} is empty. Give some text, such as "I pick the lock".')
    if len(text) > MAX_CHARACTERS:
        raise NarratorError(f"The {what} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. Shorten it.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise NarratorError(
            f"The {what} is not valid UTF-8 at character {error.start + 1}. Resave it as UTF-8."
        ) from error
    return text
