"""From an axis's units to pixels and back."""

import math

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from lossapp.compute.arrays import Array
from lossapp.lesson.marks import Values
from lossapp.lesson.numbers import SUPERSCRIPT, exponent, plain, round_up, tidy
from lossapp.lesson.screen import Axis
from lossapp.ui.theme import Theme


class Scale(Struct, frozen=True):
    low: float  # these two are logarithms on a log axis
    high: float
    start: float
    end: float
    log: bool

    @classmethod
    def of(cls, axis: Axis, start: float, end: float) -> "Scale":
        low, high = (math.log10(each) if axis.log else each for each in axis.span)
        return cls(low, high if high > low else low + (abs(low) or 1.0), start, end, axis.log)

    def pixel(self, value: float) -> float:
        """Where a value goes, kept on the axis."""
        value = math.log10(max(value, 1e-308)) if self.log else value
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return share * (self.end - self.start) + self.start

    def value(self, pixel: float) -> float:
        """The tidy value under a pixel, kept on the axis."""
        share = min(max((pixel - self.start) / ((self.end - self.start) or 1.0), 0.0), 1.0)
        value = self.low + share * (self.high - self.low)
        if self.log:
            return float(f"{10**value:.3g}")
        return min(max(tidy(value, (self.low, self.high)), self.low), self.high)


class Stage:
    """Where a plot's marks go."""

    def __init__(self, x: Scale, y: Scale, theme: Theme) -> None:
        self.x, self.y, self.theme = x, y, theme
        self.edges = x.start, y.end, x.end, y.start
        self.box = QRectF(QPointF(x.start, y.end), QPointF(x.end, y.start))
        self._low = np.array([[x.low], [y.low]])
        self._gain = np.array(
            [[(each.end - each.start) / (each.high - each.low)] for each in (x, y)]
        )
        self._start = np.array([[x.start], [y.start]])

    def spot(self, x: float, y: float) -> QPointF:
        return QPointF(self.x.pixel(x), self.y.pixel(y))

    def spots(self, x: Values, y: Values) -> Array:
        """A row of two pixels for each point, however far off the plot it is."""
        both = np.array((x, y), dtype=float)
        for row, scale in enumerate((self.x, self.y)):
            if scale.log:
                both[row] = np.log10(np.maximum(both[row], 1e-308))
        both -= self._low
        both *= self._gain
        both += self._start
        return both.T


def ticks(axis: Axis, room: float) -> list[tuple[float, str]]:
    """Round values and their labels, about `room` of them at most."""
    if axis.ticks is not None:
        return list(axis.ticks.items())
    scale = Scale.of(axis, 0, 1)
    step = round_up((scale.high - scale.low) / max(room, 2.5))
    if axis.log or axis.whole:
        step = max(step, 1.0)
    first, last = math.ceil(scale.low / step - 1e-9), math.floor(scale.high / step + 1e-9)
    values = [count * step for count in range(first, min(last, first + 40) + 1)]
    if axis.log:
        return [(power, _power_of_ten(round(power))) for power in values]
    size = exponent(max(abs(scale.low), abs(scale.high)))
    digits = max(size - exponent(step) + 1, 6 if size < 6 else 1)
    return [(value, plain(value, digits)) for value in values]


def _power_of_ten(power: int) -> str:
    return plain(10.0**power) if abs(power) < 4 else "10" + str(power).translate(SUPERSCRIPT)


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
