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


class Corner(Struct, frozen=True):
    """Two straight lines that meet at height 0."""

    at: float
    left_slope: float
    right_slope: float


class Namesake(Struct, frozen=True):
    """A loss's name in a library, and how that library's convention differs from ours."""

    library: str
    name: str
    difference: str = ""


SKLEARN, PYTORCH, KERAS = LIBRARIES = ("scikit-learn", "PyTorch", "Keras")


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
    namesakes: ClassVar[tuple[Namesake, ...]] = ()
    symbols: ClassVar[str]  # what the letters in the formulas stand for
    convex: ClassVar[bool] = True  # at every setting of the dial; see also `is_convex`
    kinks: ClassVar[bool] = False  # whether the derivative jumps anywhere
    straight_parts: ClassVar[bool] = False  # where there are any, best fits can tie
    unfittable: ClassVar[str] = ""  # why nothing can be fitted with it, if that is so

    def __call__(self, prediction: Array, target: Array) -> Array:
        raise NotImplementedError

    def gradient(self, prediction: Array, target: Array) -> Array:
        """Each example's derivative with respect to its prediction."""
        raise NotImplementedError

    def is_convex(self) -> bool:
        """Whether it is convex as its dial is set now."""
        return self.convex

    def from_mean(self, mean: Array) -> Array:
        """The cost, given the mean loss. Only RMSE has anything left to do."""
        return mean

    def cost(self, prediction: Array, target: Array) -> float:
        return float(self.from_mean(np.asarray(np.mean(self(prediction, target)))))

    def cost_gradient(self, prediction: Array, target: Array) -> Array:
        """The derivative of the cost with respect to each prediction."""
        return self.gradient(prediction, target) / len(target)

    def numpy(self) -> tuple[str, str]:
        """NumPy source for the loss and for its gradient, with the parameter written in."""
        raise NotImplementedError


class Curve(Loss, frozen=True):
    """A loss that is a function of one number: the error, or the margin."""

    def value(self, at: Array, /) -> Array:
        raise NotImplementedError

    def slope(self, at: Array, /) -> Array:
        raise NotImplementedError

    def bend(self, at: Array, /) -> Array:
        """The second derivative, which Newton's method needs. Losses with kinks have none."""
        raise NotImplementedError

    def slope_and_bend(self, at: Array, /) -> tuple[Array, Array]:
        return self.slope(at), self.bend(at)


class RegressionLoss(Curve, frozen=True):
    """A loss that depends on the error δ = ŷ − y alone. Its NumPy source calls that `error`."""

    symbols = "δ = ŷ − y is the error."

    def corners(self) -> tuple[Corner, ...]:
        """A loss made of straight lines, as a sum of corners."""
        raise NotImplementedError

    def __call__(self, prediction: Array, target: Array) -> Array:
        return self.value(prediction - target)

    def gradient(self, prediction: Array, target: Array) -> Array:
        return self.slope(prediction - target)


class ClassificationLoss(Curve, frozen=True):
    """A loss for two classes, called with a score (a logit) and a label, 0 or 1.

    It depends on the margin alone: the score, signed so that positive means right.
    Its NumPy source uses the names `score` and `y`.
    """

    symbols = (
        "s is the score and y the label, 0 or 1. t = 2y − 1 is the label as ±1, p = σ(s) the"
        " probability of class 1, and q = σ(ts) that of the true class."
    )

    def __call__(self, prediction: Array, target: Array) -> Array:
        return self.value(signs(target) * prediction)

    def gradient(self, prediction: Array, target: Array) -> Array:
        sign = signs(target)
        return sign * self.slope(sign * prediction)


def signs(labels: Array) -> Array:
    """Labels 0 and 1 as −1 and +1."""
    return 2.0 * labels - 1.0
