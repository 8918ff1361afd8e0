"""Vitality, Wounds, death checks and Challenge Points."""

from narrator.rules.coolname.chart import action_dice
from narrator.rules.coolname.sheets import ATTRIBUTES, CoolTable, Foe, Group, Hero
from narrator.rules.events import Play


def hurt(play: Play[CoolTable], name: str, amount: int, group: Group) -> None:
    """Take points away. Armor is the attack's business, so it does not count here."""
    sheet = play.table.characters[name]
    if amount <= 0:
        play.tell("damage", f"{name} is unharmed.", public=True)
    elif isinstance(sheet, Foe):
        sheet.cp = max(0, sheet.cp - amount)
        text = f"{name} loses {amount} CP: {sheet.cp} left." + " Defeated." * (sheet.cp == 0)
        play.tell("damage", text, f"{name} is {'hurt' if sheet.cp else 'defeated'}.")
    else:
        left = sheet.vitality[group] = max(0, sheet.vitality[group] - amount)
        play.tell(
            "damage",
            f"{name} loses {amount} {group.capitalize()} Vitality: {left} of {sheet.maximum(group)} left.",
            True,
        )
        if left == 0:
            sheet.wounds[group] += 1
            play.tell(
                "wound",
                f"{name} takes a {group.capitalize()} Wound ({sheet.total_wounds} in all) and is Incapacitated.",
                True,
            )
            if play.table.house_rules.death_checks and sheet.dying is None and not sheet.dead:
                _death_check(play, sheet, group)


def _death_check(play: Play[CoolTable], hero: Hero, group: Group) -> None:
    attribute = ATTRIBUTES[group][2]
    sturdiness, rules = hero.attributes[attribute], play.table.house_rules
    roll = play.roll(action_dice(sturdiness, rules), "death check", explode=rules.exploding_dice)
    text = f"Death check, {attribute.capitalize()} {roll} against DS {hero.total_wounds}: "
    if roll.total >= hero.total_wounds:
        play.tell("death_check", f"{text}{hero.name} holds on.", public=True)
    else:
        hero.dying = max(1, sturdiness)
        play.tell(
            "death_check", f"{text}{hero.name} is dying, and has {hero.dying} rounds. First Aid stabilises.", True
        )


def heal(play: Play[CoolTable], name: str, amount: int, group: Group) -> None:
    sheet = play.table.characters[name]
    if isinstance(sheet, Foe):
        sheet.cp = min(sheet.max_cp, sheet.cp + amount)
        play.tell("recovery", f"{name} is back to {sheet.cp} CP.", f"{name} rallies.")
        return
    gained = min(amount, sheet.maximum(group) - sheet.vitality[group])
    sheet.vitality[group] += gained
    text = f"{name} regains {gained} {group.capitalize()} Vitality: {sheet.vitality[group]} of {sheet.maximum(group)}."
    if sheet.dying is not None:
        sheet.dying, text = None, f"{text} No longer dying."
    play.tell("recovery", text, public=True)


def bleed(play: Play[CoolTable]) -> None:
    """The dying lose a round."""
    for hero in play.table.pcs.values():
        if hero.dying is not None and hero.dying > 0:
            hero.dying -= 1
            play.tell("dying", f"{hero.name} is dying: {hero.dying + 1} rounds left, counting the next.", public=True)
        elif hero.dying == 0:
            hero.dying, hero.dead = None, True
            play.tell("death", f"{hero.name} dies.", public=True)
