"""The corpus: its row format, and the split into training and held-out rows."""

import codecs
import zlib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from narrator.reading.labels import CUES, HEADS, IDLE, ROLES

FOLDER = Path(__file__).parent.parent / "corpus"
HELD_OUT_PERCENT = 7

Kind = Literal["short", "post", "spoken", "scene"]
Mark = tuple[int, int, str]


class Row(BaseModel):
    """One text and its labels. A label that is left out is unknown, and teaches nothing."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: str
    kind: Kind
    intents: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    rung: str | None = None
    feasibility: str | None = None
    why: tuple[str, ...] = ()
    level: int | None = None
    manoeuvre: str | None = None
    ploy: str | None = None
    harm: str | None = None
    scope: str | None = None
    spans: tuple[Mark, ...] | None = None
    scene: str | None = None

    def labels(self) -> dict[str, tuple[str, ...]]:
        """The accepted answers of each head that this row has, best first."""
        known = {"intent": self.intents, "skill": self.skills, "why": self.why}
        for head in HEADS.keys() - known.keys():
            value = getattr(self, head)
            known[head] = () if value is None else (str(value),)
        return {head: answers for head, answers in known.items() if answers}

    @property
    def idle(self) -> bool:
        return bool(self.intents) and self.intents[0] in IDLE

    @property
    def held_out(self) -> bool:
        """Decided by the text alone, so a row never changes sides. A scene and its rows go together."""
        return zlib.crc32((self.scene or self.text).encode()) % 100 < HELD_OUT_PERCENT

    @model_validator(mode="after")
    def _known_labels(self) -> Self:
        for head, answers in self.labels().items():
            if unknown := set(answers) - set(HEADS[head]):
                raise ValueError(f"unknown {head}: {', '.join(unknown)}")
        for start, end, label in self.spans or ():
            if not 0 <= start < end <= len(self.text) or label not in (*CUES[1:], *ROLES):
                raise ValueError(f"bad span: {start}, {end}, {label}")
        return self


class ScoringRow(Row):
    """A row of a set from elsewhere, which has keys of its own and no kind."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    kind: Kind = "post"


def read_rows(path: Path, form: type[Row] = Row) -> list[Row]:
    rows = []
    for number, line in enumerate(path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        try:
            if line.strip():
                rows.append(form.model_validate_json(line))
        except ValueError as error:
            raise ValueError(f"{path.name}, line {number}: {error}") from error
    return rows


def write_rows(path: Path, rows: list[Row]) -> None:
    path.write_text("".join(row.model_dump_json(exclude_defaults=True) + "\n" for row in rows), "utf-8")


def load(folder: Path = FOLDER) -> list[Row]:
    return [row for path in sorted(folder.glob("*.jsonl")) for row in read_rows(path)]
