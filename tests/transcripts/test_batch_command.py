"""`narrator batch` from end to end. Nothing here depends on which action the model picks."""

import json
from pathlib import Path

import pytest
import typer
from exports import EXPORTS, SCENE
from typer.testing import CliRunner

from narrator.cli.batch import batch
from narrator.errors import NarratorError
from narrator.judging import Judge
from narrator.transcripts import rulings, workers

SAMPLES = Path(__file__).parents[2] / "transcripts"
app = typer.Typer()
app.command()(batch)


@pytest.fixture(scope="module")
def shared_judge(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NARRATOR_HOME", str(tmp_path_factory.mktemp("home")))
        yield Judge()


@pytest.fixture(autouse=True)
def judge(shared_judge, monkeypatch, tmp_path):
    monkeypatch.setattr(rulings, "Judge", lambda lexicons: shared_judge)
    monkeypatch.chdir(tmp_path)
    Path("mill.txt").write_text(EXPORTS["named.txt"], "utf-8")
    return shared_judge


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], input=stdin, catch_exceptions=False)


def rows(*arguments, stdin=None):
    result = run(*arguments, "--format", "jsonl", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_players_get_rulings_and_the_gm_does_not():
    found = rows("mill.txt", "--gm", "QUILL", "--system", "coolname")
    assert [(row["author"], row["text"]) for row in found] == SCENE
    assert [row["role"] for row in found] == ["gm", "player", "player", "gm", "player"]
    assert [row["ruling"] and row["ruling"]["system"] for row in found[:2]] == [None, "coolname"]
    assert [(row["position"], row["line"]) for row in found[2:4]] == [(3, 3), (4, 5)]


def test_the_samples_run_and_their_gms_are_found():
    result = run(SAMPLES)
    assert result.exit_code == 0
    assert "GM: Anouk (marked" in result.stderr
    assert "GM: Hollis, Wren (a guess" in result.stderr


def test_every_post_is_accounted_for_and_whispers_stay_out():
    text = f"The Mill\nQuill: Dusk.\nOskar: !roll 1d6\nOskar: /w gm I pocket it.\nOskar: {'la ' * 7000}\nOskar: I run."
    result = run("--gm", "quill", "--gm", "Oscar", stdin=text)
    assert "pocket" not in result.stdout
    for words in ("Read 6 posts from stdin (named)", "Ruled on 1 ", "1 by the GM; skipped 4", "Did you mean Oskar?"):
        assert words in result.stderr
    for reason in ("title", "dice", "whisper", "over 20,000 characters"):
        assert f"1 skipped: {reason}" in result.stderr
    assert [row["text"] for row in rows("-", "--whispers", stdin=text) if row["whisper"]] == ["I pocket it."]


def test_each_post_is_ruled_in_the_scene_so_far_and_each_file_starts_afresh(judge, monkeypatch):
    scenes, declare = [], judge.declare
    monkeypatch.setattr(judge, "declare", lambda *given: scenes.append(given[1].scene) or declare(*given))
    Path("b.txt").write_text("Tom: I run.\nQuill: Snow. ((brb))\nQuill: /w Tom A trap!\nTom: I hide.")
    rows("mill.txt", "b.txt", "--gm", "Quill")
    assert scenes == [SCENE[0][1], SCENE[0][1], f"{SCENE[0][1]}\n\n{SCENE[3][1]}", "", "Snow."]


def test_repeats_show_even_of_a_post_before_since(judge, monkeypatch):
    read = judge.reader.read
    stunt = {"level": 2, "intent": "attack", "intents": {"attack": 1.0}}
    monkeypatch.setattr(judge.reader, "read", lambda text: read(text).model_copy(update=stunt))
    text = "".join(f"Renée — 2026-05-{day}\n{SCENE[1][1]}\n" for day in (16, 17))
    first, second = rows(stdin=text)
    repeats = [any(w["kind"] == "repeat" for w in row["ruling"]["stunt"]["warnings"]) for row in (first, second)]
    assert repeats == [False, True]
    assert rows("--since", "2026-05-17", stdin=text) == [second]


def test_an_author_plays_the_character_of_that_name():
    Path("table.toml").write_text('[[pc]]\nname = "Oskar Miller"\n')
    assert [row["ruling"]["actor"] for row in rows("mill.txt", "--table", "table.toml")[1:3]] == [None, "Oskar Miller"]


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_a_report_can_be_read_again(ending):
    Path("mill.txt").write_text("DM: Dusk.\nOskar: - I run.\nOskar: !roll 1d6")
    run("mill.txt", "-o", f"out.{ending}")
    one, other = ([(r["author"], r["role"], r["text"]) for r in rows(file)] for file in ("mill.txt", f"out.{ending}"))
    assert one == other


def test_a_bad_file_does_not_stop_the_others_or_replace_an_earlier_report():
    Path("out.md").write_text("earlier")
    result = run("missing.txt", "mill.txt", "-o", "out.md")
    assert result.exit_code == 2
    assert "missing.txt: cannot open it" in result.stderr
    assert "pitchfork" in Path("out.partial.md").read_text("utf-8")
    assert run("missing.txt", "-o", "out.md").exit_code == 2
    assert Path("out.md").read_text() == "earlier"


def test_an_interrupted_run_leaves_the_earlier_report(judge, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(judge, "rule", interrupt)
    Path("out.csv").write_text("earlier")
    assert run("mill.txt", "-o", "out.csv").exit_code != 0
    assert Path("out.csv").read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["mill.txt", "out.csv"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--format", "pdf"], "Choose from: table, jsonl"),
        (["--from", "slack"], "Choose from: discord-json"),
        (["--since", "last week"], "not a date"),
        (["-o", "mill.txt"], "would overwrite a transcript"),
        (["-o", "."], "is a folder"),
        (["-o", "nowhere/out.md"], "Cannot write"),
    ],
)
def test_bad_options(arguments, says):
    with pytest.raises(NarratorError, match=says):
        run("mill.txt", *arguments)


def test_jobs_change_nothing(monkeypatch):
    monkeypatch.setattr(workers, "CHUNK", 1)
    monkeypatch.setattr(workers.os, "cpu_count", lambda: 2)
    assert rows(SAMPLES / "toll-house.txt", "--jobs", 2) == rows(SAMPLES / "toll-house.txt")
