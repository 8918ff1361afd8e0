"""Drive the real prompt through a terminal."""

import os
import re
import sys
import time

import pyte
import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Terminal:
    def __init__(self, *arguments, **environment):
        self.screen, self.raw = pyte.Screen(110, 50), ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            sys.executable, ["-m", "narrator", *arguments], dimensions=(50, 110), encoding="utf-8",
            env=os.environ | {"TERM": "xterm-256color"} | environment,
        )  # fmt: skip
        self.screen.write_process_input = self.child.send

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, wanted):
        deadline = time.monotonic() + 120
        while wanted not in self.text:
            assert time.monotonic() < deadline, self.text
            try:
                chunk = self.child.read_nonblocking(65536, timeout=0.2)
            except pexpect.TIMEOUT:
                continue
            self.raw += chunk
            self._stream.feed(chunk)

    def send(self, keys, wanted):
        self.child.send(keys)
        self.until(wanted)


def test_a_new_gm_plays_the_sample_and_resumes_it():
    terminal = Terminal(NO_COLOR="1")
    terminal.until("sample encounter")
    terminal.send("\r", "Round 1 | Free the Sluice CP 6 (+2)")
    terminal.send("Brak\t", "> Brakka:")
    terminal.send("I swing my axe at Roake\r", "/roll /ok /skip")
    terminal.send("/roll 12\r", "8 left")
    terminal.send("oops", "> oops")
    terminal.send("\x03", "/help")
    terminal.send("\x1b[200~Nim: I hide\n/quit\nOswin: I run away\x1b[201~", "Oswin: I run away")
    terminal.send("\r", "1 queued")
    terminal.send(
        "Tamsin: I sing\r/hurt Nim 5\rBrakka: I wait\r", "3 queued"
    )  # a paste that the terminal does not mark
    terminal.send("\x04", "narrator play --campaign game-")
    assert terminal.child.wait() == 0
    assert not re.search(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]", terminal.raw)

    terminal = Terminal()
    terminal.until("resume game-")
    terminal.send("r\r", "3 queued")
    assert "CP 8/14" in terminal.text
    assert "Body 8/8" in terminal.text
    terminal.send("/quit\r", "Saved")
    assert terminal.child.wait() == 0
