"""Victory Points, Willpower and health."""

import re

from narrator.errors import NarratorError
from narrator.rules.braincraft.sheets import BraincraftPlay
from narrator.rules.names import one

MOST_VP = 9999


def change_vp(play: BraincraftPlay, name: str, amount: int, verb: str) -> None:
    """Someone with no sheet has no pool, so the GM keeps their count."""
    if sheet := play.table.characters.get(name):
        before, sheet.vp = sheet.vp, max(0, min(MOST_VP, sheet.vp + amount))
        play.tell("vp", f"{name} {verb} {abs(sheet.vp - before)} VP, and has {sheet.vp}.", name in play.table.pcs)
    else:
        play.tell("vp", f"{name} {verb} {abs(amount)} VP. With no sheet, no count is kept.")


def change_willpower(play: BraincraftPlay, name: str, ticks: int) -> None:
    if sheet := play.table.characters.get(name):
        sheet.willpower = max(0, min(sheet.max_willpower, sheet.willpower + ticks))
        text = f"{name}'s Willpower: {sheet.willpower} of {sheet.max_willpower} ticks."
        play.tell("willpower", text, name in play.table.pcs)


def change_health(play: BraincraftPlay, name: str, amount: int) -> None:
    table = play.table
    sheet = table.characters.get(name)
    if sheet is None:
        play.tell("damage", f"{name} has no sheet, so {amount:+} health is yours to note.")
        return
    before, sheet.health = sheet.health, max(0, min(sheet.max_health, sheet.health + amount))
    change = f"regains {sheet.health - before}" if amount > 0 else f"loses {-amount}"
    text = f"{name} {change} health: {sheet.health} of {sheet.max_health}." + " Defeated." * (not sheet.health)
    vague = f"{name} {'rallies' if amount > 0 else 'is hurt' if sheet.health else 'is defeated'}."
    play.tell("damage" if sheet.health else "death", text, vague if name in table.npcs else text)
    if before and not sheet.health and all(ally.out for ally in table.allies(name).values()):
        news = f"No {'foe' if name in table.npcs else 'player character'} is left standing."
        play.tell("round", f"{news} /scene end closes the scene.", news)


def grant(play: BraincraftPlay, typed: str) -> None:
    """The GM gives Victory Points outright, or takes them back."""
    parts = re.fullmatch(r"(.+?)\s+([+-]?[0-9]{1,3})", typed)
    if not parts:
        raise NarratorError("Give a name and a number, as in: /vp Sefa 3")
    amount = int(parts[2])
    change_vp(play, one(play.table.characters, parts[1], "character"), amount, "gains" if amount >= 0 else "loses")
