"""Dates stay as their transcripts write them. They are worked out only to answer `--since`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from narrator.errors import NarratorError
from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.post import Post

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_PLAIN_DAYS = (
    re.compile(r"(?P<year>\d{4})[/.-] ?(?P<month>\d\d?)[/.-] ?(?P<day>\d\d?)"),
    re.compile(r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)\b"),
    re.compile(rf"\b{_MONTH} +(?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})"),
    re.compile(rf"(?P<day>\d\d?)[ -]{_MONTH},?[ -](?P<year>\d{{4}}|\d\d)\b"),
)
_EITHER_WAY = re.compile(r"(?<!\d)(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)\b")
_TIME = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.]\d\d)? ?(?:([ap])\.? ?m)?")


def from_epoch(milliseconds: float | None) -> str | None:
    if milliseconds:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="seconds")
    return None


def parse_since(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    except ValueError as error:
        raise NarratorError(f'--since {text!r} is not a date. Write it as 2026-05-09 or "2026-05-09 18:30".') from error


def moment(date: str, day_first: bool) -> datetime | None:
    """The time on the transcript's own clock, to the minute."""
    date = date.lower()
    if found := _EITHER_WAY.search(date):
        day, month, year = found.group(1, 2, 3) if day_first else found.group(2, 1, 3)
    elif found := next(filter(None, (pattern.search(date) for pattern in _PLAIN_DAYS)), None):
        day, month, year = found.group("day", "month", "year")
    else:
        return None
    hour = minute = 0
    if time := _TIME.search(date, found.end()):
        hour, minute = int(time[1]) % 12 + 12 * (time[3] == "p") if time[3] else int(time[1]), int(time[2])
    try:
        number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
        return datetime(int(year) + 2000 * (len(year) == 2), number, int(day), hour, minute)
    except ValueError:
        return None


def are_before(posts: Sequence[Post], since: datetime, day_first: bool | None = None) -> list[bool | None]:
    """Whether each post of one file is older than `since`; None where its date does not say."""
    orders = [False, True] if day_first is None else [day_first]
    readings = [[moment(post.date or "", order) for post in posts] for order in orders]
    fewest_unread = min(reading.count(None) for reading in readings)
    answers = [
        [None if when is None else when < since for when in reading]
        for reading in readings
        if reading.count(None) == fewest_unread
    ]
    for post, one, other in zip(posts, answers[0], answers[-1], strict=True):
        if one != other:
            cure = "Say which with --day-first or --month-first."
            raise TranscriptError(f"{post.place}: {post.date!r} could start with the day or the month. {cure}")
    return answers[0]
