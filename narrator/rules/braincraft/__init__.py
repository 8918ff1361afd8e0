"""Braincraft's remake of Exalted: Victory Points, and the five stunts that they buy."""

from narrator.rules.braincraft.system import Braincraft

SYSTEM = Braincraft()
