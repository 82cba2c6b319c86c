from functools import lru_cache
from typing import Annotated, Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Mask, Span
from lossapp.compute.boundary import (
    Boundary,
    Projection,
    Verdict,
    design,
    judge,
    midway,
)
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CLASSIFICATION, ClassificationLoss, Hinge, ZeroOne
from lossapp.compute.solvers.inputs import MAX_CLASSES
from lossapp.compute.training import Run, present, softmax_losses, train, train_softmax
from lossapp.lesson import state as base
from lossapp.lesson.controls import Choice, Slider, Switch
from lossapp.lesson.numbers import covering
from lossapp.lesson.work import costly
from lossapp.lessons.classifier.fruit import FRUIT
from lossapp.lessons.classifier.optimum import SUREST, Optimum, best_boundary, best_softmax
from lossapp.lessons.shared.boundaries import MOST_MARKED
from lossapp.lessons.shared.classes import PETS
from lossapp.lessons.shared.dials import NONE, compared
from lossapp.lessons.shared.fits import CURVE_SAMPLES, CostCurve
from lossapp.lessons.shared.points import drawn_rows

STEPS = 100
LETTERS = "ABC"
FARTHEST = 1e15  # of a position or a confidence: beyond it, a score has no digits left
TITLES = {
    "zero-one": "0–1",
    "cross-entropy": "Cross-entropy",
    "hinge": "Hinge",
    "brier": "Squared error",
}

LOSS = Choice("Loss", "How one example is scored.", TITLES)
RIVAL = Choice(
    "Compare with",
    "A second cost curve.",
    {NONE: "None", ZeroOne.name: TITLES[ZeroOne.name]},
    {name: title for name, title in TITLES.items() if name != ZeroOne.name},
)
CANDIDATE = Choice("Boundary", "The one to look at.", dict(enumerate(LETTERS)))
CURVE_OVER = Choice(
    "Curve over",
    "What the cost curve varies.",
    {"position": "Position", "confidence": "Confidence"},
)


def position_span(state: "State") -> Span:
    return covering((-1.0, 1.0), state.position)


def confidence_span(state: "State") -> Span:
    return min(0.5, state.confidence), max(SUREST, state.confidence)


class State(base.State, frozen=True, kw_only=True):
    view: str = "candidates"
    data: Dataset = PETS
    loss: Annotated[str, LOSS] = "cross-entropy"
    rival: Annotated[str, RIVAL] = NONE
    # The angle and position of each.
    candidates: tuple[tuple[float, float], ...] = ((42.0, -0.47), (42.0, -0.275), (42.0, -0.08))
    candidate: Annotated[int, CANDIDATE] = 0
    angle: Annotated[float, Slider("Angle (°)", "Turns the boundary.", (-180, 180))] = -10.0
    position: Annotated[float, Slider("Position", "Shifts the boundary.", position_span)] = 0.2
    confidence: Annotated[
        float,
        Slider("Confidence", "How fast the score grows off the boundary.", confidence_span, True),
    ] = 6.0
    curve_over: Annotated[str, CURVE_OVER] = "position"
    show_best: Annotated[bool, Switch("Show best", "Draw the best fit too.")] = False
    rate: Annotated[
        float, Slider("Learning rate", "The gradient's multiplier.", (0.1, 30), log=True)
    ] = 2.0
    step: int = 0
    softmax_data: Dataset = FRUIT
    softmax_step: int = 0
    softmax_best: Annotated[bool, Switch("Best fit", "Skip to where training leads.")] = False

    @property
    def boundary(self) -> Boundary:
        return Boundary(self.angle, self.position, self.confidence)

    def adopt(self, data: Dataset) -> Self:
        if not 1 <= len(data.classes) <= MAX_CLASSES:
            return self
        if len(data.classes) > 2:
            return self.edited({"view": "softmax", "softmax_data": data, "softmax_step": 0})
        angle, middle, gap = midway(data)
        shift = max(gap / 2, 0.05)
        return self.edited(
            {
                "view": "candidates" if self.view == "softmax" else self.view,
                "data": data,
                "candidates": tuple((angle, middle + side * shift) for side in (-1, 0, 1)),
                "angle": round(angle),
                "position": round(middle + gap, 2),
                "confidence": 6.0,
                "step": 0,
            }
        )

    def check(self) -> None:
        super().check()
        if not (len(self.data) and 1 <= len(self.data.classes) <= 2):
            raise ValueError("a boundary needs points of two classes")
        if not (len(self.softmax_data) and 3 <= len(self.softmax_data.classes) <= MAX_CLASSES):
            raise ValueError(f"softmax needs points of 3 to {MAX_CLASSES} classes")
        if not (0 <= self.step <= STEPS and 0 <= self.softmax_step <= STEPS):
            raise ValueError(f"training has steps 0 to {STEPS}")
        if len(self.candidates) != len(LETTERS):
            raise ValueError("there must be three candidate boundaries")
        numbers = [self.position, self.confidence, 1 / self.confidence, *np.ravel(self.candidates)]
        if not all(abs(each) <= FARTHEST for each in numbers):
            raise ValueError("a boundary is out of reach")


class Ranking(Struct, frozen=True):
    verdicts: list[Verdict]  # one for each candidate
    cheapest: list[int]


class Slice(Struct, frozen=True):
    """A cost as one slider varies, and its slope where that slider stands."""

    verdict: Verdict
    curve: CostCurve
    slope: float | None  # None at a kink


class Judged(Struct, frozen=True):
    verdict: Verdict
    optimum: Optimum | None  # None while it is computed, and for 0–1
    at_best: bool
    positions: Span
    confidences: Span
    slices: list[Slice]


class Training(Struct, frozen=True):
    verdict: Verdict  # at the step shown; at the start while the run is computed
    optimum: Optimum | None
    run: Run | None


class Softmax(Struct, frozen=True):
    optimum: Optimum | None
    run: Run | None
    table: Array | None = None  # the weights shown
    cost: float | None = None
    mistakes: int | None = None
    wrong: Mask | None = None  # among the points that get a mark


Result = Ranking | Judged | Training | Softmax


def evaluate(state: State) -> Result:
    if state.view == "softmax":
        return _softmax(state)
    loss = CLASSIFICATION[state.loss]()
    if state.view == "candidates":
        return _ranking(state, loss)
    optimum = None if loss.unfittable else best_boundary(state.data, loss)
    if state.view == "training":
        run = _run(state.data, loss, state.boundary, state.rate)
        weights = run.weights[state.step] if run else state.boundary.weights
        return Training(judge(state.data, loss, weights), optimum, run)
    return _judged(state, loss, optimum)


def _ranking(state: State, loss: ClassificationLoss) -> Ranking:
    verdicts = [
        _verdict(state.data, loss, Boundary(angle, position, state.confidence))
        for angle, position in state.candidates
    ]
    least = min(each.cost for each in verdicts)
    return Ranking(verdicts, [at for at, each in enumerate(verdicts) if each.cost == least])


def _judged(state: State, loss: ClassificationLoss, optimum: Optimum | None) -> Judged:
    verdict = _verdict(state.data, loss, state.boundary)
    best = optimum.boundary if optimum else None
    positions, confidences = position_span(state), confidence_span(state)
    if best and optimum and optimum.endless:
        confidences = confidences[0], max(confidences[1], best.confidence)
    span = positions if state.curve_over == "position" else confidences
    names = compared(state.loss, state.rival) if state.view == "cost" else []
    slices = [_slice(state, CLASSIFICATION[name](), span) for name in names]
    return Judged(verdict, optimum, best == state.boundary, positions, confidences, slices)


def _slice(state: State, loss: ClassificationLoss, span: Span) -> Slice:
    verdict = _verdict(state.data, loss, state.boundary)
    by_position, by_confidence = _projection(state.data, state.angle).slopes(loss, state.boundary)
    if state.curve_over == "position":
        curve = _over_position(state.data, loss, state.angle, state.confidence, span)
        slope = by_position
    else:
        curve = _over_confidence(state.data, loss, state.angle, state.position, span)
        slope = by_confidence
    at_kink = loss.kinks and (verdict.margins == (1 if isinstance(loss, Hinge) else 0)).any()
    return Slice(verdict, curve, None if at_kink else slope)


@lru_cache(maxsize=4)
def _verdict(data: Dataset, loss: ClassificationLoss, boundary: Boundary) -> Verdict:
    return judge(data, loss, boundary.weights)


_projection = lru_cache(maxsize=2)(Projection.of)


@lru_cache(maxsize=4)
def _over_position(
    data: Dataset, loss: ClassificationLoss, angle: float, confidence: float, span: Span
) -> CostCurve:
    seen, positions = _projection(data, angle), np.linspace(*span, CURVE_SAMPLES)
    if isinstance(loss, ZeroOne):  # a staircase, with a step at each point
        positions = np.sort(np.concatenate([span, seen.along - 1e-9, seen.along + 1e-9]))
    return CostCurve(positions, seen.costs(loss, positions, confidence))


@lru_cache(maxsize=4)
def _over_confidence(
    data: Dataset, loss: ClassificationLoss, angle: float, position: float, span: Span
) -> CostCurve:
    confidences = span[1] * np.linspace(1e-6, 1, CURVE_SAMPLES) ** 2
    return CostCurve(confidences, _projection(data, angle).costs(loss, position, confidences))


@costly
def _run(data: Dataset, loss: ClassificationLoss, start: Boundary, rate: float) -> Run:
    return train(data, loss, start.weights, rate, STEPS)


_softmax_run = costly(train_softmax)


def _softmax(state: State) -> Softmax:
    data = state.softmax_data
    optimum, run = best_softmax(data), _softmax_run(data, state.rate, STEPS)
    shown, step = run, state.softmax_step
    if state.softmax_best and (optimum is None or optimum.softmax):
        shown, step = optimum.softmax if optimum else None, 0
    if shown is None:
        return Softmax(optimum, run)
    table, rows = shown.weights[step], drawn_rows(data, MOST_MARKED)
    _, wrong = softmax_losses(table, design(data)[rows], present(data)[1][rows])
    return Softmax(optimum, run, table, float(shown.costs[step]), int(shown.mistakes[step]), wrong)
