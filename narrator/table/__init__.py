"""The table at play: its file, its journal, undo, and what the GM has taught."""
