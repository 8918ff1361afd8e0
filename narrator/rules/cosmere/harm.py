"""Health, focus, deflect and injuries."""

from narrator.rules.cosmere import effects
from narrator.rules.cosmere.sheets import Character, CosmerePlay, DamageType

DEFLECTED = ("energy", "impact", "keen")
PER_INJURY = 5


def deflected(sheet: Character, amount: int, kind: DamageType) -> int:
    return max(0, amount - sheet.deflect * (kind in DEFLECTED))


def damage(play: CosmerePlay, name: str, amount: int, kind: DamageType) -> None:
    sheet = play.table.characters.get(name)
    if sheet is None:
        play.tell("damage", f"{name} has no sheet, so the {amount} {kind} damage is yours to note.", f"{name} is hit.")
        return
    taken = deflected(sheet, amount, kind)
    hurt(play, name, taken, f" ({amount} {kind} less deflect {sheet.deflect})" if taken < amount else "")


def hurt(play: CosmerePlay, name: str, amount: int, sums: str = "") -> None:
    table = play.table
    sheet, foe = table.characters[name], name in table.npcs
    if foe and sheet.unconscious:
        play.tell("damage", f"{name} is defeated already.")
        return
    if amount <= 0:
        play.tell("damage", f"{name} is unharmed{sums}.", f"{name} is unharmed.")
        return
    was_down, sheet.health = sheet.unconscious, max(0, sheet.health - amount)
    left = f"{sheet.health} of {sheet.full_health} left."
    public = f"{name} is {'hurt' if sheet.health else 'defeated'}." if foe else f"{name} loses {amount} health: {left}"
    play.tell(
        "damage", f"{name} loses {amount} health{sums}: {left}" + " Defeated." * (foe and not sheet.health), public
    )
    if not sheet.unconscious:
        return
    table.held.pop(name, None)
    if not foe and not was_down:
        sheet.prone = True
        if name in table.initiative:
            table.initiative[name] = place(sheet, foe=False)
        text = f"{name} falls Unconscious and Prone, and drops what they hold."
        play.tell("wound", f"{text} /wake {name} brings them round at the end of their turn.", text)
    effects.end(play, lambda effect: effect.owner == name and effect.kind in ("grapple", "brace"), f"{name} is down")
    if foe:
        table.effects = [effect for effect in table.effects if name not in (effect.owner, effect.target)]
        if all(other.out for other in table.npcs.values()):
            play.tell("round", "No foe is left standing. /scene end closes the scene.", "No foe is left standing.")
    elif not sheet.dead and (not was_down or table.house_rules.injury_when_down):
        _injure(play, sheet)
    if not foe and not was_down and all(hero.unconscious or hero.out for hero in table.pcs.values()):
        play.tell("round", "No player character is left standing.", public=True)


def place(sheet: Character, *, foe: bool) -> int:
    """In the turn order, highest first: fast PCs, fast NPCs, slow PCs, slow NPCs."""
    return 4 - 2 * sheet.slow - foe


def _injure(play: CosmerePlay, sheet: Character) -> None:
    d20 = play.roll((20,), "injury roll").total
    result = d20 + sheet.deflect - PER_INJURY * sheet.injuries
    sums = f" + {sheet.deflect} deflect" * bool(sheet.deflect)
    sums += f" - {PER_INJURY * sheet.injuries} for earlier injuries" * bool(sheet.injuries)
    if result <= -6:
        sheet.dead, outcome = True, "dies"
    elif result <= 0:
        outcome = "has a permanent injury"
    elif result <= 15:
        days = play.roll((6,) * (6 if result <= 5 else 1), "days of injury")
        outcome = f"has an injury whose length in days is {days}"
    else:
        outcome = "has an injury until after a long rest"
    sheet.injuries += not sheet.dead
    play.tell(
        "death" if sheet.dead else "wound", f"Injury roll: d20 [{d20}]{sums} = {result}. {sheet.name} {outcome}.", True
    )


def heal(play: CosmerePlay, name: str, amount: int) -> None:
    table = play.table
    sheet, foe = table.characters[name], name in table.npcs
    if sheet.dead:
        play.tell("recovery", f"{name} is dead, and regains nothing. /set {name} dead=no changes that.")
        return
    gained = max(0, min(amount, sheet.full_health - sheet.health))
    wakes = sheet.unconscious and gained > 0
    sheet.health += gained
    if wakes and table.initiative:
        table.initiative[name] = place(sheet, foe=foe)
    text = f"{name} regains {gained} health: {sheet.health} of {sheet.full_health}."
    text += f" Awake, and still Prone: /stand {name} is free." * (wakes and sheet.prone)
    play.tell("recovery", text, f"{name} rallies." if foe else text.partition(": /stand")[0])


def change_focus(play: CosmerePlay, name: str, amount: int, why: str = "") -> None:
    if sheet := play.table.characters.get(name):
        before, sheet.focus = sheet.focus, max(0, min(sheet.full_focus, sheet.focus + amount))
        change = f"{'regains' if amount >= 0 else 'spends' if why else 'loses'} {abs(sheet.focus - before)} focus"
        text = f"{name} {change}{f' on {why}' * bool(why)}: {sheet.focus} of {sheet.full_focus}."
        play.tell("focus", text, name in play.table.pcs)


def short_of_focus(sheet: Character, needed: int) -> str | None:
    return f"That takes {needed} focus, and {sheet.name} has {sheet.focus}." if sheet.focus < needed else None


def pay_focus(play: CosmerePlay, name: str, amount: int, why: str) -> None:
    if name in play.table.characters and (short := short_of_focus(play.table.characters[name], amount)):
        play.forbid(short)
    change_focus(play, name, -amount, why)
