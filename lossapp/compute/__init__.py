"""The maths, in NumPy alone."""
