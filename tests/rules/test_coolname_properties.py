from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import Sitting, declaration
from narrator.errors import NarratorError
from narrator.reading.labels import INTENTS, SKILLS
from narrator.rules.coolname import SYSTEM
from narrator.rules.coolname.chart import action_dice, chance, expected_loss
from narrator.rules.coolname.sheets import GROUPS, CoolRules
from narrator.rules.dice import parse

NAMES = ["Brakka", "Nim", "Captain Roake", "Smuggler 1", "Stranger", None]
declarations = st.builds(
    declaration,
    st.sampled_from(NAMES),
    st.sampled_from([*INTENTS, *["attack"] * 12]),
    target=st.sampled_from(NAMES),
    skill=st.sampled_from(SKILLS),
    harm=st.sampled_from(GROUPS),
    scope=st.sampled_from(["one", "several", "area"]),
    cinematic=st.booleans(),
)


@given(st.integers(2, 14), st.integers(0, 26))
def test_odds_agree_with_enumeration(score, ds):
    totals = [sum(faces) for faces in product(*(range(1, sides + 1) for sides in action_dice(score, CoolRules())))]
    assert chance(score, ds, CoolRules()) == Fraction(sum(total >= ds for total in totals), len(totals))
    assert expected_loss(score, ds, CoolRules()) == Fraction(sum(max(0, ds - total) for total in totals), len(totals))


@pytest.mark.parametrize("rules", ["", "exploding_dice = true\ncritical_failure = true"])
def test_odds_agree_with_the_resolver(rules):
    game, attempt = (
        Sitting(f"[house_rules]\n{rules}"),
        declaration(None, "overcome", overrules={"score": 7, "difficulty": 10}),
    )
    wins = sum("success" in game.roll(attempt)[0].text for _ in range(1200))
    assert wins / 1200 == pytest.approx(game.rule(attempt).odds, abs=0.04)


@given(st.lists(declarations | st.sampled_from(["next", "round"]), max_size=25), st.integers(0, 99))
def test_any_game_keeps_points_in_range(steps, seed):
    game = Sitting(SYSTEM.sample, seed=seed)
    game.init()
    for step in steps:
        if isinstance(step, str):
            getattr(game, step)()
        else:
            assert 0 <= (game.rule(step).odds or 0) <= 1
            game.roll(step)
        assert all(0 <= hero.vitality[g] <= hero.maximum(g) for hero in game.table.pcs.values() for g in GROUPS)
        assert all(0 <= foe.cp <= foe.max_cp for foe in game.table.npcs.values())


def test_dice_notation():
    assert parse("2d6 + d8 - 1") == ((6, 6, 8), -1)
    for bad in ("", "d", "2x6", "d6-d4", "999d6", "d0", "d6+"):
        with pytest.raises(NarratorError):
            parse(bad)
