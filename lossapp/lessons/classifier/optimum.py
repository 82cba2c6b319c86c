"""The best boundary or, where there is none, the one that training tends to."""

from typing import Literal

import numpy as np
from msgspec import Struct

from lossapp.compute import Fit, FitError, fit
from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Boundary, design, judge
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import ClassificationLoss, CrossEntropy, Hinge
from lossapp.compute.training import Run, present, softmax_run
from lossapp.lesson.numbers import round_up
from lossapp.lesson.work import costly

SUREST = 50.0  # where the confidence slider ends, unless the data needs more
SURE_MARGIN = 12.0
NO_PENALTY = 1e9  # with this C, the SVM's ‖w‖² only chooses among boundaries of least hinge cost

Kind = Literal[
    "finite", "tied", "local", "no_loss", "separable", "partly", "gives_up",
    "level", "one_class", "unfittable",
]  # fmt: skip


class Optimum(Struct, frozen=True):
    kind: Kind  # also the name of the note that explains it
    cost: float | None = None  # the least, or the limit that is never reached
    boundary: Boundary | None = None
    softmax: Run | None = None  # of one step
    reason: str = ""

    @property
    def endless(self) -> bool:
        return self.kind in ("separable", "partly", "gives_up")


@costly
def best_boundary(data: Dataset, loss: ClassificationLoss) -> Optimum:
    found = _fitted(data, loss)
    if isinstance(found, Optimum):
        return found
    if found.direction is not None and found.offset is not None:
        boundary = _at_sliders_end(found.offset, found.direction)
        return Optimum(_kind(found), found.cost, boundary)
    assert found.coefficients is not None
    cost = judge(data, loss, found.coefficients).cost
    if np.hypot(*found.coefficients[1:]) < 1e-6:
        return Optimum("level", cost)
    return Optimum(_kind(found) if cost else "no_loss", cost, Boundary.of(found.coefficients))


@costly
def best_softmax(data: Dataset) -> Optimum:
    found = _fitted(data, CrossEntropy())
    if isinstance(found, Optimum):
        return found
    table = found.coefficients
    if found.direction is not None and found.offset is not None:
        far = SURE_MARGIN + 2 * np.abs(design(data) @ found.offset.T).max()
        table = found.offset + far * found.direction
    assert table is not None
    if table.ndim == 1:  # two classes are left, and the first one's scores are 0
        table = np.array([np.zeros(3), table])
    return Optimum(_kind(found), found.cost, softmax=softmax_run(data, table[None]))


def _fitted(data: Dataset, loss: ClassificationLoss) -> Fit | Optimum:
    if len(present(data)[0]) < 2:
        return Optimum("one_class")
    try:
        # Training treats the bias like any other weight, which decides where it tends to.
        no_penalty = NO_PENALTY if isinstance(loss, Hinge) else None
        return fit(design(data), data.labels, loss, intercept=False, C=no_penalty)
    except FitError as error:
        return Optimum("unfittable", reason=str(error))


def _kind(found: Fit) -> Kind:
    if found.status == "no-finite-optimum":
        if found.cost == 0:
            return "separable"
        return "partly" if found.loss.convex else "gives_up"
    if found.status == "not-unique":
        return "tied"
    return "local" if found.status == "local" else "finite"


def _at_sliders_end(offset: Array, direction: Array) -> Boundary:
    """offset + t·direction, for the t that makes its confidence a round, large number."""
    start, along = offset[1:], direction[1:]
    end = max(SUREST, round_up(5 * float(np.hypot(*along)) + 2 * float(np.hypot(*start))))
    square, cross = along @ along, start @ along
    t = (np.sqrt(cross**2 + square * (end**2 - start @ start)) - cross) / square
    limit = Boundary.of(offset + t * direction)
    return Boundary(limit.angle, limit.position, end)
