"""How probable the data is under a model of its noise.

All is in logarithms, which never underflow: nll is the negative log-likelihood.
"""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.losses import MAE, MSE, RegressionLoss
from lossapp.compute.losses.probability import binary_cross_entropy


class NoiseModel(Struct, frozen=True):
    """A density whose negative logarithm is a familiar loss, stretched and lifted."""

    spread: float

    loss: ClassVar[RegressionLoss]

    def nll_at(self, loss: Array | float) -> Array:
        """−ln density, where the loss has this value. Being linear, it serves for a mean too."""
        raise NotImplementedError

    @staticmethod
    def best_spread(cost: float) -> float:
        raise NotImplementedError

    def numpy_source(self) -> tuple[str, str]:
        """NumPy source for −ln density and for its derivative, in `error` and `spread`."""
        raise NotImplementedError

    def nll(self, error: Array) -> Array:
        return self.nll_at(self.loss.value(error))

    def density(self, error: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(-self.nll(error))

    def share_of_peak(self, error: Array) -> Array:
        return np.exp(self.nll_at(0.0) - self.nll(error))


class Gaussian(NoiseModel, frozen=True):
    loss = MSE()

    def nll_at(self, loss: Array | float) -> Array:
        with np.errstate(over="ignore"):
            squares = np.divide(loss, self.spread) / self.spread
        return np.asarray(squares / 2 + np.log(self.spread * np.sqrt(2 * np.pi)))

    @staticmethod
    def best_spread(cost: float) -> float:
        return float(np.sqrt(cost))

    def numpy_source(self) -> tuple[str, str]:
        return (
            "(error / spread)**2 / 2 + np.log(spread * np.sqrt(2 * np.pi))",
            "error / spread**2",
        )


class Laplace(NoiseModel, frozen=True):
    loss = MAE()

    def nll_at(self, loss: Array | float) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(np.divide(loss, self.spread) + np.log(2 * self.spread))

    @staticmethod
    def best_spread(cost: float) -> float:
        return cost

    def numpy_source(self) -> tuple[str, str]:
        return "np.abs(error) / spread + np.log(2 * spread)", "np.sign(error) / spread"


NOISE_MODELS: dict[str, type[NoiseModel]] = {"gaussian": Gaussian, "laplace": Laplace}


def coin_nll(p: Array | float, heads: int, tosses: int) -> Array:
    """−ln of the probability of one sequence of tosses: N times its cross-entropy."""
    return tosses * binary_cross_entropy(p, heads / tosses)
