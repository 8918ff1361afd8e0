"""Find a game system by name. Each is imported only when it is asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from narrator.errors import NarratorError
from narrator.rules.names import suggestion
from narrator.rules.system import AnySystem, System

DEFAULT = "coolname"
GROUP = "narrator.systems"
_BUILT_IN = {
    "coolname": "narrator.rules.coolname:SYSTEM",
    "13th-age": "narrator.rules.thirteenth_age:SYSTEM",
    "cosmere": "narrator.rules.cosmere:SYSTEM",
    "combat-stunts": "narrator.rules.combat_stunts:SYSTEM",
    "braincraft": "narrator.rules.braincraft:SYSTEM",
}


def _installed() -> dict[str, str]:
    return _BUILT_IN | {point.name: point.value for point in entry_points(group=GROUP) if point.name not in _BUILT_IN}


def names() -> list[str]:
    return list(_installed())


@cache
def system_named(name: str) -> AnySystem:
    place = _BUILT_IN.get(name.lower()) or _installed().get(name)
    if place is None:
        raise NarratorError(f"Unknown system {name!r}.{suggestion(name, names())} Choose from: {', '.join(names())}.")
    try:
        system = EntryPoint(name, place, GROUP).load()
    except (ImportError, AttributeError) as error:
        raise NarratorError(f"The system {name!r} cannot be loaded from {place}: {error}. Reinstall it.") from error
    if not isinstance(system, System) or system.name != name.lower():
        raise NarratorError(f"{place} must be an instance of a System whose name is {name.lower()!r}.")
    return system
