"""From bytes, however they were saved, to text with plain line ends."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from narrator.transcripts.limits import MAX_BYTES, MAX_LINES, TranscriptError

_HEAD = 200_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office document. Unpack it, or save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office document. Save it as CSV or plain text",
    b"%PDF-": "a PDF. Copy its text into a plain text file",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\x1f\x8b": "compressed. Unpack it first",
}
_BINARY = re.compile(r"[\x00\x01\x04-\x06\x0e\x10\x12-\x15\x17-\x19\ufffd]")  # IRC's colour codes are not among them
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")
_ODD_SPACES = "\u00a0\u202f\u2009"


@dataclass(frozen=True)
class Source:
    """A transcript's text, with what the user has said about it."""

    text: str
    suffix: str = ""
    author_column: str | None = None
    text_column: str | None = None

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank: enough to tell the format by."""
        return [line.rstrip() for line in self.text[:_HEAD].split("\n") if line.strip()][:400]

    @cached_property
    def opening(self) -> str:
        return self.text[:_HEAD].lstrip()[:200]

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate((line.rstrip() for line in self.text.split("\n")), 1)


def normalise(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    for space in _ODD_SPACES:
        text = text.replace(space, " ")
    return _TERMINAL_COLOUR.sub("", text).rstrip("\x1a")


def decode(raw: bytes, encoding: str | None = None) -> str:
    if len(raw) > MAX_BYTES:
        raise too_big()
    for magic, what in _NOT_TEXT.items():
        if raw.startswith(magic):
            raise TranscriptError(f"this is {what}.")
    encoding = encoding or _wide_encoding(raw)
    try:
        text = normalise(raw.decode(encoding or "utf-8"))
    except LookupError as error:
        raise TranscriptError(f"--encoding {encoding} is unknown. Try a name such as cp1250 or mac-roman.") from error
    except UnicodeError as error:
        if encoding:
            place = f"byte {error.start + 1:,}: " if isinstance(error, UnicodeDecodeError) else ""
            raise TranscriptError(f"{place}this is not valid {encoding}. Save it as UTF-8.") from error
        text = None
    if (raw.count(b"\n") if text is None else text.count("\n")) > MAX_LINES:
        raise TranscriptError(f"it is over the limit of {MAX_LINES:,} lines. Split it into parts.")
    if text is None:
        text = normalise("".join(map(_decode_line, raw.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True))))
    sample = text[:4000]
    if len(_BINARY.findall(sample)) > max(2, len(sample) // 40):
        raise TranscriptError("this is not text. Export the transcript as text, JSON, CSV or HTML.")
    return text


def too_big() -> TranscriptError:
    return TranscriptError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB. Split it into parts.")


def _wide_encoding(raw: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if raw.startswith(bom):
            return encoding
    even, odd = raw[0:2000:2], raw[1:2000:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and low.count(0) < len(low) / 10:
            return encoding
    return None


def _decode_line(line: bytes) -> str:
    """Line by line, as a log holds whatever each person's client sent."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
