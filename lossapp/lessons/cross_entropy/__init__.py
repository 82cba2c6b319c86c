"""The loss for predicted probabilities."""
