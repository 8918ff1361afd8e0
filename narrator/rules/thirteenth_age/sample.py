"""A first encounter."""

SAMPLE_LINES = (
    "Hild: I attack the orc with my axe",
    "Pell: I snatch a burning log from the brazier and smash it into the goblin's face",
)
SAMPLE = """
scene = '''Raiders hold the steps of the hill shrine. A brazier burns on the landing, a bell rope hangs beside \
the cracked statue, and the orc is shouting at his goblins to hurry with the offering chest. \
The crypt gate is locked.'''

[house_rules]
rewards = "thresholds"

[[pc]]
name = "Hild"
abilities = { strength = 18, constitution = 16, dexterity = 12 }
backgrounds = { "legion sergeant" = 5, "mountain guide" = 3 }
attack_ability = "strength"
hp = 33
ac = 17
pd = 14
md = 11
weapon = "d10"
recovery_die = "d10"
miss = "level"

[[pc]]
name = "Pell"
abilities = { dexterity = 18, charisma = 14, strength = 12 }
backgrounds = { "temple burglar" = 5, "card swindler" = 3 }
attack_ability = "dexterity"
hp = 21
ac = 15
pd = 14
md = 12
miss = "level"

[[pc]]
name = "Ysolde"
abilities = { intelligence = 18, wisdom = 14 }
backgrounds = { "court archivist" = 4, "hedge witch" = 4 }
attack_ability = "intelligence"
hp = 18
ac = 13
pd = 11
md = 15
damage = "3d6"

[[npc]]
name = "Orc Raider"
level = 2
hp = 32
ac = 17
pd = 15
md = 12
attack = 7
damage = 7

[[npc]]
name = "Goblin 1"
hp = 12
ac = 15
pd = 13
md = 11
attack = 5
damage = 4

[[npc]]
name = "Goblin 2"
hp = 12
ac = 15
pd = 13
md = 11
attack = 5
damage = 4

[[challenge]]
name = "Crypt Gate"
aliases = ["lock"]
"""
