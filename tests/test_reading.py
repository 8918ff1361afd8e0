"""The spaCy pipeline, the lexicon, and stunts in their scene."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from narrator import Narrator, NarratorError
from narrator.reading.clauses import find_trigger
from narrator.reading.grading import grade
from narrator.reading.lexicon import read_lexicon
from narrator.reading.markup import blank_markup
from narrator.reading.pipeline import COMPONENTS
from narrator.reading.types import Candidate, Span
from narrator.reading.voices import find_voices

CHATTER = (
    '"It was a long winter," Edda says, remembering the mill and her brother\'s bad jokes. She smiles at the thought. '
    '"Do you suppose the baker still owes me?" The fire crackles, and nobody seems to know what to say. '
)
HALL = "A chandelier hangs over the castle's great hall. Barrels stand by the hearth, and two knights guard the stairs."


@pytest.fixture(scope="module")
def rule(judge):
    from narrator.rules.coolname import SYSTEM

    return lambda text, scene=None: judge.judge(SYSTEM, SYSTEM.blank_table(), text, scene)


def test_components_join_someone_elses_pipeline():
    nlp = spacy.blank("en")
    for name in ("sentencizer", *COMPONENTS):
        nlp.add_pipe(name)
    stab, chat = nlp.pipe(["I stab the orc with my dagger", '"Nice weather," she says.'])
    assert [max(doc.cats, key=doc.cats.get) for doc in (stab, chat)] == ["attack", "talk"]
    assert {(span.label_, span.text) for span in stab.spans["narrator"]} >= {("target", "orc"), ("tool", "dagger")}
    restored = spacy.tokens.Doc(nlp.vocab).from_bytes(stab.to_bytes())
    assert restored._.narrator_reading == stab._.narrator_reading
    with pytest.raises(ValidationError):
        stab._.narrator_reading.intent = "talk"


def test_trigger_purpose_and_other_actions(judge):
    assert "door opens" in judge.reader.read("If the door opens, I shoot whoever comes through").trigger.text
    assert "find the ledger" in judge.reader.read("I search the office to find the ledger").purpose.text
    assert [act.intent for act in judge.reader.read("I run across the yard and stab the sentry").others] == ["move"]


@pytest.mark.parametrize(
    ("text", "action", "trigger"),
    [
        ("if the cook goes for the knife I tackle him", "tackle", "if the cook goes for the knife"),
        ("As soon as it lands, Mira fires.", "fires", "As soon as it lands"),
        ("I loose when the gate opens and he steps out", "loose", "when the gate opens and he steps out"),
        ('"If you dare," I say. Once he turns then I stab', "stab", "Once he turns"),
        ("I wait and see", "wait", None),
    ],
)
def test_a_trigger_is_its_clause_without_the_action(text, action, trigger):
    found = find_trigger(text, None, find_voices(text)[0], [(text.index(action), text.index(action) + len(action))])
    assert (found and found.text) == trigger


def test_a_scene_that_holds_the_word_tips_a_doubtful_prop():
    text, levels = "I lean on the rack", (0.3, 0.55, 0.15, 0.0)
    scenery = [Candidate(words=Span(text="rack", start=14, end=18), chance=0.2)]
    assert grade(text, levels, scenery) == grade(text, levels, scenery, [False]) == (1, ())
    assert grade(text, levels, scenery, [True]) == (2, (scenery[0].words,))
    assert grade(text, (0.98, 0.01, 0.01, 0.0), scenery, [True]) == (0, ())


@pytest.mark.parametrize(("before", "after"), [(0, 40), (20, 20), (40, 0)])
def test_an_action_is_found_anywhere_in_a_long_post(judge, before, after):
    text = CHATTER * before + "Edda lunges and drives her spear into the troll's belly. " + CHATTER * after
    reading = judge.reader.read(text)
    assert (reading.intent, reading.target.text[:5]) == ("attack", "troll")
    assert abs(reading.evidence[0].start - len(CHATTER) * before) < 60


def test_a_long_post_with_no_action_has_none(judge):
    assert judge.reader.read(CHATTER * 30).idle


@given(text=st.text(min_size=1, max_size=80).filter(str.strip))
def test_any_text_is_read_and_its_spans_point_into_it(judge, text):
    assert len(blank_markup(text)) == len(text)
    reading = judge.reader.read(text)
    assert sum(reading.intents.values()) == pytest.approx(1, abs=0.01)
    assert all(
        text[span.start : span.end] == span.text for span in (*reading.evidence, *reading.speech, *reading.props)
    )


def test_speech_and_asides_are_set_apart():
    text = "“Run!” he says. 'Don't stop,' she adds ((brb)) [ooc]Stealth +4[/ooc] \"never closed"
    speech, asides = ([text[a:b] for a, b in ranges] for ranges in find_voices(text))
    assert speech == ["“Run!”", "'Don't stop,'", '"never closed']
    assert asides == ["((brb))", "[ooc]Stealth +4[/ooc]"]


@pytest.mark.parametrize(
    ("text", "scene", "reasons"),
    [
        ("I climb the wall in the dark", None, ["poor light"]),
        ("I climb the wall in total darknes", "It is pitch dark, and a downpour has begun.", ["poor light", "rain"]),
        ("I pick the lock with a makeshfit pick", None, ["poor tools"]),
        ("I climb the wall", "It is not raining. The dark lord waits.", []),
        ('"I hate the dark," I say, and climb the wall', None, []),
        ("I try to recall the king's family tree", "A downpour has begun.", []),
    ],
)
def test_each_modifier_names_its_cause(rule, text, scene, reasons):
    assert [modifier.reason for modifier in rule(text, scene).difficulty.modifiers] == reasons


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("I kick a keg down the stairs to bowl the knights over", []),
        ("I cut the chandeleir down so that it lands on the knight", []),
        ("I tear down a tapestry and throw it over the knight's head", ["not_in_scene"]),
        ("I grab the fire extinguisher off the wall and spray it in the knight's face", ["anachronism"]),
        ("I swing the ballista round and fire it at the knight", ["unbalancing"]),
    ],
)
def test_props_are_held_against_the_scene(rule, text, kinds):
    assert [warning.kind for warning in rule(text, HALL).stunt.warnings] == kinds


def test_naming_scenery_is_not_using_it(rule):
    assert rule("I attack the knight. There is a chandelier and some barrels.", HALL).stunt.level < 2


def test_a_gms_own_words(home):
    home.mkdir()
    (home / "lexicon.toml").write_text(
        '[[power]]\nname = "Quillmere"\nintent = "heal"\nskill = "magic"\n'
        '[[condition]]\nname = "spores"\nwords = ["sporefall"]'
    )
    narrator = Narrator()
    assert narrator.judge("I use quilmere on Bo").action == "recovery"
    assert narrator.judge("I climb the wall", "The sporefall thickens.").difficulty.modifiers[0].reason == "spores"


def test_a_lexicon_takes_labels_as_people_write_them_but_needs_a_name(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[[power]]\nname = "Zap"\nintent = "Take Cover"')
    assert read_lexicon(path).power[0].intent == "take_cover"
    path.write_text('[[power]]\nname = " "\nintent = "heal"')
    with pytest.raises(NarratorError, match="name"):
        read_lexicon(path)


def test_a_mistake_in_a_lexicon_names_the_entry(tmp_path):
    (tmp_path / "mine.toml").write_text('[[power]]\nname = "Zap"\nintent = "zapping"')
    with pytest.raises(NarratorError, match=r'power\["Zap"\].intent: expected one of attack'):
        Narrator(lexicons=[tmp_path / "mine.toml"])


@pytest.mark.parametrize("text", ["nim jams her crowbar in the gears and heaves", "he pulls it out and gets on up it"])
def test_a_lesser_action_is_more_than_a_preposition(judge, text):
    assert not {act.words.text for act in judge.reader.read(text).others} & {"in", "out", "on", "up"}


@pytest.mark.parametrize("text", ["hide", "we hide again", "I hide now", "I climb too"])
def test_a_lone_verb_is_no_feat(rule, text):
    assert rule(text).stunt.feasibility == "reasonable"


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ('"Tell me where he is, or I start with your fingers."', "advance"),
        ('"When I find that baron I will cut his heart out," Oda mutters.', "none"),
    ],
)
def test_a_spoken_threat_needs_a_ruling_only_if_it_demands_something(rule, text, action):
    assert rule(text).action == action
