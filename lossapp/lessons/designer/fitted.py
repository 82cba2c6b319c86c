"""What each loss makes of the data: cached, and in the background when that is slow."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute import FitError, fit
from lossapp.compute.arrays import Array, Span
from lossapp.compute.dataset import Dataset
from lossapp.compute.landscape import cost_grid
from lossapp.compute.line import without_rounding
from lossapp.compute.losses import MSE, ClassificationLoss, Hinge, RegressionLoss, ZeroOne
from lossapp.compute.projection import framed
from lossapp.compute.typed import search
from lossapp.compute.typed.loss import TypedLoss
from lossapp.compute.typed.search import TypedFit
from lossapp.compute.typed.survey import Survey, survey
from lossapp.lesson.numbers import covering
from lossapp.lesson.work import costly
from lossapp.lessons.shared import fits
from lossapp.lessons.shared.fits import Best, CostCurve

NO_PENALTY = 1e6  # so large a C leaves the SVM's penalty nothing to do but break ties


class Boundary(Struct, frozen=True):
    """score = weights · (1, u, v), where u and v run from −1 to 1 across the data's frame."""

    weights: Array | None  # None if nothing can be fitted, and then the note says why
    note: str
    status: str = ""
    scores: Array | None = None  # None too if there is no finite optimum
    cost: float = np.nan
    mistakes: int = 0


class Design(Struct, frozen=True):
    """All that is known of a typed loss on one data set."""

    shape: Survey
    best: TypedFit
    slopes: Span
    intercept: float  # along the cost curve: the best one or, failing that, MSE's
    curve: CostCurve
    share_below: float  # of the points, under the best line


# A job fits all the ticked losses. These caches spare it those whose dial has not moved.
_line = lru_cache(maxsize=24)(fits.exact_best)


@costly
def lines(data: Dataset, losses: tuple[RegressionLoss, ...]) -> dict[RegressionLoss, Best]:
    return {loss: _line(data, loss, "line") for loss in losses if not loss.unfittable}


@costly
def boundaries(
    data: Dataset, losses: tuple[ClassificationLoss, ...]
) -> dict[ClassificationLoss, Boundary]:
    return {loss: _boundary(data, loss) for loss in losses if not loss.unfittable}


@lru_cache(maxsize=12)
def _boundary(data: Dataset, loss: ClassificationLoss) -> Boundary:
    points, labels = framed(data), data.labels.astype(float)
    try:
        found = fit(points, data.labels, loss, C=NO_PENALTY if isinstance(loss, Hinge) else None)
    except FitError as error:
        return Boundary(None, str(error))
    scores = found.predict(points)
    mistakes = int(ZeroOne()(scores, labels).sum())
    if found.coefficients is None:
        return Boundary(found.direction, found.note, found.status, None, found.cost, mistakes)
    cost = loss.cost(scores, labels)
    return Boundary(found.coefficients, found.note, found.status, scores, cost, mistakes)


@costly
def design(data: Dataset, loss: TypedLoss) -> Design:
    pivot = fits.pivot_of(data)
    shape = survey(loss, data.y_span[1] - data.y_span[0])
    best = search.best_line(loss, shape, data.x, data.y, pivot)
    line = best.line or _line(data, MSE(), "line").line
    slopes = covering(fits.home_spans(data, "line")[0], line.slope)
    values = np.linspace(*slopes, fits.CURVE_SAMPLES)
    with np.errstate(all="ignore"):
        costs = cost_grid(loss, data.x - pivot, data.y, values, np.array([line.intercept]))[0]
    below = float(np.mean(without_rounding(line(data.x), data.y) > data.y))
    return Design(shape, best, slopes, line.intercept, CostCurve(values, costs), below)
