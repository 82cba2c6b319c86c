"""What a loss is for: it states a goal, and shows the way to it."""
