"""Work out the system, the table and the lessons from what a command was given."""

from pathlib import Path
from typing import NamedTuple

from narrator.errors import NarratorError
from narrator.rules.declaration import Lesson
from narrator.rules.names import suggestion
from narrator.rules.registry import DEFAULT, system_named
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem
from narrator.table import journal
from narrator.table.history import replay
from narrator.table.tablefile import read_table


class Setup(NamedTuple):
    system: AnySystem
    table: AnyTable
    lessons: tuple[Lesson, ...] = ()


def load_setup(system: str | None, table_path: Path | None = None, campaign: str | None = None) -> Setup:
    """A campaign gives its lessons, and its table as it now stands unless a table file is given."""
    lessons: tuple[Lesson, ...] = ()
    if campaign is not None:
        path = journal.campaign_path(campaign)
        if not path.exists() or not (records := journal.read(path)):
            raise NarratorError(
                f"There is no campaign {campaign!r}.{suggestion(campaign, journal.campaigns())} "
                "`narrator campaigns` lists them."
            )
        history = replay(records, path)
        lessons = tuple(history.lessons)
        if table_path is None and (system is None or system_named(system) is history.system):
            return Setup(history.system, history.table, lessons)
    if table_path is not None:
        return Setup(*read_table(table_path, system), lessons)
    rules = system_named(DEFAULT if system is None else system)
    return Setup(rules, rules.blank_table(), lessons)
