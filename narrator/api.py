"""The Python API."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.judging import Judge
from narrator.reading.types import Reading
from narrator.rules.ruling import Ruling
from narrator.table.setup import load_setup

if TYPE_CHECKING:
    from spacy.language import Language


class Narrator:
    """Reads declarations and rules on them. Bad input raises `NarratorError`."""

    def __init__(
        self,
        system: str | None = None,
        table: str | PathLike[str] | None = None,
        *,
        campaign: str | None = None,
        lexicons: Sequence[str | PathLike[str]] = (),
    ) -> None:
        """`system` defaults to that of the table file or campaign, and otherwise to "coolname"."""
        self._setup = load_setup(system, None if table is None else Path(table), campaign)
        self._judge = Judge([Path(path) for path in lexicons])

    @property
    def nlp(self) -> "Language":
        """The spaCy pipeline."""
        return self._judge.reader.nlp

    def read(self, text: str) -> Reading:
        """What the text says, in terms that belong to no game."""
        return self._judge.reader.read(text)

    def judge(self, text: str, scene: str | None = None, actor: str | None = None) -> Ruling:
        """Suggest a ruling. Calls are independent: none changes the table."""
        system, table, lessons = self._setup
        return self._judge.judge(system, table, text, scene, actor, lessons)
