"""Commands, the REPL and rendering: the only code that prints."""
