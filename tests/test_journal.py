"""Nothing is lost: replay, undo, and what a crash or a full disk can do."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.cli.repl.dispatch import answer_to
from narrator.errors import NarratorError
from narrator.table import journal
from narrator.table.history import replay
from narrator.table.opening import open_game

LINES = [
    "Brakka: I swing my axe at Roake", "Smuggler: stabs Nim", "Tamsin: I bandage Nim", "/roll", "/roll", "/ok", "/skip",
    "/type aid", "/ds 3", "/stunt on", "/init", "/next", "/round", "/hurt Nim 5", "/heal Nim 2", "/add npc Rat x2",
    "/remove Smuggler 2", "/set Nim strength=1", "/undo", "/undo 2", "/redo", "/scene end", "/reply",
    "Nim: I hide\nOswin: I run away",
]  # fmt: skip


def no_model():
    raise AssertionError("a replay must not need the model")


def body(status, name="Nim"):
    return status["pcs"][name]["vitality"]["body"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def resume(play, path):
    return lambda *lines: play(*lines, options=("--sample", "--journal", path))


@settings(max_examples=25)
@given(lines=st.lists(st.sampled_from(LINES), min_size=5, max_size=25))
def test_replay_equals_the_live_game_and_undo_inverts(judge, tmp_path_factory, lines):
    path = tmp_path_factory.mktemp("game") / "game.jsonl"
    game, _ = open_game(lambda: judge, path, seed=1, sample=True)
    opening = game.table
    for line in lines:
        before, steps = game.table, len(game.history.steps)
        assert "fault" not in answer_to(game, line).json.get("error", "")
        if len(game.history.steps) == steps + 1 and line != "/redo":
            after = game.table, game.desk
            game.undo(1)
            assert game.table == before
            game.redo(1)
            assert (game.table, game.desk) == after
    replayed = replay(journal.read(path), path)
    assert (replayed.table, replayed.desk, replayed.lessons) == (game.table, game.desk, game.history.lessons)
    answer_to(game, "/undo 1000")
    assert game.table == opening
    game.journal.close()


def test_a_step_holds_declaration_ruling_and_dice_and_replays_without_the_model(resume, path):
    *_, status = resume("Brakka: I swing my axe at Roake", "/roll", "/status")
    step = journal.read(path)[-1]
    assert step["ruling"]["text"] == "I swing my axe at Roake"
    assert step["events"][0]["rolls"][0]["faces"]
    game, _ = open_game(no_model, path)
    assert answer_to(game, "/status").json == status
    game.journal.close()


def test_undo_and_redo_cross_restarts_and_only_append(resume, path):
    resume("/hurt Nim 1", "/hurt Nim 2")
    written = path.read_bytes()
    assert body(resume("/undo", "/undo", "/status")[-1]) == 8
    assert body(resume("/redo", "/status")[-1]) == 7
    assert path.read_bytes().startswith(written)


def test_a_journal_cut_at_any_byte_keeps_every_whole_record(resume, path):
    resume("/hurt Nim 1", "/hurt Nim 2")
    whole = path.read_bytes()
    last = whole.rindex(b"\n", 0, -1) + 1
    for cut in (last + 1, last + 40, len(whole) - 2, len(whole) - 1):
        path.write_bytes(whole[:cut])
        resume("/hurt Nim 4")
        assert body(resume("/status")[0]) == (1 if cut == len(whole) - 1 else 3)
    assert whole[last : last + 40] in Path(f"{path}.torn").read_bytes()


def test_kill_9_loses_nothing_and_a_second_process_is_refused(narrator, resume, path):
    command = [sys.executable, "-m", "narrator", "play", "--sample", "--json", "--journal", str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        first.stdin.write("/hurt Nim 3\n")
        first.stdin.flush()
        assert "events" in json.loads(first.stdout.readline())
        second = narrator("play", "--journal", path)
        assert second.status == 2
        assert "open in another Narrator" in second.err
        first.kill()
    assert body(resume("/status")[0]) == 5


def test_a_full_disk_changes_nothing_and_play_goes_on(path, monkeypatch):
    game, _ = open_game(no_model, path, sample=True)
    written = path.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in answer_to(game, "/hurt Nim 3").json["error"]
    assert (path.read_bytes(), game.table.pcs["Nim"].vitality["body"]) == (written, 8)
    answer_to(game, "/hurt Nim 1")
    game.journal.close()
    assert replay(journal.read(path), path).table.pcs["Nim"].vitality["body"] == 7


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [lines[0], b"{oops", *lines[1:]], "damaged at line 2"),
        (lambda lines: [lines[0].replace(b'"version":1', b'"version":9'), *lines[1:]], "Upgrade"),
        (lambda lines: [b"my shopping list"], "not a Narrator journal"),
        (lambda lines: [lines[0], b'{"type":"undo","steps":1}', b""], "does not add up"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_alone(resume, path, spoil, cause):
    resume("/hurt Nim 1")
    spoilt = b"\n".join(spoil(path.read_bytes().split(b"\n")))
    path.write_bytes(spoilt)
    with pytest.raises(NarratorError, match=cause):
        open_game(no_model, path)
    assert path.read_bytes() == spoilt


def test_an_edited_table_file_is_noticed_and_can_be_brought_in(narrator, play, path, tmp_path):
    table = tmp_path / "table.toml"
    table.write_text('[[pc]]\nname = "Nim"\n[[npc]]\nname = "Rat"\ncp = 3')
    play("/hurt Nim 2", options=(table, "--journal", path))
    table.write_text("# only a comment\n" + table.read_text())
    assert narrator("play", "--journal", path).err == ""
    table.write_text('[[pc]]\nname = "Nim"\nattributes = { strength = 5 }\n[[npc]]\nname = "Bat"')
    assert "has changed" in narrator("play", "--journal", path).err
    status = play("/reload", "/status", options=("--journal", path))[-1]
    assert (body(status), status["pcs"]["Nim"]["attributes"]["strength"], list(status["npcs"])) == (4 + 3, 5, ["Bat"])
    assert narrator("play", "--journal", path).err == ""


@pytest.mark.parametrize(
    "stored", sorted((Path(__file__).parent / "stored").glob("journal-*.jsonl")), ids=lambda p: p.stem
)
def test_journals_of_released_versions_open_whole(stored):
    history = replay(journal.read(stored), stored)
    expected = json.loads(stored.with_suffix(".json").read_text("utf-8"))
    assert history.table == history.system.table.model_validate(expected["table"])
    assert [lesson.text for lesson in history.lessons] == expected["lessons"]
    assert history.desk.pending.reading.text == expected["pending"]
