"""Damage and healing."""

from narrator.rules.d20.sheets import Combatant, D
from narrator.rules.events import Play


def hurt(play: Play[D], name: str, damage: int) -> None:
    sheet: Combatant | None = play.table.characters.get(name)
    if sheet is None:
        play.tell(
            "damage", f"{damage} damage to {name}, who has no sheet: yours to note.", f"{damage} damage to {name}."
        )
        return
    was = sheet.state
    sheet.hp = max(sheet.hp - damage, min(sheet.hp, sheet.lowest_hp))
    news = f"{name} takes {damage} damage" + f" and is {sheet.state}" * (sheet.state != was)
    full = f"{news}: {sheet.hp}/{sheet.max_hp} HP."
    play.tell("death" if sheet.out else "damage", full, f"{news}." if name in play.table.npcs else full)
    if sheet.out and all(other.out for other in play.table.allies(name).values()):
        play.tell("round", f"{'No foe' if name in play.table.npcs else 'No player character'} is left standing.", True)


def heal(play: Play[D], name: str, amount: int) -> None:
    """Healing counts up from 0, however far below it the character was."""
    sheet: Combatant = play.table.characters[name]
    if sheet.state == "dead":
        play.forbid(f"{name} is dead.")
    start = max(sheet.hp, 0)
    sheet.hp = min(start + amount, sheet.max_hp)
    full = f"{name} heals {sheet.hp - start}: {sheet.hp}/{sheet.max_hp} HP."
    play.tell("heal", full, f"{name} recovers." if name in play.table.npcs else full)
