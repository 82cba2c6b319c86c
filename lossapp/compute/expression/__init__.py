"""A loss that the user types: reading it, its derivative, its shape and its best line."""
