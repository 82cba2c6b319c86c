"""Ways to measure how far a prediction is from the truth."""

import numpy as np

from lossapp.compute.arrays import Array


def norm(errors: Array, p: float) -> Array:
    """(Σ|δ|ᵖ)^(1/p) along the last axis. For p = ∞ that is the largest |δ|."""
    return np.asarray(np.linalg.norm(errors, ord=p, axis=-1))


def unit_ball(p: float) -> Array:
    """Rows (x, y) around the outline of all that is within distance 1 of the origin."""
    angles = np.linspace(0, 2 * np.pi, 9 if p in (1, np.inf) else 73)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(directions / norm(directions, p)[:, None])
