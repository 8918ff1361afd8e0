"""Combat Stunts. Every number here was worked out from the house rule, not from the code."""

import json

import pytest
from d20_games import Journalled, margin, public, share, told
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Sitting, declaration, refused, span
from narrator.cli.repl.command import BUILT_IN
from narrator.errors import NarratorError
from narrator.reading.labels import INTENTS
from narrator.reading.types import Span
from narrator.rules import turns
from narrator.rules.combat_stunts import SYSTEM

# Ada's +3 is odd, so an odd die makes an even total. She needs an 11 against the Ogre's AC.
TABLE = """
[[pc]]
name = "Ada"
ac = 15
attack = 3
damage = "d8+2"
missile_attack = 6
missile_damage = "d6"
save = 10
check = 4
[[pc]]
name = "Bo"
attack = 3
[[npc]]
name = "Ogre"
hp = 60
ac = 14
attack = 5
damage = "d10"
save = 12
"""


def table(rules=""):
    return Sitting(f"{TABLE}[house_rules]\n{rules}", "combat-stunts")


def blow(manoeuvre, text="I trip the ogre", who="Ada", **options):
    return declaration(who, "attack", text, manoeuvres={manoeuvre: 1.0}, overrules={"options": options})


def lost(game):
    return 60 - game.table.npcs["Ogre"].hp


def effects(game):
    return [effect.name for effect in game.table.effects]


@pytest.fixture
def game():
    return table()


@pytest.fixture
def sample(tmp_path):
    with Journalled("combat-stunts", tmp_path / "game.jsonl") as game:
        yield game


class TestTheThreeAttacks:
    @pytest.mark.parametrize(("dice", "damage"), [((11, 5), 7), ((12, 5), 7), ((20, 5), 7), ((10,), 0), ((10, 5), 0)])
    def test_a_normal_attack(self, game, dice, damage):
        game.roll(blow("normal"), *dice)
        assert (lost(game), effects(game)) == (damage, [])

    @pytest.mark.parametrize(("die", "expected"), [(10, []), (11, ["knocked down"]), (12, ["knocked down"])])
    def test_a_simple_stunt_brings_its_effect_in_place_of_damage(self, game, die, expected):
        game.roll(blow("simple"), die)
        assert (lost(game), effects(game)) == (0, expected)

    @pytest.mark.parametrize("die", [9, 10, 12, 20])  # 12 misses though even; 13 misses; 15 and 23 hit but are odd
    def test_a_combination_needs_a_hit_with_an_even_total(self, game, die):
        game.roll(blow("combination"), die)
        assert (lost(game), effects(game), game.table.choices) == (0, [], {})

    @pytest.mark.parametrize(("choice", "damage", "expected"), [("double", 14, []), ("effect", 7, ["knocked down"])])
    def test_the_choice_comes_after_the_roll_or_before(self, game, choice, damage, expected):
        game.roll(blow("combination"), 11)
        assert (lost(game), SYSTEM.toolbar(game.table)) == (0, ["/choose double or effect"])
        game.move("choose", f"{choice} 5")
        assert (lost(game), effects(game), game.table.choices) == (damage, expected, {})
        early = table()
        early.roll(blow("combination", prefer=choice), 11, 5)
        assert (lost(early), effects(early)) == (damage, expected)

    def test_damage_thrown_with_the_d20_waits_for_the_choice(self, game):
        game.roll(blow("combination"), 11, 8)
        game.move("choose", "double damage")
        assert lost(game) == 20

    def test_a_swing_for_double_has_chosen(self, game):
        game.roll(blow("combination", "One huge swing at the ogre for double damage"), 11, 1)
        assert lost(game) == 6

    def test_others_play_on_while_a_choice_waits(self, game):
        game.roll(blow("combination"), 11)
        assert game.rule(blow("combination", who="Bo")).warnings[0].kind == "choice"
        game.roll(blow("combination", who="Bo"), 13)
        with pytest.raises(NarratorError, match="Ada and Bo wait"):
            game.move("choose", "double")
        game.move("choose", "Bo double 4")
        assert (lost(game), list(game.table.choices)) == (8, ["Ada"])

    def test_the_chooser_does_not_unless_the_gm_insists(self, game):
        game.roll(blow("combination"), 11)
        refused(game, "forfeits", lambda: game.roll(blow("normal"), 15, 1))
        game.roll(blow("normal"), 15, 1, insist=True)
        assert lost(game) == 3
        with pytest.raises(NarratorError, match="No combination waits"):
            game.move("choose", "double")

    def test_house_rules_for_doubling(self):
        twice, critical = table("double = 'roll_twice'"), table("critical_hits = true")
        twice.roll(blow("combination", prefer="double"), 11, 1, 8)
        critical.roll(blow("normal"), 20, 5)
        assert (lost(twice), lost(critical)) == (13, 14)

    def test_naturals(self, game):
        def odds(game, ac):
            return game.rule(declaration("Ada", "attack", overrules={"difficulty": ac})).odds

        plain = table("naturals = false")
        assert [odds(game, 2), odds(game, 40), odds(plain, 2), odds(plain, 40)] == [0.95, 0.05, 1, 0]

    def test_a_missile_stunt(self, game):
        ruling = game.rule(blow("simple", "I shoot past the ogre's ear to drive him left"))
        assert (ruling.score.value, ruling.details["missile"], ruling.details["effect"]) == (6, True, "pushed back")
        assert game.rule(blow("normal", "I fire my bow")).details["damage"] == "d6"
        assert game.rule(blow("normal", "I fire my bow", missile="off")).details["damage"] == "d8+2"

    def test_a_foe_stunts_too_and_its_numbers_stay_private(self, game):
        events = game.roll(blow("simple", "It shoves Ada back", "Ogre"), 10)
        assert public(events) == "Ogre tries a simple stunt on Ada: a hit. Ada: pushed back, to the end of round 1."

    def test_the_fallen_and_the_impossible_need_the_gm_to_insist(self, game):
        absurd = blow("normal").model_copy(
            update={"stunt": blow("normal").stunt.model_copy(update={"feasibility": "impossible"})}
        )
        refused(game, "plausible", lambda: game.roll(absurd))
        game.table.pcs["Ada"].hp = 0
        refused(game, "down", lambda: game.roll(blow("normal")))
        game.roll(blow("normal"), 15, 1, insist=True)
        assert lost(game) == 3


class TestReading:
    @pytest.mark.parametrize(
        ("intent", "text", "action"),
        [
            ("attack", "I hit the ogre", "normal"),
            ("shove", "I shove the ogre", "simple"),
            ("grapple", "I seize the ogre", "simple"),
            ("hamper", "I fling grit in its eyes", "simple"),
            ("hamper", "I bar the door", "other"),
            ("attack", "Combination: I cut at its arm", "combination"),
            ("overcome", "I try the combination of the safe", "other"),
            ("talk", "Good morning", "none"),
        ],
    )
    def test_undeclared_means_normal(self, game, intent, text, action):
        assert game.rule(declaration("Ada", intent, text)).action == action

    @pytest.mark.parametrize(
        ("text", "effect", "duration"),
        [
            ("I flick the cleaver out of its fist", "disarmed", "short"),
            ("She swept its legs", "knocked down", "short"),
            ("A pommel blow, hoping to daze it", "stunned", "short"),
            ("I barge it backwards", "pushed back", "immediate"),
            ("I boot it off the ledge", "pushed over the edge", "immediate"),
            ("I slash across its face to blind it", "blinded", "long"),
            ("I try to blind it for a moment", "dazzled", "short"),
            ("I want to shatter its wrist", "disabled arm", "long"),
            ("I silence it for good", "silenced", "long"),
            ("I don't want to blind it, just trip it", "knocked down", "short"),
            ("From its blind side I trip it", "knocked down", "short"),
            ("I jump on its back and hold it still", "held", "short"),
        ],
    )
    def test_the_effect_is_read_from_the_text(self, game, text, effect, duration):
        details = game.rule(blow("simple", text)).details
        assert (details["effect"], details["duration"]) == (effect, duration)

    def test_a_spoken_threat_is_no_effect(self, game):
        threat = Span(text='"I will blind you!"', start=0, end=19)
        declared = declaration("Ada", "shove", f"{threat.text} I trip it.", speech=(threat,))
        assert game.rule(declared).details["effect"] == "knocked down"

    def test_any_clever_effect_is_allowed(self, game):
        clever = declaration("Ada", "attack", "A tickle", manoeuvres={"simple": 1.0}, purpose=span("make it sneeze"))
        assert "a guess" in game.rule(clever).notes[-1]
        game.roll(clever, 11)
        assert effects(game) == ["make it sneeze"]

    def test_a_tables_own_effect_has_words_and_numbers(self):
        game = table("[house_rules.effects.soaked]\nwords = ['drench']\nduration = 'short'\nac = -2\nattack = -1")
        game.roll(blow("simple", "I drench the ogre"), 11)
        assert game.rule(blow("normal")).difficulty.value == 12
        assert game.rule(blow("normal", "at Ada", "Ogre")).score.value == 4


class TestDurations:
    @pytest.mark.parametrize("rounds", [1, 2, 3])
    def test_a_short_effect_costs_the_target_1d3_turns(self, game, rounds):
        game.init(15, 10, 5)
        events = game.roll(blow("simple"), 11, rounds)
        assert [roll.pool for event in events for roll in event.rolls] == [(20,), (3,)]
        suffered = 0
        for _ in range(12):
            game.next()
            suffered += game.table.turn == "Ogre" and bool(game.table.effects)
        assert (suffered, effects(game)) == (rounds, [])

    def test_with_no_turn_order_it_ends_with_a_round(self, game):
        game.roll(blow("simple"), 11, 1)
        game.round()
        assert effects(game) == ["knocked down"]
        assert "recovers" in told(game.round())

    def test_an_immediate_effect_ends_with_the_round(self, game):
        game.roll(blow("simple", "I push it back"), 11)
        assert effects(game) == ["pushed back"]
        game.round()
        assert effects(game) == []

    @pytest.mark.parametrize(("save", "expected"), [(12, []), (11, ["blinded"])])
    def test_a_long_effect_allows_a_save(self, game, save, expected):
        game.roll(blow("simple", "I blind it"), 11, save)
        for _ in range(5):
            game.round()
        game.run(lambda play: turns.end_scene(SYSTEM, play))
        assert effects(game) == expected

    def test_the_save_negates_a_combinations_effect_but_not_its_damage(self, game):
        game.roll(blow("combination", "I blind it", prefer="effect"), 11, 5, 12)
        assert (lost(game), effects(game)) == (7, [])

    def test_the_gm_varies_it(self, game):
        game.roll(blow("simple", rounds="5"), 11)
        game.roll(blow("simple", "I blind it", save="0"), 11)
        game.roll(blow("simple", "I stun it", duration="long", save="5"), 11, 5)
        assert [(effect.name, effect.until) for effect in game.table.effects] == [
            ("knocked down", 6),
            ("blinded", None),
        ]

    def test_the_same_effect_does_not_stack(self, game):
        game.roll(blow("simple"), 11, 3)
        game.roll(blow("simple"), 11, 1)
        assert [effect.until for effect in game.table.effects] == [4]

    def test_lifting(self, game):
        game.roll(blow("simple"), 11)
        game.roll(blow("simple", "I blind it"), 11, 1)
        with pytest.raises(NarratorError, match="Say which"):
            game.move("lift", "Ogre")
        game.move("lift", "blinded")
        assert effects(game) == ["knocked down"]


class TestTheLimit:
    BLIND = declaration("Corin", "attack", "I blind the brute", manoeuvres={"simple": 1.0})

    def brute(self, sample):
        status = sample.send("/status")
        return status["npcs"]["Brute"]["hp"], [(effect["name"], effect["limit"]) for effect in status["effects"]]

    def test_it_is_answered_before_the_roll(self, sample):
        assert "must answer the limit" in sample.send(self.BLIND, "/limit one eye", "/roll 15 1")["error"]
        assert self.brute(sample) == (14, [])
        sample.send("/roll! 15 1")
        assert self.brute(sample) == (14, [("blinded", "one eye")])

    def test_accepted(self, sample):
        sample.send(self.BLIND, "/limit one eye", "/accept", "/roll 15 1")
        assert self.brute(sample) == (14, [("blinded", "one eye")])

    def test_a_new_limit_needs_a_new_answer(self, sample):
        assert "error" in sample.send(self.BLIND, "/limit one eye", "/accept", "/limit no eye", "/roll")

    def test_renegotiated(self, sample):
        ruling = sample.send(self.BLIND, "/save 2", "/limit one eye", "/effect trip him")
        assert (ruling["details"]["duration"], ruling["details"]["save"]) == ("short", None)
        sample.send("/roll 15")
        assert self.brute(sample) == (14, [("knocked down", None)])

    def test_dropped_for_a_normal_attack(self, sample):
        assert sample.send(self.BLIND, "/limit one eye", "/drop")["action"] == "normal"
        assert sample.send("/drop no")["action"] == "simple"
        sample.send("/drop", "/roll 15 4")
        assert self.brute(sample) == (9, [])

    @pytest.mark.parametrize(
        ("command", "action"), [("/effect disarm", "simple"), ("/limit one eye", "simple"), ("/prefer", "combination")]
    )
    def test_ruling_on_an_effect_makes_a_stunt_of_a_normal_attack(self, sample, command, action):
        assert (
            "(blinded): /type simple" in sample.send(declaration("Corin", "attack", "I blind the brute"))["notes"][-1]
        )
        assert sample.send(command)["action"] == action

    def test_a_choice_survives_a_restart_and_can_be_undone(self, tmp_path):
        with Journalled("combat-stunts", tmp_path / "long.jsonl") as first:
            first.send(self.BLIND, "/type combination", "/limit one eye", "/accept", "/roll 10")
        with Journalled("combat-stunts", tmp_path / "long.jsonl") as second:
            second.send("/choose double 4")
            assert self.brute(second) == (4, [])
            second.send("/undo", "/choose effect 4 14")
            assert self.brute(second) == (9, [("blinded", "one eye")])


def test_checks_saves_and_routine_actions(game):
    assert game.rule(declaration("Ada", "overcome", rung="professional")).odds == 10 / 20
    assert game.rule(declaration("Ada", "resist")).odds == 11 / 20
    assert game.rule(declaration("Ada", "move")).difficulty is None
    assert "succeeds" in told(game.roll(declaration("Ada", "overcome", rung="professional"), 11))
    assert "fails" in told(game.roll(declaration("Ada", "resist"), 9))


@pytest.mark.parametrize(
    ("manoeuvre", "bonus", "ac", "chance"),
    [
        ("normal", 3, 14, 10 / 20),
        ("simple", 3, 14, 10 / 20),
        ("combination", 3, 14, 5 / 20),  # 14 16 18 20 22
        ("combination", 4, 14, 6 / 20),  # 14 to 24: more than half of 11 faces
        ("combination", 3, 15, 4 / 20),  # 16 to 22: less than half of 9
        ("combination", 3, 23, 0),
    ],
)
def test_exact_odds_agree_with_hand_work_and_with_the_resolver(manoeuvre, bonus, ac, chance):
    game = Sitting("", "combat-stunts")
    attempt = declaration(None, "attack", overrules={"action": manoeuvre, "score": bonus, "difficulty": ac})
    assert game.rule(attempt).odds == chance
    assert share(game, attempt, lambda play: len(play.events) > 1) == pytest.approx(chance, abs=margin(chance))


def test_a_long_effect_sticks_as_often_as_hit_and_save_say(game):
    chance = 10 / 20 * 11 / 20
    stuck = share(game, blow("simple", "I blind it"), lambda play: play.table.effects)
    assert stuck == pytest.approx(chance, abs=margin(chance))


def test_no_command_is_hidden_by_a_built_in_one():
    assert not {one.name for one in (*SYSTEM.options, *SYSTEM.moves)} & BUILT_IN.keys()


NAMES = st.sampled_from(["Corin", "Wren", "Brute", "Deckhand", "Stranger", None])
COMMANDS = """/roll!;/ok;/init;/next;/round;/go;/choose double;/choose effect;/lift 1;/limit briefly;/accept;/drop;/odds
/effect blind;/effect odd thing;/duration long;/rounds 2;/save 0;/prefer effect;/type combination;/type other;/ds 9
/hurt Wren 30;/heal Wren 5;/remove Brute;/missile;/damage 2d6""".replace("\n", ";").split(";")
TURNS = st.tuples(
    st.builds(
        declaration,
        NAMES,
        st.sampled_from([*INTENTS, *["attack"] * 25]),
        target=NAMES,
        manoeuvres=st.sampled_from([{name: 1.0} for name in ("normal", "simple", "combination")]),
    ),
    st.sampled_from(COMMANDS),
    st.sampled_from(["/roll", "/ok"]),
    st.sampled_from(COMMANDS),
)


@settings(max_examples=20)
@given(st.lists(TURNS, min_size=3, max_size=6))
def test_any_game_replays_and_undoes(tmp_path_factory, rounds):
    with Journalled("combat-stunts", tmp_path_factory.mktemp("game") / "game.jsonl") as game:
        game.check_replay_and_undo(["/round", *(one for turn in rounds for one in turn)])


def test_through_judge_play_practise_and_batch(narrator, play):
    line, system = "I attack the brute with my sword", ("--system", "combat-stunts")
    assert narrator("judge", line, *system, "--json").json[0]["action"] == "normal"
    lines = (f"Corin: {line}", "/type combination", "/roll 8", "/choose double 3", "/status")
    assert play(*lines, options=("--sample", *system))[-1]["npcs"]["Brute"]["hp"] == 14 - 8
    assert narrator("practise", line, *system, "--json").json[0]["ruling"]["system"] == "combat-stunts"
    row = narrator("batch", "-", *system, "--format", "jsonl", "--no-gm", stdin=f"Corin: {line}\n").out
    assert json.loads(row)["ruling"]["action"] == "normal"
