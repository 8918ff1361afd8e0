"""A module for each format, with `sniff` and `read`, and a few that they share.

`sniff` weighs the evidence in the first lines. A `Name: text` line counts 1.
"""

CERTAIN = float("inf")
DISTINCTIVE = 6.0
"""The weight of a header that prose does not produce by chance."""
