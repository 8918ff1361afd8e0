"""Who is the GM, which posts are old, and what the scene holds."""

from datetime import datetime

import exports
import pytest
from exports import EXPORTS, thread

from narrator.errors import NarratorError
from narrator.transcripts.dates import moment
from narrator.transcripts.roles import find_gms
from narrator.transcripts.rows import in_character
from narrator.transcripts.scene import RunningScene
from narrator.transcripts.threads import Options

MILL = EXPORTS["named.txt"]


def gms(text, **options):
    read = thread(text, **options)
    find_gms([read], Options(**options))
    return list(read.gms)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (MILL, {}, ["Quill"]),
        (f"Oskar: I am here.\n{MILL}", {}, ["Quill"]),
        (MILL, {"gms": ["RENEE", "@oskar#1234"]}, ["Renée", "Oskar"]),
        (MILL, {"infer_gm": False}, []),
        (MILL, {"players": ["quill"]}, []),
        (MILL.replace("Oskar:", "Oskar (GM):"), {}, ["Oskar"]),
        ("DM: Hello.\nOskar: I run.", {}, ["DM"]),
        ('Oskar: "You will regret it!" Oskar jabs.\nRenée: I run.\nTom: The ladder creaks as Tom climbs.', {}, []),
        ("The mill is dark, and you hear wolves.\nOskar: I run.\nRenée: I hide.", {}, [None]),
        (exports.discord_json([exports.message("q_77", "Dusk.", nickname="Quill")]), {"gms": ["Q_77"]}, ["Quill"]),
    ],
)
def test_who_is_the_gm(text, options, expected):
    assert gms(text, **options) == expected


@pytest.mark.parametrize(
    "date",
    [
        "2026-05-17T20:10:03.1200000+02:00",
        "17-May-26 08:10 PM",
        "5/17/26, 8:10 PM",
        "17.05.2026 20:10",
        "May 17, 2026 8:10PM",
        "Sun 17 May 2026 at 20:10",
    ],
)
def test_dates(date):
    assert moment(date, day_first=False) == datetime(2026, 5, 17, 20, 10)


def early(*dates, since=datetime(2026, 5, 1), **options):
    text = "".join(f"Oskar — {date}\nI run.\n" for date in dates)
    return [post.early for post in thread(text, since=since, **options).posts]


def test_the_file_settles_whether_the_day_comes_first_or_the_user_must():
    assert early("04/06/2026", "13/06/2026", "Today at 9:00") == [False, False, False]
    assert early("04/06/2026", "06/13/2026") == [True, False]
    assert early("01/02/2026") == [True]
    assert early("04/06/2026", day_first=False) == [True]
    with pytest.raises(NarratorError, match=r"line 1: '04/06/2026' .* --day-first"):
        early("04/06/2026")


def test_short_posts_keep_a_description_in_the_scene_and_long_ones_move_on():
    scene = RunningScene("A millstone turns.")
    for _ in range(8):
        scene.add("Roll for it.")
    assert scene.prose.startswith("A millstone turns.\n\nRoll")
    for _ in range(4):
        scene.add("Snow. " * 5000)
    assert "millstone" not in scene.prose
    assert len(scene.prose) <= 20_000


def test_notes_are_no_part_of_the_scene():
    assert in_character("A rope (frayed) hangs. ((My lamp broke.)) (Back soon)").strip() == "A rope (frayed) hangs."
