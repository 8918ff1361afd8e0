"""Start a game or resume one."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.errors import NarratorError
from narrator.rules.registry import system_named
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem
from narrator.table.game import Game
from narrator.table.history import History, replay
from narrator.table.journal import Journal, Record
from narrator.table.setup import load_setup
from narrator.table.tablefile import read_table, table_from

if TYPE_CHECKING:
    from narrator.judging import Judge


def sample_table(system: AnySystem) -> AnyTable:
    return table_from(tomllib.loads(system.sample), system.name, "sample")[1]


def file_record(path: Path, table: AnyTable) -> Record:
    return {"path": str(path.resolve()), "table": table.model_dump(mode="json")}


def _file_notices(history: History, given: Path | None) -> list[str]:
    known = history.file
    path = given or (known and Path(known["path"]))
    if not path:
        return []
    try:
        now = read_table(path, history.system.name)[1]
    except NarratorError as error:
        return [f"{error} The game goes on from its journal."]
    if known and now == history.system.table.model_validate(known["table"]):
        return []
    how = "/reload" if known and path.resolve() == Path(known["path"]) else f"/reload {path}"
    return [
        f"The table file {path} has changed since this game read it. "
        f"The game goes on from its journal; {how} brings the changes in."
    ]


def open_game(
    judge: Callable[[], "Judge"],
    journal_path: Path | None,
    table_path: Path | None = None,
    system: str | None = None,
    seed: int | None = None,
    *,
    sample: bool = False,
) -> tuple[Game, list[str]]:
    """The game, and what the GM should be told about it. With no journal path nothing is kept."""
    # Check the table file first, so that a mistake in it leaves no empty journal behind.
    setup = None if journal_path and journal_path.exists() else load_setup(system, table_path)
    journal = Journal(journal_path) if journal_path else None
    try:
        notices = list(journal.notices) if journal else []
        if journal and journal.records:
            history = replay(journal.records, journal.path)
            if system and system_named(system) is not history.system:
                raise NarratorError(
                    f"This game plays {history.system.name}, not {system}. Leave --system out, or start another."
                )
            return Game(history, journal, judge, seed), notices + _file_notices(history, table_path)
        setup = setup or load_setup(system, table_path)
        table = sample_table(setup.system) if sample else setup.table
        start: Record = {"type": "start", "table": table.model_dump(mode="json")}
        if table_path:
            start["file"] = file_record(table_path, table)
        if journal:
            journal.append(start)
        return Game(History([start]), journal, judge, seed), notices
    except BaseException:
        if journal:
            journal.close()
        raise
