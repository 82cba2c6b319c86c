"""From a plot's units to pixels and back, for the range that its ViewBox holds."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF

from lossapp.compute.arrays import Array, Span, Spot
from lossapp.framework.marks import Values
from lossapp.framework.numbers import tidy
from lossapp.framework.screen import Axis
from lossapp.ui.theme import Theme

TINY = 1e-308  # stands in for 0 on a log axis


def view_range(axis: Axis) -> Span:
    """A ViewBox is linear, so a log axis holds its powers of ten."""
    low, high = (math.log10(each) if axis.log else each for each in axis.span)
    return low, high if high > low else low + (abs(low) or 1.0)


class Transform:
    """The ViewBox's own QTransform has no inverse on a huge range, and drops digits far from 0."""

    def __init__(self, view: pg.ViewBox, log: tuple[bool, bool], theme: Theme) -> None:
        self.theme, self._log = theme, log
        self.box: QRectF = view.geometry()
        left, top, right, bottom = self.edges = (
            self.box.left(),
            self.box.top(),
            self.box.right(),
            self.box.bottom(),
        )
        self._ranges: list[Span] = [(float(low), float(high)) for low, high in view.viewRange()]
        self._ends: tuple[Span, Span] = (left, right), (bottom, top)
        self._low, high = np.array(self._ranges).T[:, :, None]
        self._start, end = np.array(self._ends).T[:, :, None]
        self._gain = (end - self._start) / (high - self._low)

    def spots(self, x: Values, y: Values) -> Array:
        """A row of two pixels for each point, however far off the plot it is."""
        both = np.array((x, y), dtype=float)
        for row, log in enumerate(self._log):
            if log:
                both[row] = np.log10(np.maximum(both[row], TINY))
        both -= self._low
        both *= self._gain
        both += self._start
        return both.T

    def pixel(self, x: float, y: float) -> Spot:
        """Where one point goes, kept on the plot."""
        return self._pixel(0, x), self._pixel(1, y)

    def spot(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixel(x, y))

    def values(self, spot: QPointF) -> Spot:
        """The tidy values under a pixel, kept on the plot."""
        return self._value(0, spot.x()), self._value(1, spot.y())

    def _pixel(self, axis: int, value: float) -> float:
        (low, high), (start, end) = self._ranges[axis], self._ends[axis]
        value = math.log10(max(value, TINY)) if self._log[axis] else value
        return start + (min(max(value, low), high) - low) / (high - low) * (end - start)

    def _value(self, axis: int, pixel: float) -> float:
        (low, high), (start, end) = self._ranges[axis], self._ends[axis]
        value = low + min(max((pixel - start) / (end - start), 0.0), 1.0) * (high - low)
        return (
            float(f"{10**value:.3g}")
            if self._log[axis]
            else min(max(tidy(value, (low, high)), low), high)
        )
