"""The practice game at the terminal."""
