"""Action Scores: which attribute and which MO an action calls on."""

from narrator.reading.words import stems
from narrator.rules.coolname.sheets import ATTRIBUTES, CoolRules, Group, Hero, Mo
from narrator.rules.ruling import Modifier

ATTRIBUTE_FOR = {
    "athletics": "strength", "heavy_weaponry": "strength",
    "agility": "coordination", "stealth": "coordination", "thievery": "coordination", "light_weaponry": "coordination",
    "crafting": "intellect", "lore": "intellect", "medicine": "intellect", "magic": "intellect",
    "deduction": "deduction", "discipline": "willpower",
    "insight": "intuition", "perception": "intuition", "survival": "intuition",
    "intimidation": "presence", "deception": "presence", "leadership": "presence", "persuasion": "presence",
}  # fmt: skip
ATTACK_SKILLS = ("heavy_weaponry", "light_weaponry", "magic")

_FAMILIES: dict[str, tuple[Group, str]] = {
    "warrior fighter soldier knight barbarian mercenary guard marine gladiator brawler paladin duelist monk": (
        "body", "heavy_weaponry light_weaponry athletics intimidation"),
    "thief rogue burglar scoundrel assassin spy smuggler pirate": (
        "body", "thievery stealth agility light_weaponry deception"),
    "ranger hunter scout archer explorer tracker": ("body", "survival perception stealth heavy_weaponry athletics"),
    "sailor pilot acrobat athlete driver": ("body", "athletics agility survival"),
    "wizard mage sorcerer witch warlock": ("mind", "magic lore discipline"),
    "scholar sage detective investigator scientist": ("mind", "lore deduction perception insight"),
    "artisan engineer smith mechanic tinker hacker alchemist locksmith": ("mind", "crafting deduction thievery"),
    "healer doctor medic physician": ("mind", "medicine insight"),
    "priest cleric druid shaman": ("spirit", "magic medicine lore discipline leadership"),
    "bard noble diplomat merchant leader captain performer": ("spirit", "persuasion deception leadership insight"),
}  # fmt: skip
_COMMON_MOS = {
    name: Mo(dominant=dominant, skills=skills.split())
    for names, (dominant, skills) in _FAMILIES.items()
    for name in stems(names)
}


def mo_named(name: str, rules: CoolRules) -> Mo | None:
    """What the table file says of an MO, or else what its name suggests."""
    given = (mo for key, mo in rules.mos.items() if key.lower() == name.lower())
    return next(given, None) or next((_COMMON_MOS[word] for word in stems(name) if word in _COMMON_MOS), None)


def best_mo(hero: Hero, rules: CoolRules, *, skill: str | None = None, dominant: Group | None = None) -> str | None:
    """The hero's highest MO that covers the skill, or whose Dominant Vitality is the group."""
    fitting = [
        name for name in hero.mos if (mo := mo_named(name, rules)) and (skill in mo.skills or mo.dominant == dominant)
    ]
    return max(fitting, key=hero.mos.__getitem__, default=None)


def parts(hero: Hero, attribute: str, mo: str | None) -> list[Modifier]:
    own = [Modifier(value=hero.attributes[attribute], reason=attribute.capitalize())]
    return own + ([Modifier(value=hero.mos[mo], reason=f"{mo.capitalize()} MO")] if mo in hero.mos and mo else [])


def skill_score(hero: Hero, skill: str, rules: CoolRules) -> int:
    return sum(part.value for part in parts(hero, ATTRIBUTE_FOR[skill], best_mo(hero, rules, skill=skill)))


def defense(hero: Hero, group: Group) -> int:
    return 0 if hero.incapacitated else hero.defense.get(group, hero.attributes[ATTRIBUTES[group][1]])


def initiative_score(hero: Hero) -> int:
    quickest = max(hero.attributes[attributes[1]] for attributes in ATTRIBUTES.values())
    return hero.initiative if hero.initiative is not None else quickest + max(hero.mos.values(), default=0)
