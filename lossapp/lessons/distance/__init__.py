"""A loss is a distance between prediction and truth."""
