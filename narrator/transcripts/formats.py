"""The formats, and how one is chosen. A new format is a module in readers/ and a line here."""

from collections.abc import Iterator
from typing import Protocol

from narrator.transcripts.limits import MAX_POSTS, TranscriptError
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.readers import (
    CERTAIN,
    bbcode,
    discord_csv,
    discord_html,
    discord_json,
    discord_paste,
    discord_txt,
    foundry,
    irc,
    json_records,
    lines,
    markdown,
    named,
    roll20_archive,
    roll20_page,
    roll20_paste,
    rpol,
    spreadsheet,
)
from narrator.transcripts.readers.html_text import is_html
from narrator.transcripts.source import Source


class Format(Protocol):
    def sniff(self, source: Source) -> float:
        """The weight of the evidence for this format: 0 for none."""

    def read(self, source: Source) -> Iterator[Post]: ...


FORMATS: dict[str, Format] = {
    "discord-json": discord_json,
    "discord-html": discord_html,
    "roll20": roll20_archive,
    "roll20-page": roll20_page,
    "jsonl": json_records,
    "discord-csv": discord_csv,
    "discord-txt": discord_txt,
    "csv": spreadsheet,
    "foundry": foundry,
    "discord-paste": discord_paste,
    "rpol": rpol,
    "irc": irc,
    "bbcode": bbcode,
    "roll20-paste": roll20_paste,
    "markdown": markdown,
    "named": named,
    "lines": lines,
}
"""The best evidence wins, and the earlier format wins a tie."""


def guess(source: Source) -> str:
    if not source.text.strip():
        raise TranscriptError("it is empty.")
    weights = {}
    for name, reader in FORMATS.items():
        weights[name] = reader.sniff(source)
        if weights[name] == CERTAIN:
            return name
    if is_html(source):
        raise TranscriptError(
            "this page is neither a DiscordChatExporter export nor a Roll20 archive. Copy its posts into a text file.",
            1,
        )
    if not any(weights.values()):
        raise TranscriptError("this is in no format that Narrator knows. If it is a transcript, try --from.", 1)
    return max(weights, key=weights.__getitem__)


def messages(source: Source, name: str) -> list[Post]:
    """Every message of the source, numbered, as the format `name` reads it."""
    found = []
    for position, post in enumerate(FORMATS[name].read(source), 1):
        if position > MAX_POSTS:
            raise TranscriptError(f"it is over the limit of {MAX_POSTS:,} posts. Split it into parts.", post.line)
        post.position = position
        found.append(post)
    if all(post.kind is Kind.TITLE for post in found) and FORMATS[name].sniff(source) != CERTAIN:
        raise TranscriptError(f"read as {name}, it holds no posts. Name its format with --from.")
    return found
