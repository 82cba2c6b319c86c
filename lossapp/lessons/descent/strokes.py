"""A long, jagged path as the few strokes that can be told apart on screen."""

import numpy as np

from lossapp.compute.arrays import Array, Span
from lossapp.lesson.marks import Segments

CELLS = 130  # across a plot, which makes each about three pixels wide


def strokes(
    x: Array,
    y: Array,
    frame: tuple[Span, Span],
    role: str,
    *,
    log: bool = False,
    opacity: float = 1,
) -> Segments:
    """With `log`, the frame's second span is in powers of ten."""
    (left, right), (bottom, top) = frame
    column = x // ((right - left) / CELLS)
    row = (np.log10(y) if log else y) // ((top - bottom) / CELLS)
    kept = np.ones(len(x), dtype=bool)
    kept[1:-1] = (column[1:-1] != column[:-2]) | (row[1:-1] != row[:-2])
    x, y = x[kept], y[kept]
    return Segments(x[:-1], y[:-1], x[1:], y[1:], role, 2.5, opacity=opacity)
