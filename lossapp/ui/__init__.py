"""The window. It shows any lesson, and names none."""
