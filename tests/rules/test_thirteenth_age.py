"""13th Age and its four stunt rewards. Every number here was worked out from the rules, not from the code."""

import json

import pytest
from d20_games import Journalled, margin, public, share, told
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Sitting, declaration, refused, span
from narrator.cli.repl.command import BUILT_IN
from narrator.errors import NarratorError
from narrator.reading.labels import INTENTS
from narrator.reading.types import Condition
from narrator.rules import referee, turns
from narrator.rules.declaration import Lesson
from narrator.rules.thirteenth_age import SYSTEM

# Ada attacks at +4 Strength +2 level = +6, so she needs an 11 against the Troll's AC. She deals 2d8+4: at most 20.
TABLE = """
[[pc]]
name = "Ada"
level = 2
abilities = { strength = 18, dexterity = 13, constitution = 14, charisma = 9 }
backgrounds = { "ship's burglar" = 4, "court herald" = 2 }
hp = 40
ac = 16
miss = "level"
[[pc]]
name = "Bo"
[[pc]]
name = "Cy"
[[npc]]
name = "Troll"
level = 3
hp = 100
ac = 17
pd = 15
md = 12
attack = 8
damage = 10
[[npc]]
name = "Rat"
hp = 5
ac = 12
[[challenge]]
name = "Vault"
cp = 2
"""
REWARDS = ("thresholds", "bonuses", "dice", "points")


def table(rules="", rewards="thresholds"):
    return Sitting(f"{TABLE}[house_rules]\nrewards = '{rewards}'\n{rules}", "13th-age")


def swing(level=0, **options):
    return declaration(
        "Ada", "attack", target="Troll", skill="heavy_weaponry", level=level, overrules={"options": options}
    )


def task(level=0, **overrules):
    """Ada's Strength check at +6 against DC 15: she needs a 9."""
    return declaration("Ada", "overcome", level=level, overrules=overrules)


def lost(game, name="Troll"):
    return game.table.characters[name].max_hp - game.table.characters[name].hp


def dealt(game, declared, *dice, **how):
    before = lost(game)
    game.roll(declared, *dice, **how)
    return lost(game) - before


def points(game):
    return [hero.stunt_points for hero in game.table.pcs.values()]


def holding(*held, rules=""):
    game = table(rules, "points")
    for hero, count in zip(game.table.pcs.values(), held, strict=False):
        hero.stunt_points = count
    return game


@pytest.fixture
def game():
    return table()


class TestChecks:
    def test_each_intent_leads_to_an_action(self, game):
        actions = {intent: game.rule(declaration("Ada", intent)).action for intent in INTENTS}
        assert [actions[i] for i in ("attack", "overcome", "resist", "move")] == ["attack", "check", "save", "other"]
        assert {intent for intent, action in actions.items() if action == "none"} == {"talk", "none"}

    def test_the_bonus_is_ability_level_and_one_background(self, game):
        ruling = game.rule(declaration("Ada", "overcome", skill="thievery"))
        assert [(p.reason, p.value) for p in ruling.score.parts] == [
            ("Dexterity", 1),
            ("level", 2),
            ("ship's burglar", 4),
        ]
        assert ruling.odds == 13 / 20  # 8 or more reaches 15

    def test_a_background_can_be_named_or_chosen(self, game):
        named = declaration("Ada", "overcome", "I use my herald background", skill="deception")
        assert game.rule(named).score.value == -1 + 2 + 2
        assert game.rule(task(mo="court")).score.value == 4 + 2 + 2
        assert game.rule(declaration("Ada", "overcome", skill="thievery", overrules={"mo": "none"})).score.value == 3

    @pytest.mark.parametrize(("level", "dcs"), [(4, [15, 20, 25]), (5, [20, 25, 30]), (8, [25, 30, 35])])
    def test_dcs_by_tier(self, level, dcs):
        game = Sitting(f"[[pc]]\nname = 'Ada'\nlevel = {level}", "13th-age")
        rulings = [game.rule(declaration("Ada", "overcome", rung=rung)) for rung in ("novice", "expert", "master")]
        assert [ruling.difficulty.value for ruling in rulings] == dcs

    def test_the_gm_sets_tier_and_grade(self, game):
        assert table("tier = 'epic'").rule(task()).difficulty.value == 25
        assert game.rule(task(options={"tier": "champion", "grade": "ridiculous"})).difficulty.value == 30

    def test_conditions_are_noted_and_count_only_by_house_rule(self, game):
        dark = declaration("Ada", "overcome", conditions=(Condition(name="darkness", words=span("dark")),))
        assert game.rule(dark).difficulty.value == 15
        assert "darkness" in game.rule(dark).notes[0]
        assert table("condition_penalty = 2").rule(dark).difficulty.value == 17

    def test_meeting_the_dc_succeeds_and_works_on_a_challenge(self, game):
        crack = declaration("Ada", "overcome", target="vault")
        assert "failure" in told(game.roll(crack, 8))
        game.roll(crack, 9)
        assert game.table.challenges["Vault"].cp == 1

    def test_naturals(self, game):
        assert "fumble" in told(game.roll(task(difficulty=2), 1))
        assert "something extra" in told(game.roll(task(difficulty=40), 20))
        assert table("natural_20_succeeds = false").rule(task(difficulty=40)).odds == 0

    def test_a_risky_move_is_a_check(self, game):
        def leap(**overrules):
            return declaration("Ada", "move", cinematic=True, feasibility="cinematic", overrules=overrules)

        assert (game.rule(leap()).action, game.rule(leap()).difficulty.value) == ("check", 15)
        assert game.rule(leap(cinematic=False)).action == "other"

    def test_a_dc_from_the_gm_makes_a_check_now_and_when_taught(self, game):
        assert game.rule(declaration("Ada", "move", overrules={"difficulty": 12})).action == "check"
        taught = declaration("Ada", "move").model_copy(update={"lesson": Lesson(text="x", system="13th-age", base=12)})
        assert (game.rule(taught).action, game.rule(taught).difficulty.value) == ("check", 12)

    def test_an_overruled_type_is_the_plain_kind(self, game):
        def misread(action):
            declared = declaration("Ada", "hamper", target="Troll", overrules={"action": action})
            reading = declared.reading.model_copy(update={"intents": {"hamper": 0.98, "shove": 0.01, "flee": 0.01}})
            return declared.model_copy(update={"reading": reading})

        assert dealt(game, misread("attack"), 11, 6) == 10
        game.roll(misread("other"))
        assert not game.table.pcs["Ada"].withdrawn

    def test_with_no_sheets_there_are_typical_numbers_and_no_odds(self):
        ruling = Sitting("", "13th-age").rule(declaration(None, "attack", target="orc"))
        assert (ruling.difficulty.value, ruling.difficulty.assumed, ruling.odds) == (17, True, None)


class TestAttacks:
    @pytest.mark.parametrize(("dice", "damage"), [((11, 7), 11), ((20, 7), 22), ((10,), 2), ((1,), 0), ((10, 7), 2)])
    def test_hit_critical_miss_and_fumble(self, game, dice, damage):
        assert dealt(game, swing(), *dice) == damage

    @pytest.mark.parametrize(("level", "damage"), [(1, "d10+3"), (4, "4d10+3"), (5, "5d10+6"), (8, "8d10+9")])
    def test_damage_by_level(self, level, damage):
        game = Sitting(f"[[pc]]\nname='Ada'\nlevel={level}\nweapon='d10'\nabilities={{strength=17}}", "13th-age")
        assert game.rule(swing()).details["damage"] == damage

    def test_a_magic_weapon_and_a_power(self, game):
        game.table.pcs["Ada"].item = 1
        assert (game.rule(swing()).score.value, game.rule(swing()).details["damage"]) == (7, "2d8+5")
        assert dealt(game, swing(damage="4d6"), 10, 24) == 24

    def test_the_three_defenses(self, game):
        def against(**fields):
            return game.rule(declaration("Ada", "attack", target="Troll", **fields)).difficulty.value

        assert [against(), against(skill="magic"), against(harm="mind")] == [17, 15, 12]
        assert game.rule(swing(defense="md")).difficulty.value == 12

    def test_the_ability_follows_the_weapon(self, game):
        def ability(text, skill):
            return game.rule(declaration("Ada", "attack", text, skill=skill)).attribute

        assert ability("I loose an arrow", "heavy_weaponry") == "dexterity"
        assert ability("I stab it", "light_weaponry") == "strength"

    def test_a_shove_deals_no_damage(self, game):
        assert "Troll is shoved" in told(game.roll(declaration("Ada", "shove", target="Troll"), 9))
        assert lost(game) == 0

    def test_several_targets_take_a_roll_each_and_share_the_damage(self, game):
        game.roll(declaration("Ada", "attack", "the troll and the rat", scope="several"), 11, 2, 6)
        assert (lost(game), game.table.npcs["Rat"].out) == (6, True)

    def test_a_foe_attacks_and_its_numbers_stay_private(self, game):
        events = game.roll(declaration("Troll", "attack", target="Ada", level=2), 8)
        assert lost(game, "Ada") == 10
        assert public(events) == "Troll attacks Ada: a hit. Ada takes 10 damage: 30/40 HP."
        assert not {"100", "89", "AC"} & set(public(game.roll(swing(), 12, 7)).replace("/", " ").split())

    def test_the_escalation_die(self, game):
        seen = []
        for _ in range(8):
            seen.append(game.rule(swing()).score.value - 6)
            game.round()
        assert seen == [0, 1, 2, 3, 4, 5, 6, 6]
        assert game.rule(task()).score.value == 6
        assert game.rule(declaration("Troll", "attack", target="Ada")).score.value == 8
        assert "Escalation 6" in SYSTEM.toolbar(game.table)

    def test_it_stalls_and_resets(self, game):
        game.move("escalation", "2")
        game.move("escalation", "stall")
        game.round()
        assert game.table.escalation == 2
        game.round()
        assert game.table.escalation == 3
        game.run(lambda play: turns.end_scene(SYSTEM, play))
        assert game.table.escalation == 0

    def test_initiative(self, game):
        game.init(10, 10, 1, 10, 2)
        assert game.table.initiative == {"Ada": 13, "Bo": 11, "Cy": 2, "Troll": 15, "Rat": 5}

    def test_a_readied_attack_keeps_its_stunt(self):
        game = table(rewards="bonuses")
        game.roll(declaration("Ada", "ready", level=2, readied=swing().reading), check=False)
        held = referee.held_action(game.table.held["Ada"].declaration)
        assert dealt(game, held, 8, 16) == 20
        assert not game.table.held


class TestSaves:
    @pytest.mark.parametrize(("grade", "needed"), [("easy", 6), ("normal", 11), ("hard", 16)])
    def test_a_save_ends_a_condition(self, game, grade, needed):
        game.table.pcs["Ada"].save_ends = {"dazed": grade}
        assert game.rule(declaration("Ada", "resist")).odds == (21 - needed) / 20
        game.roll(declaration("Ada", "resist"), needed - 1)
        assert game.table.pcs["Ada"].save_ends
        game.move("save", f"Ada {needed}")
        assert not game.table.pcs["Ada"].save_ends

    def test_a_bare_save_is_for_whoever_has_one_due(self, game):
        game.init(20, 1, 1, 1, 1)
        game.table.pcs["Bo"].save_ends = {"stuck": "easy"}
        assert "Bo is stuck" in game.rule(declaration("Bo", "attack")).notes[-1]
        assert "Bo is no longer stuck" in told(game.move("save", "6"))

    def test_disengaging_from_three(self, game):
        assert game.rule(declaration("Ada", "disengage", overrules={"options": {"engaged": "3"}})).odds == 8 / 20

    @pytest.mark.parametrize("rewards", REWARDS)
    def test_a_save_is_never_stunted(self, rewards):
        game, vivid = table(rewards=rewards), declaration("Ada", "resist", overrules={"level": 3})
        ruling = game.rule(vivid)
        assert (ruling.odds, ruling.stunt.earned, [w.kind for w in ruling.stunt.warnings]) == (0.5, 0, ["save"])
        assert "fails" in told(game.roll(vivid, 2))
        assert points(game) == [0, 0, 0]

    def test_staggered_dying_and_dead(self, game):
        states = []
        for damage in (19, 1, 20, 19, 1):
            game.run(lambda play, damage=damage: SYSTEM.hurt(play, "Ada", damage, ""))
            states.append(game.table.pcs["Ada"].state)
        assert states == ["", "staggered", "dying", "dying", "dead"]

    def test_the_fourth_failed_death_save_kills(self, game):
        game.table.pcs["Ada"].hp = -3
        for _ in range(4):
            assert not game.table.pcs["Ada"].dead
            game.move("save", "Ada 15")
        assert game.table.pcs["Ada"].dead
        refused(game, "dead", lambda: game.run(lambda play: SYSTEM.hurt(play, "Ada", -5, "")))
        game.run(lambda play: SYSTEM.hurt(play, "Ada", -5, ""), insist=True)
        assert game.table.pcs["Ada"].state == "staggered"

    def test_a_death_save_or_a_rally_spends_a_recovery(self, game):
        game.table.pcs["Ada"].hp = -3
        game.move("save", "Ada 16 9")
        assert (game.table.pcs["Ada"].hp, game.table.pcs["Ada"].recoveries) == (11, 7)
        game.roll(declaration("Ada", "catch_breath"), 4)
        assert (game.table.pcs["Ada"].hp, game.table.pcs["Ada"].recoveries) == (17, 6)

    def test_the_dying_cannot_attack_unless_the_gm_insists(self, game):
        game.table.pcs["Ada"].hp = 0
        refused(game, "dying", lambda: game.roll(swing(), 15, 6))
        assert dealt(game, swing(), 15, 6, insist=True) == 10


class TestThresholds:
    @pytest.mark.parametrize(
        ("level", "dice", "total"),
        [(1, (2, 1, 3), 9), (2, (4, 3, 5), 11), (3, (4, 2, 3, 12), 18), (3, (1, 5), 11), (0, (2,), 8)],
    )
    def test_low_rolls_are_rerolled(self, game, level, dice, total):
        assert f": {total} against" in told(game.roll(task(level), *dice))

    def test_mercy_comes_with_the_fifth_low_roll(self, game):
        assert ": 25 against" in told(game.roll(task(2), 1, 2, 3, 4, 19))
        assert ": 11 against" in told(game.roll(task(2), 1, 2, 3, 4, 1))  # 5, and +6
        assert ": 25 against" in told(table("mercy = false").roll(task(2), *[1] * 9, 19))

    def test_three_low_rolls_are_a_critical_failure(self):
        game = table("critical_failure = true")
        assert dealt(game, swing(2), 4, 4, 11, 16) == 20
        assert "critical failure" in told(game.roll(swing(2), 4, 1, 4))
        assert lost(game) == 20  # not even miss damage

    def test_the_count_is_adjustable_and_replaces_mercy(self):
        game = table("critical_failure = true\ncritical_failure_after = 7")
        assert "success" in told(game.roll(task(1), *[1] * 6, 9))
        assert "critical failure" in told(game.roll(task(1), *[1] * 7))
        assert "only harms" in SYSTEM.in_play(table("critical_failure = true\ncritical_failure_after = 1").table)[-1]

    def test_strictly_below_lets_the_threshold_itself_break_the_run(self):
        game = table("critical_failure = true\nlow_roll = 'below'")
        assert "success" in told(game.roll(task(2), 3, 3, 4, 3, 3, 9))

    def test_a_roll_that_has_2d20_already_gets_3(self, game):
        assert dealt(game, swing(3, twice="on"), 5, 8) == 20
        assert dealt(game, swing(3, twice="on"), 5, 7) == 2
        assert dealt(game, swing(3), 5, 10) == 2


class TestBonusesAndDice:
    @pytest.mark.parametrize(
        ("level", "twice", "dice", "total"),
        [
            (1, "off", (2,), 9),
            (2, "off", (2,), 11),
            (3, "off", (2, 7), 16),
            (3, "on", (2, 7), 17),
            (2, "on", (2, 7), 16),
        ],
    )
    def test_flat_bonuses(self, level, twice, dice, total):
        assert f": {total} against" in told(table(rewards="bonuses").roll(task(level, options={"twice": twice}), *dice))

    def test_a_raging_sheet_rolls_twice_on_attacks_only(self):
        game = table(rewards="bonuses")
        game.table.pcs["Ada"].rolls_twice = True
        assert [game.rule(one).details["stunt_bonus"] for one in (swing(3), task(3))] == [4, 3]

    @pytest.mark.parametrize(("level", "pool"), [(1, (4,)), (2, (6, 6)), (3, (8, 8, 8))])
    def test_stunt_dice(self, level, pool):
        event = table(rewards="dice").roll(task(level), 5, 4)[0]
        assert [roll.pool for roll in event.rolls] == [(20,), pool]
        assert ": 15 against" in event.text

    def test_the_dice_stop_at_20_which_is_no_critical_hit(self):
        assert ": 26 against" in told(table(rewards="dice").roll(task(3), 15, 24))
        assert dealt(table(rewards="dice"), swing(3), 15, 24) == 20
        assert dealt(table("boost_is_natural = true", "dice"), swing(3), 15, 24) == 40
        assert dealt(table(rewards="dice"), swing(3), 1, 24) == 0


class TestDamageAndVeto:
    @pytest.mark.parametrize("rewards", REWARDS)
    def test_the_floor_and_the_maximum(self, rewards):
        def hit(level, damage):
            second = {"thresholds": [15] * (level == 3), "dice": [3], "points": [3] * (level == 1)}
            second["bonuses"] = second["thresholds"]
            return dealt(table(rewards=rewards), swing(level), 15, *second[rewards], damage)

        assert [hit(1, 2), hit(2, 2), hit(2, 7), hit(3, 2)] == [6, 10, 11, 20]

    def test_half_of_an_odd_maximum_and_a_critical_hit(self, game):
        assert dealt(game, swing(2, damage="d8+1"), 15, 1) == 5
        assert dealt(table("half_rounds = 'down'"), swing(2, damage="d8+1"), 15, 1) == 4
        assert dealt(game, swing(2), 20, 2) == 20

    def test_a_miss_has_no_floor_but_by_house_rule(self, game):
        assert dealt(game, swing(2), 5) == 2
        assert dealt(table("floor_on_miss = true"), swing(2), 5) == 10

    @pytest.mark.parametrize("rewards", REWARDS)
    def test_a_veto_or_a_repeat_earns_nothing(self, rewards):
        repeat = swing(2).model_copy(update={"stunt": swing(2).stunt.model_copy(update={"earned": 0})})
        for declared in (swing(2, veto="on"), repeat):
            game = table(rewards=rewards)
            assert game.rule(declared).odds == 0.5
            assert (dealt(game, declared, 11, 2), points(game)) == (6, [0, 0, 0])

    @pytest.mark.parametrize(("repeats", "kept"), [("session", 1), ("scene", 0)])
    def test_stunts_are_remembered_for_a_session_or_a_scene(self, repeats, kept):
        game = table(f"repeats = '{repeats}'")
        referee.remember_stunt(game.table, game.rule(swing(1)))
        game.run(lambda play: turns.end_scene(SYSTEM, play))
        assert len(game.table.stunts) == kept

    @pytest.mark.parametrize(
        ("rewards", "words"),
        [("thresholds", "4 or less"), ("bonuses", "+3"), ("dice", "2d6"), ("points", "2 stunt points, and 1 more")],
    )
    def test_what_a_practising_player_is_told(self, rewards, words):
        reward = SYSTEM.reward(table(rewards=rewards).table, 2)
        assert words in reward
        assert "half its maximum" in reward


class TestPoints:
    def test_level_1s_point_is_spent_at_once(self):
        game = holding(5)
        assert dealt(game, swing(1), 8, 3, 6) == 10
        assert points(game) == [5, 0, 0]

    def test_or_on_a_reroll_and_is_never_kept(self):
        game = holding()
        assert dealt(game, swing(1, spend="0"), 10, 9, 6) == 10
        game.roll(swing(1, spend="0"), 11, 6)
        game.roll(swing(1), check=False)
        assert points(game) == [0, 0, 0]

    @pytest.mark.parametrize(("level", "kept"), [(2, 2), (3, 3)])
    def test_higher_levels_keep_some_and_give_one(self, level, kept):
        game = holding()
        game.roll(task(level), 2)
        refused(game, "allies", lambda: game.move("give", "Ada"))
        game.move("give", "Cy")
        assert points(game) == [kept, 0, 1]
        with pytest.raises(NarratorError, match="Nobody has a point"):
            game.move("give", "Bo")

    def test_an_only_ally_gets_the_gift_unasked(self):
        game = holding()
        del game.table.pcs["Cy"]
        game.roll(task(2))
        assert points(game) == [2, 1]

    def test_a_point_before_the_roll_adds_a_d6_up_to_20(self):
        game = holding(2)
        assert ": 26 against" in told(game.roll(swing(spend="1"), 17, 6))
        assert points(game) == [1, 0, 0]

    def test_a_reroll_is_at_plus_2_and_takes_back_miss_damage(self):
        game = holding(2)
        assert "/reroll" in told(game.roll(swing(), 10))
        game.move("reroll", "9 6")
        assert (lost(game), points(game)) == (10, [1, 0, 0])
        with pytest.raises(NarratorError, match="nothing to reroll"):
            game.move("reroll")

    def test_a_reroll_keeps_the_stunts_damage(self):
        game = holding()
        game.roll(swing(3), 4)
        game.move("reroll", "9")
        assert (lost(game), points(game)) == (20, [2, 0, 0])

    def test_one_reroll_for_a_check(self):
        game = holding(2)
        game.roll(task(), 8)
        assert "failure" in told(game.move("reroll", "6"))
        refused(game, "had its reroll", lambda: game.move("reroll", "7"))
        assert "success" in told(game.move("reroll", "7", insist=True))

    def test_nobody_spends_what_they_lack(self):
        game = holding()
        assert game.rule(swing(spend="1")).warnings[0].kind == "points"
        refused(game, "0 stunt points", lambda: game.roll(swing(spend="1")))
        game.roll(task(), 2)
        refused(game, "no stunt points", lambda: game.move("reroll"))
        assert dealt(game, swing(spend="1"), 8, 3, 6, insist=True) == 10
        assert points(game) == [0, 0, 0]

    def test_one_point_for_a_roll_unless_the_table_allows_more(self):
        game = holding(3)
        refused(game, "at most 1", lambda: game.roll(swing(spend="2")))
        assert dealt(holding(3, rules="points_per_roll = 2"), swing(spend="2"), 2, 9, 6) == 10

    def test_there_is_no_sixth_point_unless_the_gm_insists(self):
        game = holding(4, 5)
        assert "loses 1" in game.rule(task(2)).warnings[0].message
        game.roll(task(2))
        refused(game, "already holds 5", lambda: game.move("give", "Bo"))
        assert points(game) == [5, 5, 0]
        game.move("give", "Bo", insist=True)
        game.roll(task(2), insist=True)
        assert points(game) == [7, 6, 0]

    def test_no_point_helps_a_save_unless_the_gm_insists(self):
        game, save = holding(1), declaration("Ada", "resist", overrules={"options": {"spend": "1"}})
        refused(game, "never be stunted", lambda: game.roll(save, 8, 3))
        assert "makes the save" in told(game.roll(save, 8, 3, insist=True))
        game.roll(declaration("Ada", "resist"), 2)
        assert (points(game), game.table.failure) == ([0, 0, 0], None)

    def test_points_outlast_a_scene_but_not_a_session(self):
        game = holding(3, 1)
        game.run(lambda play: turns.end_scene(SYSTEM, play))
        assert "Points: Ada 3, Bo 1" in SYSTEM.toolbar(game.table)
        game.run(SYSTEM.end_session)
        assert points(game) == [0, 0, 0]

    def test_the_other_systems_have_no_points(self, game):
        assert "rewards=points" in game.rule(swing(spend="1")).warnings[0].message
        with pytest.raises(NarratorError, match="rewards=points"):
            game.move("reroll")


CRITICAL = "critical_failure = true\ncritical_failure_after = 2"
NEEDING_11 = [
    ("thresholds", "", 0, {}, 10 / 20),
    ("thresholds", "", 1, {}, 10 / 18 * (1 - 0.1**5)),
    ("thresholds", "mercy = false", 2, {}, 10 / 16),
    ("thresholds", "mercy_after = 1", 2, {}, 10 / 16 * (1 - 0.2**2)),
    ("thresholds", CRITICAL, 2, {}, 0.5 + 0.2 * 0.5),
    # With p the chance from a fresh start and q that after one low roll: p = .5 + .15q + .05p, q = .5 + .05p.
    ("thresholds", CRITICAL + "\nlow_roll = 'below'", 2, {}, 0.575 / 0.9425),
    ("thresholds", "mercy = false", 3, {}, 300 / 384),
    ("thresholds", "mercy = false", 3, {"twice": "on"}, 351 / 384),
    ("bonuses", "", 1, {}, 11 / 20),
    ("bonuses", "", 2, {}, 13 / 20),
    ("bonuses", "", 3, {}, 1 - (7 / 20) ** 2),
    ("bonuses", "", 3, {"twice": "on"}, 1 - (6 / 20) ** 2),
    ("dice", "", 1, {}, 12.5 / 20),
    ("dice", "", 2, {}, (17 - (3 * 1 + 2 * 2 + 1 * 3) / 36) / 20),  # a natural 1 fails, so 10 to 12 add only 9 faces
    ("points", "", 1, {}, 13.5 / 20),
    ("points", "first_point = 'reroll'", 1, {}, 0.5 + 0.5 * 12 / 20),
]


@pytest.mark.parametrize(("rewards", "rules", "level", "options", "chance"), NEEDING_11)
def test_exact_odds_agree_with_hand_work_and_with_the_resolver(rewards, rules, level, options, chance):
    assert table(rules, rewards).rule(swing(level, **options)).odds == pytest.approx(chance, abs=1e-12)
    game = Sitting(f"[house_rules]\nrewards = '{rewards}'\n{rules}", "13th-age")
    attempt = declaration(None, "overcome", level=level, overrules={"score": 6, "difficulty": 17, "options": options})
    assert game.rule(attempt).odds == pytest.approx(chance)
    assert share(game, attempt, lambda play: "success" in told(play.events)) == pytest.approx(
        chance, abs=margin(chance)
    )


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[house_rules]\nrewards = 'gold'", "rewards: expected 'thresholds'"),
        ("[[pc]]\nname = 'Ada'\nweapon = '2d6'", "weapon: expected one die"),
        ("[[npc]]\nname = 'Rat'\ndamage = 'lots'", "damage: expected dice"),
    ],
)
def test_a_bad_table_file_names_the_key(toml, message):
    with pytest.raises(NarratorError, match=message):
        Sitting(toml, "13th-age")


def test_no_command_is_hidden_by_a_built_in_one():
    assert not {one.name for one in (*SYSTEM.options, *SYSTEM.moves)} & BUILT_IN.keys()


def test_a_reroll_survives_a_restart_and_can_be_undone(tmp_path):
    with Journalled("13th-age", tmp_path / "game.jsonl") as first:
        first.send("/set rules rewards=points", declaration("Hild", "attack", target="orc", level=2), "/roll 3")
    with Journalled("13th-age", tmp_path / "game.jsonl") as second:
        status = second.send("/reroll 10 1", "/give Pell", "/status")
        assert status["npcs"]["Orc Raider"]["hp"] == 32 - 7  # half of d10+4
        assert [hero["stunt_points"] for hero in status["pcs"].values()] == [1, 1, 0]
        status = second.send("/undo 2", "/status")
        assert (status["npcs"]["Orc Raider"]["hp"], status["pcs"]["Hild"]["stunt_points"]) == (31, 2)


NAMES = st.sampled_from(["Hild", "Pell", "Orc Raider", "Goblin 1", "Stranger", None])
COMMANDS = """/roll;/roll;/roll 2;/roll!;/ok;/init;/next;/round;/go;/spend;/reroll;/reroll!;/give Pell;/save Pell;/veto
/twice;/level 3;/type save;/type attack;/ds 9;/hurt Pell 22;/heal Pell 5;/remove Goblin 1;/session;/odds;/escalation 6
/set Pell save_ends.dazed=hard;/damage 2d6;/target Crypt Gate""".replace("\n", ";").split(";")
TURNS = st.tuples(
    st.builds(
        declaration,
        NAMES,
        st.sampled_from([*INTENTS, *["attack"] * 20]),
        target=NAMES,
        level=st.integers(0, 3),
        scope=st.sampled_from(["one", "one", "area"]),
    ),
    st.sampled_from(COMMANDS),
    st.just("/roll"),
    st.sampled_from(COMMANDS),
)


@settings(max_examples=20)
@given(st.sampled_from([*REWARDS, "points"]), st.lists(TURNS, min_size=3, max_size=6))
def test_any_game_replays_and_undoes(tmp_path_factory, rewards, rounds):
    with Journalled("13th-age", tmp_path_factory.mktemp("game") / "game.jsonl") as game:
        game.check_replay_and_undo([f"/set rules rewards={rewards}", *(one for turn in rounds for one in turn)])


def test_through_judge_play_practise_and_batch(narrator, play):
    line, system = "I attack the orc with my axe", ("--system", "13th-age")
    judged = narrator("judge", line, *system, "--json").json[0]
    assert (judged["action"], judged["difficulty"]["assumed"]) == ("attack", True)
    *_, status = play(f"Hild: {line}", "/level 3", "/roll 3 12", "/status", options=("--sample", *system))
    assert status["npcs"]["Orc Raider"]["hp"] == 32 - 14
    assert narrator("practise", line, *system, "--json").json[0]["ruling"]["system"] == "13th-age"
    row = narrator("batch", "-", *system, "--format", "jsonl", "--no-gm", stdin=f"Hild: {line}\n").out
    assert json.loads(row)["ruling"]["action"] == "attack"
