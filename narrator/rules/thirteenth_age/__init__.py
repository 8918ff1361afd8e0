"""13th Age, first edition, with the four reward systems of "Stunts of the 13th Age"."""

from narrator.rules.thirteenth_age.system import ThirteenthAge

SYSTEM = ThirteenthAge()
