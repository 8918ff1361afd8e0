"""Play at the real prompt, with the real model."""

import json
import re

from test_terminal import Terminal, pytestmark  # noqa: F401


def test_a_shy_player_asks_for_a_hint_retries_and_comes_back(home):
    terminal = Terminal("practise", "--deal", "tavern", NO_COLOR="1")
    terminal.until("Put the collector on the floor. | /hint")
    terminal.send("\r", "not his feet")
    terminal.send("oops", "> oops")
    terminal.send("\x03I attack him\r", "press Up to edit")
    assert "Level 0" in terminal.text
    terminal.send("\x1b[A by kicking the stool hard into his shins as he charges, so that he falls flat\r", "Better!")
    assert "✓ to what end  so that he falls flat" in terminal.text
    terminal.send("/next\r", "Scene 2 of 5")
    terminal.send("/prog", "your rank and badges")
    terminal.send("\t", "> /progress")
    terminal.send("\r", "Scenes tried: 1 of")
    terminal.send("\x04", "Your stars are saved")
    assert terminal.child.wait() == 0
    assert not re.search(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]", terminal.raw)
    assert json.loads((home / "practice.json").read_text())["scenes"]["tavern"]["text"].startswith("I attack him by")

    terminal = Terminal("practice")
    terminal.until("Stuck?")
    assert "Welcome back." in terminal.text
    terminal.child.send("\x03")
    assert terminal.child.wait() == 0
