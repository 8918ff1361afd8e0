import io
import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees what a real GM has stored."""
    monkeypatch.setenv("NARRATOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "100")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    from narrator.judging import Judge

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NARRATOR_HOME", str(tmp_path_factory.mktemp("home")))
        return Judge()


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def narrator(monkeypatch, capsys):
    """Run the command in this process."""
    from narrator.cli.main import main

    def run(*arguments, stdin=""):
        raw = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
        monkeypatch.setattr(sys, "argv", ["narrator", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Done(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def play(narrator):
    """Pipe lines through `narrator play --json`, and get one answer for each."""

    def run(*lines, options=("--sample",)):
        done = narrator("play", "--json", *options, stdin="".join(line + "\n" for line in lines))
        assert done.status == 0, done.err
        assert len(done.json) == len(lines)
        return done.json

    return run
