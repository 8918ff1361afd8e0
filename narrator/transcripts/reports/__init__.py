"""The reports. Each has `write(rows, out)`, and writes the rows as they come."""
