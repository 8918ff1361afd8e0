"""A first encounter."""

LINES = (
    "Sefa: I secretly saw halfway through the gangplank, so that it will give way later",
    "Dorun: I attack the Tollmaster with my hammer",
)
SAMPLE = """
scene = '''The Tollmaster has chained the river shut, and waits on his lantern-hung pier to take your cargo. A rotten \
gangplank runs to your boat, jars of lamp oil stand under a silk awning, and a crowd of ferrymen is watching to see \
who wins.'''

[[pc]]
name = "Sefa"
attributes = { physical = 2, social = 3, mental = 3 }
skills = { light_weaponry = 3, agility = 3, thievery = 3, stealth = 2, deception = 3, persuasion = 2, crafting = 2 }
vp = 2

[[pc]]
name = "Dorun"
attributes = { physical = 3, social = 2, mental = 2 }
skills = { heavy_weaponry = 2, athletics = 3, intimidation = 3, crafting = 3, perception = 2, medicine = 1 }
health = 10
vp = 2

[[npc]]
name = "Tollmaster"
attributes = { physical = 3, social = 3, mental = 2 }
skills = { light_weaponry = 2, heavy_weaponry = 2, intimidation = 2, deception = 2, athletics = 1 }
defense = { physical = 6 }
health = 12
vp = 4

[[npc]]
name = "Bodyguard"
attributes = { physical = 2 }
skills = { heavy_weaponry = 2, athletics = 2 }
health = 5
willpower = 1

[[challenge]]
name = "Unhook the Chain"
cp = 6
"""
