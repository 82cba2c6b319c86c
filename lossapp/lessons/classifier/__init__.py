"""A boundary between classes, and what each loss makes of it."""
