"""What a loss says of a boundary: ranked, moved by hand, or trained."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Mask, Span
from lossapp.compute.boundary import Boundary, Projection, Verdict, design, judge, signed_design
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CLASSIFICATION, ClassificationLoss, Hinge, ZeroOne
from lossapp.compute.training import Run, present, softmax_losses, train, train_softmax
from lossapp.lesson.work import costly
from lossapp.lessons.classifier.optimum import Optimum, best_boundary, best_softmax
from lossapp.lessons.classifier.state import STEPS, State, confidence_span, position_span
from lossapp.lessons.shared.boundaries import MOST_MARKED
from lossapp.lessons.shared.dials import compared
from lossapp.lessons.shared.fits import CURVE_SAMPLES, CostCurve
from lossapp.lessons.shared.scatter import drawn_rows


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
    steepness: float  # the length of the cost's gradient

    @property
    def on_plateau(self) -> bool:
        """Whether the cost is all but flat here, though far above its lowest."""
        if self.verdict.loss.convex or self.optimum is None or self.optimum.cost is None:
            return False
        return self.steepness < 0.01 and self.verdict.cost > self.optimum.cost + 0.2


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
        verdict = judge(state.data, loss, weights)
        gradient = loss.slope(verdict.margins) @ signed_design(state.data) / len(state.data)
        return Training(verdict, optimum, run, float(np.linalg.norm(gradient)))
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
