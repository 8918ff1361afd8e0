"""The spaCy components. Three gather evidence; `narrator_reading` weighs it and annotates the Doc."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc

from narrator.errors import NarratorError
from narrator.reading.assemble import assemble
from narrator.reading.encoder import load_encoder
from narrator.reading.labels import INTENTS
from narrator.reading.lexicon import Lexicon, load_lexicon
from narrator.reading.types import Reading, Span
from narrator.reading.voices import find_voices

Component = Callable[[Doc], Doc]
COMPONENTS = ("narrator_voices", "narrator_encoder", "narrator_lexicon", "narrator_reading")
_EVIDENCE = "narrator_evidence"
_READING = "narrator_reading"

# The Reading is kept as JSON and bytes so that a Doc can be serialised, as `nlp.pipe(n_process=2)` does.
Doc.set_extension(_READING, getter=lambda doc: _stored_reading(doc), force=True)


def _stored_reading(doc: Doc) -> Reading | None:
    if _READING not in doc.user_data:
        return None
    fields, meaning = doc.user_data[_READING]
    return Reading.model_validate_json(fields).model_copy(update={"meaning": meaning})


def _gatherer(name: str, find: Callable[[str], object]) -> Component:
    def gather(doc: Doc) -> Doc:
        evidence = doc.user_data.setdefault(_EVIDENCE, {})
        if "text" not in evidence:
            evidence["text"] = doc.text  # spaCy joins the tokens again on every call
        evidence[name] = find(evidence["text"])
        return doc

    return gather


@cache
def lexicon_for(files: tuple[str, ...], model: str | None) -> Lexicon:
    """The lexicon, with the encoder's vocabulary as the words that are spelt right."""
    return load_lexicon(files, frozenset(load_encoder(model).tokenizer.get_vocab()))


@Language.factory("narrator_voices")
def make_voices(nlp: Language, name: str) -> Component:
    return _gatherer("voices", find_voices)


@Language.factory("narrator_encoder", default_config={"model": None})
def make_encoder(nlp: Language, name: str, model: str | None) -> Component:
    return _gatherer("encoded", load_encoder(model))


@Language.factory("narrator_lexicon", default_config={"files": [], "model": None})
def make_lexicon(nlp: Language, name: str, files: list[str], model: str | None) -> Component:
    lexicon = lexicon_for(tuple(files), model)
    return _gatherer("matches", lambda text: list(lexicon.find(text)))


@Language.factory("narrator_reading", assigns=["doc.cats", "doc.spans"])
def make_reading(nlp: Language, name: str) -> Component:
    return _annotate


def _annotate(doc: Doc) -> Doc:
    evidence = doc.user_data.pop(_EVIDENCE, {})
    if "encoded" not in evidence:
        raise NarratorError("narrator_reading needs narrator_encoder before it in the pipeline.")
    speech, asides = evidence.get("voices", ((), ()))
    reading = assemble(evidence["text"], evidence["encoded"], evidence.get("matches", ()), speech, asides)
    doc.user_data[_READING] = (reading.model_dump_json(), reading.meaning)
    doc.cats |= {intent: reading.intents.get(intent, 0.0) for intent in INTENTS}
    spans = (doc.char_span(s.start, s.end, label, alignment_mode="expand") for label, s in _labelled(reading))
    doc.spans["narrator"] = [span for span in spans if span]
    return doc


def _labelled(reading: Reading) -> Iterable[tuple[str, Span]]:
    groups: dict[str, Sequence[Span | None]] = {
        "action": reading.evidence,
        "other_action": [act.words for act in reading.others],
        "target": [reading.target],
        "tool": [reading.tool],
        "purpose": [reading.purpose],
        "trigger": [reading.trigger],
        "prop": reading.props,
        "condition": [condition.words for condition in reading.conditions],
        "speech": reading.speech,
        "aside": reading.asides,
    }
    return ((label, span) for label, spans in groups.items() for span in spans if span)


def build(files: Sequence[str] = (), model: str | None = None) -> Language:
    """A blank English pipeline with the four components."""
    nlp = English()
    nlp.add_pipe("narrator_voices")
    nlp.add_pipe("narrator_encoder", config={"model": model})
    nlp.add_pipe("narrator_lexicon", config={"files": list(files), "model": model})
    nlp.add_pipe("narrator_reading")
    return nlp
