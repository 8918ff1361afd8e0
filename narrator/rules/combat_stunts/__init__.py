"""Combat Stunts, a house rule for any d20 game: normal attacks, simple stunts and combinations."""

from narrator.rules.combat_stunts.system import CombatStunts

SYSTEM = CombatStunts()
