"""Game systems. Pure: no I/O, clock, global random numbers, colour or spaCy."""
