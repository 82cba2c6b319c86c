"""A long, jagged path as the few strokes that can be told apart on screen."""

import numpy as np

from lossapp.compute.arrays import Array, Span
from lossapp.framework.marks import Segments

CELLS = 130  # across a plot, which makes each about three pixels wide


def path_mark(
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


def trail(
    x: Array, y: Array, step: int, frame: tuple[Span, Span], role: str, log: bool = False
) -> tuple[list[Segments], Segments]:
    """The whole path, faint, while any of it is still to come; and the part up to this step."""
    whole = [path_mark(x, y, frame, role, log=log, opacity=0.3)] if step < len(x) - 1 else []
    return whole, path_mark(x[: step + 1], y[: step + 1], frame, role, log=log)
