"""A first encounter."""

SAMPLE = """
scene = '''Deserters have stopped your caravan at a rope bridge over a chasm. An overturned wagon and a heap of \
grain sacks block the road, boulders line the edge, and the caravan master is pleading for \
his cargo. The winch that lowers the bridge is jammed.'''

[[pc]]
name = "Teshav"
attributes = { strength = 3, speed = 2, intellect = 1 }
skills = { heavy_weaponry = 2, athletics = 2, intimidation = 1 }
deflect = 1
weapons.spear = { damage = "d8", skill = "heavy_weaponry" }
weapons.shield = { damage = "d4", type = "impact", skill = "heavy_weaponry", defensive = true }

[[pc]]
name = "Lirra"
attributes = { strength = 1, speed = 3, awareness = 3, presence = 1 }
skills = { light_weaponry = 2, agility = 2, stealth = 2, perception = 1 }
weapons.knife = { damage = "d4" }
weapons.sling = { damage = "d4", type = "impact", ranged = true }

[[pc]]
name = "Odrin"
attributes = { strength = 1, speed = 1, intellect = 3, willpower = 3 }
skills = { medicine = 2, crafting = 2, deduction = 2, persuasion = 1 }
weapons.staff = { damage = "d6", type = "impact" }
pace = "slow"

[[npc]]
name = "Sergeant Varth"
health = 28
skills = { heavy_weaponry = 2, athletics = 1 }
deflect = 1
weapons.axe = { damage = "d6", skill = "heavy_weaponry" }

[[npc]]
name = "Deserter"
health = 14
attributes = { strength = 1, speed = 1, intellect = 1, willpower = 0, awareness = 1, presence = 1 }
skills = { light_weaponry = 1 }
weapons.club = { damage = "d6", type = "impact" }
pace = "slow"

[[challenge]]
name = "Free the Winch"
cp = 2
"""
LINES = ("Teshav: I run at Varth and stab him with my spear", "Odrin: I try to repair the winch")
