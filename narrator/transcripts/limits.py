"""How much input is accepted, and how a fault in it is reported."""

from narrator.errors import NarratorError

MAX_BYTES = 200_000_000
MAX_LINES = 5_000_000
MAX_POSTS = 500_000
MAX_NESTING = 100


class TranscriptError(NarratorError):
    """A fault in one transcript. Whoever opened the file adds its name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


def too_deep(what: str, line: int | None) -> TranscriptError:
    return TranscriptError(f"{what} nested past the limit of {MAX_NESTING} levels. Is it the right file?", line)
