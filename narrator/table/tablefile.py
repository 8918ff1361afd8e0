"""Read a table file."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from narrator.errors import NarratorError, explain
from narrator.files import read_toml
from narrator.rules.names import suggestion
from narrator.rules.registry import DEFAULT, system_named
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem

VERSION = 1
SECTIONS = {"pc": "pcs", "npc": "npcs", "challenge": "challenges"}
_KEYS = ("version", "system", "scene", "setting", "house_rules", *SECTIONS)


def _by_name(data: dict[str, Any], section: str, taken: set[str]) -> dict[str, Any]:
    entries = data.get(section, [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise NarratorError(f"{section}: expected [[{section}]] sections, with double brackets")
    named = {}
    for number, entry in enumerate(entries, 1):
        name = entry.get("name")
        if not isinstance(name, str) or not name.strip():
            raise NarratorError(f'{section}[{number}].name: expected a name, such as name = "Wargar"')
        if name.strip().lower() in taken:
            raise NarratorError(f"{section}[{number}].name: {name!r} is used twice; expected a name of its own")
        taken.add(name.strip().lower())
        named[name.strip()] = entry
    return named


def _table(data: dict[str, Any], system_name: str | None) -> tuple[AnySystem, AnyTable]:
    for key in data.keys() - set(_KEYS):
        raise NarratorError(f"{key}: no such key.{suggestion(key, _KEYS)} Expected one of {', '.join(_KEYS)}")
    if str(data.get("version", VERSION)) != str(VERSION):
        raise NarratorError(
            f"version: expected {VERSION}, got {data['version']!r}. A newer file needs a newer Narrator"
        )
    system = system_named(str(data.get("system", system_name or DEFAULT)))
    if system_name and system_named(system_name) is not system:
        raise NarratorError(f"system: it is written for {system.name}, not {system_name}. Leave --system out")
    taken: set[str] = set()
    fields: dict[str, Any] = {key: data[key] for key in ("scene", "setting") if key in data}
    fields |= {field: _by_name(data, section, taken) for section, field in SECTIONS.items()}
    try:
        return system, system.table.model_validate(
            fields | {"system": system.name, "house_rules": data.get("house_rules", {})}
        )
    except ValidationError as error:
        message = explain(error)
        for section, field in SECTIONS.items():
            message = message.replace(f"{field}.", f"{section}.")
        raise NarratorError(message) from error


def table_from(data: dict[str, Any], system_name: str | None, source: str) -> tuple[AnySystem, AnyTable]:
    try:
        return _table(data, system_name)
    except NarratorError as error:
        raise NarratorError(f"Table file {source}: {str(error).rstrip('.')}.") from error


def read_table(path: Path, system_name: str | None) -> tuple[AnySystem, AnyTable]:
    return table_from(read_toml(path, "table file"), system_name, str(path))
