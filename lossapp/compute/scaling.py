"""A change of x's origin and unit, and what that does to a line's slope and intercept."""

from typing import Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.line import Line


class Scaling(Struct, frozen=True):
    """u = (x − centre) / unit. The weights of a line are its slope and intercept in u."""

    centre: float = 0.0
    unit: float = 1.0

    @classmethod
    def standardising(cls, x: Array) -> Self:
        """To a mean of 0 and a standard deviation of 1."""
        width = float(np.ptp(x))
        if width == 0:  # the computed deviation of equal numbers need not be 0
            return cls(float(x[0]))
        return cls(float(x.mean()), width * float(np.std((x - x.mean()) / width)))

    def __call__(self, x: Array) -> Array:
        return (x - self.centre) / self.unit

    def weights(self, line: Line) -> tuple[float, float]:
        return line.slope * self.unit, line.intercept + line.slope * (self.centre - line.pivot)

    def line(self, weights: Array | tuple[float, float], pivot: float) -> Line:
        slope = float(weights[0]) / self.unit
        return Line(slope, float(weights[1]) + slope * (pivot - self.centre), pivot)

    def converted(self, path: Array, source: "Scaling") -> Array:
        """Rows of weights in another scaling, as the same lines' weights in this one."""
        if source == self:
            return path
        return np.array([self.weights(source.line(row, source.centre)) for row in path])
