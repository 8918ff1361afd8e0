"""Train, export and evaluate the reader."""
