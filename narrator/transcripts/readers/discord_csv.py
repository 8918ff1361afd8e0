"""DiscordChatExporter's CSV, with commas or, in old versions, semicolons."""

import re
from collections.abc import Iterator

from narrator.transcripts.post import Post
from narrator.transcripts.readers import CERTAIN, discord, spreadsheet
from narrator.transcripts.source import Source


def sniff(source: Source) -> float:
    headers = (
        set(re.findall(r"[a-z]+", line.lower().replace(" ", ""))) for line in source.head[:30] if len(line) < 200
    )
    is_export = any({"author", "date", "content", "attachments"} <= header for header in headers)
    return CERTAIN if is_export and spreadsheet.sniff(source) else 0


def read(source: Source) -> Iterator[Post]:
    return discord.marked(spreadsheet.read(source))
