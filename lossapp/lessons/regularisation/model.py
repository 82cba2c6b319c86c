"""The polynomial and the SVM that are fitted, and the two parts of their objectives."""

import math

import numpy as np
from msgspec import Struct

from lossapp.compute import FitError, fit
from lossapp.compute.arrays import Array, Mask
from lossapp.compute.boundary import Frame, Verdict, judge
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import Hinge
from lossapp.compute.overfitting import (
    Fits,
    Kind,
    Split,
    by_degree,
    by_strength,
    penalty_terms,
    split,
)
from lossapp.lesson.work import costly
from lossapp.lessons.regularisation.state import HIGHEST, State, strength_span

PATH_SAMPLES = 25
MOST_PARTS = 60  # more slices than this cannot be told apart in a bar
ON_MARGIN = 1e-7


class Objective(Struct, frozen=True):
    """What a fit minimises."""

    parts: Array | None  # what each example adds to the data term, if there are few
    data_term: float
    penalty: float

    @property
    def total(self) -> float:
        return self.data_term + self.penalty


class Polynomial(Struct, frozen=True):
    coefficients: Array  # of 1, u, u², …
    weights: Array  # what a penalty acts on
    penalties: Array  # one for each weight
    objective: Objective
    held_out: float | None

    @property
    def training(self) -> float:
        return self.objective.data_term


class Overfitting(Struct, frozen=True):
    parts: Split
    chosen: Polynomial | None  # this and `sweep` are None while they are computed
    sweep: Fits | None
    settings: Array  # the degree, or the λ, of each fit in the sweep
    strength: float = 0.0

    @property
    def best(self) -> int | None:
        """Which of the sweep predicts the held-out points best."""
        if self.sweep is None or self.sweep.held_out is None:
            return None
        return int(self.sweep.held_out.argmin())

    @property
    def near_best(self) -> bool:
        if not (self.chosen and self.sweep) or self.sweep.held_out is None:
            return False
        return bool((self.chosen.held_out or 0) <= 1.1 * self.sweep.held_out.min())

    @property
    def undetermined(self) -> bool:
        """Whether there are more coefficients than training points at different x."""
        needed = len(self.chosen.coefficients) if self.chosen else 0
        return not self.strength and self.parts.distinct < needed


class Machine(Struct, frozen=True):
    """A fitted SVM. The verdict's losses are the slacks ξ."""

    verdict: Verdict
    objective: Objective
    width: float  # of the margin, 2 / ‖w‖
    supports: Mask
    tied: bool


class Svm(Struct, frozen=True):
    machine: Machine | None  # None while it is computed, or if there is a problem
    problem: str = ""


def evaluate(state: State) -> Overfitting | Svm:
    if state.view == "svm":
        return _svm(state.svm_data, state.svm_c) or Svm(None)
    points = state.points
    parts = split(points)
    if state.view == "degree":
        sweep = _by_degree(points, HIGHEST)
        chosen = _polynomial(parts, sweep, state.degree, state.degree) if sweep else None
        return Overfitting(parts, chosen, sweep, np.arange(HIGHEST + 1.0))

    degree, kind, strength = state.penalised_degree, state.penalty, state.strength
    strengths = np.geomspace(*strength_span(state), PATH_SAMPLES)
    one = _by_strength(points, degree, kind, (strength,))
    sweep = _sweep(points, degree, kind, tuple(strengths))
    chosen = _polynomial(parts, one, 0, degree, kind, strength) if one else None
    return Overfitting(parts, chosen, sweep, strengths, strength)


_by_degree = costly(by_degree)
# Each has a cache of its own, so that a drag of λ does not push the sweep out.
_by_strength, _sweep = costly(by_strength), costly(by_strength)


def _polynomial(
    parts: Split, fits: Fits, row: int, degree: int, kind: Kind = "ridge", strength: float = 0.0
) -> Polynomial:
    coefficients = fits.coefficients[row, : degree + 1]
    weights = parts.penalised(coefficients)
    penalties = penalty_terms(weights, kind, strength)
    training = float(fits.training[row])
    few = len(parts.training) <= MOST_PARTS
    each = parts.errors(coefficients, parts.training) ** 2 / len(parts.training) if few else None
    objective = Objective(each, training, float(penalties.sum()))
    held_out = None if fits.held_out is None else float(fits.held_out[row])
    return Polynomial(coefficients, weights, penalties, objective, held_out)


@costly
def _svm(data: Dataset, c: float) -> Svm:
    frame = Frame.of(data)
    if not 0 < data.labels.sum() < len(data):
        return Svm(None, "one_class")
    try:
        found = fit(data.features - frame.centre, data.labels, Hinge(), C=c)
    except FitError:
        return Svm(None, "out_of_range")
    assert found.coefficients is not None
    weights = found.coefficients * (1, *frame.half)
    if np.abs(weights[1:]).max() < ON_MARGIN**2:  # only rounding is left of w
        weights[1:] = 0.0
    verdict, size = judge(data, Hinge(), weights), math.hypot(*weights[1:] / frame.half)
    each = c * verdict.losses
    objective = Objective(each if len(data) <= MOST_PARTS else None, float(each.sum()), size * size)
    supports = verdict.margins <= 1 + ON_MARGIN
    width = 2 / size if size else math.inf
    return Svm(Machine(verdict, objective, width, supports, found.status == "not-unique"))
