import csv

import pytest

from narrator import Narrator

HAWK = "I whistle for my owl to circle over the village"
CAMPAIGN = ("--campaign", "north")


def test_an_overrule_reaches_paraphrases_only_in_its_campaign(play):
    play(HAWK, "/type clear", "/ds 9", options=CAMPAIGN)
    close, other = play("I whistle and my owl circles over the village", "I pick the lock", options=CAMPAIGN)
    assert (close["action"], close["difficulty"]["value"], close["taught"]) == ("clear", 9, HAWK)
    assert (other["action"], other["taught"]) == ("advance", None)
    assert Narrator(campaign="north").judge(HAWK).action == "clear"
    assert Narrator().judge(HAWK).taught is None


def test_a_negated_declaration_is_not_the_same(play):
    assert play(HAWK, "/type clear", HAWK.replace("I ", "I don't "))[-1]["taught"] is None


def test_lessons_are_listed_and_forgotten(play):
    *_, listed, _, ruling = play(HAWK, "/teach slow", "I pick the lock", "/teach", "/lessons", "/forget 1", HAWK)
    assert [lesson["action"] for lesson in listed["lessons"]] == ["slow", "advance"]
    assert ruling["taught"] is None


def test_a_taught_difficulty_still_takes_the_scenes_conditions(play):
    *_, ruling = play("I pick the lock", "/ds 4", "/scene It is pitch dark.", "I pick the lock", options=())
    assert (ruling["difficulty"]["base"], ruling["difficulty"]["value"]) == (4, 5)


def test_a_taught_defense_holds_for_that_foe_alone(play):
    *_, same, other = play("Nim: I stab Smuggler 1", "/ds 9", "Nim: I stab Smuggler 1", "Nim: I stab Smuggler 2")
    assert (same["difficulty"]["value"], other["difficulty"]["value"]) == (9, 3)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-16"), ("\t", "cp1252")])
def test_a_corrected_csv_is_imported(play, tmp_path, separator, encoding):
    rows = [
        ["Café session"],
        [],
        ["Text", "Action", "Correct action", "correct_difficulty"],
        [HAWK, "aid", "Slow", "7"],
        ["I wave", "none", "", ""],
    ]
    path = tmp_path / "fixed.csv"
    path.write_text("\r\n".join(separator.join(row) for row in rows), encoding, newline="")
    _, listed, ruling = play(f"/teach {path}", "/lessons", HAWK, options=())
    assert len(listed["lessons"]) == 1
    assert (ruling["action"], ruling["difficulty"]["value"]) == ("slow", 7)


def test_the_batch_report_can_be_corrected_and_imported(narrator, play, tmp_path):
    posts, report = tmp_path / "posts.txt", tmp_path / "report.csv"
    posts.write_text(f"Ann: {HAWK}\nBo: I pick the lock\n")
    narrator("batch", posts, "--format", "csv", "-o", report, "--gm", "Wren")
    with report.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0]["correct_action"] = "delay"
    with report.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert play(f"/teach {report}", HAWK)[-1]["action"] == "delay"


def test_a_bad_row_imports_nothing(play, tmp_path):
    path = tmp_path / "fixed.csv"
    path.write_text("text,correct_action\nI wave,aid\nI nod,atack\n")
    failed, listed = play(f"/teach {path}", "/lessons")
    assert "row 3" in failed["error"]
    assert listed["lessons"] == []
