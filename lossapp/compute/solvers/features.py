"""From the user's x to columns of size about 1, and from their weights back to coefficients."""

from functools import cache
from math import comb, sqrt
from typing import Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.solvers.problem import Penalty


def middle(values: Array) -> Array:
    """A median of a sample of the rows: central whatever the outliers, and one of the values."""
    sample = values[:: len(values) // 64 + 1].copy()
    sample.sort(axis=0)
    result: Array = sample[len(sample) // 2]
    return result


def u_frame(x: Array, intercept: bool = True) -> tuple[float, float]:
    """The centre and half-width for which u = (x − centre) / half-width runs over [−1, 1].

    A model without an intercept must be 0 at x = 0, so its u is 0 there too.
    """
    low, high = float(x.min()), float(x.max())
    centre = low / 2 + high / 2 if intercept else 0.0
    return centre, max(high - centre, centre - low) or 1.0


@cache
def _pascal(degree: int) -> Array:
    return np.array([[comb(j, k) for k in range(degree + 1)] for j in range(degree + 1)], float)


def _columns(x: Array, degree: int, intercept: bool) -> Array:
    """A row of ones for the intercept, and a copy of x's columns for each power."""
    columns = np.empty((intercept + degree * x.shape[1], len(x)))
    columns[: int(intercept)] = 1.0
    if degree and x.shape[1] < 8:
        columns[int(intercept) :] = x.T
    elif degree:
        for first in range(0, len(x), 256):  # so few rows stay in the cache while they are turned
            columns[int(intercept) :, first : first + 256] = x[first : first + 256].T
    return columns


class Features(Struct, frozen=True):
    """The columns 1, v, v², … where v = (x − centre) / scale. From degree 2 up, v is u."""

    centre: Array
    scale: Array
    degree: int
    intercept: bool

    @classmethod
    def of(cls, x: Array, degree: int, intercept: bool, ridge: float) -> tuple[Self, Array]:
        """The features that suit x, and its design matrix."""
        columns = _columns(x, degree, intercept)
        if degree == 1:
            copy = columns[int(intercept) :]  # which is quicker to search than x
            centre = middle(x) if intercept else np.zeros(len(copy))
            reach = np.maximum(copy.max(axis=1) - centre, centre - copy.min(axis=1))
            # A ridge on a tiny x would otherwise be too strong to add to anything.
            scale = np.maximum(reach, sqrt(ridge)) if ridge else reach + (reach == 0)
        else:
            centre, scale = (np.full(x.shape[1], each) for each in u_frame(x, intercept))
        features = cls(centre, scale, degree, intercept)
        return features, features._filled(columns)

    def design(self, x: Array) -> Array:
        """One row for each example, stored by columns, which is faster for every product."""
        return self._filled(_columns(x, self.degree, self.intercept))

    def _filled(self, columns: Array) -> Array:
        if self.degree:
            v = columns[int(self.intercept) :]
            v -= self.centre[:, None]
            v /= self.scale[:, None]
            for power in range(1, self.degree):  # several times as quick as `cumprod`
                np.multiply(v[power - 1], v[0], out=v[power])
        return columns.T

    def units(self) -> Array:
        """The factors that turn weights into what a penalty acts on; 0 for the intercept."""
        slopes = 1 / self.scale if self.degree == 1 else np.ones(self.degree)
        return np.concatenate([[0.0], slopes]) if self.intercept else slopes

    def penalty(self, ridge: float, lasso: float) -> Penalty:
        if not (self.degree and (ridge or lasso)):
            none = np.zeros(self.intercept + self.degree * len(self.scale))
            return Penalty(none, none)
        units = self.units()
        return Penalty(ridge * units * units, lasso * units, ridge > 0, lasso > 0)

    def coefficients(self, weights: Array) -> Array:
        """The same model in powers of the user's x. Weights run along the last axis."""
        if self.degree >= 2:
            powers = np.arange(1 - self.intercept, self.degree + 1)
            binomials = _pascal(self.degree)[powers[0] :, powers[0] :]
            shifts = (-self.centre / self.scale) ** np.maximum(powers[:, None] - powers, 0)
            scaled = weights @ (binomials * shifts)
            return np.where(scaled == 0, 0.0, scaled / self.scale**powers)
        result = weights + 0.0
        if self.degree:
            slopes = result[..., int(self.intercept) :]
            slopes /= self.scale
            if self.intercept:
                result[..., 0] -= slopes.dot(self.centre)
        return result
