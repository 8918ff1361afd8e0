"""The system that docs/adding-a-system.md prints is installed as the page says, and played."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

from narrator.rules import registry

PAGE = (Path(__file__).parent.parent / "docs" / "adding-a-system.md").read_text("utf-8")
ATTACK = "I attack the wolf with my sword"
GRIT = ("--system", "grit")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """What pip would leave in site-packages."""
    project, site = tomllib.loads(block("toml"))["project"], tmp_path / "site"
    info = site / "narrator_grit-1.0.dist-info"
    info.mkdir(parents=True)
    (site / "grit.py").write_text(block("python"), "utf-8")
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n")
    [(group, points)] = project["entry-points"].items()
    (info / "entry_points.txt").write_text(f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in points.items()))
    monkeypatch.syspath_prepend(site)
    yield site
    sys.modules.pop("grit", None)
    registry.system_named.cache_clear()


def test_the_page_uses_only_the_public_api():
    assert set(re.findall(r"^(?:from|import) (narrator\S*)", block("python"), re.MULTILINE)) == {"narrator.plugin"}


def test_it_is_played_journalled_and_undone(play, tmp_path):
    options = (*GRIT, "--sample", "--journal", tmp_path / "game.jsonl")
    _, ruling, missed, _, _, won = play(
        "/init", f"Juno: {ATTACK}", "/roll 6", f"Juno: {ATTACK}", "/roll 7", "/status", options=options
    )
    assert (ruling["action"], ruling["target"], ruling["difficulty"]["value"]) == ("fight", "Wolf", 9)
    assert ruling["odds"] == pytest.approx(21 / 36)
    assert "Juno fails" in missed["events"][0]["text"]
    assert (won["npcs"]["Wolf"]["hearts"], won["order"]) == (0, ["Juno"])
    resumed, _, undone = play("/status", "/undo", "/status", options=options)
    assert (resumed, undone["npcs"]["Wolf"]["hearts"]) == (won, 1)


def test_its_own_command_is_listed_and_can_forbid(play):
    listed, _, again, _, status = play("/help rest", "/rest", "/rest", "/rest!", "/status", options=(*GRIT, "--sample"))
    assert listed["help"][0]["command"] == "/rest"
    assert "rested already" in again["error"]
    assert status["pcs"]["Juno"]["hearts"] == 5


def test_the_other_commands_take_it(narrator, tmp_path):
    (tmp_path / "table.toml").write_text('system = "grit"\n[house_rules]\nusual = 8\n')
    ruling = narrator("judge", "I pick the lock", "--table", tmp_path / "table.toml", "--json").json[0]
    assert (ruling["system"], ruling["action"], ruling["difficulty"]["value"]) == ("grit", "dare", 8)
    assert narrator("odds", 0, 10, *GRIT, "--json").json[0]["rows"][0]["values"] == [pytest.approx(6 / 36)]
    assert narrator("practise", ATTACK, *GRIT, "--json").json[0]["ruling"]["action"] == "fight"
    (tmp_path / "posts.txt").write_text(ATTACK + "\n")
    assert narrator("batch", tmp_path / "posts.txt", *GRIT, "--format", "jsonl").json[0]["ruling"]["action"] == "fight"


@pytest.mark.parametrize(
    ("source", "message"),
    [("import a_module_that_is_missing", "cannot be loaded"), ("SYSTEM = 3", "must be an instance")],
)
def test_a_broken_system_is_explained(narrator, site, source, message):
    (site / "grit.py").write_text(source)
    done = narrator("odds", 0, 10, *GRIT)
    assert done.status == 2 and message in done.err
