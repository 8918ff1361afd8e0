"""What 13th Age and Combat Stunts have in common: hit points, damage dice, and one action a turn."""
