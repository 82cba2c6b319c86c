"""A straight line, and how well it fits."""

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.losses import RegressionLoss

ROUNDING = 1e-14  # a relative error this small is the computer's, not the model's


class Line(Struct, frozen=True):
    """ŷ = slope · (x − pivot) + intercept. A pivot keeps a line over years within reach."""

    slope: float
    intercept: float = 0.0
    pivot: float = 0.0

    def __call__(self, x: Array) -> Array:
        return self.slope * (x - self.pivot) + self.intercept

    @property
    def at_zero(self) -> float:
        """The usual intercept."""
        return self.intercept - self.slope * self.pivot

    def errors(self, x: Array, y: Array) -> Array:
        return without_rounding(self(x), y) - y


class Score(Struct, frozen=True):
    loss: RegressionLoss
    cost: float
    by_slope: float  # the two derivatives of the cost
    by_intercept: float
    at_kink: bool  # then they are only one of many slopes that fit there


def without_rounding(prediction: Array, target: Array) -> Array:
    """So that a line through a point has an error of 0 there, and not of 2e-16."""
    # One wild target, or one wild prediction, must not make the other errors look like rounding.
    size = min(np.abs(target).max(), np.abs(prediction).max())
    exact = np.abs(prediction - target) <= ROUNDING * size
    return np.where(exact, target, prediction) if exact.any() else prediction


def any_at_kink(loss: RegressionLoss, errors: Array, y: Array) -> bool:
    """Whether the derivative jumps at one of these errors, to within the rounding in y."""
    nudge = ROUNDING * float(np.abs(y).max()) or 1e-300
    return bool((loss.derivative(errors + nudge) - loss.derivative(errors - nudge)).max() > 1e-3)


def score(loss: RegressionLoss, line: Line, x: Array, y: Array) -> Score:
    prediction = without_rounding(line(x), y)
    cost = loss.cost(prediction, y)
    pulls = loss.cost_gradient(prediction, y)
    at_kink = loss.root_of_mean and cost == 0
    if not loss.smooth:
        at_kink = any_at_kink(loss, prediction - y, y)
    return Score(loss, cost, _total(pulls * (x - line.pivot)), _total(pulls), at_kink)


def _total(terms: Array) -> float:
    """Their sum, which is 0 where they cancel to within rounding."""
    total = float(terms.sum())
    return 0.0 if abs(total) < 1e-11 * float(np.abs(terms).sum()) else total
