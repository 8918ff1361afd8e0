"""Change the table by hand: add, set and remove."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from narrator.errors import NarratorError, explain
from narrator.rules.events import Json, Play, apply, changes_between
from narrator.rules.names import suggestion
from narrator.rules.state import AnyTable, Sheet
from narrator.rules.system import AnySystem
from narrator.rules.turns import end_scene, next_turn
from narrator.table.tablefile import SECTIONS

Change = Callable[[Play[Any]], object]

MAX_COPIES = 50
_KEY = re.compile(r"(?:^|\s)([^\W\d][\w.-]*)\s*=")
_SHORT = {"mo": "mos", "wound": "wounds", "condition": "conditions", "alias": "aliases"}


def assignments(text: str) -> tuple[str, dict[str, str]]:
    """`Dread Knight cp=20 defense.body=6` as the words before the first key, and the keys."""
    head, *rest = _KEY.split(text)
    return head.strip().strip('"“”'), {key: value.strip(" ,") for key, value in zip(rest[::2], rest[1::2], strict=True)}


def _value(typed: str) -> Any:
    words = {"yes": True, "on": True, "no": False, "off": False, "none": None}
    try:
        return words[typed.lower()] if typed.lower() in words else tomllib.loads(f"value = {typed}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return typed


def _path(fields: Json, key: str) -> list[str]:
    """A dotted key as it stands; a bare one, such as `strength`, in the first table that has it."""
    first, *rest = key.split(".")
    first = first.lower() if first.lower() in fields else _SHORT.get(first.lower(), first.lower())
    if first in fields:
        return [first, *rest]
    inner = {name: parent for parent, value in reversed(fields.items()) if isinstance(value, dict) for name in value}
    if first in inner:
        return [inner[first], first, *rest]
    raise NarratorError(
        f"There is no key {key!r}.{suggestion(key, [*fields, *inner])} The keys are: {', '.join(fields)}."
    )


def keys(fields: Json) -> Iterator[str]:
    """What can be set, for /help."""
    for key, value in fields.items():
        if isinstance(value, dict):
            yield f"{key}.({' | '.join(value)})" if value else f"{key}.NAME"
        elif key != "name":
            yield key


def _assign(fields: Json, values: dict[str, str], shape: Json) -> None:
    for key, typed in values.items():
        *parents, last = _path(shape, key)
        here, model = fields, shape
        for parent in parents:
            here, model = here.setdefault(parent, {}), model.get(parent, {})
            if not isinstance(here, dict) or not isinstance(model, dict):
                raise NarratorError(f"{parent} holds one value, so there is no {key}.")
        value = _value(typed)
        if isinstance(model.get(last), list) and not isinstance(value, list):
            value = [part.strip(" \"'") for part in typed.split(",") if part.strip() and value is not None]
        elif isinstance(model.get(last), dict) and not isinstance(value, dict):
            part = next(iter(model[last]), "body")
            raise NarratorError(f"{key} has several parts. Name one, as in: {key}.{part}={typed}")
        here[last] = value


def _validated(model: type[BaseModel], fields: Json, whose: str) -> Any:
    try:
        return model.model_validate(fields, context="edited")
    except ValidationError as error:
        raise NarratorError(f"{whose}: {explain(error, fields)}.") from error


def sheet_type(table: AnyTable, section: str) -> type[Sheet]:
    model: type[Sheet] = get_args(type(table).model_fields[SECTIONS[section]].annotation)[1]
    return model


def summary(system: AnySystem, table: AnyTable, name: str) -> str:
    if name in table.challenges:
        return table.challenges[name].summary
    return system.describe(table, table.sheets[name])


def add(system: AnySystem, play: Play[Any], section: str, text: str) -> None:
    """`Goblin x3 cp=4` adds Goblin 1 to Goblin 3."""
    table, model = play.table, sheet_type(play.table, section)
    name, values = assignments(text)
    counted = re.fullmatch(r"(.+?)\s+x(\d{1,4})", name)
    if not name or (counted and not 0 < int(counted[2]) <= MAX_COPIES):
        raise NarratorError(f"Give a name, and at most x{MAX_COPIES}, as in: /add {section} Goblin x3")
    taken = {other.lower() for other in table.sheets}
    names = [name]
    if counted:
        numbered = (f"{counted[1]} {number}" for number in range(1, len(taken) + MAX_COPIES + 1))
        names = [one for one in numbered if one.lower() not in taken][: int(counted[2])]
    for one in names:
        if one.lower() in taken:
            raise NarratorError(
                f"{one} is already at the table. /set changes them; /add {section} {one} x1 adds another."
            )
        fields: Json = {}
        _assign(fields, values, _validated(model, {"name": one}, one).model_dump())
        getattr(table, SECTIONS[section])[one] = _validated(model, fields | {"name": one}, one)
        play.tell("add", f"Added {one}: {summary(system, table, one)}.")
        if table.initiative and section != "challenge":
            system.join(play, one)


def set_values(system: AnySystem, play: Play[Any], name: str, values: dict[str, str]) -> None:
    table = play.table
    section = next(getattr(table, field) for field in SECTIONS.values() if name in getattr(table, field))
    fields = section[name].model_dump()
    if name in table.initiative and isinstance(order := _value(values.get("order", "")), int):
        table.initiative[name] = order
        values = {key: value for key, value in values.items() if key != "order"}
    _assign(fields, values, section[name].model_dump())
    if fields["name"] != name:
        raise NarratorError(
            "A name cannot be changed, as the journal refers to it. Add an alias: /set NAME aliases=OTHER"
        )
    section[name] = _validated(type(section[name]), fields, name)
    play.tell("set", f"{name}: {summary(system, table, name)}.")


def set_rules(play: Play[Any], values: dict[str, str]) -> None:
    fields = play.table.house_rules.model_dump()
    _assign(fields, values, play.table.house_rules.model_dump())
    play.table.house_rules = _validated(type(play.table.house_rules), fields, "house_rules")
    play.tell("set", f"House rules: {', '.join(f'{key} = {value}' for key, value in values.items())}.")


def remove(system: AnySystem, play: Play[Any], name: str) -> None:
    table = play.table
    system.forget(play, name)
    for holder in (table.pcs, table.npcs, table.challenges, table.initiative, table.held):
        holder.pop(name, None)
    play.tell("remove", f"Removed {name}.")
    if table.turn == name:
        table.turn = None
        next_turn(system, play)


def describe_scene(system: AnySystem, play: Play[Any], prose: str, *, more: bool) -> None:
    table = play.table
    if more or (prose and not table.scene):
        table.scene = f"{table.scene}\n\n{prose}".strip()
        play.tell("scene", "The scene is described.")
    else:
        end_scene(system, play)
        table.scene = prose
        hint = " A new one begins. (To add to a scene, /undo and use /scene + TEXT.)" * bool(prose)
        play.tell("scene", "The scene ends, with its turn order and what lasted for it." + hint)


def add_to_scene(play: Play[Any], kind: str, things: Sequence[str]) -> None:
    play.table.scene_added |= dict.fromkeys(things, kind)
    play.tell("scene", f"Added to the scene: {', '.join(things)}.")


def remove_from_scene(play: Play[Any], thing: str) -> None:
    play.table.scene_added.pop(thing, None)
    play.table.scene_removed.append(thing)
    play.tell("scene", f"Removed from the scene: {thing}.")


def set_setting(play: Play[Any], setting: str) -> None:
    play.table.setting = setting
    play.tell("scene", f"The setting is {setting}.")


def _at(state: Json, path: Sequence[str]) -> object:
    for key in path[:-1]:
        state = state[key]
    return state.get(path[-1])


def reload(system: AnySystem, play: Play[Any], was: Json, now: Json) -> None:
    """Bring in what has changed in the table file, and keep whatever play has changed that the file has not."""
    state = play.table.model_dump(mode="json")
    changed = []
    for change in changes_between(was, now):
        try:
            old, live, new = _at(was, change["path"]), _at(state, change["path"]), change.get("value")
            if type(old) is type(live) is type(new) is int and live < old and live != new:
                change["value"] = max(0, new - (old - live))  # points lost in play stay lost
            apply(state, [change])
            changed.append(".".join(change["path"]))
        except KeyError:  # it belongs to someone who has been removed since
            continue
    before, play.table = play.table, _validated(system.table, state, "The table file does not fit the game")
    for name in before.sheets.keys() - play.table.sheets.keys():
        remove(system, play, name)
    play.tell("reload", f"From the table file: {', '.join(changed)}." if changed else "The table file has nothing new.")
    for name in play.table.characters:
        if play.table.initiative and name not in before.characters:
            system.join(play, name)
