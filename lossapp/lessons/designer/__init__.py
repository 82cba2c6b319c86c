"""Losses of the catalogue side by side, and one that the user types."""
