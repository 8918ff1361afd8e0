"""Cool Name RPG: its chapter on Actions, with Open Adventure's numbers where that chapter has none."""

from narrator.rules.coolname.system import CoolName

SYSTEM = CoolName()
