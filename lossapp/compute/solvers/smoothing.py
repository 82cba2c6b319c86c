"""Losses with kinks that the simplex cannot take, because they curve or are not convex.

This is a smoothing method (Chen and Mangasarian, 1996): round each kink off as Huber's loss rounds
off |δ|, minimise by Newton's method, and repeat from there with ever less rounding.
"""

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import ScalarLoss
from lossapp.compute.solvers.costs import MeanLoss
from lossapp.compute.solvers.multistart import multistart
from lossapp.compute.solvers.newton import newton
from lossapp.compute.solvers.problem import Penalty
from lossapp.compute.solvers.simplex import kinks_of


class Smoothed(ScalarLoss, frozen=True):
    """The loss, with a parabola in place of each kink for `width` on either side."""

    loss: ScalarLoss
    width: float

    straight_parts = True

    def value(self, at: Array) -> Array:
        value = self.loss.value(at)
        for kink in kinks_of(self.loss):
            nearness = np.maximum(self.width - np.abs(at - kink.at), 0)
            value = value + kink.jump * nearness**2 / (4 * self.width)
        return value

    def derivative(self, at: Array) -> Array:
        return self.derivatives(at)[0]

    def derivatives(self, at: Array) -> tuple[Array, Array]:
        for place in self.loss.kinks:  # on a kink, take its right side
            at = np.where(at == place, np.nextafter(place, np.inf), at)
        first, second = self.loss.derivatives(at)
        for kink in kinks_of(self.loss):
            nearness = np.maximum(self.width - np.abs(at - kink.at), 0)
            first = first - kink.jump * np.sign(at - kink.at) * nearness / (2 * self.width)
            second = second + kink.jump * (nearness > 0) / (2 * self.width)
        return first, second


def minimise_smoothed(cost: MeanLoss, penalty: Penalty, start: Array, aim: float) -> Array:
    """`aim` is the error, or the margin, of an example that is fitted well."""
    typical = float(np.abs(cost.errors(start)).mean()) or 1.0
    first, *rest = (
        replace(cost, loss=Smoothed(cost.loss, typical / 10**power)) for power in range(11)
    )
    weights = newton(first, penalty, start)
    if not cost.loss.is_convex():
        weights = multistart(rest[0], penalty, [weights, start], aim)
    for smoothed in rest:
        weights = newton(smoothed, penalty, weights, rounds=100)
    return weights
