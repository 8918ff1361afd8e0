"""The Cosmere RPG's rules. Every number here was worked out from the rules, not from the code."""

import pytest

from helpers import Sitting, declaration, span
from narrator.errors import NarratorError
from narrator.reading.types import Act, Condition, Span
from narrator.rules import turns
from narrator.rules.cosmere import SYSTEM
from narrator.rules.cosmere.sheets import Character
from narrator.rules.dice import Refusal
from narrator.rules.referee import held_action

# Defenses: Ana 15/14/14, Bo 14/14/14, Fused 13/11/16, Thug 14/14/14. Ana's spear is +5, and the Fused's claw +3.
TABLE = """
system = "cosmere"
[[pc]]
name = "Ana"
attributes = { strength = 3 }
skills = { heavy_weaponry = 2, athletics = 1, agility = 1 }
deflect = 1
weapons.spear = { damage = "d8", skill = "heavy_weaponry" }
weapons.bow = { damage = "d6", skill = "heavy_weaponry", ranged = true }
[[pc]]
name = "Bo"
focus = 0
health = 4
pace = "slow"
[[npc]]
name = "Fused"
health = 30
attributes = { strength = 2, speed = 1, intellect = 0, willpower = 1, awareness = 4 }
skills = { light_weaponry = 2 }
deflect = 2
weapons.claw = { damage = "d6" }
[[npc]]
name = "Thug"
health = 5
pace = "slow"
[[challenge]]
name = "The Lock"
cp = 2
"""


def do(actor, intent, target=None, text="", *, options=None, overrules=None, **fields):
    fields |= {"target": target} if target else {}
    return declaration(actor, intent, text, overrules={"options": options or {}} | (overrules or {}), **fields)


def strike(actor="Ana", target="Fused", **options):
    return do(actor, "attack", target, options=options)


def claw(**options):
    return strike("Fused", "Ana", **options)


def post(actor, text, main, *others):
    """`main` and each of `others` is an intent and the words of `text` that declare it."""

    def at(words):
        return Span(text=words, start=text.index(words), end=text.index(words) + len(words))

    acts = tuple(Act(intent=intent, words=at(words)) for intent, words in others)
    return do(actor, main[0], text=text, evidence=(at(main[1]),), others=acts)


def sheet(game, name="Ana"):
    return game.table.characters[name]


def edge(game, declared):
    return game.rule(declared).details["advantage"]


def warned(game, declared):
    return [warning.kind for warning in game.rule(declared).warnings]


def hurt(game, name, amount, *dice, kind=""):
    return game.run(lambda play: SYSTEM.hurt(play, name, amount, kind), *dice)


def refused(game, declared, message):
    """It is explained before the roll and at it, changes nothing, and goes through if the GM insists."""
    before = game.table.model_copy(deep=True)
    assert any(message in warning.message for warning in game.rule(declared).warnings)
    with pytest.raises(Refusal, match=message):
        game.roll(declared)
    assert game.table == before
    assert "insisted" in [event.kind for event in game.roll(declared, insist=True)]


def house(rules):
    return Sitting(TABLE + "[house_rules]\n" + rules)


@pytest.fixture
def game():
    return Sitting(TABLE)


# Sheets


def test_defenses_and_pools_come_from_attributes():
    ratings = {"strength": 1, "speed": 2, "intellect": 3, "willpower": 4, "awareness": 0, "presence": 5}
    one = Character(name="One", attributes=ratings)
    assert [one.defends(kind) for kind in ("physical", "cognitive", "spiritual")] == [13, 17, 15]
    assert (one.health, one.focus) == (11, 6)


@pytest.mark.parametrize(
    ("ratings", "die", "feet", "unarmed"),
    [
        ((0,), 4, 20, "1"), ((1, 2), 6, 25, "1"), ((3, 4), 8, 30, "d4"), ((5, 6), 10, 40, "d8"),
        ((7, 8), 12, 60, "2d6"), ((9, 12), 20, 80, "2d10"),
    ],
)  # fmt: skip
def test_recovery_die_movement_and_unarmed_damage(ratings, die, feet, unarmed):
    for rating in ratings:
        one = Character(name="One", attributes=dict.fromkeys(("willpower", "speed", "strength"), rating))
        assert (one.recovery_die, one.movement, one.unarmed.damage) == (die, feet, unarmed)


@pytest.mark.parametrize(
    ("skills", "attribute", "dc"),
    [
        ("athletics heavy_weaponry", "strength", 13), ("agility light_weaponry", "speed", 13),
        ("stealth thievery", "speed", 16), ("crafting deduction lore medicine", "intellect", 11),
        ("discipline intimidation", "willpower", 11), ("insight perception survival", "awareness", 16),
        ("deception leadership persuasion", "presence", 16),
    ],
)  # fmt: skip
def test_each_skill_has_its_attribute_and_the_defense_that_it_tests(game, skills, attribute, dc):
    for skill in skills.split():
        ruling = game.rule(do("Ana", "set_up", "Fused", skill=skill))
        assert (ruling.attribute, ruling.difficulty.value) == (attribute, dc)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("skills = { stelth = 1 }", "stealth"),
        ("skills = { lore = 6 }", "lore"),
        ('weapons.axe = { damage = "lots" }', "expected dice"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(line, message):
    with pytest.raises(NarratorError, match=message):
        Sitting(f'[[pc]]\nname = "Ana"\n{line}', "cosmere")


# Costs and turns

COSTS = [
    ("aid", "aid", 0, True, 1), ("avoid_danger", "avoid_danger", 0, True, 0), ("take_cover", "brace", 1, False, 0),
    ("disengage", "disengage", 1, False, 0), ("dodge", "dodge", 0, True, 1), ("set_up", "gain_advantage", 1, False, 0),
    ("grapple", "grapple", 2, False, 0), ("interact", "interact", 1, False, 0), ("move", "move", 1, False, 0),
    ("parting_blow", "reactive_strike", 0, True, 1), ("delay", "ready", 1, False, 0),
    ("catch_breath", "recover", 2, False, 0), ("shove", "shove", 2, False, 0), ("attack", "strike", 1, False, 0),
    ("overcome", "use_a_skill", 1, False, 0), ("talk", "banter", 0, False, 0),
]  # fmt: skip


@pytest.mark.parametrize(("intent", "action", "actions", "reaction", "focus"), COSTS)
def test_each_action_has_its_cost(game, intent, action, actions, reaction, focus):
    ruling = game.rule(do("Ana", intent))
    assert (ruling.action, *map(ruling.details.get, ("actions", "reaction", "focus"))) == (
        action, actions, reaction, focus,
    )  # fmt: skip
    game.roll(do("Ana", intent))
    used = game.table.used["Ana"]
    assert (used.spent, used.reaction, sheet(game).focus) == (actions, reaction, 4 - focus)


@pytest.mark.parametrize("intent", [row[0] for row in COSTS])
@pytest.mark.parametrize("actor", [None, "Stranger"])
def test_each_action_works_with_no_sheets(intent, actor):
    game = Sitting(system="cosmere")
    assert game.rule(do(actor, intent)).odds is None
    assert game.roll(do(actor, intent))


def test_running_over_and_stabbing_is_a_move_and_a_strike_costed_together(game):
    both = post("Ana", "I run over and stab the Fused", ("attack", "stab"), ("move", "run over"))
    details = game.rule(both).details
    assert (details["steps"], details["actions"]) == (["move", "strike"], 2)
    game.roll(both, 10, 4)
    assert (game.table.used["Ana"].spent, sheet(game, "Fused").health) == (2, 30 - (4 + 5 - 2))


@pytest.mark.parametrize(
    ("text", "words", "steps"),
    [
        ("I run over and stab him", "stab", ["move", "strike"]),
        ("Ana runs up and stabs him", "runs up and stabs", ["move", "strike"]),
        ("As he runs at me, I stab him", "stab", ["strike"]),
        ("I charge at him", "charge", ["strike"]),
    ],
)
def test_a_run_up_is_costed_even_if_it_was_read_as_part_of_the_blow(game, text, words, steps):
    assert game.rule(post("Ana", text, ("attack", words))).details["steps"] == steps


def test_two_phrases_for_one_blow_are_one_strike(game):
    assert game.rule(post("Ana", "I swing and hit it", ("attack", "swing"), ("attack", "hit"))).details["actions"] == 1


def test_dropping_something_is_free(game):
    assert game.rule(post("Ana", "I drop my bow", ("interact", "drop"))).details["actions"] == 0
    swap = post("Ana", "I drop my bow and draw my spear", ("interact", "draw"), ("interact", "drop"))
    assert game.rule(swap).details["actions"] == 1


def test_a_second_test_in_a_post_is_paid_for_once(game):
    game.roll(post("Ana", "I feint and stab the Fused", ("set_up", "feint"), ("attack", "stab")), 20)
    assert game.rule(strike()).details["actions"] == 0
    game.roll(strike())
    assert (game.table.used["Ana"].spent, game.table.used["Ana"].paid, sheet(game).focus) == (2, [], 4)


@pytest.mark.parametrize(("name", "allowed"), [("Ana", 2), ("Bo", 3)])
def test_a_fast_turn_has_two_actions_and_a_slow_one_three(game, name, allowed):
    for _ in range(allowed):
        assert warned(game, do(name, "move")) == []
        game.roll(do(name, "move"))
    assert warned(game, do(name, "move")) == ["actions"]


def test_most_actions_may_be_used_only_once_in_a_turn(game):
    for intent, warnings in (("interact", []), ("disengage", ["once"])):
        game.round()
        game.roll(do("Bo", intent))
        assert warned(game, do("Bo", intent)) == warnings


def test_strict_turns_refuse_what_otherwise_only_warns():
    game = house("strict_turns = true")
    game.roll(do("Ana", "move"))
    refused(game, do("Ana", "shove", "Fused"), "3 actions")


def test_fast_pcs_go_first_then_fast_npcs_slow_pcs_and_slow_npcs(game):
    game.init()
    assert game.table.order == ["Ana", "Fused", "Bo", "Thug"]
    game.move("slow", "Ana")
    assert (game.table.order, game.table.turn) == (["Fused", "Ana", "Bo", "Thug"], "Fused")


def test_those_in_one_phase_go_in_any_order(game):
    game.move("fast", "Bo")
    game.init()
    assert (warned(game, do("Bo", "move")), warned(game, do("Fused", "move"))) == ([], ["turn"])
    for name in ("Bo", "Ana", "Fused", "Thug"):
        assert warned(game, do(name, "move")) == []
        game.roll(do(name, "move"))
        assert game.table.turn == name


def test_there_is_one_reaction_which_ends_no_turn_and_returns_with_ones_own(game):
    game.init()
    game.roll(do("Ana", "move"))
    game.roll(do("Fused", "dodge"))
    assert (game.table.turn, warned(game, do("Fused", "avoid_danger"))) == ("Ana", ["reaction"])
    game.next()
    assert warned(game, do("Fused", "avoid_danger")) == []


@pytest.mark.parametrize("declared", [do("Bo", "aid"), do("Bo", "dodge"), do("Bo", "parting_blow"), strike(aid="Bo")])
def test_without_focus_there_is_no_aid_dodge_or_reactive_strike(game, declared):
    refused(game, declared, "takes 1 focus, and Bo has 0")
    assert sheet(game, "Bo").focus == 0


# Tests


@pytest.mark.parametrize(("rung", "dc"), [("novice", 10), ("skilled", 15), ("professional", 20), ("master", 30)])
def test_use_a_skill_takes_its_dc_from_the_task(game, rung, dc):
    assert game.rule(do("Ana", "overcome", rung=rung)).difficulty.value == dc


@pytest.mark.parametrize(("d20", "left"), [(12, 2), (13, 1)])
def test_a_test_must_meet_the_dc(game, d20, left):
    game.roll(do("Ana", "overcome", "lock", skill="thievery"), d20)
    assert game.table.challenges["The Lock"].cp == left


def test_a_hindering_condition_is_one_disadvantage(game):
    conditions = tuple(Condition(name=name, words=span(name)) for name in ("rain", "darkness"))
    assert edge(game, do("Ana", "overcome", conditions=conditions)) == -1


@pytest.mark.parametrize(("mine", "verdict"), [(9, "failure"), (10, "success")])
def test_an_opposed_test_must_exceed(game, mine, verdict):
    sneak = do("Ana", "overcome", "Fused", skill="stealth", options={"opposed": "perception"})
    assert game.rule(sneak).odds == pytest.approx(sum(range(1, 18)) / 400)  # +2 against +4: 3 higher on the die
    assert game.roll(sneak, 7, mine)[0].text.endswith(f"{verdict}.")


@pytest.mark.parametrize(
    ("options", "odds"),
    [
        ({}, 0.65),
        ({"advantage": "1"}, 1 - 0.35**2),
        ({"disadvantage": "1"}, 0.65**2),
        ({"advantage": "2", "disadvantage": "2"}, 0.65),
        ({"advantage": "2"}, 1 - 0.35**2),
        ({"advantage": "1", "double": "damage"}, 0.65),
        ({"stakes": "on"}, (0.75 + 0.85 + 4 * 0.65) / 6),
    ],
)
def test_exact_odds(game, options, odds):
    assert game.rule(strike(**options)).odds == pytest.approx(odds)


@pytest.mark.parametrize(
    ("options", "dice", "damage"),
    [
        ({"advantage": "2"}, (2, 8, 1, 6), 9),
        ({"disadvantage": "2"}, (19, 8, 1, 6), 4),
        ({"disadvantage": "1"}, (19, 7), 0),
    ],
)
def test_each_advantage_or_disadvantage_doubles_a_different_die(game, options, dice, damage):
    game.roll(strike(**options), *dice)
    assert sheet(game, "Fused").health == 30 - damage


@pytest.mark.parametrize(
    ("face", "total", "twists"),
    [
        (1, 17, ["complication"]), (2, 19, ["complication"]), (3, 15, []), (4, 15, []),
        (5, 15, ["opportunity"]), (6, 15, ["opportunity"]),
    ],
)  # fmt: skip
def test_the_plot_die(game, face, total, twists):
    game.roll(strike(stakes="on"), 10, face)
    assert (game.table.last.total, [twist.kind for twist in game.table.twists]) == (total, twists)


def test_a_natural_twenty_or_one_stacks_with_the_plot_die_and_adds_nothing(game):
    game.roll(strike(stakes="on"), 20, 6)
    game.roll(claw(), 1)
    assert [twist.kind for twist in game.table.twists] == ["opportunity", "opportunity", "complication"]
    assert game.table.last.total == 4


def test_a_cinematic_feat_raises_the_stakes_for_players_only(game):
    raised = [game.rule(do(name, "attack", cinematic=True)).details["plot_die"] for name in ("Ana", "Fused")]
    assert raised == [True, False]


@pytest.mark.parametrize(
    ("text", "feasibility"),
    [
        ("I Lash myself to the ceiling and dive on it", "reasonable"),
        ("Burning Stormlight, I leap the chasm", "reasonable"),
        ("I lash out at all five with a spoon", "cinematic"),
        ("I swing through the lashing rain", "cinematic"),
    ],
)
def test_surges_are_ordinary(game, text, feasibility):
    assert game.rule(do("Ana", "attack", text=text, cinematic=True)).stunt.feasibility == feasibility
    assert game.rule(do("Ana", "attack", text=text, overrules={"cinematic": True})).stunt.feasibility == "cinematic"


def test_an_opportunity_buys_a_critical_hit_focus_or_an_allys_advantage(game):
    game.roll(strike(stakes="on"), 20, 5, 1)
    game.move("opportunity", "critical")
    assert sheet(game, "Fused").health == 30 - (8 + 5 - 2)
    game.move("opportunity", "ally Bo")
    assert (edge(game, strike("Bo")), edge(game, strike())) == (1, 0)
    with pytest.raises(Refusal, match="No Opportunity"):
        game.move("opportunity", "focus")
    game.roll(do("Bo", "overcome"), 20, 3)
    game.move("opportunity", "focus")
    assert sheet(game, "Bo").focus == 1


def test_a_complication_costs_focus_or_hinders_the_sides_next_test(game):
    game.roll(strike(stakes="on"), 1, 1)
    game.move("complication", "focus")
    game.move("complication", "hinder")
    assert (sheet(game).focus, edge(game, strike("Bo")), edge(game, claw())) == (3, -1, 0)


def test_resisting_influence_costs_two_focus_or_four(game):
    game.move("resist", "Ana")
    game.move("resist", "Thug strong")
    assert (sheet(game).focus, sheet(game, "Thug").focus) == (2, 0)
    with pytest.raises(Refusal, match="takes 4 focus"):
        game.move("resist", "Ana strong")


def test_description_earns_an_advantage_only_by_a_house_rule(game):
    vivid, generous = do("Ana", "attack", level=2), house("advantage_from_level = 2")
    assert (edge(game, vivid), edge(generous, vivid)) == (0, 1)
    assert [SYSTEM.reward(generous.table, level).startswith("An advantage") for level in (1, 2)] == [False, True]


# Strikes and harm


def test_a_hit_deals_dice_plus_the_skill_modifier_less_deflect(game):
    game.roll(do("Ana", "attack", "Fused", overrules={"bonuses": [{"value": 2, "reason": "luck"}]}), 6, 3)
    assert sheet(game, "Fused").health == 30 - (3 + 5 - 2)


@pytest.mark.parametrize(("kind", "lost"), [("energy", 3), ("impact", 3), ("keen", 3), ("spirit", 5), ("vital", 5)])
def test_deflect_stops_only_some_damage(game, kind, lost):
    hurt(game, "Fused", 5, kind=kind)
    assert sheet(game, "Fused").health == 30 - lost


def test_a_miss_may_graze_once_for_one_focus_and_the_dice_alone(game):
    game.roll(strike(), 7, 6)
    assert sheet(game, "Fused").health == 30
    game.move("graze")
    assert (sheet(game, "Fused").health, sheet(game).focus) == (30 - (6 - 2), 3)
    with pytest.raises(NarratorError, match="no miss"):
        game.move("graze")
    game.roll(strike("Bo"), 2, 6)
    with pytest.raises(Refusal, match="Bo has 0"):
        game.move("graze")


def test_one_roll_meets_each_targets_own_defense_and_a_graze_is_paid_for_each(game):
    sweep = do("Ana", "attack", scope="several")
    game.roll(sweep, 8, 3)
    assert (sheet(game, "Fused").health, sheet(game, "Thug").health) == (24, 5)
    game.round()
    game.roll(sweep, 2, 3)
    game.move("graze")
    assert (sheet(game, "Fused").health, sheet(game, "Thug").health, sheet(game).focus) == (23, 2, 2)


def test_a_second_strike_needs_the_offhand_and_two_focus(game):
    game.roll(strike(), 2)
    assert warned(game, strike(hand="main")) == ["hands"]
    game.roll(strike(), 2)
    assert sheet(game).focus == 2 and "hands" in warned(game, strike())
    game.roll(strike("Bo"), 2)
    refused(game, strike("Bo"), "takes 2 focus")


def test_after_the_offhand_the_main_hand_is_free(game):
    assert game.rule(strike(hand="off", also="strike")).details["focus"] == 2
    game.roll(strike(hand="off"), 2)
    assert (game.rule(strike()).details["focus"], warned(game, strike())) == (0, [])


def test_an_unarmed_strike_uses_athletics(game):
    game.roll(do("Ana", "attack", text="I punch the Fused"), 9, 4)
    assert sheet(game, "Fused").health == 30 - (4 + 4 - 2)


@pytest.mark.parametrize(
    ("earlier", "dice", "outcome"),
    [
        (0, (15,), "long rest"), (0, (14, 4), "days is d6"), (0, (5, 4), "days is d6"),
        (0, (4, 20), "6d6"), (1, (5, 20), "6d6"), (1, (4,), "permanent"), (2, (4,), "permanent"), (2, (3,), "dies"),
    ],
)  # fmt: skip
def test_the_injury_roll_adds_deflect_and_loses_five_for_each_earlier_injury(earlier, dice, outcome):
    game = Sitting(TABLE.replace("deflect = 1", f"deflect = 1\ninjuries = {earlier}"))
    assert outcome in hurt(game, "Ana", 13, *dice)[-1].text
    assert sheet(game).dead == (outcome == "dies")


def test_the_unconscious_are_prone_and_slow_and_cannot_act_until_they_wake(game):
    game.init()
    hurt(game, "Ana", 13, 20)
    assert (game.table.order[0], edge(game, claw())) == ("Fused", 1)
    refused(game, do("Ana", "interact"), "Unconscious")
    game.move("wake", "Ana")
    assert sheet(game).health == 1 and "12 feet" in game.rule(do("Ana", "move")).notes[1]
    game.move("stand", "Ana")
    assert edge(game, claw()) == 0


@pytest.mark.parametrize(("options", "health", "focus"), [({}, 9, 0), ({"split": "2"}, 7, 2)])
def test_recover_splits_the_recovery_die_once_in_a_scene(game, options, health, focus):
    recover = do("Bo", "catch_breath", options=options)
    game.roll(recover, 5)
    assert (sheet(game, "Bo").health, sheet(game, "Bo").focus) == (health, focus)
    game.round()
    refused(game, recover, "once in a scene")
    game.run(lambda play: turns.end_scene(SYSTEM, play))
    assert warned(game, recover) == []


def test_treatment_heals(game):
    game.roll(do("Ana", "heal", "Bo", skill="medicine"), 13, 3)
    assert sheet(game, "Bo").health == 7


# The other actions


def test_aid_gives_the_allys_next_test_an_advantage(game):
    game.roll(do("Ana", "assist", "Bo"))
    assert [edge(game, strike(name)) for name in ("Bo", "Ana")] == [1, 0]
    game.roll(strike("Bo"), 2, 3)
    assert edge(game, strike("Bo")) == 0


def test_aid_and_dodge_can_be_put_on_a_pending_attack_and_cancel(game):
    both = strike("Bo", aid="Ana", dodge="on")
    assert edge(game, both) == 0
    game.roll(both, 2)
    assert (sheet(game).focus, sheet(game, "Fused").focus) == (3, 2)
    refused(game, strike(aid="Thug"), "not Ana's ally")


def test_dodge_hinders_one_attack_and_none_at_an_area_or_several_targets(game):
    game.roll(do("Ana", "dodge"))
    for scope in ("area", "several"):
        assert edge(game, do("Fused", "attack", "Ana", scope=scope)) == 0
    assert edge(game, claw()) == -1
    game.roll(claw(), 2, 2)
    assert edge(game, claw()) == 0
    refused(game, do("Thug", "attack", "Ana", scope="area", options={"dodge": "on"}), "at one character")


def test_avoid_danger_tests_agility_against_fifteen_or_the_test_that_caused_it(game):
    ruling = game.rule(do("Ana", "avoid_danger", skill="athletics"))
    assert (ruling.score.value, ruling.difficulty.value) == (3, 15)
    game.roll(do("Fused", "attack", scope="area"), 9, 1)
    for name in ("Ana", "Bo"):
        assert game.rule(do(name, "avoid_danger")).difficulty.value == 12
        game.roll(do(name, "avoid_danger"), 5)


def test_an_allys_test_is_no_danger(game):
    game.roll(do("Ana", "heal", "Bo", skill="medicine"), 19)
    assert game.rule(do("Bo", "avoid_danger")).difficulty.value == 15


@pytest.mark.parametrize("intent", ["attack", "parting_blow", "move", "disengage"])
def test_brace_hinders_every_attack_until_one_attacks_or_moves(game, intent):
    game.roll(post("Ana", "I take cover, running to the wall", ("take_cover", "take cover"), ("move", "running")))
    game.roll(claw(), 2, 2)
    game.round()
    game.roll(do("Ana", "interact"))
    assert edge(game, claw()) == -1
    game.roll(do("Ana", intent))
    assert edge(game, claw()) == 0


def test_gain_advantage_helps_the_next_test_against_that_foe_with_another_skill(game):
    game.roll(do("Ana", "set_up", "Fused", skill="athletics"), 8)
    assert edge(game, strike()) == 0
    game.roll(do("Ana", "set_up", "Fused", skill="athletics"), 9)
    others = (do("Ana", "shove", "Fused"), strike(target="Thug"), strike("Bo"))
    assert (edge(game, strike()), [edge(game, one) for one in others]) == (1, [0, 0, 0])
    game.roll(strike(), 2, 2)
    assert edge(game, strike()) == 0


@pytest.fixture
def held(game):
    """The Fused has grappled Ana: its Athletics is +2, against her 15."""
    game.roll(do("Fused", "grapple", "Ana", skill="agility"), 12)
    assert not game.table.is_restrained("Ana")
    game.roll(do("Fused", "grapple", "Ana", skill="agility"), 13)
    assert game.table.is_restrained("Ana")
    return game


def test_the_restrained_cannot_move_and_have_a_disadvantage_except_to_escape(held):
    assert [edge(held, one) for one in (strike(), do("Ana", "overcome"), do("Ana", "shove"))] == [-1, 0, 0]
    refused(held, do("Ana", "move"), "Restrained")
    refused(held, do("Ana", "disengage"), "Restrained")


@pytest.mark.parametrize(
    "end",
    [
        lambda game: game.roll(do("Ana", "shove"), 9),
        lambda game: game.roll(do("Ana", "overcome"), 9),
        lambda game: game.roll(do("Fused", "move")),
        lambda game: game.move("lift", "grapple"),
        lambda game: hurt(game, "Fused", 30),
    ],
    ids=["shove", "escape", "out of reach", "let go", "unconscious"],
)
def test_a_grapple_ends(held, end):
    held.roll(do("Ana", "shove"), 8)
    assert held.table.is_restrained("Ana")
    end(held)
    assert not held.table.is_restrained("Ana")


def test_a_shove_moves_five_feet_and_does_no_harm(game):
    assert "5 feet" in game.roll(do("Ana", "shove", "Fused"), 9)[-1].text
    assert sheet(game, "Fused").health == 30


@pytest.mark.parametrize(("text", "feet"), [("I run", 25), ("I crawl", 12), ("I swim", 12), ("I sneak over", 12)])
def test_crawling_swimming_and_stealth_halve_a_move(game, text, feet):
    assert f"{feet} feet" in game.roll(do("Ana", "move", text=text))[0].text


def test_slowed_halves_movement(game):
    game.roll(do("Ana", "slow", "Thug"), 10)
    assert "12 feet" in game.roll(do("Thug", "move"))[0].text


def test_a_reactive_strike_hits_whoever_has_just_left(game):
    game.roll(do("Thug", "flee"))
    events = game.roll(do("Ana", "parting_blow"), 9, 1)
    assert (sheet(game, "Thug").health, sheet(game).focus) == (0, 3) and "Defeated" in events[-1].text


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ([do("Fused", "disengage")], "Disengaged"),
        ([do("Fused", "disengage"), do("Fused", "move")], "Disengaged"),
        ([do("Fused", "move", text="it teleports away")], "moved instantly"),
        ([do("Bo", "shove", "Fused")], "not move by choice"),
    ],
)
def test_a_reactive_strike_needs_voluntary_movement_that_takes_time(game, before, message):
    for declared in before:
        game.roll(declared, check=False)
    refused(game, do("Ana", "parting_blow"), message)


def test_a_reactive_strike_is_a_melee_attack(game):
    refused(game, do("Ana", "parting_blow", tool="bow"), "melee")


def ready(actor, intent):
    return do(actor, "ready", trigger="it moves", readied=do(actor, intent, "Fused").reading)


def test_ready_costs_one_action_more_than_what_it_holds(game):
    assert [game.rule(ready("Bo", intent)).details["actions"] for intent in ("attack", "shove")] == [2, 3]
    game.roll(do("Bo", "disengage"))
    assert warned(game, ready("Bo", "disengage")) == ["once"]


def test_a_readied_strike_outlasts_the_rest_of_the_turn_and_is_then_free(game):
    game.roll(ready("Bo", "attack"))
    game.roll(do("Bo", "move"))
    assert "ready" in warned(game, do("Fused", "move"))
    game.roll(held_action(game.table.held["Bo"].declaration), 11, 3)
    assert (game.table.used["Bo"].spent, game.table.held, sheet(game, "Fused").health) == (3, {}, 30 - (3 + 2 - 2))


def test_a_ready_lapses_at_the_next_turn(game):
    game.init()
    game.roll(ready("Ana", "attack"))
    game.next()
    assert "Ana" in game.table.held
    game.round()
    assert game.table.held == {}


def test_a_ready_lapses_when_its_holder_falls(game):
    game.roll(ready("Bo", "attack"))
    hurt(game, "Bo", 4, 20)
    assert game.table.held == {}


def test_players_are_told_none_of_a_foes_numbers(game):
    events = game.roll(strike(), 12, 3) + game.roll(do("Fused", "dodge")) + game.roll(do("Fused", "catch_breath"), 2)
    told = " ".join(event.public for event in events).replace("rolled 17", "")
    assert "Fused is hurt" in told and not any(character.isdigit() for character in told)


# Odds, and the commands


@pytest.mark.parametrize(
    "options",
    [{"advantage": "3", "stakes": "on"}, {"disadvantage": "1", "stakes": "on"}, {"opposed": "agility"}],
)
def test_exact_odds_agree_with_the_resolver(game, options):
    declared, start, trials, hits = strike(**options), game.table, 300, 0
    odds = game.rule(declared).odds
    for _ in range(trials):
        game.table = start
        game.roll(declared)
        hits += sheet(game, "Fused").health < 30
    assert abs(hits / trials - odds) < 3 * (odds * (1 - odds) / trials) ** 0.5


def test_the_table_of_odds(game):
    rows = {row.label: row.values for row in SYSTEM.odds(game.table, 4, 15).rows}
    assert rows["plain"] == pytest.approx((0.5, 0.05, 0.05))
    assert rows["advantage"] == pytest.approx((0.75, 39 / 400, 1 / 400))
    assert rows["plain, raised stakes"] == pytest.approx((0.55, 1 - 0.95 * 4 / 6, 1 - 0.95 * 4 / 6))


def test_a_game_is_journalled_replayed_and_undone(play, tmp_path):
    options = ("--system", "cosmere", "--sample", "--journal", tmp_path / "game.jsonl")
    start, *_, after = play(
        "/status", "/init", "Teshav: I attack Varth", "/type strike", "/also move", "/weapon spear", "/stakes off",
        "/roll 2 6", "/graze", "/status",
        options=options,
    )  # fmt: skip
    assert (after["npcs"]["Sergeant Varth"]["health"], after["pcs"]["Teshav"]["focus"]) == (28 - (6 - 1), 3)
    resumed, _, undone, _, redone = play("/status", "/undo 3", "/status", "/redo 3", "/status", options=options)
    assert (resumed, undone, redone) == (after, start, after)


def test_judge_odds_and_batch(narrator, tmp_path):
    said, system = "I attack the guard with my sword", ("--system", "cosmere")
    assert narrator("judge", said, *system, "--json").json[0]["action"] == "strike"
    assert narrator("odds", 4, 15, *system, "--json").json[0]["rows"][0]["values"][0] == 0.5
    (tmp_path / "posts.txt").write_text(said + "\n")
    rows = narrator("batch", tmp_path / "posts.txt", *system, "--format", "jsonl").json
    assert rows[0]["ruling"]["details"]["actions"] == 1
