"""The cost of many lines at once."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.blocks import in_blocks
from lossapp.compute.cancel import checkpoint
from lossapp.compute.losses import RegressionLoss

FEW_ERRORS = 60_000  # up to so many, MSE is added up one by one, which keeps a 0 exact


def cost_grid(loss: RegressionLoss, x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    """The cost of ŷ = slope · x + intercept: a row for each intercept, a column for each slope."""
    if loss.quadratic or (loss.piecewise_linear and not loss.kinks):  # moments are enough
        mean = _by_moments(loss, x, y, slopes, intercepts[:, None])
    elif loss.v_shaped and len(intercepts) > 8 and len(x) > 30:
        mean = np.column_stack([_by_sorting(loss, y - slope * x, intercepts) for slope in slopes])
    else:
        pairs = np.stack(np.meshgrid(slopes, intercepts)).reshape(2, -1)
        mean = mean_loss(loss, x, y, pairs[0], pairs[1]).reshape(len(intercepts), len(slopes))
    return loss.from_mean(mean)


def profile(loss: RegressionLoss, x: Array, y: Array, slopes: Array) -> Array:
    """The cost at each slope, with the intercept that is best for it. For convex losses."""
    if loss.quadratic:
        return loss.from_mean(_spread(x, y, slopes))
    intercepts = in_blocks(lambda some: loss.best_constant(y - some[:, None] * x), len(x), slopes)
    return loss.from_mean(mean_loss(loss, x, y, slopes, intercepts))


def mean_loss(loss: RegressionLoss, x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    if loss.quadratic and len(x) * len(slopes) > FEW_ERRORS:
        return _by_moments(loss, x, y, slopes, intercepts)

    def means(slopes: Array, intercepts: Array) -> Array:
        return np.asarray(loss.value(slopes[:, None] * x + (intercepts[:, None] - y)).mean(axis=1))

    return in_blocks(means, len(x), slopes, intercepts)


def _by_moments(
    loss: RegressionLoss, x: Array, y: Array, slopes: Array, intercepts: Array
) -> Array:
    bias = slopes * x.mean() + intercepts - y.mean()
    return bias**2 + _spread(x, y, slopes) if loss.quadratic else loss.value(bias)


def _spread(x: Array, y: Array, slopes: Array) -> Array:
    """The variance of the errors: a parabola in the slope, lowest at least squares."""
    x, y = x - x.mean(), y - y.mean()
    unit = np.abs(x).max() or 1.0
    x = x / unit
    rise = x @ y / (x @ x or 1.0)
    width = unit * np.sqrt(np.mean(x**2))
    spread: Array = np.mean((rise * x - y) ** 2) + ((slopes - rise / unit) * width) ** 2
    return spread


def _by_sorting(loss: RegressionLoss, targets: Array, constants: Array) -> Array:
    """A V-shaped loss needs only the count and the sum of the targets below each constant."""
    checkpoint()
    centre = targets.mean()
    targets, constants = np.sort(targets - centre), constants - centre
    below = np.searchsorted(targets, constants)
    sums = np.concatenate([[0.0], np.cumsum(targets)])
    over = below * constants - sums[below]
    under = sums[-1] - sums[below] - (len(targets) - below) * constants
    per_over, per_under = loss.value(np.array([1.0, -1.0]))
    mean: Array = (per_over * over + per_under * under) / len(targets)
    return mean
