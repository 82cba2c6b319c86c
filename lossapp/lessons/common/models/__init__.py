"""The states and computations that several lessons use. They know nothing of plots."""
