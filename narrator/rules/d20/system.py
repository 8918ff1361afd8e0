"""The part of the system interface that is the same in both d20 games."""

from abc import abstractmethod

from narrator.rules.d20 import hit_points
from narrator.rules.d20.rolls import D20
from narrator.rules.d20.sheets import D
from narrator.rules.events import Play
from narrator.rules.system import System


class D20System(System[D]):
    @abstractmethod
    def initiative_bonus(self, table: D, name: str) -> int: ...

    def hurt(self, play: Play[D], name: str, amount: int, kind: str) -> None:
        (hit_points.hurt if amount >= 0 else hit_points.heal)(play, name, abs(amount))

    def join(self, play: Play[D], name: str) -> None:
        if not play.table.initiative:
            play.table.acted = []
        roll, bonus = play.roll(D20, f"{name}'s initiative"), self.initiative_bonus(play.table, name)
        play.table.initiative[name] = roll.total + bonus
        play.tell("initiative", f"{name}'s initiative: {roll}, {bonus:+} = {roll.total + bonus}.")

    def spent(self, table: D, name: str) -> bool:
        sheet = table.characters.get(name)
        return not sheet or sheet.out or name in table.acted or name in table.held

    def begin_turn(self, play: Play[D], name: str) -> None:
        if held := play.table.held.pop(name, None):
            play.tell("lapse", f"{name}'s {'readied action' if held.declaration else 'delayed turn'} lapses.")

    def end_round(self, play: Play[D]) -> None:
        play.table.acted = []

    def end_scene(self, play: Play[D]) -> None:
        play.table.acted = []
        for sheet in play.table.pcs.values():
            sheet.withdrawn = False

    def forget(self, play: Play[D], name: str) -> None:
        play.table.acted = [other for other in play.table.acted if other != name]
