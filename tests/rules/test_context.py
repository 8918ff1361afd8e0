import pytest

from helpers import Sitting, declaration

DOUBT = {"clear": 0.4, "deescalate": 0.3, "overcome": 0.2, "talk": 0.1}


def ruled(toml, intents):
    declared = declaration("Ann", "clear")
    reading = declared.reading.model_copy(update={"intents": intents})
    return Sitting(toml).rule(declared.model_copy(update={"reading": reading}))


@pytest.mark.parametrize(
    ("challenge", "action", "confidence"),
    [
        ("", "clear", 0.4),
        ("[[challenge]]\nname = 'Leak'\ncp = 0", "clear", 0.4),
        ("[[challenge]]\nname = 'Leak'\ncp = 4", "advance", 0.9 * 0.6 / 1.06),
        ("[[challenge]]\nname = 'Leak'\ncp = 4\nescalation = 1", "deescalate", 0.9 * 0.9 / 1.9),
    ],
)
def test_an_open_challenge_settles_a_doubt(challenge, action, confidence):
    ruling = ruled(challenge, DOUBT)
    assert (ruling.action, ruling.confidence) == (action, pytest.approx(confidence, abs=0.001))


def test_a_challenge_makes_no_action_of_talk():
    assert ruled("[[challenge]]\nname = 'Leak'", {"talk": 0.55, "overcome": 0.45}).action == "none"


@pytest.mark.parametrize(
    ("rung", "other", "base"), [("skilled", "novice", 4), ("expert", "master", 14), ("expert", None, 11)]
)
def test_a_task_between_two_rungs_gets_a_number_between_them(rung, other, base):
    assert Sitting().rule(declaration("Ann", "overcome", rung=rung, next_rung=other)).difficulty.base == base
