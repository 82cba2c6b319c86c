"""Gradient descent: the rate, the shape of the valley, and two races."""
