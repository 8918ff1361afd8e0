"""The table and the scene as the terminal shows them."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment

from narrator.cli.output import safe
from narrator.cli.render import grid, plain
from narrator.reading.types import Scene
from narrator.table.edits import summary
from narrator.table.game import Game


@dataclass(frozen=True)
class Unwrapped:
    """Text to be copied, so no line break is added to it."""

    text: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Segment(safe(self.text) + "\n")


def status_view(game: Game) -> RenderableType:
    table, rows = game.table, []
    for name in dict.fromkeys([*table.order, *table.sheets]):
        held = table.held.get(name)
        holding = "" if held is None else ", Ready" if held.declaration else ", Delaying"
        place = f" ({table.initiative[name]})" if name in table.initiative else ""
        rows.append(
            (f"{'>' if name == table.turn else ' '} {name}{place}", summary(game.system, table, name) + holding)
        )
    title = f"{game.system.title}, round {table.round}" + (f", {table.turn}'s turn" if table.turn else "")
    empty = plain("Nobody is at the table yet. /help add shows how to change that.")
    return Group(plain(title, "bold"), grid(rows, "") if rows else empty, *map(plain, game.system.in_play(table)))


def scene_view(scene: Scene) -> RenderableType:
    parts = {
        "Scene": scene.prose,
        "Props": ", ".join(scene.props),
        "People": ", ".join(scene.people),
        "Conditions": ", ".join(condition.name for condition in scene.conditions),
        "Drama": "; ".join(scene.drama),
        "Setting": scene.setting or "",
    }
    if not any(parts.values()):
        return plain("No scene yet. Describe one after /scene.")
    hint = plain("Correct it with /add prop X, /add condition X or /remove X.", "dim")
    return Group(grid((label, value) for label, value in parts.items() if value), hint)


def toolbar(game: Game) -> str:
    table = game.table
    parts = [f"Round {table.round}", *([f"{table.turn}'s turn"] if table.turn else [])]
    parts += [f"{name} {one.summary.split(', ')[0]}" for name, one in table.challenges.items() if not one.out]
    parts += game.system.toolbar(table)
    parts += [f"{len(game.desk.queue)} queued"] * bool(game.desk.queue)
    return safe(" | ".join([*parts, "/roll /ok /skip" if game.desk.pending else "/help"])).replace("\n", " ")
