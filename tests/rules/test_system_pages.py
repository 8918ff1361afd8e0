"""The pages for Braincraft and Cosmere name every command and key, and their examples are real."""

import re
from pathlib import Path

import pytest

from helpers import Sitting

pytestmark = pytest.mark.parametrize("name", ["braincraft", "cosmere"])


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text("utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_every_command_and_key_is_there(name):
    game = Sitting(block(name, "toml"))
    [sheet] = game.table.pcs.values()
    keys = {*sheet.model_dump(), *game.table.house_rules.model_dump()} - {"name", "aliases"}
    commands = {f"/{one.name}" for one in (*game.system.options, *game.system.moves)}
    assert [word for word in keys | commands if not re.search(rf"`{word}\b", page(name))] == []


def test_the_exchange_is_what_happens(name, narrator):
    lines = block(name, "text").splitlines()
    typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
    shown = " ".join(narrator("play", "--system", name, "--sample", stdin=typed).out.split())
    assert [line for line in lines if line[0] != ">" and " ".join(line.split()) not in shown] == []
