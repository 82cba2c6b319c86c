import math
from typing import Annotated, Self

import numpy as np
from msgspec import Struct

from lossapp.compute import FitError, fit
from lossapp.compute.arrays import Array, Mask, Span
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
from lossapp.lesson.controls import Choice, Slider, Switch
from lossapp.lesson.work import costly
from lossapp.lessons.regularisation.samples import CLOSE_PETS, COUNT, WAVE
from lossapp.lessons.shared.points import Count, Noise, PointsState

HIGHEST = 12
PATH_SAMPLES = 25
MOST_PARTS = 60  # more slices than this cannot be told apart in a bar
ON_MARGIN = 1e-7
POWERS = 295  # sliders stay within 10^±this

DEGREE = Slider("Degree", "The polynomial's highest power.", (0, HIGHEST), whole=True)
PENALTY = Choice("Penalty", "Ridge adds λ·Σw², lasso λ·Σ|w|.", {"ridge": "Ridge", "lasso": "Lasso"})


def power_of_ten(power: float) -> float:
    return float(f"1e{min(max(round(power), -POWERS), POWERS)}")


def _decades(low: float, high: float, value: float) -> Span:
    """Between these powers of ten, or further if the value needs it."""
    low = min(low, POWERS - 4)
    high = max(high, low + 4, 4 - POWERS)
    if value:
        low, high = min(low, math.floor(math.log10(value))), max(high, math.ceil(math.log10(value)))
    return power_of_ten(low), power_of_ten(high)


def strength_span(state: "State") -> Span:
    """From hardly any effect to a flat line. A lasso's λ has y's units, and a line's has x's."""
    across, up = np.log10(Frame.of(state.data).half)
    if state.penalised_degree != 1:
        across = 0
    unit = 2 * across if state.penalty == "ridge" else across + up - 1
    return _decades(unit - 7, unit + 1, state.strength)


def c_span(state: "State") -> Span:
    """From a margin that holds every point to the narrowest one. C has the units of ‖w‖²."""
    sizes = -2 * np.log10(Frame.of(state.svm_data).half)
    return _decades(sizes.min() - math.log10(len(state.svm_data)), sizes.max() + 3, state.svm_c)


class State(PointsState, frozen=True, kw_only=True):
    view: str = "degree"
    data: Dataset = WAVE
    count: Count = COUNT
    noise: Noise = 1.0
    degree: Annotated[int, DEGREE] = 1
    penalised_degree: Annotated[int, DEGREE] = HIGHEST
    penalty: Annotated[Kind, PENALTY] = "ridge"
    strength: Annotated[
        float, Slider("Strength λ", "The price of large weights.", strength_span, True, beyond=(0,))
    ] = 1e-6
    show_curves: Annotated[bool, Switch("Cost curves", "Hide them to guess first.")] = True
    svm_data: Dataset = CLOSE_PETS
    svm_c: Annotated[float, Slider("Price of slack C", "What ξ costs.", c_span, log=True)] = 0.02

    def adopt(self, data: Dataset) -> Self:
        state = super().adopt(data).edited({"strength": 0.0})
        if len(data.classes) == 2:
            c = power_of_ten(-2 * math.log10(Frame.of(data).half.min()))
            return state.edited({"svm_data": data, "svm_c": c})
        return state.edited({"view": "degree"}) if self.view == "svm" else state

    def check(self) -> None:
        super().check()
        if not (len(self.data) and len(self.svm_data) and len(self.svm_data.classes) == 2):
            raise ValueError("the polynomial needs points, and the SVM points of two classes")
        if not all(1e-300 <= each <= 1e300 for each in (self.strength or 1, self.svm_c)):
            raise ValueError("λ or C is out of range")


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
