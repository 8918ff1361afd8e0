"""The progress file."""

import errno
import json
import os
from pathlib import Path

import pytest

from narrator.coach.progress import Best, ProgressFile

VERSION_1 = (Path(__file__).parents[1] / "stored" / "practice-v1.json").read_text()


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "practice.json"


def earn(file, scene="crypt", stars=2, text="I roll the urn"):
    file.change(lambda progress: progress.record(scene, Best(stars=stars, level=2, text=text), ["Daredevil"]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_and_grows(path, encoding):
    path.write_text(VERSION_1, encoding, newline="\r\n")
    file = ProgressFile()
    assert (file.progress.stars, file.progress.tries, file.notices) == (4, 5, [])
    assert (file.progress.rank, file.progress.next_rank) == ("Understudy", ("Sidekick", 6))
    earn(file)
    again = ProgressFile().progress
    assert (again.stars, again.tries, again.badges) == (6, 6, ["Take two", "Full picture", "Daredevil"])
    assert again.scenes["fete"].text.endswith('"bon appétit"')


def test_nothing_is_written_before_a_try(home):
    assert ProgressFile().progress.stars == 0
    assert not home.exists()


def test_a_worse_try_leaves_the_best():
    earn(ProgressFile(), stars=3, text="better")
    earn(ProgressFile(), stars=2, text="worse")
    assert ProgressFile().progress.scenes["crypt"] == Best(stars=3, level=2, text="better")


def test_two_windows_keep_each_others_stars():
    one, other = ProgressFile(), ProgressFile()
    earn(one, "crypt")
    earn(other, "brig")
    assert list(ProgressFile().progress.scenes) == ["crypt", "brig"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON at line 1"),
        (VERSION_1[:40].encode(), "not valid JSON at line 4"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\0\0\0\0", "not text"),
        (b"[]", "expected a JSON object"),
        (b"{}", "version: this key is required"),
        (VERSION_1.replace('"stars": 3', '"stars": 9').encode(), "scenes.tavern.stars"),
        (VERSION_1.replace('"tries"', '"goes"').encode(), "goes: no such key"),
        (b'{"version": 2, "medals": []}', "newer Narrator"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_file_is_reported_once_and_never_overwritten(path, content, cause):
    path.write_bytes(content)
    file = ProgressFile()
    earn(file)
    earn(file, "brig")
    [notice] = file.notices
    assert cause in notice
    assert str(path) in notice
    assert (file.saved, file.progress.stars) == (False, 4)
    assert path.read_bytes() == content


def test_stars_earned_meanwhile_are_saved_once_the_file_is_mended(path):
    path.write_text("oops")
    file = ProgressFile()
    earn(file)
    path.write_text(VERSION_1)
    earn(file, "brig")
    assert file.saved
    assert list(json.loads(path.read_text())["scenes"]) == ["tavern", "fete", "crypt", "brig"]


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text(VERSION_1)
    monkeypatch.setattr(os, "fsync", full)
    file = ProgressFile()
    earn(file)
    assert "No space left" in file.notices[0]
    assert path.read_text() == VERSION_1
    assert list(path.parent.iterdir()) == [path]


def test_a_home_that_is_a_file_is_reported(home):
    home.write_text("mine")
    file = ProgressFile()
    earn(file)
    assert "NARRATOR_HOME" in file.notices[0]
    assert home.read_text() == "mine"
