"""What each loss makes of the data: cached, and in the background when that is slow."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute import FitError, boundary, fit
from lossapp.compute.arrays import Span
from lossapp.compute.boundary import Verdict
from lossapp.compute.dataset import Dataset
from lossapp.compute.landscape import cost_grid
from lossapp.compute.losses import MSE, ClassificationLoss, Hinge, RegressionLoss
from lossapp.compute.typed import search
from lossapp.compute.typed.loss import TypedLoss
from lossapp.compute.typed.search import TypedFit
from lossapp.compute.typed.survey import Survey, survey
from lossapp.lesson.numbers import covering
from lossapp.lesson.work import costly
from lossapp.lessons.shared import fits
from lossapp.lessons.shared.fits import Best, CostCurve

NO_PENALTY = 1e6  # so large a C leaves the SVM's penalty nothing to do but break ties


class BestBoundary(Struct, frozen=True):
    """With no finite optimum, the verdict is on the boundary that the fit tends to."""

    verdict: Verdict | None  # None if nothing can be fitted, and then the note says why
    note: str
    status: str = ""
    cost: float = np.nan  # or its limit

    @property
    def is_limit(self) -> bool:
        return self.status == "no-finite-optimum"


class Design(Struct, frozen=True):
    """All that is known of a typed loss on one data set."""

    shape: Survey
    best: TypedFit
    slopes: Span
    intercept: float  # along the cost curve: the best one or, failing that, MSE's
    curve: CostCurve
    share_below: float  # of the points, under the best line
    aims_at_truth: bool  # whether no error costs less than none


# A job fits all the ticked losses. These caches spare it those whose dial has not moved.
_line = lru_cache(maxsize=24)(fits.exact_best)


@costly
def lines(data: Dataset, losses: tuple[RegressionLoss, ...]) -> dict[RegressionLoss, Best]:
    return {loss: _line(data, loss, "line") for loss in losses if not loss.unfittable}


@costly
def boundaries(
    data: Dataset, losses: tuple[ClassificationLoss, ...]
) -> dict[ClassificationLoss, BestBoundary]:
    return {loss: _boundary(data, loss) for loss in losses if not loss.unfittable}


@lru_cache(maxsize=12)
def _boundary(data: Dataset, loss: ClassificationLoss) -> BestBoundary:
    points = boundary.design(data)[:, 1:]
    try:
        found = fit(points, data.labels, loss, C=NO_PENALTY if isinstance(loss, Hinge) else None)
    except FitError as error:
        return BestBoundary(None, str(error))
    if found.coefficients is not None:
        verdict = boundary.judge(data, loss, found.coefficients)
        return BestBoundary(verdict, found.note, found.status, verdict.cost)
    assert found.direction is not None
    verdict = boundary.judge(data, loss, found.direction)
    return BestBoundary(verdict, found.note, found.status, found.cost)


@costly
def design(data: Dataset, loss: TypedLoss) -> Design:
    pivot = fits.pivot_of(data)
    shape = survey(loss, data.height)
    best = search.best_line(loss, shape, data.x, data.y, pivot)
    line = best.line or _line(data, MSE(), "line").line
    slopes = covering(fits.home_spans(data, "line")[0], line.slope)
    values = np.linspace(*slopes, fits.CURVE_SAMPLES)
    with np.errstate(all="ignore"):
        costs = cost_grid(loss, data.x - pivot, data.y, values, np.array([line.intercept]))[0]
    honest = bool(loss.value(np.zeros(1))[0] <= shape.floor + 1e-12 * abs(shape.floor) + 1e-15)
    curve = CostCurve(values, costs)
    return Design(shape, best, slopes, line.intercept, curve, best.below / len(data), honest)
