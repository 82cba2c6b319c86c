"""Regression losses that let go of far points. The price is that they are not convex."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import Hyperparameter, RegressionLoss

NEARLY_ZERO = 1e-15


def log1p_square(error: Array, scale: float) -> Array:
    """ln(1 + (error / scale)²), in a form where nothing overflows."""
    size = np.abs(error)
    if size.max(initial=0.0) < 1e150 * scale:
        return np.log1p((size / scale) ** 2)
    small, large = np.minimum(size, scale), np.maximum(size, scale)
    result: Array = np.log1p((small / large) ** 2) + 2 * (np.log(large) - np.log(scale))
    return result


class Cauchy(RegressionLoss, frozen=True):
    """k²/2 · ln(1 + δ²/k²), also called the Lorentzian loss."""

    delta: float = 1.0

    name = "cauchy"
    hyperparameter = Hyperparameter("delta", 0.05, 10.0, in_units_of_y=True)
    convex = False

    def value(self, error: Array) -> Array:
        return self.delta * log1p_square(error, self.delta) * (self.delta / 2)

    def derivative(self, error: Array) -> Array:
        return error * self._weight(error)

    def second_derivative(self, error: Array) -> Array:
        weight = self._weight(error)
        return weight * (2 * weight - 1)

    def _weight(self, error: Array) -> Array:
        return 1 / (1 + (np.minimum(np.abs(error), 1e154 * self.delta) / self.delta) ** 2)


class Tukey(RegressionLoss, frozen=True):
    """The biweight, or bisquare (Beaton and Tukey, 1974)."""

    delta: float = 4.685  # 95% as efficient as MSE on Gaussian noise of size 1

    name = "tukey"
    hyperparameter = Hyperparameter("delta", 0.05, 10.0, in_units_of_y=True)
    convex = False
    straight_parts = True

    def value(self, error: Array) -> Array:
        # The formula multiplied out, so that small errors keep their digits.
        share = self._share(error)
        return self.delta * share * (3 - share * (3 - share)) * (self.delta / 6)

    def derivative(self, error: Array) -> Array:
        return error * (1 - self._share(error)) ** 2

    def second_derivative(self, error: Array) -> Array:
        share = self._share(error)
        return (1 - share) * (1 - 5 * share)

    def _share(self, error: Array) -> Array:
        return (np.minimum(np.abs(error), self.delta) / self.delta) ** 2


class Barron(RegressionLoss, frozen=True):
    """Barron's general loss (2019), at scale 1. At α = 2 and α = 0 it is the formula's limit."""

    alpha: float = 1.0

    name = "barron"
    hyperparameter = Hyperparameter("alpha", -4.0, 2.0)
    convex = False

    def is_convex(self) -> bool:
        return self.alpha >= 1

    def value(self, error: Array) -> Array:
        if self.alpha == 2:
            return error**2 / 2
        if abs(self.alpha) < NEARLY_ZERO:
            return self._log_base(error)
        return (2 - self.alpha) / self.alpha * np.expm1(self.alpha / 2 * self._log_base(error))

    def derivative(self, error: Array) -> Array:
        return error * np.exp((self.alpha / 2 - 1) * self._log_base(error))

    def second_derivative(self, error: Array) -> Array:
        log_base = self._log_base(error)
        weight = np.exp((self.alpha / 2 - 1) * log_base)
        return weight * (1 + (2 - self.alpha) * np.expm1(-log_base))

    def _log_base(self, error: Array) -> Array:
        # At α = 2 the base is raised to the power 0, so any scale will do.
        return log1p_square(error, np.sqrt(2 - self.alpha) or 1.0)
