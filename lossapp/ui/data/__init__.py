"""Bringing the user's own data in, and editing it as a table."""
