"""Cool Name's rules. Every number here was worked out from the rulebook, not from the code."""

import pytest

from helpers import Sitting, declaration, span
from narrator.reading.types import Condition
from narrator.rules import turns
from narrator.rules.coolname.chart import action_dice
from narrator.rules.coolname.sheets import CoolRules
from narrator.rules.dice import Refusal, notation
from narrator.rules.referee import held_action

TABLE = """
[[pc]]
name = "Hild"
attributes = { strength = 5, toughness = 3 }
mos = { soldier = 2 }
armor = { body = 1 }
[[pc]]
name = "Pip"
attributes = { strength = 3, coordination = 4, intellect = 4 }
vitality = { body = 3, spirit = 2 }
wounds = { body = 1, mind = 1 }
[[npc]]
name = "Ogre Chief"
cp = 15
attack = 8
initiative = 6
defense = { body = 5, spirit = 3 }
armor = { body = 2 }
[[npc]]
name = "Goblin 1"
cp = 3
initiative = 2
defense = { body = 3 }
[[npc]]
name = "Goblin 2"
cp = 3
initiative = 1
defense = { body = 4 }
[[challenge]]
name = "The Fire"
cp = 6
escalation = 3
conditions = ["smoke", "heat"]
"""
SWING = declaration("Hild", "attack", target="ogre", skill="heavy_weaponry")
WORK = declaration("Pip", "overcome", skill="crafting", rung="novice")
HELP = declaration(
    "Pip", "assist", "I pin its arm for Hild's blow", target="Hild", skill="athletics", overrules={"score": 14}
)
BAIL = declaration("Hild", "deescalate")


@pytest.fixture
def game():
    return Sitting(TABLE)


def with_rules(rules):
    return Sitting(f"[house_rules]\n{rules}\n{TABLE}")


def kinds(ruling):
    return [warning.kind for warning in ruling.warnings]


def test_action_chart():
    chart = "d6 d8 d10 d12 2d6 d6+d8 d6+d10 d6+d12 3d6 2d6+d8 2d6+d10 2d6+d12 4d6 3d6+d8"
    assert [notation(action_dice(score, CoolRules())) for score in range(2, 16)] == chart.split()
    assert action_dice(1, CoolRules()) == ()
    assert action_dice(7, CoolRules(chart={"7": "2d8"})) == (8, 8)


@pytest.mark.parametrize(
    ("rung", "ds"),
    list(
        zip(["unskilled", "novice", "skilled", "professional", "expert", "master"], [2, 3, 6, 8, 11, 18], strict=True)
    ),
)
def test_rungs(rung, ds):
    ruling = Sitting().rule(declaration(None, "overcome", rung=rung))
    assert (ruling.difficulty.value, ruling.odds) == (ds, None)


def test_attack_takes_armor_off_the_effect(game):
    ruling = game.rule(SWING)
    assert (ruling.difficulty.value, ruling.score.value, ruling.odds) == (5, 7, pytest.approx(42 / 48))
    game.roll(SWING, 12)
    assert game.table.npcs["Ogre Chief"].cp == 15 - (12 - 5 - 2)


def test_fear_attacks_spirit_and_an_unknown_defense_is_assumed(game):
    assert game.rule(declaration("Hild", "attack", target="ogre", harm="spirit")).difficulty.value == 3
    assert game.rule(declaration("Hild", "attack", target="ogre", harm="mind")).difficulty.assumed


def test_a_tie_succeeds_with_no_effect_unless_house_ruled(game):
    assert "success, Effect 0" in game.roll(SWING, 5)[0].text
    assert "failure" in with_rules("ties_succeed = false").roll(SWING, 5)[0].text


def test_scores_can_be_compared_without_a_roll(game):
    events = game.roll(
        declaration(
            "Hild", "attack", target="Goblin 1", skill="heavy_weaponry", overrules={"options": {"check": "compare"}}
        )
    )
    assert not events[0].rolls
    assert game.table.npcs["Goblin 1"].cp == 0


def test_the_goblin_is_a_living_one_and_the_choice_is_told(game):
    stab = declaration("Hild", "attack", target="gobiln")
    assert "Goblin 2 would fit too" in game.rule(stab).notes[0]
    game.roll(stab, 9)
    assert (game.rule(stab).target, game.rule(stab).notes) == ("Goblin 2", ())


def test_a_shove_does_no_damage(game):
    game.roll(declaration("Hild", "shove", target="ogre"), 12)
    assert game.table.npcs["Ogre Chief"].cp == 15


def test_a_foe_hurts_a_character_through_armor(game):
    game.roll(declaration("Ogre Chief", "attack", target="Hild"), 9)
    assert game.table.pcs["Hild"].vitality["body"] == 10 - (9 - 2 - 1)


def test_zero_vitality_wounds_and_incapacitates(game):
    blow = declaration("Ogre Chief", "attack", target="Pip")
    game.roll(blow, 16, 6)
    pip = game.table.pcs["Pip"]
    assert (pip.vitality["body"], pip.wounds["body"], pip.dying) == (0, 2, None)
    assert game.rule(blow).difficulty.value == 0
    assert "incapacitated" in kinds(game.rule(WORK))
    assert "incapacitated" not in kinds(game.rule(declaration("Pip", "catch_breath")))


def test_a_failed_death_check_kills_after_sturdiness_rounds_unless_stabilised():
    for helped in (False, True):
        game = Sitting(TABLE)
        game.roll(declaration("Ogre Chief", "attack", target="Pip"), 16, 2)
        game.round(), game.round()
        assert not game.table.pcs["Pip"].dead
        if helped:
            game.roll(declaration("Hild", "heal", target="Pip", skill="medicine"), 4)
        game.round()
        assert game.table.pcs["Pip"].dead is not helped


def test_advance_counts_conditions_once_and_reduces_the_challenge(game):
    smoky = WORK.model_copy(
        update={
            "conditions": (
                Condition(name="smoke", words=span("smoke")),
                Condition(name="din", words=span("din"), hinders=("perception",)),
            )
        }
    )
    assert [m.reason for m in game.rule(smoky).difficulty.modifiers] == ["smoke", "heat"]
    game.roll(WORK, 9)
    assert game.table.challenges["The Fire"].cp == 6 - (9 - 5)


def test_a_challenge_without_points_falls_to_one_success():
    game = Sitting('[[challenge]]\nname = "The Gate"')
    game.roll(WORK, 2)
    assert not game.table.challenges["The Gate"].out
    game.roll(WORK, 3)
    assert game.table.challenges["The Gate"].out


@pytest.mark.parametrize("intent", ["avoid_danger", "resist"])
def test_saving_oneself_reduces_no_challenge(game, intent):
    game.roll(declaration("Hild", intent), 12)
    assert game.table.challenges["The Fire"].cp == 6


def test_escalation_and_deescalation(game):
    assert game.rule(BAIL).difficulty.value == 3
    game.roll(BAIL, 5)
    game.round()
    assert game.table.challenges["The Fire"].cp == 6 + 1
    with pytest.raises(Refusal):
        game.move("maintain")
    game.round()
    assert game.table.challenges["The Fire"].cp == 7 + 3


def test_an_overcome_challenge_does_not_escalate(game):
    game.roll(WORK, check=False)
    game.round()
    assert game.table.challenges["The Fire"].cp == 0


def test_aid_helps_everyone_stacks_by_helper_and_lapses(game):
    for helper in ("Hild", "Hild", "Pip"):
        game.roll(declaration(helper, "aid"), check=False)
    assert game.rule(WORK).score.value == 4 + 2
    assert "round 2" in game.rule(WORK).score.parts[-1].lapses
    game.round()
    assert game.rule(WORK).score.value == 4 + 1  # Pip's own lapses as Pip's Turn starts
    game.round()
    assert game.rule(WORK).score.value == 4


def test_an_aid_is_maintained_with_a_major_action(game):
    game.init(10, 3)
    game.roll(declaration("Hild", "aid"), check=False)
    game.round()
    assert game.rule(WORK).score.value == 4
    game.move("maintain")
    assert game.rule(WORK).score.value == 5
    assert "actions" in kinds(game.rule(SWING))


def test_the_gm_can_keep_and_lift_an_effect(game):
    game.roll(declaration("Hild", "aid"), check=False)
    game.move("keep", "aid")
    for _ in range(4):
        game.round()
    assert game.rule(WORK).score.value == 5
    game.move("lift", "1")
    assert game.rule(WORK).score.value == 4


def test_help_for_oneself_lasts_through_the_next_turn(game):
    game.roll(declaration("Hild", "set_up"), check=False)
    game.round()
    assert game.rule(SWING).score.value == 8


def test_assist_is_against_the_score_is_capped_and_is_used_up(game):
    assert game.rule(HELP).difficulty.value == 7
    game.roll(HELP, 20)
    assert game.rule(SWING).score.value == 7 + 3
    assert game.rule(HELP).difficulty.value == 10
    game.roll(SWING, 3)
    assert game.rule(SWING).score.value == 7


def test_assists_build_over_rounds_and_a_failure_loses_them(game):
    game.roll(HELP, 9)
    game.round()
    game.roll(HELP, 10)
    assert game.rule(SWING).score.value == 7 + 2 + 1
    game.round()
    game.roll(HELP, 9)
    assert game.rule(SWING).score.value == 7


def test_clear_removes_the_condition_that_it_names(game):
    game.roll(declaration("Hild", "clear", "I fan the smoke away"), check=False)
    assert [m.reason for m in game.rule(WORK).difficulty.modifiers] == ["heat"]


def test_obstruct_and_cover_raise_a_foes_difficulty(game):
    game.roll(declaration("Pip", "hamper", target="ogre"), check=False)
    game.roll(declaration("Hild", "take_cover", target="Pip"), check=False)
    assert game.rule(declaration("Ogre Chief", "attack", target="Pip")).difficulty.value == 4 + 2
    assert game.rule(declaration("Goblin 1", "attack", target="Hild")).difficulty.value == 2
    assert game.rule(SWING).difficulty.value == 5


def test_slow_makes_movement_major_until_cleared(game):
    net = declaration("Hild", "slow", target="ogre", scope="one")
    assert game.rule(net).difficulty.value == 5
    assert game.rule(declaration("Hild", "slow", scope="area", rung="unskilled")).difficulty.value == 2
    step = declaration("Ogre Chief", "move")
    assert game.rule(step).details["minor"] == 1
    game.roll(net, 5)
    game.round(), game.round()
    assert game.rule(step).details["major"] == 1
    game.roll(declaration("Ogre Chief", "clear", overrules={"targets": ("Hild's Slow",)}), check=False)
    assert game.rule(step).details["major"] == 0


def test_recovery_is_against_all_wounds_and_stops_at_the_maximum(game):
    aid = declaration("Hild", "heal", target="Pip", harm="spirit", skill="leadership", overrules={"score": 6})
    assert game.rule(aid).difficulty.value == 2
    game.roll(aid, 12)
    assert game.table.pcs["Pip"].vitality == {"body": 3, "mind": 8, "spirit": 6}


def test_catching_breath_adds_an_mo_only_for_its_dominant_vitality(game):
    body, mind = (game.rule(declaration("Hild", "catch_breath", harm=harm)) for harm in ("body", "mind"))
    assert (body.attribute, body.score.value, body.difficulty.value) == ("toughness", 5, 0)
    assert (mind.attribute, mind.score.value) == ("willpower", 2)


def test_withdraw_takes_a_check_only_against_a_pursuer(game):
    assert game.rule(declaration("Pip", "flee")).difficulty is None
    escape = declaration("Hild", "flee", target="ogre")
    assert game.rule(escape).difficulty.value == 8
    game.roll(escape, 8)
    assert game.table.pcs["Hild"].out
    assert game.roll(declaration("Pip", "flee"))[-1].kind == "failed"


def test_a_stunt_keeps_its_ds_and_a_failure_costs_the_attributes_group(game):
    stunt = declaration("Pip", "overcome", skill="crafting", rung="novice", cinematic=True)
    assert game.rule(stunt).difficulty == game.rule(WORK).difficulty
    assert "Mind Vitality" in game.rule(stunt).risk
    game.roll(stunt, 5)
    assert game.table.pcs["Pip"].vitality["mind"] == 8
    game.roll(stunt, 2)
    assert game.table.pcs["Pip"].vitality["mind"] == 8 - 3


def test_several_targets_take_the_highest_defense_and_one_for_each_extra(game):
    sweep = declaration("Hild", "attack", target="goblins", scope="several", count=0, cinematic=True)
    assert game.rule(sweep).difficulty.value == 4 + 1
    game.roll(sweep, 7)
    assert [game.table.npcs[name].cp for name in ("Goblin 1", "Goblin 2", "Ogre Chief")] == [1, 1, 15]
    assert Sitting().rule(declaration(None, "attack", scope="several", count=4)).difficulty.value == 4 + 3


def test_initiative_order_and_the_initiative_action(game):
    game.init(8, 3)
    assert game.table.order == ["Hild", "Ogre Chief", "Pip", "Goblin 1", "Goblin 2"]
    game.roll(declaration("Hild", "initiative"), 2)
    assert game.table.order[0] == "Hild"
    assert "actions" in kinds(game.rule(declaration("Hild", "move")))
    game.round()
    assert game.table.order[:3] == ["Ogre Chief", "Pip", "Hild"]


def test_acting_out_of_turn_warns_and_the_next_in_order_goes_on(game):
    game.init(8, 7)
    assert "turn" in kinds(game.rule(WORK))
    game.roll(SWING, 4)
    assert kinds(game.rule(WORK)) == []
    game.roll(WORK, 1)
    assert game.table.turn == "Pip"


def test_one_major_and_one_minor_action(game):
    game.roll(declaration("Hild", "move"))
    assert kinds(game.rule(SWING)) == []
    game.roll(SWING, 4)
    assert kinds(game.rule(SWING)) == kinds(game.rule(declaration("Hild", "interact"))) == ["actions"]


def test_a_delay_held_over_uses_up_the_next_rounds_turn(game):
    game.init(8, 3)
    game.next(), game.next()
    game.roll(declaration("Pip", "delay"))
    game.round()
    game.run(lambda play: turns.resume(game.system, play, "Pip"))
    turns_taken = [game.table.turn]
    for _ in range(4):
        game.next()
        turns_taken.append(game.table.turn)
    assert turns_taken == ["Pip", "Hild", "Ogre Chief", "Goblin 1", "Goblin 2"]


def test_a_ready_is_minor_has_the_held_actions_ds_and_is_offered_on_its_trigger(game):
    ready = declaration("Hild", "ready", trigger="if the ogre crosses the bridge", readied=SWING.reading)
    ruling = game.rule(ready)
    assert (ruling.difficulty.value, ruling.details["minor"]) == (5, 1)
    game.roll(ready)
    assert "ready" in kinds(game.rule(declaration("Ogre Chief", "move", "he lumbers onto the bridge")))
    for other in (
        ("Pip", "move", "I cross the bridge"),
        ("Goblin 1", "move", "crosses the bridge"),
        ("Ogre Chief", "interact", "eats"),
    ):
        assert "ready" not in kinds(game.rule(declaration(*other)))
    game.roll(held_action(game.table.held["Hild"].declaration), 10)
    assert (game.table.npcs["Ogre Chief"].cp, game.table.held) == (12, {})


def test_an_impossible_total_is_queried_and_can_be_insisted_on(game):
    with pytest.raises(Refusal, match="d6\\+d8 shows 2 to 14"):
        game.roll(SWING, 15)
    game.roll(SWING, 15, insist=True)
    assert game.table.npcs["Ogre Chief"].cp == 7


def test_a_score_of_one_allows_no_attempt(game):
    feeble = declaration("Pip", "overcome", overrules={"score": 1})
    assert game.rule(feeble).odds == 0
    with pytest.raises(Refusal):
        game.roll(feeble)


def test_optional_dice_rules():
    hard = declaration("Pip", "overcome", overrules={"score": 2, "difficulty": 9})
    assert with_rules("exploding_dice = true").rule(hard).odds == pytest.approx(1 / 6 * 4 / 6)
    easy = declaration("Pip", "overcome", overrules={"score": 6, "difficulty": 2})
    assert with_rules("critical_failure = true").rule(easy).odds == pytest.approx(35 / 36)


def test_players_are_told_no_foes_numbers(game):
    events = game.roll(SWING, 13) + game.roll(declaration("Ogre Chief", "attack", target="Hild"), 2)
    told = " ".join(event.public for event in events).replace("rolled 13", "")
    assert "Ogre Chief is hurt" in told
    assert not any(character.isdigit() for character in told)
