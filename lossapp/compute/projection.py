"""Projecting two classes onto one axis, and Fisher's measure of how well that separates them."""

from dataclasses import dataclass

import numpy as np

from lossapp.compute.arrays import Array

ROUNDING = 1e-14


def direction(degrees: float | Array) -> Array:
    """A unit vector, or a row for each angle."""
    radians = np.radians(degrees)
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


@dataclass(frozen=True, eq=False)
class TwoClasses:
    means: Array  # a row for each class
    covariances: Array

    @classmethod
    def of(cls, first: Array, second: Array) -> "TwoClasses":
        return cls(
            np.array([points.mean(axis=0) for points in (first, second)]),
            np.array([np.cov(points.T, bias=True) for points in (first, second)]),
        )

    @property
    def gap(self) -> Array:
        return np.asarray(self.means[1] - self.means[0])

    @property
    def within(self) -> Array:
        return np.asarray(self.covariances.sum(axis=0))

    def between_and_within(self, degrees: float | Array) -> tuple[Array, Array]:
        """Along the axis: the squared gap between the means, and the sum of the variances."""
        w = direction(degrees)
        between, within = (w @ self.gap) ** 2, ((w @ self.within) * w).sum(axis=-1)
        return (
            np.where(between > ROUNDING**2, between, 0.0),
            np.where(within > ROUNDING * (np.trace(self.within) + ROUNDING), within, 0.0),
        )

    def separation(self, degrees: float | Array) -> Array:
        """Fisher's J. It is ∞ where each class lands on its own spot, and 0 with no gap at all."""
        between, within = self.between_and_within(degrees)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(between > 0, between / within, 0.0)

    def best_angle(self) -> float:
        """Along S⁻¹(m₁ − m₀). Where S has no inverse, its flat direction or the gap is best."""
        (a, b), (_, d) = self.within
        adjugate = np.array([[d, -b], [-b, a]])  # the inverse, but for a factor
        return max((angle_of(adjugate @ self.gap), angle_of(self.gap)), key=self._separation_at)

    def _separation_at(self, degrees: float) -> float:
        return float(self.separation(degrees))


def angle_of(vector: Array) -> float:
    """In degrees from 0 up to 180: an axis has no front or back."""
    return float(np.degrees(np.arctan2(vector[1], vector[0])) % 180)
