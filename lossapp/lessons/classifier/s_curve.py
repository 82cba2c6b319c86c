"""The S-curve over one feature: where it starts, how it scores, and the best one."""

import math

import numpy as np
from msgspec import Struct

from lossapp.compute import FitError, fit, logistic
from lossapp.compute.arrays import Array, Mask, Span
from lossapp.compute.best import Best
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.line import Line
from lossapp.compute.losses import CrossEntropy
from lossapp.compute.scaling import Scaling
from lossapp.framework.jobs import costly
from lossapp.framework.numbers import ceiling, tidy
from lossapp.lessons.common.models.fits import GRID, Landscape, pivot_of

LOSS = CrossEntropy()
SURE_MARGIN = 6.0  # a limit is shown as the curve that is this sure of the nearest point

BestCurve = Best[Line | None]  # there is none if the status is "one_class" or "unfittable"


class Scored(Struct, frozen=True):
    """What a curve makes of each point."""

    line: Line  # its score s, against x
    scores: Array
    losses: Array
    cost: float
    wrong: Mask


@cached(2)
def scored(data: Dataset, line: Line, threshold: float) -> Scored:
    """A point is called class 1 where p is above the threshold."""
    with np.errstate(over="ignore"):
        scores = line(data.x)
        losses = LOSS(scores, data.y)
        cost = float(losses.mean())
    wrong = (scores > logistic.logit(threshold)) != data.labels
    return Scored(line, scores, losses, cost, wrong)


@costly
def best_curve(data: Dataset) -> BestCurve:
    pivot = pivot_of(data)
    try:
        found = fit(data.x - pivot, data.labels, LOSS)
    except FitError as error:
        return Best(None, math.nan, "unfittable" if np.ptp(data.y) else "one_class", str(error))
    weights = found.coefficients
    if weights is None:
        assert found.offset is not None and found.direction is not None
        weights = found.offset + SURE_MARGIN * found.direction
    intercept, slope = weights.tolist()
    if abs(slope) * float(np.ptp(data.x)) < 1e-9:  # only rounding tilts it
        slope, intercept = 0.0, round(logistic.logit(float(data.y.mean())), 12)
    return Best(Line(slope, intercept, pivot), found.cost, found.status, found.note)


@costly
def landscape(data: Dataset, slopes: Span, intercepts: Span) -> Landscape:
    across, up = np.linspace(*slopes, GRID), np.linspace(*intercepts, GRID)
    return Landscape(across, up, logistic.cost_grid(data.x - pivot_of(data), data.y, across, up))


@cached(2)
def _rough_fit(data: Dataset) -> tuple[Scaling, tuple[float, float]]:
    scaling = Scaling.standardising(data.x)
    weights = logistic.discriminant(scaling(data.x), data.y)
    if not np.ptp(data.x):  # then only the frame says how steep is steep
        scaling = Scaling(scaling.centre, (data.x_span[1] - data.x_span[0]) / 4)
    return scaling, weights


def home_spans(data: Dataset) -> tuple[Span, Span]:
    """Ranges of slope and intercept that hold a flat curve and the best, with room around both."""
    scaling, weights = _rough_fit(data)
    rough = scaling.line(weights, pivot_of(data))

    def around(centre: float, least: float) -> Span:
        reach = 1.1 * abs(centre) + least
        return -ceiling(reach - centre), ceiling(reach + centre)

    return around(rough.slope, 0.8 / scaling.unit), around(rough.intercept, 2.5)


def first_curve(data: Dataset) -> Line:
    """It leans the right way, but is too gentle, for the class to improve."""
    scaling, (slope, __) = _rough_fit(data)
    line = scaling.line((math.copysign(max(abs(slope) / 2, 0.5), slope), 0.0), pivot_of(data))
    slopes, intercepts = home_spans(data)
    return Line(tidy(line.slope, slopes), tidy(line.intercept, intercepts), line.pivot)
