"""What a loss is."""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array


class Dial(Struct, frozen=True):
    """The one adjustable parameter of a loss, and the range that a slider offers."""

    field: str
    label: str
    low: float
    high: float
    in_units_of_y: bool = False  # then the range is a multiple of a typical error


class Loss(Struct, frozen=True):
    """Scores one example. Immutable, so a loss with its parameter can key a cache."""

    name: ClassVar[str]  # as typed after --loss
    title: ClassVar[str]
    formula: ClassVar[str]  # LaTeX, for one example
    gradient_formula: ClassVar[str]
    spoken: ClassVar[str]
    spoken_gradient: ClassVar[str]
    use: ClassVar[str]
    dial: ClassVar[Dial | None] = None
    convex: ClassVar[bool] = True

    def __call__(self, prediction: Array, target: Array) -> Array:
        raise NotImplementedError

    def gradient(self, prediction: Array, target: Array) -> Array:
        """Each example's derivative with respect to its prediction."""
        raise NotImplementedError

    def from_mean(self, mean: Array) -> Array:
        """The cost, given the mean loss. Only RMSE has anything left to do."""
        return mean

    def cost(self, prediction: Array, target: Array) -> float:
        return float(self.from_mean(np.mean(self(prediction, target))))

    def cost_gradient(self, prediction: Array, target: Array) -> Array:
        """The derivative of the cost with respect to each prediction."""
        return self.gradient(prediction, target) / len(target)

    def numpy(self) -> tuple[str, str]:
        """NumPy source for the loss and for its gradient, with the parameter written in."""
        raise NotImplementedError


class RegressionLoss(Loss, frozen=True):
    """A loss that depends on the error δ = ŷ − y alone. Its NumPy source calls that `error`."""

    kinks: ClassVar[bool] = False  # whether the derivative jumps anywhere

    def value(self, error: Array) -> Array:
        raise NotImplementedError

    def slope(self, error: Array) -> Array:
        raise NotImplementedError

    def __call__(self, prediction: Array, target: Array) -> Array:
        return self.value(prediction - target)

    def gradient(self, prediction: Array, target: Array) -> Array:
        return self.slope(prediction - target)
