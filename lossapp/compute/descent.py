"""Gradient descent on a line's cost: step against the gradient, again and again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.cancel import checkpoint
from lossapp.compute.dataset import Dataset
from lossapp.compute.landscape import mean_loss
from lossapp.compute.losses import MSE, RMSE, RegressionLoss
from lossapp.compute.scaling import Scaling

Pair = tuple[float, float]  # one number for the slope, and one for the intercept
Method = Literal["plain", "mini-batch", "momentum", "adam"]

RUNAWAY = 1000  # a line this many times farther from the data than it began is given up


class Optimiser(Struct, frozen=True):
    rate: float
    steps: int
    method: Method = "plain"
    decay: bool = False
    batch_size: int = 1  # for mini-batch descent
    momentum: float = 0.9  # for descent with momentum

    def rate_at(self, step: int) -> float:
        """A decaying rate follows half a cosine wave, down to 0 at the end of the run."""
        if not self.decay:
            return self.rate
        return self.rate * (1 + math.cos(math.pi * step / self.steps)) / 2

    def rule(self) -> "Plain":
        if self.method == "momentum":
            return Momentum(self.momentum)
        return Adam() if self.method == "adam" else Plain()


class Plain:
    """Turns one parameter's gradients, one a step, into the directions to move against."""

    def direction(self, gradient: float) -> float:
        return gradient


@dataclass
class Momentum(Plain):
    """A heavy ball: it keeps a share of its velocity, so steady gradients add up."""

    keep: float
    velocity: float = 0.0

    def direction(self, gradient: float) -> float:
        self.velocity = self.keep * self.velocity + gradient
        return self.velocity


@dataclass
class Adam(Plain):
    """The recent mean of the gradients, over their recent root mean square."""

    mean: float = 0.0
    size: float = 0.0
    seen: int = 0

    def direction(self, gradient: float) -> float:
        self.seen += 1
        self.mean = 0.9 * self.mean + 0.1 * gradient
        # √(0.999·size² + 0.001·gradient²), without squares that could overflow.
        self.size = math.hypot(0.999**0.5 * self.size, 0.001**0.5 * gradient)
        # Both averages began at 0, and are scaled up to make up for that.
        mean = self.mean / (1 - 0.9**self.seen)
        size = self.size / math.sqrt(1 - 0.999**self.seen)
        return mean / (size + 1e-8)


@dataclass(frozen=True, eq=False)
class Run:
    path: Array  # a row (slope, intercept) for the start, and one after each step
    costs: Array  # on all the points, for each row of the path
    gradients: list[Pair]  # the one that each step used
    ran_away: bool  # then it was stopped early
    level: bool  # whether the gradient vanishes where it ends

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def step_length(self, step: int) -> float:
        """How far this step went. The first is step 1."""
        return math.dist(self.path[step - 1], self.path[step])


def descend(data: Dataset, loss: RegressionLoss, start: Pair, optimiser: Optimiser) -> Run:
    """Fit ŷ = slope · x + intercept, from `start`."""
    slope, intercept = start
    slope_rule, intercept_rule = optimiser.rule(), optimiser.rule()
    batches = _batch_gradients(data, loss, batch_size(data, optimiser), optimiser.steps)
    widest = float(np.abs(data.x).max())
    too_far = RUNAWAY * (abs(slope) * widest + abs(intercept) + max(map(abs, data.y_span)))

    path, gradients = [start], []
    with np.errstate(all="ignore"):
        for step in range(optimiser.steps):
            by_slope, by_intercept = batches[step % len(batches)](slope, intercept)
            rate = optimiser.rate_at(step)
            slope -= rate * slope_rule.direction(by_slope)
            intercept -= rate * intercept_rule.direction(by_intercept)
            path.append((slope, intercept))
            gradients.append((by_slope, by_intercept))
            if ran_away := not abs(slope) * widest + abs(intercept) < too_far:
                break
        lines = np.array(path)
        costs = costs_along(lines, data, loss)
        if ran_away and not np.isfinite([*lines[-1], costs[-1]]).all():
            lines, costs, gradients = lines[:-1], costs[:-1], gradients[:-1]
        level = not loss.is_convex() and _is_level(data, loss, lines[-1])
    return Run(lines, costs, gradients, ran_away, level)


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


@lru_cache(maxsize=8)
def _batch_gradients(
    data: Dataset, loss: RegressionLoss, size: int, steps: int
) -> list[Callable[[float, float], Pair]]:
    batches = (batch_rows(data, size, n) for n in range(min(math.ceil(len(data) / size), steps)))
    return [gradient_of(loss, data.x[rows], data.y[rows]) for rows in batches]


def gradient_of(loss: RegressionLoss, x: Array, y: Array) -> Callable[[float, float], Pair]:
    """The cost's gradient on these points, as a function of the slope and the intercept."""
    if type(loss) is MSE:
        return _gradient_of_mse(x, y)
    features = np.column_stack([x, np.ones_like(x)])
    # A run calls this at every step, so whatever can be is done once, here.
    shares, is_mean = features / len(x), not isinstance(loss, RMSE)

    def gradient(slope: float, intercept: float) -> Pair:
        checkpoint()
        prediction = features.dot((slope, intercept))
        if is_mean:
            by_slope, by_intercept = loss.slope(prediction - y).dot(shares).tolist()
        else:
            by_slope, by_intercept = loss.cost_gradient(prediction, y).dot(features).tolist()
        return by_slope, by_intercept

    return gradient


def _gradient_of_mse(x: Array, y: Array) -> Callable[[float, float], Pair]:
    """Four averages stand in for the points, however many there are."""
    x_mean, y_mean = float(x.sum()) / len(x), float(y.sum()) / len(x)
    shares = (x - x_mean) / len(x)
    variance, covariance = float(shares @ (x - x_mean)), float(shares @ (y - y_mean))

    def gradient(slope: float, intercept: float) -> Pair:
        mean_error = slope * x_mean + intercept - y_mean
        return 2 * (slope * variance - covariance + mean_error * x_mean), 2 * mean_error

    return gradient


def _is_level(data: Dataset, loss: RegressionLoss, line: Array) -> bool:
    """Whether the points' pulls on the line cancel, both to lift it and to turn it."""
    pulls = loss.gradient(line[0] * data.x + line[1], data.y)
    turns = pulls * (data.x - data.x.mean())
    return all(abs(each.sum()) <= 1e-3 * np.abs(each).sum() for each in (pulls, turns))
