"""Commands that move the turn on, or change the table by hand."""

import re
from pathlib import Path

from narrator.cli.repl.command import Answer, Call, command, names, ruled, then_pending
from narrator.cli.repl.views import scene_view
from narrator.errors import NarratorError
from narrator.reading.types import checked
from narrator.reading.words import stems
from narrator.rules import turns
from narrator.rules.challenges import progress
from narrator.rules.names import choose, named, one
from narrator.rules.referee import held_action
from narrator.table import edits
from narrator.table.game import AnyPlay, Game
from narrator.table.opening import file_record
from narrator.table.tablefile import SECTIONS, read_table

TURNS = "Turns"
TABLE = "The table"
_SCENE_PARTS = ("prop", "person", "condition", "drama")


@command(TURNS, "/init")
def initiative(call: Call) -> Answer:
    """roll initiative; or enter real dice, a total for each character who rolls"""
    return call.change(lambda play: turns.start_encounter(call.game.system, play), call.totals())


@command(TURNS, "/next")
def next_turn(call: Call) -> Answer:
    """end the turn"""
    return call.change(lambda play: turns.next_turn(call.game.system, play), call.totals())


@command(TURNS, "/round")
def next_round(call: Call) -> Answer:
    """end the round"""
    return call.change(lambda play: turns.next_round(call.game.system, play), call.totals())


@command(TURNS, "/go Nim", lambda game: game.table.held)
def go(call: Call) -> Answer:
    """take a readied action, or a delayed turn, now"""
    game, held = call.game, call.game.table.held
    if not held:
        raise NarratorError("Nobody holds a Ready or a Delay.")
    fits = named({name: sheet for name, sheet in game.table.sheets.items() if name in held}, call.argument)
    name = (
        next(iter(fits or held))
        if fits or (len(held) == 1 and not call.argument)
        else choose(call.argument, held, "holder")
    )
    if readied := held[name].declaration:
        return ruled(game, game.interrupt(held_action(readied)))
    return call.change(lambda play: turns.resume(game.system, play, name))


def _adjust(call: Call, sign: int) -> Answer:
    parts = re.fullmatch(r"(.+)\s+(\d+)(?:\s+(\D+))?", call.argument)
    if not parts:
        raise call.usage("Give a name and an amount.")
    name, amount = one(call.game.table.sheets, parts[1]), sign * call.number(parts[2], 1, 9999)
    if name in call.game.table.challenges:
        return call.change(lambda play: progress(play, name, amount))
    return call.change(lambda play: call.game.system.hurt(play, name, amount, parts[3] or ""))


@command(TABLE, "/hurt Brakka 3 body", names)
def hurt(call: Call) -> Answer:
    """take points from a character or a Challenge"""
    return _adjust(call, 1)


@command(TABLE, "/heal Brakka 3 body", names)
def heal(call: Call) -> Answer:
    """give points back"""
    return _adjust(call, -1)


def _scene_change(call: Call, change: edits.Change) -> Answer:
    game = call.game
    answer = call.change(change)
    game.reappraise()
    return then_pending(game, answer)


@command(TABLE, "/add npc Goblin x3 cp=4 defense.body=4", lambda game: (*SECTIONS, *_SCENE_PARTS))
def add(call: Call) -> Answer:
    """add a pc, npc or challenge; or a prop, person, condition or drama to the scene"""
    word, _, rest = call.argument.partition(" ")
    try:
        kind = choose({"foe": "npc", "enemy": "npc"}.get(word.lower(), word), (*SECTIONS, *_SCENE_PARTS), "kind")
    except NarratorError as error:
        raise call.usage(str(error)) from error
    if kind in SECTIONS:
        return call.change(lambda play: edits.add(call.game.system, play, kind, rest))
    pending = call.game.desk.pending
    missing = (
        [warning.subject for warning in pending.stunt.warnings if warning.subject] if pending and kind == "prop" else []
    )
    things = [rest.strip()] if rest.strip() else missing
    if not things:
        raise NarratorError(f"Name the {kind}, as in: /add {kind} {'fog' if kind == 'condition' else 'rope'}")
    return _scene_change(call, lambda play: edits.add_to_scene(play, kind, things))


@command(TABLE, "/set Brakka strength=5 mos.sailor=2", lambda game: (*names(game), "rules", "setting"))
def set_values(call: Call) -> Answer:
    """change a sheet, or its place in the order (order=9); also /set rules KEY=VALUE and /set setting modern"""
    game = call.game
    whose, values = edits.assignments(call.argument)
    if not values and (words := re.fullmatch(r"(?:(.+)\s+)?(\S+)\s+(\S+)", call.argument)):
        whose, values = words[1] or "", {words[2]: words[3]}
    if not values:
        raise call.usage("Give a name, a key and a value.")
    if not whose and "setting" in values:
        setting = choose(values["setting"], game.judge().reader.lexicon.settings, "setting")
        return _scene_change(call, lambda play: edits.set_setting(play, setting))
    if whose.lower() in ("", "rules", "house_rules"):
        return call.change(lambda play: edits.set_rules(play, values))
    name = one(game.table.sheets, whose)
    return call.change(lambda play: edits.set_values(game.system, play, name, values))


def _scene_parts(game: Game) -> list[str]:
    scene = game.judge().scene(game.table)
    return [*scene.props, *scene.people, *scene.drama, *(condition.name for condition in scene.conditions)]


@command(TABLE, "/remove Goblin 2", names)
def remove(call: Call) -> Answer:
    """remove a character, a Challenge, or something read from the scene"""
    game = call.game
    word, _, rest = call.argument.partition(" ")
    from_scene = word.lower() in _SCENE_PARTS and bool(rest)
    typed = rest if rest and word.lower() in (*SECTIONS, *_SCENE_PARTS) else call.argument
    if not typed:
        raise call.usage("Name what to remove.")
    if not from_scene and named(game.table.sheets, typed):
        name = one(game.table.sheets, typed)
        return call.change(lambda play: edits.remove(game.system, play, name))
    parts = _scene_parts(game)
    fits = [part for part in parts if set(stems(typed)) <= set(stems(part))]
    part = min(fits, key=len) if fits else choose(typed, [*names(game), *parts], "name")
    if part in game.table.sheets:
        return call.change(lambda play: edits.remove(game.system, play, part))
    return _scene_change(call, lambda play: edits.remove_from_scene(play, part))


@command(TABLE, "/scene A rope bridge sways over the gorge.", lambda game: ("end", "+"))
def scene(call: Call) -> Answer:
    """start a new scene; "/scene + TEXT" adds to this one, "/scene end" ends it, and alone it lists what it holds"""
    game, prose = call.game, call.argument
    answer = Answer({})
    if prose:
        more = prose.startswith("+")
        prose = "" if prose.lower() == "end" else checked(prose.removeprefix("+").strip(), "scene")
        answer = call.change(lambda play: edits.describe_scene(game.system, play, prose, more=more))
        game.reappraise()
    read = game.judge().scene(game.table)
    answer.json["scene"] = read.model_dump(mode="json")
    answer.view += [scene_view(read)] if read.prose or not call.argument else []
    return answer


@command(TABLE, "/session")
def session(call: Call) -> Answer:
    """end the game session: stunts may be repeated, and what lasts a session resets"""

    def end(play: AnyPlay) -> None:
        call.game.system.end_session(play)
        play.table.stunts = {}
        play.tell("session", "A new game session begins.")

    return call.change(end)


@command(TABLE, "/reload")
def reload(call: Call) -> Answer:
    """bring in what has changed in the table file"""
    game, known = call.game, call.game.history.file
    if not (call.argument or known):
        raise NarratorError("This game has no table file. Name one, as in: /reload table.toml")
    path = Path(call.argument or (known or {})["path"]).expanduser()
    now = file_record(path, read_table(path, game.system.name)[1])
    was = known["table"] if known else game.system.blank_table().model_dump(mode="json")
    return call.change(lambda play: edits.reload(game.system, play, was, now["table"]), file=now)
