"""Gradient descent on a line's cost, and what limits its learning rate."""

import math
from dataclasses import dataclass

import numpy as np

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.landscape import mean_loss
from lossapp.compute.losses import RegressionLoss
from lossapp.compute.optimise import Gradient, Optimiser, gradient_descent
from lossapp.compute.scaling import Scaling

Pair = tuple[float, float]  # one number for the slope, and one for the intercept
RUNAWAY = 1000  # a line this many times farther from the data than it began is given up


@dataclass(frozen=True, eq=False)
class LineRun:
    path: Array  # a row (slope, intercept) for the start, and one after each step
    costs: Array  # on all the points, for each row of the path
    gradients: Array  # the one that each step used
    ran_away: bool  # then the path is cut short
    level: bool  # whether the gradient vanishes where it ends

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def step_length(self, step: int) -> float:
        """How far this step went. The first is step 1."""
        return math.dist(self.path[step - 1], self.path[step])


def descend(data: Dataset, loss: RegressionLoss, start: Pair, optimiser: Optimiser) -> LineRun:
    """Fit ŷ = slope · x + intercept, from `start`."""
    batches = _batch_gradients(data, loss, batch_size(data, optimiser), optimiser.steps)
    path, gradients = gradient_descent(batches, np.array(start, dtype=float), optimiser)
    with np.errstate(all="ignore"):
        heights = np.abs(path) @ (np.abs(data.x).max(), 1)
        near = heights < RUNAWAY * (heights[0] + max(map(abs, data.y_span)))
        if ran_away := not near.all():
            path = path[: near.argmin() + 1]
        costs = costs_along(path, data, loss)
        if ran_away and not np.isfinite([*path[-1], costs[-1]]).all():
            path, costs = path[:-1], costs[:-1]
        level = not loss.is_convex() and _is_level(data, loss, path[-1])
    return LineRun(path, costs, gradients[: len(path) - 1], ran_away, level)


def costs_along(path: Array, data: Dataset, loss: RegressionLoss) -> Array:
    with np.errstate(all="ignore"):
        return loss.from_mean(mean_loss(loss, data.x, data.y, path[:, 0], path[:, 1]))


def stability_limit(x: Array) -> float:
    """Plain descent on MSE converges at any rate below 2 / (the cost's largest curvature)."""
    unit = max(float(np.abs(x).max()), 1.0)  # keeps the sum of the squares from overflowing
    mean, mean_square = float(x.mean()), float(np.mean((x / unit) ** 2)) * unit**2
    # The larger eigenvalue of the Hessian, 2 · [[mean_square, mean], [mean, 1]].
    curvature = mean_square + 1 + math.hypot(mean_square - 1, 2 * mean)
    return 2 / curvature


def narrowness(x: Array) -> float:
    """MSE's curvature across its valley, over that along it. It is 1 for standardised x."""
    scaling = Scaling.standardising(x)
    # The two curvatures multiply to the Hessian's determinant, 4 · variance.
    root = 1 / stability_limit(x) / scaling.unit
    return root * root


def batch_size(data: Dataset, optimiser: Optimiser) -> int:
    return min(optimiser.batch_size, len(data)) if optimiser.method == "mini-batch" else len(data)


def batch_rows(data: Dataset, size: int, step: int) -> Indices:
    """The points that a step looks at. Batches take turns, in the data's shuffled order."""
    if size == len(data):
        return np.arange(size)
    first = step % math.ceil(len(data) / size) * size
    return data.shuffle[first : first + size]


@cached(8)
def _batch_gradients(data: Dataset, loss: RegressionLoss, size: int, steps: int) -> list[Gradient]:
    batches = (batch_rows(data, size, n) for n in range(min(math.ceil(len(data) / size), steps)))
    return [gradient_of(loss, data.x[rows], data.y[rows]) for rows in batches]


def gradient_of(loss: RegressionLoss, x: Array, y: Array) -> Gradient:
    """The cost's gradient on these points, as a function of (slope, intercept)."""
    features = np.column_stack([x, np.ones_like(x)])
    if loss.root_of_mean:
        return lambda weights: loss.cost_gradient(features.dot(weights), y).dot(features)
    shares = features / len(x)
    if loss.quadratic:  # its gradient is linear in the weights, however many points there are
        hessian, at_zero = 2 * features.T @ shares, -2 * y @ shares
        return lambda weights: hessian.dot(weights) + at_zero
    return lambda weights: loss.derivative(features.dot(weights) - y).dot(shares)


def _is_level(data: Dataset, loss: RegressionLoss, line: Array) -> bool:
    """Whether the points' pulls on the line cancel, both to lift it and to turn it."""
    pulls = loss.gradient(line[0] * data.x + line[1], data.y)
    turns = pulls * (data.x - data.x.mean())
    return all(abs(each.sum()) <= 1e-3 * np.abs(each).sum() for each in (pulls, turns))
