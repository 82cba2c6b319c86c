"""Preparing, saving and presenting a lecture."""
