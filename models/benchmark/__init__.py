"""Measure Narrator beside its rivals and its limits."""
