"""`narrator odds`. Expected numbers are counted by hand or by plain enumeration."""

import io
import re
from itertools import product
from pathlib import Path

import pytest
from rich.console import Console

from narrator.cli.odds import report_view
from narrator.rules import registry
from narrator.rules.odds import OddsReport, OddsRow


@pytest.fixture
def rows(narrator):
    def run(*arguments):
        done = narrator("odds", *arguments, "--json")
        assert done.status == 0, done.err
        return {row["label"]: row["values"] for row in done.json[0]["rows"]}

    return run


@pytest.fixture
def table_file(tmp_path):
    def write(toml):
        (tmp_path / "table.toml").write_text(toml)
        return tmp_path / "table.toml"

    return write


def drawn(chances, width=80, encoding="utf-8"):
    rows = tuple(OddsRow(label=label, values=(chance,)) for label, chance in chances.items())
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    Console(file=file, width=width).print(report_view(OddsReport(title="t", columns=("p",), chances=("p",), rows=rows)))
    file.seek(0)
    return file.read()


def test_a_cool_name_check_and_a_stunts_expected_loss(rows):
    # 2d6 falls short of 7 by 5, 4, 3, 2 and 1 in 1, 2, 3, 4 and 5 ways.
    assert rows(6, 7)["DS 7 (asked)"] == pytest.approx([21 / 36, 35 / 36, 35 / 15])
    assert rows("--score", 6, "--ds", 7) == rows(6, 7)


def test_house_rules_count(rows, table_file):
    exploding = table_file("[house_rules]\nexploding_dice = true")
    assert rows(2, 8, "--table", exploding)["DS 8 (asked)"][0] == pytest.approx(1 / 6 * 5 / 6)
    critical = table_file("system = '13th-age'\n[house_rules]\ncritical_failure = true\ncritical_failure_after = 2")
    assert rows(5, 16, "--table", critical)["level 1"][0] == pytest.approx(0.5 + 0.1 * 0.5)


def test_the_four_reward_systems_at_each_level(rows):
    def boosted(*sides):
        throws = list(product(range(1, 21), *(range(1, n + 1) for n in sides)))
        return sum(throw[0] > 1 and min(20, sum(throw)) >= 12 for throw in throws) / len(throws)

    point = [12.5 / 20, 1 - 11 / 20 * 9 / 20]
    found = rows(5, 17, "--system", "13th-age")  # the die must show 12
    assert found["no stunt"] == pytest.approx([9 / 20] * 5)
    assert found["level 1"] == pytest.approx([9 / 18 * (1 - 0.1**5), 10 / 20, boosted(4), *point])
    assert found["level 2"] == pytest.approx([9 / 16 * (1 - 0.2**5), 12 / 20, boosted(6, 6), *point])
    assert found["level 3"] == pytest.approx([279 / 384 * (1 - 0.04**5), 1 - 0.4**2, boosted(8, 8, 8), *point])


def test_only_a_flat_bonus_reaches_past_20(rows, table_file):
    strict = table_file("system = '13th-age'\n[house_rules]\nnatural_20_succeeds = false")
    assert rows(0, 22, "--table", strict)["level 2"] == pytest.approx([0, 2 / 20, 0, 0, 1 / 20])


def test_the_comparison_is_a_table_and_a_chart(narrator):
    lines = narrator("odds", 5, 17, "--system", "13th-age").out.splitlines()
    assert ["level", "2", "56.2%", "60.0%", "79.4%", "62.5%", "75.3%"] in [line.split() for line in lines]
    assert sum("█" in line for line in lines) == 1 + 3 * 5
    assert "averages 7.50, 7.88 at level 2 and 11 at level 3" in " ".join(" ".join(lines).split())  # d8+3, at least 6


@pytest.mark.parametrize(
    ("bonus", "ac", "hits", "even", "verdict"),
    [(5, 14, 12, 6, "the same as"), (4, 14, 11, 6, "more than"), (5, 15, 11, 5, "less than")],
)
def test_a_combination_against_a_normal_attack(narrator, rows, bonus, ac, hits, even, verdict):
    assert rows(bonus, ac, "--system", "combat-stunts") == {
        "normal attack": [hits / 20, hits / 20, 0],
        "simple stunt": [hits / 20, 0, hits / 20],
        "combination: double": [even / 20, 2 * even / 20, 0],
        "combination: effect": [even / 20, even / 20, even / 20],
    }
    assert verdict in narrator("odds", bonus, ac, "--system", "combat-stunts", "--json").json[0]["notes"][0]


def test_a_number_left_out_comes_from_the_table_and_is_owned_up_to(narrator, table_file):
    path = table_file("system = 'combat-stunts'\n[[pc]]\nname = 'Ada'\nattack = 7\n[[npc]]\nname = 'Orc'\nac = 18")
    answer = narrator("odds", "--table", path, "--json").json[0]
    assert (answer["score"], answer["difficulty"], answer["assumed"]) == (7, 18, ["score", "difficulty"])
    assert "Ada's plain attack" in answer["notes"][-1]


@pytest.mark.parametrize("system", registry.names())
@pytest.mark.parametrize("numbers", [(), ("--score", -50, "--dc", 200), (200, 0)])
def test_every_system_answers_bare_and_at_the_limits(narrator, system, numbers):
    answer = narrator("odds", *numbers, "--system", system, "--json").json[0]
    at = [answer["columns"].index(column) for column in answer["chances"]]
    assert at
    assert all(0 <= row["values"][column] <= 1 for row in answer["rows"] for column in at)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((5, 999), "from 0 to 200"), ((5, "--score", 6), "given twice"), (("--system", "13th"), "Did you mean 13th-age")],
)
def test_bad_input(narrator, arguments, message):
    done = narrator("odds", *arguments)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_negative_bonus(rows):
    assert rows("--score", -1, "--dc", 10, "--system", "combat-stunts")["normal attack"][0] == 10 / 20


def test_bars_are_to_scale_and_fit_the_terminal():
    bars = [line for line in drawn({"none": 0, "half": 0.5, "all": 1}).splitlines() if "│" in line]
    assert [line.count("█") for line in bars] == [0, 25, 50]
    narrow = [line for line in drawn({"half": 0.5, "all": 1}, width=35).splitlines() if "│" in line]
    assert [(line.count("█"), len(line) <= 35) for line in narrow] == [(10, True), (20, True)]


def test_a_plain_terminal_gets_plain_bars():
    assert "|" + "#" * 25 + " " * 25 + "|" in drawn({"half": 0.5}, encoding="ascii")


def test_near_certainty_is_not_shown_as_certainty():
    shown = drawn({"nearly": 0.99999, "hardly": 0.00001})
    assert (shown.count(">99.9%"), shown.count("<0.1%")) == (2, 2)


def test_the_manual_shows_real_output(narrator, monkeypatch):
    monkeypatch.setenv("COLUMNS", "90")
    manual = (Path(__file__).parents[1] / "docs" / "odds.md").read_text(encoding="utf-8")
    examples = re.findall(r"\$ narrator (.*?)\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 3
    for command, shown in examples:
        assert narrator(*command.split()).out.split() == shown.split()
