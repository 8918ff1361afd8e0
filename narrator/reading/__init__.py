"""Text in, a Reading out. This package knows language and no game."""
