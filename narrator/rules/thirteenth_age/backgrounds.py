"""Which ability and which background a check calls on."""

from narrator.reading.words import shared_stems, stems
from narrator.rules.case import Case
from narrator.rules.names import choose
from narrator.rules.thirteenth_age.sheets import Ability, AgeTable, Hero

RELATED_FROM = 0.35
_SKILLS: dict[str, tuple[Ability, str]] = {
    "athletics": ("strength", "soldier legionary sailor athlete gladiator miner labourer climber barbarian wrestler"),
    "heavy_weaponry": ("strength", "soldier legionary knight mercenary gladiator veteran warrior"),
    "agility": ("dexterity", "acrobat burglar circus dancer sailor rider pilot tumbler pirate thief"),
    "stealth": ("dexterity", "thief burglar spy scout assassin hunter poacher smuggler urchin"),
    "thievery": ("dexterity", "thief burglar pickpocket locksmith smuggler urchin robber rogue"),
    "light_weaponry": ("dexterity", "duelist fencer assassin pirate"),
    "crafting": ("intelligence", "smith blacksmith engineer tinker mason carpenter alchemist artisan sapper"),
    "deduction": ("intelligence", "investigator detective inquisitor scholar magistrate watchman"),
    "lore": ("intelligence", "scholar sage librarian archivist historian priest scribe apprentice student"),
    "magic": ("intelligence", "wizard mage sorcerer witch apprentice occultist priest ritualist"),
    "medicine": ("wisdom", "healer surgeon medic physician herbalist midwife apothecary"),
    "discipline": ("wisdom", "monk priest veteran ascetic templar"),
    "insight": ("wisdom", "gambler merchant courtier inquisitor confessor innkeeper"),
    "perception": ("wisdom", "guard watchman scout hunter sentry lookout tracker"),
    "survival": ("wisdom", "ranger hunter tracker scout nomad guide trapper sailor poacher"),
    "intimidation": ("charisma", "guard thug enforcer sergeant bouncer inquisitor pirate"),
    "deception": ("charisma", "spy actor swindler gambler smuggler charlatan courtier"),
    "leadership": ("charisma", "captain officer sergeant noble chieftain commander"),
    "persuasion": ("charisma", "diplomat merchant noble courtier bard minstrel envoy preacher"),
}
"""Each skill's ability, and words that suggest it in the name of a background."""
_MISSILES = {"bow", "longbow", "shortbow", "crossbow", "arrow", "sling", "shoot"}
_CASTING: tuple[Ability, ...] = ("intelligence", "wisdom", "charisma")


def ability_for(case: Case[AgeTable], hero: Hero | None) -> str:
    if case.overrules.attribute:
        return case.overrules.attribute
    if case.action == "attack" and case.skill != "magic" and _MISSILES & set(stems(case.reading.text)):
        return "dexterity"
    if hero and hero.attack_ability and case.action == "attack":
        return hero.attack_ability
    if hero and case.skill == "magic":
        return max(_CASTING, key=hero.abilities.modifier)
    if hero and case.action == "attack" and case.skill == "light_weaponry":
        return max(("dexterity", "strength"), key=hero.abilities.modifier)
    return _SKILLS[case.skill][0]


def background_for(case: Case[AgeTable], hero: Hero) -> str | None:
    """The one that the GM chose, else the best that the player names, else the best that suits the skill."""
    if case.overrules.mo:
        chosen = choose(case.overrules.mo, [*hero.backgrounds, "none"], "background")
        return chosen if chosen in hero.backgrounds else None
    text, suits = case.reading.text, {*stems(_SKILLS[case.skill][1]), *stems(case.skill)}
    named = [name for name in hero.backgrounds if "background" in stems(text) and shared_stems(name, text)]
    fitting = (
        named
        or [name for name in hero.backgrounds if suits & set(stems(name))]
        or [name for name in hero.backgrounds if case.words.similarity(name, text) >= RELATED_FROM]
    )
    return max(fitting, key=hero.backgrounds.__getitem__, default=None)
