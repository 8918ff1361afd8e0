"""A first encounter."""

SAMPLE_LINES = (
    "Corin: I knock the sword out of the captain's hand",
    "Maud: I smash the brute with my mace, to hurt him and knock him flat",
)
SAMPLE = """
scene = '''River pirates have boarded the grain barge. Sacks and coils of rope crowd the deck, the boom swings \
loose overhead, and the rail is low on the side where the current runs fastest.'''

[[pc]]
name = "Corin"
hp = 16
ac = 15
attack = 4
damage = "d8+1"
save = 13
initiative = 2

[[pc]]
name = "Maud"
hp = 20
ac = 16
attack = 5
damage = "d8+3"
save = 12

[[pc]]
name = "Wren"
hp = 12
ac = 13
attack = 2
damage = "d4"
missile_attack = 5
missile_damage = "d6+2"
save = 14
initiative = 3

[[npc]]
name = "Captain Sayle"
hp = 18
ac = 14
attack = 4
damage = "d8"
save = 12
initiative = 1

[[npc]]
name = "Brute"
hp = 14
ac = 11
attack = 3
damage = "d6+2"
save = 15

[[npc]]
name = "Deckhand"
hp = 6
ac = 12
attack = 1
damage = "d6"
save = 16
"""
