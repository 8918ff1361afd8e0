"""What every reader yields."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Kind(StrEnum):
    """What a message is. Only prose is ruled on; the summary counts the others under these words."""

    PROSE = "prose"
    DICE = "dice or bot command"
    BOT = "bot message"
    NOTICE = "notice"
    TITLE = "title"
    EMPTY = "no text"
    QUOTE = "only quotes another post"
    REPOSTED = "posted again by a webhook"


class Sender(Enum):
    """What the transcript says of the account that a message came from."""

    PERSON = auto()
    GM = auto()
    APP = auto()
    """Marked as a bot, as both dice rollers and characters posted through a webhook are."""
    TOOL = auto()


@dataclass(slots=True)
class Post:
    author: str | None
    text: str
    line: int | None = None
    """Where it starts in the file, if the format has lines to speak of."""
    date: str | None = None
    """As the transcript writes it."""
    kind: Kind = Kind.PROSE
    sender: Sender = Sender.PERSON
    account: str | None = None
    """The user name behind a nickname."""
    whisper: bool = False
    follows_on: bool = False
    """Sent in one breath with the message before it."""
    file: str = ""
    position: int = 0
    """Its number among the messages of its file, from 1."""
    early: bool = False
    """Older than `--since`."""

    @property
    def place(self) -> str:
        return f"line {self.line}" if self.line else f"message {self.position}"
