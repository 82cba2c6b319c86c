"""Zoom and pan. The State holds a plot's range, so that undo, Reset and a scene do too."""

from lossapp.compute.arrays import Viewport

NEAREST, FARTHEST = 1e-5, 50  # times the size of the range that the lesson gives the plot


def within_reach(viewport: Viewport, home: Viewport) -> bool:
    """Whether a plot can be drawn over this range, with digits enough to tell its pixels apart."""
    for (low, high), (home_low, home_high) in zip(viewport, home, strict=True):
        size = home_high - home_low
        least = max(NEAREST * size, 1e-11 * abs(high))
        if not (
            least <= high - low
            and home_low - FARTHEST * size <= low
            and high <= home_high + FARTHEST * size
        ):
            return False
    return True
