"""`narrator play`: the prompt and its commands."""
