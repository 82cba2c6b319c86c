"""A line, its errors and its cost curve."""
