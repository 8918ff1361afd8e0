"""Braincraft's rules. Every number here was worked out from the rules, not from the code.

Dice are given as the plus die and then the minus die. Of the 36 ways that d6-d6 falls, these many reach at least
-2, -1, 0, 1, 2, 3, 4 and 5: 30, 26, 21, 15, 10, 6, 3 and 1.
"""

from itertools import product

import pytest

from helpers import Sitting, declaration, span
from narrator.errors import NarratorError
from narrator.reading.types import Act, Condition, Reading
from narrator.rules import turns
from narrator.rules.braincraft import SYSTEM
from narrator.rules.dice import Refusal
from narrator.rules.referee import held_action

TABLE = """
system = "braincraft"
[[pc]]
name = "Ines"
attributes = { physical = 3, social = 2 }
skills = { athletics = 2, light_weaponry = 1, persuasion = 1 }
vp = 12
willpower = 1
[[pc]]
name = "Tam"
attributes = { physical = 2 }
skills = { athletics = 2 }
[[npc]]
name = "Duke"
attributes = { physical = 3 }
skills = { athletics = 1 }
health = 20
vp = 12
[[npc]]
name = "Guard"
health = 3
[[challenge]]
name = "The Gate"
cp = 5
conditions = ["rust"]
"""


def ploy(kind, actor="Ines", text="", *, intent="hamper", options=None, overrules=None, **fields):
    overrules = {"options": options or {}} | (overrules or {})
    return declaration(actor, intent, text, ploys={kind: 1.0}, overrules=overrules, **fields)


def attack(actor="Ines", target="Duke", **options):
    """Ines's rating is 5, Tam's and the Duke's 4. Ines and the Duke have a physical defense of 5."""
    return declaration(actor, "attack", target=target, overrules={"options": options})


def buy(game, kind, size, actor="Ines", target="Duke", **options):
    declared = ploy(kind, actor, target=target, options={"size": str(size), **options})
    return game.roll(declared, check=False)


def house(rules):
    return Sitting(TABLE + "[house_rules]\n" + rules)


def vp(game, name="Ines"):
    return game.table.characters[name].vp


def refused(game, declared, message, *dice, check=True):
    """It is explained, and the table is as it was."""
    before = game.table.model_copy(deep=True)
    with pytest.raises(Refusal, match=message):
        game.roll(declared, *dice, check=check)
    assert game.table == before


def end_scene(game):
    game.run(lambda play: turns.end_scene(SYSTEM, play))


@pytest.fixture
def game():
    return Sitting(TABLE)


# The roll


def test_a_result_is_the_rating_plus_one_die_less_another(game):
    ruling = game.rule(attack())
    assert (ruling.action, ruling.score.value, ruling.difficulty.value) == ("other", 5, 5)
    assert ruling.odds == pytest.approx(21 / 36)
    assert "5 + [6] - [2] = 9" in game.roll(attack(), 6, 2)[0].text
    assert game.table.npcs["Duke"].health == 20 - (1 + 4)


@pytest.mark.parametrize(("dice", "health"), [((3, 3), 19), ((3, 4), 20)])
def test_a_tie_succeeds_and_less_fails(game, dice, health):
    game.roll(attack(), *dice)
    assert game.table.npcs["Duke"].health == health


def test_one_total_is_not_taken_for_both_dice(game):
    with pytest.raises(NarratorError, match="two totals"):
        game.roll(attack(), 3)


def test_a_risky_action_rolls_four_dice_and_any_failure_is_critical(game):
    risky = attack(risky="on")
    assert game.rule(risky).odds == pytest.approx((1296 + 146) / 2 / 1296)  # 146 of the 1,296 ways are ties
    assert "critical failure" in game.roll(risky, 7, 8)[0].text
    assert "critical" not in game.roll(attack(), 1, 6)[0].text


def test_a_cinematic_stunt_is_risky_unless_the_table_says_not(game):
    feat = declaration("Ines", "attack", target="Duke", cinematic=True)
    assert game.rule(feat).score.dice == "2d6-2d6" and "critical" in game.rule(feat).risk
    assert house("cinematic_is_risky = false").rule(feat).score.dice == "d6-d6"


def test_ratings_may_be_compared_with_no_dice(game):
    assert (game.rule(attack(compare="on")).odds, game.rule(attack("Tam", compare="on")).odds) == (1, 0)
    assert not any(event.rolls for event in game.roll(attack(compare="on")))
    assert game.table.npcs["Duke"].health == 19


def test_a_check_takes_its_rung_and_conditions_and_wears_a_challenge_down(game):
    dark = Condition(name="darkness", words=span("dark"))
    heave = declaration("Ines", "overcome", target="gate", rung="professional", conditions=(dark,))
    assert game.rule(heave).difficulty.value == 3 + 1 + 1
    game.roll(heave, 4, 2)
    assert game.table.challenges["The Gate"].cp == 5 - (1 + 2)


def test_swaying_someone_tests_their_social_defense_and_does_no_harm(game):
    plea = declaration("Ines", "overcome", target="Duke", skill="persuasion")
    assert (game.rule(plea).score.value, game.rule(plea).difficulty.value) == (3, 3)
    game.roll(plea, 6, 1)
    assert game.table.npcs["Duke"].health == 20


def test_treatment_restores_health(game):
    game.run(lambda play: SYSTEM.hurt(play, "Tam", 6, ""))
    game.roll(declaration("Ines", "heal", target="Tam", skill="medicine"), 5, 2)  # 1 + 3 against 2
    assert game.table.pcs["Tam"].health == 2 + (1 + 2)


def test_the_defeated_cannot_act(game):
    game.roll(attack(target="Guard"), 3, 3)  # 5 against 3
    refused(game, attack("Guard", "Ines"), "out of the encounter")


def test_a_round_has_one_battle_one_move_and_one_stunt_action(game):
    steps = [attack(), declaration("Ines", "move"), ploy("gambit")]
    for step in steps:
        assert not game.rule(step).warnings
        game.roll(step)
    for step, name in zip(steps, ("Battle", "Move", "Stunt"), strict=True):
        assert f"{name} Action" in game.rule(step).warnings[0].message
    game.round()
    assert not any(game.rule(step).warnings for step in steps)


def test_initiative_is_a_die_plus_physical(game):
    game.init(1, 4, 2, 6)
    assert game.table.initiative == {"Ines": 4, "Tam": 6, "Duke": 5, "Guard": 7}


def test_a_readied_attack_is_held_and_then_taken(game):
    game.roll(declaration("Ines", "ready", readied=attack().reading))
    game.roll(held_action(game.table.held["Ines"].declaration), 4, 3)
    assert (game.table.held, game.table.npcs["Duke"].health) == ({}, 18)


# Victory Points


def test_the_margin_of_a_stunt_action_is_earned_and_the_change_is_kept(game):
    gambit = ploy("gambit", "Tam", options={"size": "3"})
    assert game.rule(gambit).odds == pytest.approx(15 / 36)  # 4 against 2 needs a swing of 1
    game.roll(gambit, 5, 2)
    assert (vp(game, "Tam"), game.table.ploys["1"].size) == (5 - 3, 3)


def test_too_few_points_are_kept_and_buy_nothing(game):
    game.roll(ploy("stratagem", "Tam"), 3, 2)
    assert (vp(game, "Tam"), game.table.ploys) == (3, {})


def test_a_failed_stunt_action_earns_and_spends_nothing(game):
    game.roll(ploy("gambit"), 1, 6)
    assert (vp(game), game.table.ploys) == (12, {})


def test_the_largest_size_is_settled_after_the_roll(game):
    game.roll(ploy("stratagem", "Tam", options={"size": "max"}), 6, 1)  # a margin of 7
    assert (game.table.ploys["1"].size, vp(game, "Tam")) == (2, 1)


def test_the_gm_may_grant_points_outright(game):
    game.move("vp", "tam 4")
    game.move("vp", "Tam -1")
    assert vp(game, "Tam") == 3
    with pytest.raises(NarratorError, match="a name and a number"):
        game.move("vp", "Tam lots")


def test_house_rules_change_what_a_stunt_action_earns():
    described = ploy("gambit", "Tam", level=2, options={"earn": "on"})
    for rules, earned in (("", 3), ("vp_per_level = 1", 5), ("margin_earns_vp = false", 0)):
        game = house(rules)
        game.roll(described, 4, 3)
        assert vp(game, "Tam") == earned
    assert SYSTEM.reward(house("vp_per_level = 2").table, 3).startswith("6 more VP")
    assert SYSTEM.reward(house("").table, 2).startswith("No reward")


PRICES = {"advantage": (2, 4, 6), "gambit": (1, 2, 3, 4, 5), "stratagem": (4, 6, 8)}


@pytest.mark.parametrize(
    ("kind", "size", "cost"), [(kind, *pair) for kind, costs in PRICES.items() for pair in enumerate(costs, 1)]
)
def test_prices(game, kind, size, cost):
    declared = ploy(kind, intent="attack", target="Duke", options={"size": str(size)})
    assert game.rule(declared).details["cost"] == cost
    game.roll(declared, check=False)
    assert vp(game) == 12 - cost


@pytest.mark.parametrize(("kind", "size", "cost"), [("advantage", 4, 8), ("gambit", 6, 6), ("stratagem", 4, 10)])
def test_a_size_over_the_cap_is_refused_unless_the_gm_insists(game, kind, size, cost):
    declared = ploy(kind, intent="attack", target="Duke", options={"size": str(size)})
    assert [warning.kind for warning in game.rule(declared).warnings] == ["cap"]
    refused(game, declared, f"{size - 1} is the most")
    game.roll(declared, check=False, insist=True)
    assert vp(game) == 12 - cost


def test_buying_with_too_few_points_is_refused_unless_the_gm_insists(game):
    declared = ploy("stratagem", "Tam")
    refused(game, declared, "takes 4 VP, and Tam has 0", check=False)
    refused(game, attack("Tam", advantage="1"), "takes 2 VP")
    game.roll(declared, check=False, insist=True)
    assert (vp(game, "Tam"), len(game.table.ploys)) == (0, 1)


# Advantage


def test_an_advantage_is_paid_for_as_the_roll_is_made_and_lasts_for_that_roll(game):
    assert game.rule(attack(advantage="2")).odds == pytest.approx(30 / 36)
    game.roll(attack(advantage="2"), 1, 3)
    assert (vp(game), game.table.npcs["Duke"].health) == (8, 19)
    assert game.rule(attack()).score.value == 5


def test_an_advantage_that_the_pool_cannot_pay_for_is_earned_first(game):
    declared = ploy("advantage", "Tam", intent="attack", target="Duke")
    # 4 against 2 earns the 2 VP in 21 ways; then 5 against 5 has 21 ways, and 4 against 5 has 15.
    assert game.rule(declared).odds == pytest.approx((21 * 21 + 15 * 15) / 36**2)
    game.roll(declared, 4, 3, 2, 2)
    assert (vp(game, "Tam"), game.table.npcs["Duke"].health) == (1, 19)


def test_the_roll_is_still_made_when_its_advantage_is_not_earned(game):
    game.roll(ploy("advantage", "Tam", intent="attack", target="Duke", options={"feat": "9"}), 4, 3, 3, 2)
    assert (vp(game, "Tam"), game.table.npcs["Duke"].health) == (0, 19)


def test_a_mere_set_up_earns_points_for_a_later_roll(game):
    game.roll(ploy("advantage", "Tam", intent="set_up"), 5, 3)
    assert (vp(game, "Tam"), game.table.npcs["Duke"].health) == (4, 20)
    assert any("/advantage 2" in note for note in game.rule(attack("Tam")).notes)


def test_a_set_up_and_a_blow_in_one_post_are_rolled_together(game):
    blow = Act(intent="attack", words=span("stab"))
    game.roll(ploy("advantage", intent="set_up", target="Duke", others=(blow,)), 3, 3)
    assert (vp(game), game.table.npcs["Duke"].health) == (10, 18)


@pytest.mark.parametrize("answer", ["negate", "reverse"])
def test_an_advantage_cannot_be_negated_or_reversed(game, answer):
    game.roll(attack(advantage="1"), 3, 3)
    refused(game, ploy(answer, "Duke"), "An Advantage cannot be")


# Gambit


@pytest.mark.parametrize("size", [1, 3, 5])
def test_a_gambit_hangs_a_round_for_each_level_and_then_helps_one_roll(game, size):
    buy(game, "gambit", size)
    for _ in range(size):
        refused(game, attack(spring="1"), f"not ripe.*round {1 + size}")
        events = game.round()
    assert "is ripe" in events[0].text and "/spring 1" in " ".join(game.rule(attack()).notes)
    assert (game.rule(attack()).score.value, game.rule(attack(spring="ripe")).score.value) == (5, 5 + size)
    game.roll(attack(spring="1"), 3, 3)
    assert (game.table.npcs["Duke"].health, game.table.ploys) == (20 - (1 + size), {})


def test_the_gm_may_insist_on_an_unripe_gambit_and_a_miss_spends_it(game):
    buy(game, "gambit", 2)
    game.roll(attack(spring="ripe"), 1, 6, insist=True)
    assert (game.table.npcs["Duke"].health, game.table.ploys) == (20, {})


def test_a_gambit_is_for_its_owner_its_type_of_roll_and_its_target(game):
    buy(game, "gambit", 1)
    buy(game, "gambit", 1, rolls="social")
    game.round()
    refused(game, attack("Tam", spring="1"), "is Ines's")
    refused(game, attack(target="Guard", spring="1"), "only against Duke")
    refused(game, attack(spring="2"), "for social rolls")
    plea = declaration("Ines", "overcome", target="Duke", skill="persuasion", overrules={"options": {"spring": "2"}})
    assert (game.rule(plea).score.value, game.rule(plea).warnings) == (4, ())


@pytest.mark.parametrize("target", ["the courtyard", "the chandelier", "Ines"])
def test_a_gambit_on_a_place_an_object_or_oneself_works_against_anyone(game, target):
    game.roll(ploy("gambit", overrules={"targets": (target,)}, options={"size": "1"}), check=False)
    game.round()
    assert game.table.ploys["1"].target == target
    assert not any(game.rule(attack(target=foe, spring="1")).warnings for foe in ("Duke", "Guard"))


def test_a_gambit_goes_on_the_scenery_that_it_uses(game):
    assert game.rule(ploy("gambit", text="I loosen a beam over the Duke", props=(span("beam"),))).target == "the beam"
    assert [game.rule(ploy("gambit", target=said)).target for said in (None, "him", "guard")] == [
        "this place", "Duke", "Guard",
    ]  # fmt: skip


def test_a_gambit_may_be_hung_for_an_ally(game):
    buy(game, "gambit", 1, **{"for": "tam"})
    game.round()
    assert (vp(game), game.rule(attack("Tam", spring="ripe")).score.value) == (11, 5)


def test_a_gambit_for_defense_is_sprung_on_the_attackers_roll(game):
    buy(game, "gambit", 1, rolls="defense")
    game.round()
    ruling = game.rule(attack("Duke", "Ines", spring="1"))
    assert (ruling.score.value, ruling.difficulty.value, ruling.warnings) == (4, 6, ())


def test_a_foes_gambit_is_a_surprise(game):
    events = game.roll(ploy("gambit", "Duke", target="Ines", options={"size": "1"}), 6, 1)
    assert game.table.ploys and not any(event.public for event in events)
    assert "Gambit" not in " ".join(event.public for event in game.round())
    assert "is sprung" in game.roll(attack("Duke", "Ines", spring="1"))[0].public


def test_the_games_own_terms_are_read_from_the_text(game):
    ruling = game.rule(declaration("Ines", "interact", "I hang a +4 Gambit on the Duke for social rolls"))
    assert (ruling.action, ruling.details["size"], ruling.details["rolls"]) == ("gambit", 4, "social")
    buy(game, "gambit", 2)
    refused(game, ploy("gambit", text="I spring my gambit and stab the Duke", intent="attack"), "not ripe")


# Stratagem


def test_a_stratagem_hinders_every_roll_of_its_type_by_its_target(game):
    buy(game, "stratagem", 2)
    for _ in range(3):
        assert game.rule(attack("Duke", "Ines")).score.value == 4 - 2
        game.roll(attack("Duke", "Ines"), 1, 6)
        game.round()
    assert game.rule(declaration("Duke", "overcome")).score.value == 4
    assert game.rule(attack("Guard", "Ines")).score.value == 1


def test_a_stratagem_on_defense_makes_its_target_easier_for_everyone_to_hit(game):
    buy(game, "stratagem", 3, rolls="defense")
    assert game.rule(attack("Tam")).difficulty.value == 5 - 3


def test_a_stratagem_on_a_place_hinders_the_other_side_only(game):
    game.roll(ploy("stratagem", overrules={"targets": ("the marsh",)}), check=False)
    pairs = (("Duke", "Ines"), ("Guard", "Ines"), ("Tam", "Duke"))
    assert [game.rule(attack(*pair)).score.value for pair in pairs] == [3, 0, 4]


@pytest.mark.parametrize(("rules", "rating"), [("", 2), ("stratagems_stack = true", 1)])
def test_only_the_worst_stratagem_counts_unless_they_stack(rules, rating):
    game = house(rules)
    buy(game, "stratagem", 1)
    buy(game, "stratagem", 2)
    assert game.rule(attack("Duke", "Ines")).score.value == rating


@pytest.mark.parametrize(("rules", "left"), [("", 0), ("keep_vp = true", 6)])
def test_gambits_and_stratagems_end_with_the_scene(rules, left):
    game = house(rules)
    buy(game, "gambit", 2)
    buy(game, "stratagem", 1)
    end_scene(game)
    assert (game.table.ploys, vp(game)) == ({}, left)


# Negate and Reverse


@pytest.mark.parametrize(("kind", "size", "cost"), [("gambit", 3, 3), ("stratagem", 2, 6)])
def test_negating_costs_what_the_ploy_cost(game, kind, size, cost):
    buy(game, kind, size, "Duke", "Ines")
    game.roll(ploy("negate"), check=False)
    assert (vp(game), game.table.pcs["Ines"].willpower, game.table.ploys) == (12 - cost, 1, {})


def test_a_sprung_gambit_is_past_negating(game):
    buy(game, "gambit", 1, "Duke", "Ines")
    game.round()
    game.roll(attack("Duke", "Ines", spring="1"), 1, 6)
    refused(game, ploy("negate"), "No Gambit or Stratagem")


def test_the_ploy_that_is_answered_is_the_other_sides_and_the_one_described(game):
    buy(game, "gambit", 1)
    for text in ("he hides archers on the roof", "he oils the stairs"):
        game.roll(ploy("gambit", "Duke", text), check=False)
    game.roll(ploy("negate", text="I throw sand on the stairs"), check=False)
    assert list(game.table.ploys) == ["1", "2"]
    with pytest.raises(NarratorError, match="Give its number: 1 is Ines's"):
        game.rule(ploy("negate", options={"which": "7"}))


def test_reversing_a_stratagem_costs_two_more_and_a_tick_and_turns_it_round(game):
    buy(game, "stratagem", 2, "Duke", "Ines")
    game.roll(ploy("reverse"), check=False)
    assert (vp(game), game.table.pcs["Ines"].willpower) == (12 - 8, 0)
    assert (game.rule(attack()).score.value, game.rule(attack("Duke", "Ines")).score.value) == (5, 2)


def test_a_reversed_gambit_keeps_its_age_and_may_be_given_a_new_target_and_beneficiary(game):
    buy(game, "gambit", 1, "Duke", "Ines")
    game.round()
    game.roll(ploy("reverse", options={"for": "Tam"}, overrules={"targets": ("Guard",)}), check=False)
    ruling = game.rule(attack("Tam", "Guard", spring="1"))
    assert (vp(game), ruling.score.value, ruling.warnings) == (12 - 3, 5, ())


def test_reversing_needs_willpower_which_a_failure_does_not_spend(game):
    buy(game, "gambit", 1, "Duke", "Ines")
    game.roll(ploy("reverse"), 1, 6)
    assert game.table.pcs["Ines"].willpower == 1
    game.run(lambda play: SYSTEM.hurt(play, "Ines", 1, "will"))
    refused(game, ploy("reverse"), "tick of Willpower")
    game.roll(ploy("reverse"), check=False, insist=True)
    assert game.table.ploys["1"].owner == "Ines"


@pytest.mark.parametrize(("when", "ticks"), [("scene", (3, 3)), ("session", (1, 3)), ("never", (1, 1))])
def test_willpower_returns_when_the_table_says(when, ticks):
    game = house(f'willpower_returns = "{when}"')
    game.run(lambda play: SYSTEM.hurt(play, "Tam", 2, "willpower"))
    end_scene(game)
    after_scene = game.table.pcs["Tam"].willpower
    game.run(SYSTEM.end_session)
    assert (after_scene, game.table.pcs["Tam"].willpower) == ticks


def test_a_ploy_can_be_lifted_and_leaves_with_its_target(game):
    buy(game, "gambit", 1)
    buy(game, "stratagem", 1)
    game.move("lift", "stratagem")
    assert list(game.table.ploys) == ["1"]
    game.run(lambda play: SYSTEM.forget(play, "Duke"))
    assert game.table.ploys == {}


# Reading, odds and table files


def weighed(intents, ploys):
    return SYSTEM.weigh(Reading(text="so", intent=max(intents, key=intents.get), intents=intents, ploys=ploys))


def test_no_ploy_counts_for_less_than_the_model_says():
    chances = weighed({"attack": 0.8, "talk": 0.2}, {"gambit": 0.3, "none": 0.7})
    assert chances == pytest.approx({"gambit": 0.3 / 0.51, "other": 0.8 * 0.21 / 0.51, "none": 0.2 * 0.21 / 0.51})


def test_clear_talk_is_no_action_whatever_the_ploy_head_says():
    chances = weighed({"talk": 0.6, "none": 0.35, "attack": 0.05}, {"gambit": 1.0})
    assert chances == pytest.approx({"none": 0.95, "gambit": 0.05, "other": 0})


def test_a_posts_other_actions_are_not_ploys(game):
    ruling = game.rule(ploy("gambit", others=(Act(intent="move", words=span("run")),)))
    assert [other.action for other in ruling.others] == ["other"]


@pytest.mark.parametrize("kind", [*SYSTEM.actions])
def test_every_action_works_with_no_sheets(kind):
    game = Sitting(system="braincraft")
    game.roll(ploy("gambit", "Rival"), check=False)
    declared = declaration("Nim", "attack", target="ogre", overrules={"action": kind})
    assert (game.rule(declared).odds, game.rule(declared).warnings) == (None, ())
    assert "success" in game.roll(declared, 6, 1)[0].text


@pytest.mark.parametrize(
    ("declared", "happened"),
    [
        (ploy("stratagem", "Tam"), lambda table: bool(table.ploys)),
        (ploy("gambit", "Tam", cinematic=True, options={"size": "5"}), lambda table: bool(table.ploys)),
        (
            ploy("advantage", "Tam", intent="attack", target="Duke", options={"size": "max"}),
            lambda table: table.npcs["Duke"].health < 20,
        ),
    ],
)
def test_exact_odds_agree_with_the_resolver(game, declared, happened):
    start, odds, trials, hits = game.table, game.rule(declared).odds, 400, 0
    for _ in range(trials):
        game.table = start
        game.roll(declared)
        hits += happened(game.table)
    assert abs(hits / trials - odds) < 3 * (odds * (1 - odds) / trials) ** 0.5


def test_the_table_of_odds(game):
    rows = {row.label: row.values for row in SYSTEM.odds(game.table, 4, 3).rows}
    risky = [a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4)]
    for label, swing, ways in (("success", -1, 26), ("with Advantage +1", -2, 30), ("earns 4+ VP", 3, 6)):
        assert rows[label] == pytest.approx((ways / 36, sum(one >= swing for one in risky) / 1296))


@pytest.mark.parametrize(
    ("line", "message"),
    [("attributes = { physical = 6 }", "physical"), ("skills = { stelth = 1 }", "stealth"), ("vp = -1", "vp")],
)
def test_a_mistake_in_a_sheet_is_named(line, message):
    with pytest.raises(NarratorError, match=message):
        Sitting(f'[[pc]]\nname = "Ines"\n{line}', "braincraft")


# Through the commands


def test_a_game_is_journalled_replayed_and_undone(play, tmp_path):
    options = ("--system", "braincraft", "--sample", "--journal", tmp_path / "game.jsonl")
    start, *_, unripe, _, hung = play(
        "/status", "Sefa: I attack the Tollmaster", "/type gambit", "/size 1", "/rolls attack", "/target the pier",
        "/ok", "Sefa: I stab the Tollmaster", "/type other", "/spring", "/roll", "/skip", "/status",
        options=options,
    )  # fmt: skip
    assert "not ripe" in unripe["error"] and "/roll!" in unripe["error"]
    assert (hung["pcs"]["Sefa"]["vp"], hung["ploys"]["1"]["target"]) == (1, "the pier")
    resumed, _, undone, _, redone = play("/status", "/undo", "/status", "/redo", "/status", options=options)
    assert (resumed, undone, redone) == (hung, start, hung)


def test_judge_odds_and_batch(narrator, tmp_path):
    said, system = "I hang a +3 Gambit on the ogre and attack him", ("--system", "braincraft")
    assert narrator("judge", said, *system, "--json").json[0]["details"]["cost"] == 3
    assert narrator("odds", 2, 2, *system, "--json").json[0]["rows"][0]["values"][0] == pytest.approx(21 / 36)
    (tmp_path / "posts.txt").write_text(said + "\n")
    rows = narrator("batch", tmp_path / "posts.txt", *system, "--format", "jsonl").json
    assert rows[0]["ruling"]["action"] == "gambit"
