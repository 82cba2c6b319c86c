"""Cutting lines down to the part that can be seen."""

import numpy as np

from lossapp.compute.arrays import Array


def clipped(start: Array, end: Array, low: float, high: float) -> tuple[Array, Array]:
    """The parts of segments, given as rows of (x, y), inside a square (Liang and Barsky).

    Qt stalls on a dashed line that is far longer than the screen.
    """
    run = end - start
    to_low, to_high = (low - start) / run, (high - start) / run
    enter = np.maximum(np.fmin(to_low, to_high).max(axis=1), 0)[:, None]
    leave = np.minimum(np.fmax(to_low, to_high).min(axis=1), 1)[:, None]
    seen = (enter <= leave)[:, 0] & np.isfinite(run).all(axis=1)
    return (
        np.clip((start + enter * run)[seen], low, high),
        np.clip((start + leave * run)[seen], low, high),
    )


def joined(start: Array, end: Array) -> Array:
    """Segments as one row of spots, with NaN wherever one does not begin at the end of the last."""
    apart = np.ones(len(start), dtype=bool)
    apart[1:] = np.abs(start[1:] - end[:-1]).max(axis=1, initial=0) > 1e-6
    spots: Array = np.stack([np.full_like(start, np.nan), start, end], axis=1)
    return np.asarray(spots[np.column_stack([apart, apart, np.ones_like(apart)])])
