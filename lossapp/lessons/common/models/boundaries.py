"""The best boundary between classes or, where there is none, the one that training tends to."""

import math

import numpy as np

from lossapp.compute import FitError, fit
from lossapp.compute.arrays import Array
from lossapp.compute.best import Best
from lossapp.compute.boundary import design, score_boundary
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import ClassificationLoss
from lossapp.compute.training import present
from lossapp.framework.jobs import costly
from lossapp.framework.numbers import round_up

SUREST = 50.0  # the confidence at which a limit is shown, unless the data needs more
SURE_MARGIN = 12.0
NO_PENALTY = 1e9  # with this C, the SVM's ‖w‖² only chooses among boundaries of least cost

BestWeights = Best[Array | None]  # there are none if the status is "one_class" or "unfittable"


@cached(12)
def exact_boundary(data: Dataset, loss: ClassificationLoss) -> BestWeights:
    """The weights of (1, u, v). With three or more classes, a row of them for each class."""
    try:
        # Training treats the bias like any other weight, which decides where it tends to.
        found = fit(
            design(data), data.labels, loss, intercept=False, C=NO_PENALTY if loss.svm else None
        )
    except FitError as error:
        status = "one_class" if len(present(data)[0]) < 2 else "unfittable"
        return Best(None, math.nan, status, str(error))
    weights, cost = found.coefficients, found.cost
    if weights is None:
        assert found.offset is not None and found.direction is not None
        weights = _far_along(data, found.offset, found.direction)
    elif len(data.classes) <= 2:  # with no penalty in it, and exactly 0 where it is 0
        cost = score_boundary(data, loss, weights).cost
    return Best(weights, cost, found.status, found.note)


best_boundary = costly(exact_boundary)


def _far_along(data: Dataset, offset: Array, direction: Array) -> Array:
    """offset + t·direction. For two classes, t makes the confidence a round, large number."""
    if len(data.classes) > 2:
        return offset + (SURE_MARGIN + 2 * float(np.abs(design(data) @ offset.T).max())) * direction
    start, along = offset[1:], direction[1:]
    end = max(SUREST, round_up(5 * float(np.hypot(*along)) + 2 * float(np.hypot(*start))))
    square, cross = along @ along, start @ along
    t = float(np.sqrt(cross**2 + square * (end**2 - start @ start)) - cross) / float(square)
    return offset + t * direction
