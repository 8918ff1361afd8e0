"""`narrator play`, through a pipe and through pastes."""

import re
from pathlib import Path

import pytest

from narrator.cli.repl.dispatch import answer_to, commands
from narrator.cli.repl.prompt import fuzzy
from narrator.rules.registry import names, system_named
from narrator.table.opening import open_game

AXE = "Brakka: I swing my axe at Captain Roake"
SWING = "Nim: I cut the rope so the chandelier drops on the smugglers' heads"


@pytest.fixture
def game(judge):
    return open_game(lambda: judge, None, seed=1, sample=True)[0]


def test_declare_overrule_roll_and_undo(play):
    ruling, overruled, _, _, status, undone = play(AXE, "/mod +2 fog", "/score 9", "/roll 12", "/status", "/undo")
    assert (ruling["action"], ruling["target"], ruling["difficulty"]["value"]) == ("attack", "Captain Roake", 5)
    assert overruled["difficulty"]["modifiers"][0]["reason"] == "fog"
    assert status["npcs"]["Captain Roake"]["cp"] == 14 - (12 - 7 - 1)
    assert undone["pending"]["score"]["value"] == 9


def test_each_overrule_changes_the_ruling(play):
    lines = [
        "/type slow",
        "/ds 9",
        "/attribute pres",
        "/mo none",
        "/bonus +1 rage",
        "/stunt on",
        "/level 3",
        "/target smuggler 2",
    ]
    ruling = play(AXE, *lines)[-1]
    assert (ruling["action"], ruling["difficulty"]["value"], ruling["target"]) == ("slow", 9, "Smuggler 2")
    assert (ruling["score"]["value"], ruling["stunt"]["feasibility"], ruling["stunt"]["earned"]) == (3, "cinematic", 3)
    assert "Spirit Vitality" in ruling["risk"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/rol", "Did you mean /roll"), ("/roll", "No ruling is pending"), ("/hurt Zed 3", "Unknown name"),
        ("/hurt smuggler 3", "Smuggler 1 or Smuggler 2"), ("/hurt Nim lots", "name and an amount"),
        ("/set Nim strenght=3", "Did you mean strength"), ("/set Nim strength=high", "expected a valid integer"),
        ("/add pc Nim", "already at the table"), ("/add Zed", "Unknown kind"), ("/undo", "nothing to undo"),
        ("/next", "/init"), ("Nim:", "empty"), ("/go", "Nobody holds"), ("/teach missing.csv", "Cannot open"),
    ],
)  # fmt: skip
def test_a_mistake_is_explained_and_changes_nothing(play, line, cause):
    before, answer, after = play("/status", line, "/status")
    assert cause in answer["error"]
    assert before == after


def test_an_impossible_roll_is_queried(play):
    _, queried, insisted = play(AXE, "/roll 40", "/roll! 40")
    assert "/roll! 40" in queried["error"]
    assert insisted["events"][0]["rolls"][0]["total"] == 40


def test_a_seed_repeats_a_game(play):
    games = [play("/init", AXE, "/roll", options=("--sample", "--seed", seed)) for seed in (7, 7, 8)]
    assert games[0] == games[1] != games[2]


def test_play_needs_no_characters(play):
    ruling, rolled = play("Zed: I pick the lock", "/roll", options=())
    assert (ruling["actor"], ruling["odds"]) == ("Zed", None)
    assert rolled["events"][0]["rolls"]


def test_a_table_is_built_by_hand(play):
    status = play(
        "/add pc Old Tom strength=4 mo.sailor=3", "/add npc Eel x2 cp=3 defense.body=5", "/init",
        '/add challenge "The Leak" cp=4 escalation=1 conditions=cold, dark', "/add npc Eel x1", "/set tom order=30",
        "/remove eel 1", "/set rules exploding_dice=on", "/hurt leak 1", "/status", options=(),
    )[-1]  # fmt: skip
    assert status["order"] == ["Old Tom", "Eel 2", "Eel 3"]
    assert status["pcs"]["Old Tom"]["mos"] == {"sailor": 3}
    assert (status["challenges"]["The Leak"]["cp"], status["challenges"]["The Leak"]["conditions"]) == (
        3,
        ["cold", "dark"],
    )
    assert status["house_rules"]["exploding_dice"] is True


def test_the_scene_can_be_seen_and_corrected(play):
    read, *_, corrected, ruling = play(
        "/scene Rain lashes the yard, where a cart stands by the well.", "/remove rain", "/add condition glare",
        "/add prop pitchfork", "/remove cart", "/scene", "I climb the wall", options=(),
    )  # fmt: skip
    assert "cart" in read["scene"]["props"]
    assert {"cart", "pitchfork"} & set(corrected["scene"]["props"]) == {"pitchfork"}
    assert [modifier["reason"] for modifier in ruling["difficulty"]["modifiers"]] == ["glare"]


def test_a_repeat_earns_nothing_until_the_session_ends(play):
    again = "Nim: I slash through the rope and bring the chandelier crashing down on the smugglers"
    first, _, second, allowed, _, third = play(SWING, "/ok", again, "/level 2", "/session", again)
    assert [answer["stunt"]["earned"] for answer in (first, second, allowed, third)] == [2, 0, 2, 2]
    assert "repeat" in [warning["kind"] for warning in second["stunt"]["warnings"]]


@pytest.mark.parametrize(("repeats", "earned"), [("session", 0), ("scene", 2)])
def test_by_option_a_new_scene_allows_a_repeat(play, repeats, earned):
    assert (
        play(f"/set rules repeats={repeats}", SWING, "/ok", "/scene A ballroom.", SWING)[-1]["stunt"]["earned"]
        == earned
    )


def test_a_readied_action_interrupts_and_the_trigger_comes_back(play):
    ready, _, trigger, taken, rolled = play(
        "Nim: I wait, and if Roake comes near the stairs I shoot him",
        "/ok",
        "Roake: he walks to the stairs",
        "/go",
        "/roll",
    )
    assert (ready["action"], ready["details"]["readied"]) == ("ready", "attack")
    assert "ready" in [warning["kind"] for warning in trigger["warnings"]]
    assert (taken["actor"], taken["action"], taken["target"]) == ("Nim", "attack", "Captain Roake")
    assert rolled["pending"]["text"] == "he walks to the stairs"


def test_a_paste_is_a_queue_in_posting_order_and_runs_no_command(game):
    answer = answer_to(game, "Nim: I hide\n/hurt Nim 5\nBrakka: I attack Roake\n/quit\nOswin: I run away")
    assert not answer.quit
    assert game.table.pcs["Nim"].vitality["body"] == 8
    actors = [answer.json["pending"]["actor"]]
    answer_to(game, "Roake: he shouts")  # an interruption loses no post
    actors += [answer_to(game, line).json["pending"]["actor"] for line in ("/skip", "/roll", "/ok")]
    assert actors == ["Nim", "Nim", "Brakka", "Oswin"]


def test_a_reply_has_no_foes_numbers_mentions_or_markup(play):
    *_, discord, bbcode, _, later = play(
        "Brakka: @everyone I swing my **axe** at Captain Roake [url=x]",
        "/roll 13",
        "/reply",
        "/reply bbcode",
        "/hurt Nim 1",
        "/reply",
    )
    assert "**Brakka**" in discord["reply"]
    assert "[b]Brakka[/b]" in bbcode["reply"]
    assert not any(live in discord["reply"] for live in ("@everyone", "**axe**"))
    assert "[url" not in bbcode["reply"]
    assert re.findall(r"\d+", discord["reply"]) == ["13"]
    assert "Brakka" not in later["reply"]


def test_text_cannot_act_on_the_terminal(narrator):
    done = narrator("play", stdin="Zed: I \x1b[2Jpick [bold]the\x07 lock\n/roll\n/log\n")
    assert "[bold]" in done.out
    assert not {"\x1b", "\x07"} & set(done.out)


def test_completion_is_fuzzy():
    assert fuzzy("rl", ["round", "roll"]) == ["roll"]
    assert fuzzy("roake", ["Nim", "Captain Roake"]) == ["Captain Roake"]
    assert fuzzy("stauts", ["status", "skip"]) == ["status"]


@pytest.mark.parametrize("name", names())
def test_every_command_is_in_the_manual_and_has_a_name_of_its_own(name):
    system = system_named(name)
    manual = "".join(page.read_text("utf-8") for page in (Path(__file__).parent.parent / "docs").glob("*.md"))
    assert [command for command in commands(system) if f"/{command}" not in manual] == []
    assert all(commands(system)[own.name].group == system.title for own in (*system.options, *system.moves))


def test_the_manuals_exchange_is_what_happens(narrator):
    page = (Path(__file__).parent.parent / "docs" / "playing.md").read_text("utf-8")
    exchange = page.split("```console\n$ narrator play --sample --seed 4\n")[1].split("```")[0].splitlines()
    done = narrator(
        "play", "--sample", "--seed", 4, stdin="".join(line[2:] + "\n" for line in exchange if line.startswith("> "))
    )

    def words(lines):
        return re.sub(r"\S+% sure|[][]", "", " ".join(lines)).split()

    assert words(done.out.splitlines()) == words(line for line in exchange if not line.startswith("> "))
