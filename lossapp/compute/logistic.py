"""Logistic regression on one feature: p = σ(s), where the score s is a straight line in x."""

import math

import numpy as np
from numpy.polynomial import chebyshev

from lossapp.compute.arrays import Array
from lossapp.compute.blocks import in_blocks
from lossapp.compute.line import Line
from lossapp.compute.losses import CrossEntropy

BINS = 400


def logit(p: float) -> float:
    """The score whose sigmoid is p: the log-odds."""
    return math.log(p / (1 - p))


def crossing(score: Line, p: float) -> float | None:
    """The x at which the curve has this height. A flat curve has none."""
    if not score.slope:
        return None
    x = score.pivot + (logit(p) - score.intercept) / score.slope
    return x if math.isfinite(x) else None


def discriminant(u: Array, y: Array) -> tuple[float, float]:
    """Fisher's slope and intercept for a standardised u: near the best fit, and always finite."""
    share = float(y.mean())
    if share in (0, 1):
        return 0.0, 0.0
    first, second = float(u[y == 0].mean()), float(u[y == 1].mean())
    within = 1 - share * (1 - share) * (second - first) ** 2
    slope = (second - first) / max(within, 0.2)
    return slope, logit(share) - slope * (first + second) / 2


def cost_grid(x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    """The mean cross-entropy: a row for each intercept, a column for each slope."""
    steepest, costs = float(np.abs(slopes).max()), np.zeros((len(intercepts), len(slopes)))
    for sign, own in (-1.0, x[y == 0]), (1.0, x[y == 1]):
        if len(own):
            places, counts = _condensed(*_merged(own), steepest)
            with np.errstate(over="ignore"):
                costs += _total(sign * np.outer(places, slopes), sign * intercepts, counts)
    return costs / len(x)


def _total(rises: Array, lifts: Array, counts: Array) -> Array:
    """A place's margin is a rise from its row plus a lift."""
    return in_blocks(
        lambda some: counts @ CrossEntropy().value(rises + some[:, None, None]), rises.size, lifts
    )


def _condensed(places: Array, counts: Array, steepest: float) -> tuple[Array, Array]:
    """A few weighted places with the same total loss, to within 10⁻⁶ a point.

    The loss is smooth in x, so its values at Chebyshev's nodes give it everywhere between them.
    """
    middle, reach = (places[-1] + places[0]) / 2, (places[-1] - places[0]) / 2
    # Each further node divides the error by about exp(π / (steepest · reach)).
    needed = 6 + 3 * steepest * float(reach)
    if not needed < len(places):
        return places, counts
    degree = int(needed)
    nodes = chebyshev.chebpts1(degree + 1)
    moments = counts @ chebyshev.chebvander((places - middle) / reach, degree)
    moments[1:] *= 2
    return middle + reach * nodes, chebyshev.chebvander(nodes, degree) @ moments / len(nodes)


def _merged(x: Array) -> tuple[Array, Array]:
    """Places and their counts. In a crowd, close neighbours are merged at their mean."""
    places, counts = np.unique(x, return_counts=True)
    if len(places) <= 2 * BINS:
        return places, counts.astype(float)
    # Equal widths keep the bins narrow in the tails, and equal counts where the points are dense.
    by_width = np.searchsorted(places, np.linspace(places[0], places[-1], BINS))
    starts = np.union1d(by_width, np.arange(0, len(places), len(places) // BINS))
    totals = np.add.reduceat(counts, starts).astype(float)
    return np.add.reduceat(places * counts, starts) / totals, totals
