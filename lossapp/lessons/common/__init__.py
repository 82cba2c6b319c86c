"""The states, computations and pictures that several lessons use."""
