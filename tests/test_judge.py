"""`narrator judge` and the Python API."""

import json
import shutil
import subprocess
import sys

import pytest

from narrator import Narrator, NarratorError
from narrator.files import bundled

CHANDELIER = "I swing from the chandelier and kick the trap"


def test_the_terminal_shows_the_ruling_and_its_reasons(narrator):
    shown = " ".join(narrator("judge", CHANDELIER).out.split())
    for part in (
        "Advance the Story",
        "DS ",
        "Roll ",
        "Cinematic stunt",
        "A failure costs Body Vitality",
        "Stunt level 2: uses the chandelier",
    ):
        assert part in shown
    assert "[" in shown


def test_json_keeps_the_contract(narrator):
    (ruling,) = narrator("judge", "--json", "--scene", "The cell is pitch dark.", stdin="I pick the lock\n").json
    assert ruling.keys() >= {
        "text",
        "system",
        "intent",
        "action",
        "confidence",
        "unsure",
        "alternatives",
        "skill",
        "target",
        "difficulty",
        "stunt",
        "odds",
    }
    assert ruling["difficulty"].keys() >= {"value", "base", "basis", "assumed", "modifiers"}
    assert ruling["stunt"].keys() >= {"feasibility", "level", "props", "warnings"}
    assert (ruling["action"], ruling["skill"], ruling["target"], ruling["odds"]) == (
        "advance",
        "thievery",
        "lock",
        None,
    )
    assert ruling["difficulty"]["value"] == ruling["difficulty"]["base"] + 1
    assert ruling == Narrator().judge("I pick the lock", scene="The cell is pitch dark.").model_dump(mode="json")


def test_a_character_gets_exact_odds(narrator, tmp_path):
    table = tmp_path / "table.toml"
    table.write_text(
        '[[pc]]\nname = "Hild"\nattributes = { strength = 6 }\n[[npc]]\nname = "Ogre"\ndefense = { body = 7 }'
    )
    (ruling,) = narrator("judge", "I swing my greataxe at the orge", "--table", table, "--as", "hild", "--json").json
    assert (ruling["target"], ruling["odds"]) == ("Ogre", pytest.approx(21 / 36))


def test_jsonl_answers_every_line_in_order(narrator):
    bad = [b"{oops", b'{"text": 3}', b"[]", b'{"text": "\xff"}', b"", b'{"text": "x", "system": "gurps"}']
    good = b'{"text": "I stab him"}'
    lines = [good, *bad, b'{"text": "\\ud800"}', b'{"text": "I stab him", "system": "cosmere"}', good]
    done = narrator("judge", "--jsonl", stdin=b"\n".join(lines))
    assert [answer.get("action", "error") for answer in done.json] == ["attack", *["error"] * 7, "strike", "attack"]
    assert done.json[0] == done.json[-1]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["  "], b"", "empty"),
        ([], b"", "empty"),
        ([], b"caf\xe9", "UTF-8"),
        (["caf\udce9"], b"", "UTF-8"),
        (["x" * 20_001], b"", "20,000"),
        ([], b"x" * 500_000, "20,000"),
        (["I run", "--system", "cosmer"], b"", "Did you mean cosmere"),
        (["I run", "--table", "nowhere.toml"], b"", "nowhere.toml"),
        (["I run", "--campaign", "nowhere"], b"", "no campaign"),
        (["I run", "--campaign", "../x"], b"", "cannot name a campaign"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_names_its_cause(narrator, arguments, stdin, cause):
    done = narrator("judge", *arguments, stdin=stdin)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("[[pc]\n", "line 1"),
        ("[pc]\nname = 'A'", "double brackets"),
        ("[[pcs]]\nname = 'A'", "Did you mean pc"),
        ("[[pc]]\nmos = {}", r"pc\[1\].name"),
        ("[[pc]]\nname = 'A'\n[[npc]]\nname = 'a'", "used twice"),
        (
            "[[pc]]\nname = 'A'\nattributes = { strength = 'four' }",
            "pc.A.attributes.strength: expected a valid integer",
        ),
        ("[[pc]]\nname = 'A'\nvitality = { body = 7 }", "expected at most 6"),
        ("[[npc]]\nname = 'A'\ndefence = { body = 1 }", "npc.A.defence: no such key"),
        ("[[npc]]\nname = 'A'\ndefense = { soul = 1 }", "'body', 'mind' or 'spirit'"),
        ("[house_rules]\nexploding_dice = 'maybe'", "exploding_dice: expected a valid boolean"),
        ("version = 2", "newer Narrator"),
    ],
)
def test_a_mistake_in_a_table_file_names_the_key(tmp_path, toml, cause):
    (tmp_path / "table.toml").write_text(toml)
    with pytest.raises(NarratorError, match=cause):
        Narrator(table=tmp_path / "table.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "table.toml").write_text('[[pc]]\r\nname = "Zoë"\r\n', encoding, newline="")
    assert Narrator(table=tmp_path / "table.toml").judge("I run", actor="zoë").actor == "Zoë"


def test_a_damaged_model_is_reported(narrator, tmp_path, monkeypatch):
    model = shutil.copytree(bundled("models/reader"), tmp_path / "reader")
    with (model / "encoder.onnx").open("r+b") as file:
        file.seek(9_000_000)
        file.write(b"oops")
    monkeypatch.setenv("NARRATOR_MODEL", str(model))
    done = narrator("judge", "I run")
    assert done.status == 2
    assert "damaged" in done.err
    assert "Reinstall" in done.err


def test_help_and_the_rules_load_nothing_heavy():
    modules = "sys, json, narrator.cli.main, narrator.cli.repl.start, narrator.rules.coolname"
    script = f"import {modules}; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert not {"spacy", "onnxruntime", "torch"} & set(loaded)


def test_a_reading_with_a_runner_up_is_never_shown_as_certain(judge):
    from rich.console import Console

    from narrator.cli.render import ruling_view
    from narrator.rules.coolname import SYSTEM

    ruling = judge.judge(SYSTEM, SYSTEM.blank_table(), CHANDELIER, None).model_copy(update={"confidence": 1.0})
    for alternatives, shown in ((ruling.alternatives, ">99% sure"), ((), "100% sure")):
        console = Console(record=True)
        console.print(ruling_view(ruling.model_copy(update={"alternatives": alternatives}), SYSTEM))
        assert shown in console.export_text()
