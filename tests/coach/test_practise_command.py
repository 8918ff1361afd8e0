"""`narrator practise`, with scripted readings in place of the model's."""

import json
import re
from pathlib import Path
from random import Random

import pytest
import scripted as say

from narrator.cli.coaching.commands import COMMANDS, reply_to
from narrator.cli.coaching.start import Options
from narrator.coach.deck import bundled_scenes, scene_named
from narrator.coach.practice import BADGES, Practice
from narrator.coach.progress import RANKS, ProgressFile
from narrator.rules.registry import system_named


@pytest.fixture(autouse=True)
def scripted_judge(monkeypatch):
    monkeypatch.setattr(Options, "load_judge", lambda options: say.ScriptedJudge())


@pytest.fixture
def practise(narrator):
    """Pipe lines through the game, and get one answer for each."""

    def run(*lines, options=("--deal", "tavern")):
        done = narrator("practise", "--json", *options, stdin="".join(line + "\n" for line in lines))
        assert (done.status, len(done.json)) == (0, len(lines)), done.err
        return done.json

    return run


@pytest.fixture
def screen(narrator):
    """What the game prints for some lines, with its wrapping undone."""

    def run(*lines, options=("--deal", "tavern")):
        done = narrator("practise", *options, stdin="".join(line + "\n" for line in lines))
        assert done.status == 0, done.err
        return " ".join(done.out.split())

    return run


@pytest.mark.parametrize("command", ["practise", "practice"])
def test_text_is_answered_once_and_leaves_no_trace(narrator, home, command):
    [answer] = narrator(command, say.BARE, "--scene", say.CELLAR, "--json", stdin="/next\n").json
    assert answer["ruling"]["action"] == "attack"
    assert [tip.split(":")[0] for tip in answer["tips"]] == ["The barrels", "The lantern", "The guard"]
    assert not home.exists()


def test_text_may_come_from_stdin(narrator):
    [answer] = narrator("practise", "-", "--json", stdin=say.FULL + "\r\n").json
    assert (answer["stars"], answer["scene"]) == (3, None)


def test_system_shows_the_reward(screen):
    assert "Reward" not in screen(options=[say.USES])
    assert re.search("13th Age, level 2: .*half", screen(options=[say.USES, "--system", "13th-age"]))


def test_a_table_file_gives_its_house_rules_and_scene(practise, tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(f'system = "13th-age"\nscene = "{say.CELLAR}"\n[house_rules]\nrewards = "dice"\n')
    [answer] = practise(say.ROLLS, options=["--table", path])
    assert "2d6" in answer["rewards"]["2"]
    assert answer["scene"]["prose"] == say.CELLAR


def test_a_retry_shows_what_improved_and_the_best_stands(practise):
    bare, full, worse = practise(say.BARE, say.FULL, say.DESCRIBED)
    assert bare["improved"] == bare["badges"] == []
    assert full["improved"][0] == "level 0 to 2"
    assert full["badges"] == ["Take two", "Full picture", "Feet on the ground"]
    assert full["new_rank"] == "Understudy"
    assert (worse["stars"], worse["best_stars"], worse["improved"]) == (1, 3, [])


def test_a_badge_is_won_once(practise):
    answers = practise(say.USES, say.OTHER_WAY, say.CINEMATIC, say.CINEMATIC, say.PLAN)
    assert [answer["badges"] for answer in answers] == [
        ["Feet on the ground"], ["Another way in"], ["Daredevil"], [], ["Take two", "Full picture", "Showstopper"],
    ]  # fmt: skip


def test_progress_is_kept_between_runs(screen):
    assert "Your stars are saved." in screen(say.FULL)
    second = screen("/progress", "/scenes")
    assert "Welcome back. Rank: Understudy, with 3 stars. 7 more to reach Sidekick." in second
    assert f"Your best: ★★★ {say.FULL}" in second
    assert "tavern ★★★" in second


def test_a_damaged_progress_file_does_not_stop_the_game(narrator, home):
    home.mkdir()
    (home / "practice.json").write_text("{oops")
    done = narrator("practise", "--deal", "tavern", stdin=say.FULL)
    assert (done.status, done.err.count("is damaged")) == (0, 1)
    assert "All three stars!" in done.out
    assert "saved" not in done.out
    assert (home / "practice.json").read_text() == "{oops"


def test_a_stunt_may_be_retried_but_not_carried_to_another_scene(practise):
    _, retry, _, carried = practise(say.FULL, say.FULL, "/next crypt", say.FULL)
    assert (retry["stars"], carried["stars"]) == (3, 1)
    assert any("repeat" in note for note in carried["notes"])


def test_hints_grow_and_cost_nothing(practise):
    *hints, answer = practise("/hint", "idk", "I don’t know.", say.FULL)
    assert hints[0]["hint"] == scene_named("tavern").hint
    assert "stool, stew, ale, table" in hints[1]["hint"]
    assert '"I kick the stool' in hints[2]["hint"]
    assert answer["stars"] == 3


@pytest.mark.parametrize("key", ["", "OK!"])
def test_at_a_terminal_enter_gives_a_hint_until_two_stars_and_then_moves_on(key):
    system, tavern = system_named("coolname"), scene_named("tavern")
    game = Practice(
        say.ScriptedJudge, system, system.blank_table(), ProgressFile(), bundled_scenes(), Random(0), first=tavern
    )
    _, hint, _, dealt = (reply_to(game, line, at_terminal=True).json for line in (say.DESCRIBED, key, say.USES, key))
    assert hint == {"hint": tavern.hint}
    assert dealt["scene"]["name"] != "tavern"


def test_a_worked_answer_typed_back_earns_no_stars(practise):
    every, one, copied, own = practise("/answers", "/answers 2", say.WORKED, say.FULL)
    assert list(every["answers"]) == ["0", "1", "2", "3"]
    assert one["answers"] == {"2": say.WORKED}
    assert (copied["copied"], copied["best_stars"], own["best_stars"]) == (True, 0, 3)


def test_a_scene_of_ones_own_has_hints_and_borrows_answers(practise):
    scene, hint, answers = practise(f"/scene {say.CELLAR}", "/hint", "/answers")
    assert scene["scene"]["prose"] == say.CELLAR
    assert "barrels" in hint["hint"]
    assert answers["answers"]["2"] == scene_named(answers["scene"]["name"]).answers[2]


def test_chat_is_not_marked(practise, home):
    assert practise(say.CHAT)[0]["is_action"] is False
    assert not home.exists()


def test_a_round_is_five_scenes_played_and_skipping_is_free(screen):
    shown = screen("/next", *[say.DESCRIBED, "/next"] * 5, options=["--seed", 1])
    assert re.findall(r"Scene (\d) of 5|That's a round", shown) == ["1", "1", "2", "3", "4", "5", "", "1"]
    assert "New badge: Well travelled" in shown


def test_choosing_scenes(practise):
    answers = practise("/scene toll bridge", "/next Old Bones", "/scene", "/genre West", "next")
    assert [answer["scene"]["name"] for answer in answers[:3]] == ["toll-bridge", "crypt", "crypt"]
    assert [answer["scene"]["genre"] for answer in answers[3:]] == ["western", "western"]


def test_a_seed_repeats_the_deal(practise):
    first, again, other = (practise(*["/next"] * 4, options=["--seed", seed]) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_piped_lines_as_editors_save_them(narrator, end):
    marked, blank, hint = narrator("practise", "--json", stdin="\ufeff" + end.join([say.BARE, " ", "/hint", ""])).json
    assert (marked["ruling"]["text"], blank, list(hint)) == (say.BARE, {}, ["hint"])


def test_list(narrator):
    [listed] = narrator("practise", "--list", "--genre", "cosy", "--json").json
    assert {scene["genre"] for scene in listed["scenes"]} == {"cosy"}


def test_mistakes_are_answered_and_play_goes_on(narrator):
    lines = [b"/hnit", b"/next tavren", b"/answers 7", b"/genre", b"\xff", b"x" * 20_001]
    done = narrator("practise", "--json", stdin=b"\n".join([*lines, say.BARE.encode(), b"/quit", b"/hint"]))
    *mistakes, marked, left = done.json
    causes = ["mean /hint", "mean tavern", "0, 1, 2, 3", "fantasy", "UTF-8", "20,000"]
    assert [cause for cause, mistake in zip(causes, mistakes, strict=True) if cause not in mistake["error"]] == []
    assert (marked["stars"], left, done.status) == (0, {"quit": True}, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "empty"),
        (["--scene", ""], "scene is empty"),
        (["--deal", "tavren"], "Did you mean tavern?"),
        (["--genre", "opera"], "Choose from"),
        (["--system", "chess"], "Unknown system"),
        (["--goal", "Win"], "--scene"),
        (["--deal", "crypt", "--scene", "A cave."], "Choose one"),
        (["I hit him", "--list"], "no TEXT"),
        (["--table", "missing.toml"], "missing.toml"),
        (["--lexicon", "missing.toml"], "missing.toml"),
    ],
)
def test_bad_input(narrator, arguments, cause):
    done = narrator("practise", *arguments)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


def test_a_players_text_stays_text(screen, home):
    home.mkdir()
    best = {"tavern": {"stars": 1, "level": 1, "text": say.HOSTILE}}
    (home / "practice.json").write_text(json.dumps({"version": 1, "scenes": best}))
    shown = screen(say.HOSTILE, f"/scene {say.HOSTILE}")
    assert not re.search("[\x1b\x07]", shown)
    assert shown.count("[bold red]") == shown.count(":smile:") == 3


def test_the_manual_has_every_command_option_badge_and_rank(narrator):
    page = (Path(__file__).parents[2] / "docs" / "practising.md").read_text(encoding="utf-8")
    options = set(re.findall(r"--\w+", narrator("practise", "--help").out)) - {"--help"}
    wanted = [*(one.usage for one in COMMANDS.values()), *options, *BADGES, *RANKS.values()]
    assert [words for words in [*wanted, f"{len(bundled_scenes())} scenes"] if words not in page] == []
