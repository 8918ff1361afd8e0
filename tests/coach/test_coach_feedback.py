"""What the coach says about one description."""

import re

import pytest
import scripted as say

from narrator.cli.coaching.views import marked_up
from narrator.coach.deck import own_scene, scene_named
from narrator.coach.feedback import coach, improvements
from narrator.coach.parts import parts_of
from narrator.coach.tips import ADD_A_DETAIL
from narrator.rules.registry import system_named

TAVERN = scene_named("tavern")


def feedback(text, exercise=TAVERN, system="coolname", **options):
    rules = system_named(system)
    return coach(say.ScriptedJudge(), rules, rules.blank_table(), exercise, text, **options)


def named(tips):
    return [tip.split(":")[0].removeprefix("The ") for tip in tips]


def given(reading):
    return {part.name: [span.text for span in part.words] for part in parts_of(reading) if part.given}


@pytest.mark.parametrize(
    ("text", "stars", "next_star"),
    [
        (say.BARE, 0, "one detail"),
        (say.REACHES, 0, "with the stool"),
        (say.MENTIONS, 1, "with the stew"),
        (say.DESCRIBED, 1, "something in the scene"),
        (say.AIMED, 2, "something in the scene"),
        (say.USES, 2, "what you hope"),
        (say.CINEMATIC, 2, "what you hope"),
        (say.IMPOSSIBLE, 1, "could say yes"),
        (say.ANACHRONISM, 1, "could say yes"),
    ],
)
def test_stars_and_the_way_to_the_next(text, stars, next_star):
    marked = feedback(text)
    assert marked.stars == stars
    assert next_star in marked.next_star


def test_three_stars_need_neither_a_risk_nor_level_3():
    marked = feedback(say.FULL)
    assert (marked.stars, marked.level, marked.risk, marked.next_star) == (3, 2, None, None)
    assert marked.why == "You put the stool to work."


def test_the_four_parts_are_found():
    assert given(say.READINGS[say.BARE]) == {"what": ["hit"]}
    assert given(say.READINGS[say.DESCRIBED]) == {"what": ["punch"], "how": ["I duck low"]}
    assert given(say.READINGS[say.AIMED]) == {
        "what": ["punch"],
        "how": ["I duck low"],
        "with what": ["my ring"],
        "to what end": ["so he backs off"],
    }


@pytest.mark.parametrize(
    ("text", "fields", "aim"),
    [
        ("I shove him SO THAT we can pass", {}, ["SO THAT we can pass"]),
        ("I shove him, hoping he trips. Then I run", {}, ["hoping he trips"]),
        ("I shove him (so that he falls)", {"asides": ["(so that he falls)"]}, ["so that he falls"]),
        ("I shove him to clear the way", {"purpose": "clear the way"}, ["clear the way"]),
        ("I shove him hard to knock him down", {}, ["to knock him down"]),
        ("I shove him to the door", {}, None),
        ("I decide to shove him", {}, None),
        ("I shove him and try to keep my feet", {}, None),
        ("I shove him so hard", {}, None),
        ("I am trying to shove him", {}, None),
        ('I shove him. "And so it ends!"', {"speech": ['"And so it ends!"']}, None),
    ],
)
def test_to_what_end(text, fields, aim):
    assert given(say.reading(text, "shove", **fields)).get("to what end") == aim


def test_without_colour_the_parts_are_bracketed():
    parts = parts_of(say.READINGS[say.FULL])
    assert marked_up(say.FULL, parts, colour=False).plain == (
        "[how: I [what: kick] the [with what: stool] at him], [to what end: so that he falls]"
    )
    coloured = marked_up(say.FULL, parts, colour=True)
    assert coloured.plain == say.FULL
    assert {say.FULL[s.start : s.end] for s in coloured.spans if "bold" in s.style} == {"kick", "stool"}


def test_at_most_three_tips_name_things_in_the_scene():
    assert named(feedback(say.BARE).tips) == ["stool", "stew", "ale"]


@pytest.mark.parametrize("text", [say.USES, say.SYNONYM, say.MISSPELT, say.REACHES])
def test_no_tip_names_what_is_used_under_any_word(text):
    assert named(feedback(text).tips)[0] == "stew"


def test_what_is_mentioned_but_idle_comes_first():
    marked = feedback(say.MENTIONS)
    assert named(marked.tips) == ["stew", "stool", "ale"]
    assert "you name the stew" in marked.why


def test_a_retry_gets_the_tip_not_yet_given():
    assert named(feedback(say.BARE, tips_given=feedback(say.BARE).tips).tips)[0] == "table"


def test_tips_for_a_scene_of_ones_own():
    cellar = own_scene(say.CELLAR)
    tips = feedback(say.BARE, cellar).tips
    assert named(tips) == ["barrels", "lantern", "guard"]
    assert "rolling" in tips[0]
    assert named(feedback(say.ROLLS, cellar).tips) == ["lantern"]


@pytest.mark.parametrize("exercise", [None, own_scene("Nothing much.")])
def test_with_nothing_to_name_the_player_is_asked_to_add_a_detail(exercise):
    assert feedback(say.BARE, exercise).tips == (ADD_A_DETAIL,)
    assert feedback(say.USES, exercise).tips == ()


def test_a_cinematic_idea_is_told_its_cause_and_cost():
    risk = feedback(say.CINEMATIC).risk
    assert "feats chained" in risk
    assert "In Cool Name RPG, a failure costs Body Vitality" in risk
    assert "Level 2 needs no such risk" in risk


@pytest.mark.parametrize("system", ["13th-age", "cosmere", "combat-stunts", "braincraft"])
def test_the_risk_is_the_systems_own_and_names_no_gm_command(system):
    risk = feedback(say.CINEMATIC, system=system).risk
    assert f"In {system_named(system).title}, " in risk
    assert "Vitality" not in risk
    assert " /" not in risk


def test_an_invented_prop_is_fair_and_an_anachronism_is_not():
    invented = feedback(say.INVENTED)
    assert invented.stars == 2
    assert invented.notes == ("The scene names no broom. Adding a likely detail is fair, and most GMs will say yes.",)
    assert "veto" in feedback(say.ANACHRONISM).notes[0]


def test_rewards_show_this_level_and_the_next_but_never_hold_out_level_3():
    def rewards(text):
        return feedback(text, system="13th-age", rewards=True).rewards

    assert list(rewards(say.BARE)) == [0, 1]
    thresholds = {level: re.findall(r"\b\d\b", reward)[-1] for level, reward in rewards(say.DESCRIBED).items()}
    assert thresholds == {1: "2", 2: "4"}
    assert list(rewards(say.USES)) == [2]
    assert list(rewards(say.PLAN)) == [2, 3]
    assert feedback(say.USES, system="13th-age").rewards == {}


def test_a_13th_age_save_is_promised_no_reward():
    marked = feedback(say.SAVE, system="13th-age", rewards=True)
    assert marked.rewards == {}
    assert "save" in marked.notes[0]


def test_what_improved():
    def gains(before, after):
        return improvements(feedback(before), feedback(after))

    assert gains(say.BARE, say.FULL) == [
        "level 0 to 2",
        'you added "how", "with what" and "to what end"',
        "you brought in the stool",
    ]
    assert gains(say.CINEMATIC, say.USES) == ["you brought in the stool", "the risk is gone"]
    assert gains(say.FULL, say.FULL) == gains(say.FULL, say.BARE) == gains(say.CINEMATIC, say.BARE) == []
