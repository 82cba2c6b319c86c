"""A long, jagged path as the few strokes that can be told apart on screen."""

import numpy as np

from lossapp.compute.arrays import Array, Span
from lossapp.lesson.marks import Segments

PIXELS = 400  # about the size of a plot


def strokes(
    x: Array, y: Array, frame: tuple[Span, Span], role: str, *, log: bool = False
) -> Segments:
    """With `log`, the frame's second span is in powers of ten."""
    (left, right), (bottom, top) = frame
    with np.errstate(all="ignore"):
        up = np.log10(y) if log else y
        spots = (x - left) * (PIXELS / (right - left)) + (up - bottom) * (
            PIXELS / (top - bottom)
        ) * 1j
        moves = spots[1:] - spots[:-1]
        # A point is kept once the path has both turned and travelled enough to show.
        turned = np.abs(np.angle(moves[1:] * moves[:-1].conj())).cumsum() // 0.1
        travelled = np.abs(moves[:-1]).cumsum() // 2
    corners = np.flatnonzero(np.diff(turned, prepend=0))
    corners = 1 + corners[np.diff(travelled[corners], prepend=0) != 0]
    kept = np.concatenate([[0], corners, [len(x) - 1]])
    x, y = x[kept], y[kept]
    return Segments(x[:-1], y[:-1], x[1:], y[1:], role, 2.5)
