"""The losses for predicting a number, as functions of the error δ = ŷ − y."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import (
    Hyperparameter,
    RegressionLoss,
)


class MeanError(RegressionLoss, frozen=True):
    name = "mean-error"
    piecewise_linear = True
    unfittable = "unbounded"

    def value(self, error: Array) -> Array:
        return error

    def derivative(self, error: Array) -> Array:
        return np.ones_like(error)


class MAE(RegressionLoss, frozen=True):
    name = "mae"
    piecewise_linear = True

    def value(self, error: Array) -> Array:
        return np.abs(error)

    def derivative(self, error: Array) -> Array:
        return np.sign(error)

    @property
    def kinks(self) -> tuple[float, ...]:
        return (0.0,)

    def best_constant(self, targets: Array) -> Array:
        """A median."""
        middle = targets.shape[-1] // 2
        return np.partition(targets, middle)[..., middle]


class MSE(RegressionLoss, frozen=True):
    name = "mse"
    quadratic = True

    def value(self, error: Array) -> Array:
        return error**2

    def derivative(self, error: Array) -> Array:
        return 2 * error

    def second_derivative(self, error: Array) -> Array:
        return np.full_like(error, 2.0)

    def best_constant(self, targets: Array) -> Array:
        return np.asarray(targets.mean(axis=-1))


class RMSE(MSE, frozen=True):
    name = "rmse"
    root_of_mean = True


class Huber(RegressionLoss, frozen=True):
    """½δ² up to the threshold, and a straight line beyond it (Huber, 1964)."""

    delta: float = 1.0

    name = "huber"
    hyperparameter = Hyperparameter("delta", 0.05, 10.0, in_units_of_y=True)
    straight_parts = True

    def value(self, error: Array) -> Array:
        size = np.abs(error)
        quadratic = np.minimum(size, self.delta)
        linear = size - quadratic
        return np.asarray(0.5 * quadratic**2 + self.delta * linear)

    def derivative(self, error: Array) -> Array:
        return np.minimum(np.maximum(error, -self.delta), self.delta)

    def second_derivative(self, error: Array) -> Array:
        return (np.abs(error) <= self.delta).astype(float)


class LogCosh(RegressionLoss, frozen=True):
    name = "log-cosh"

    def value(self, error: Array) -> Array:
        # cosh overflows, but past 20 the curve is a straight line to the last digit.
        size = np.abs(error)
        curved = np.minimum(size, 20.0)
        result: Array = np.log1p(2 * np.sinh(curved / 2) ** 2) + (size - curved)
        return result

    def derivative(self, error: Array) -> Array:
        return np.tanh(error)

    def second_derivative(self, error: Array) -> Array:
        return 1 - self.derivative(error) ** 2


class Quantile(RegressionLoss, frozen=True):
    """The pinball loss (Koenker and Bassett, 1978)."""

    tau: float = 0.5

    name = "quantile"
    hyperparameter = Hyperparameter("tau", 0.01, 0.99)
    piecewise_linear = True

    def value(self, error: Array) -> Array:
        return np.maximum(-self.tau * error, (1 - self.tau) * error) + 0.0  # never −0.0

    def derivative(self, error: Array) -> Array:
        return np.where(error > 0, 1 - self.tau, np.where(error < 0, -self.tau, 0.0))

    @property
    def kinks(self) -> tuple[float, ...]:
        return (0.0,)


class EpsilonInsensitive(RegressionLoss, frozen=True):
    """The loss of support vector regression (Vapnik, 1995)."""

    delta: float = 1.0

    name = "epsilon-insensitive"
    hyperparameter = Hyperparameter("delta", 0.05, 10.0, in_units_of_y=True)
    piecewise_linear = True

    def value(self, error: Array) -> Array:
        return np.maximum(np.abs(error) - self.delta, 0.0)

    def derivative(self, error: Array) -> Array:
        return np.where(np.abs(error) > self.delta, np.sign(error), 0.0)

    @property
    def kinks(self) -> tuple[float, ...]:
        return -self.delta, self.delta
