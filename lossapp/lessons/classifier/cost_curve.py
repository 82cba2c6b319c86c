"""One boundary, beside its cost as the position or the confidence varies."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Span
from lossapp.compute.boundary import Projected, Scores
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CLASSIFICATION, ClassificationLoss
from lossapp.framework.controls import Changes
from lossapp.framework.numbers import number
from lossapp.framework.screen import Axis, Plot, Screen
from lossapp.i18n import _
from lossapp.lessons.classifier.boundaries import Judged, judged, scores_of
from lossapp.lessons.classifier.by_hand import boundary_note, boundary_screen
from lossapp.lessons.classifier.parts import say
from lossapp.lessons.classifier.state import TITLES, State, position_span
from lossapp.lessons.common.models.fits import CURVE_SAMPLES, CostCurve
from lossapp.lessons.common.models.losses import compared
from lossapp.lessons.common.plots import costs

SLIDERS = {"position": _("position"), "confidence": _("confidence")}


class Slice(Struct, frozen=True):
    """A cost as one slider varies, and its slope where that slider stands."""

    scores: Scores
    curve: CostCurve
    slope: float | None  # None at a kink


class Result(Struct, frozen=True):
    boundary: Judged
    span: Span  # of the slider that varies
    slices: list[Slice]  # the rival's is second


def evaluate(state: State) -> Result:
    boundary = judged(state)
    span = position_span(state) if state.curve_over == "position" else boundary.confidences
    names = compared(state.loss, state.rival)
    return Result(boundary, span, [_slice(state, CLASSIFICATION[name](), span) for name in names])


def draw(state: State, result: Result) -> Screen:
    aside = say("fixed_confidence") if state.curve_over == "position" else ""
    return boundary_screen(
        state,
        result.boundary,
        [_curve(state, result, shown) for shown in result.slices],
        boundary_note(state, result.boundary, aside),
        more=["angle", "curve_over", "rival", "show_best"],
        rivals=[each.scores for each in result.slices[1:]],
    )


def _slice(state: State, loss: ClassificationLoss, span: Span) -> Slice:
    scores = scores_of(state.data, loss, state.boundary)
    by_position, by_confidence = _projection(state.data, state.angle).derivatives(
        loss, state.boundary
    )
    if state.curve_over == "position":
        curve = _over_position(state.data, loss, state.angle, state.confidence, span)
        slope = by_position
    else:
        curve = _over_confidence(state.data, loss, state.angle, state.position, span)
        slope = by_confidence
    at_kink = np.isin(scores.margins, loss.kinks).any()
    return Slice(scores, curve, None if at_kink else slope)


_projection = cached(2)(Projected.of)


@cached(4)
def _over_position(
    data: Dataset, loss: ClassificationLoss, angle: float, confidence: float, span: Span
) -> CostCurve:
    seen, positions = _projection(data, angle), np.linspace(*span, CURVE_SAMPLES)
    if loss.unfittable == "flat":  # a staircase, with a step at each point
        positions = np.sort(np.concatenate([span, seen.along - 1e-9, seen.along + 1e-9]))
    return CostCurve(positions, seen.costs(loss, positions, confidence))


@cached(4)
def _over_confidence(
    data: Dataset, loss: ClassificationLoss, angle: float, position: float, span: Span
) -> CostCurve:
    confidences = span[1] * np.linspace(1e-6, 1, CURVE_SAMPLES) ** 2
    return CostCurve(confidences, _projection(data, angle).costs(loss, position, confidences))


def _curve(state: State, result: Result, shown: Slice) -> Plot:
    field, loss = state.curve_over, shown.scores.loss
    low, high = result.span
    span = (low if field == "position" else 0.0, high)
    here = getattr(state, field), shown.scores.cost

    def move(value: float, __: float) -> Changes:
        return {field: max(value, low)}

    marks = [] if shown.slope is None else costs.tangent_marks(here, shown.slope, span)
    marks += costs.marker(here, SLIDERS[field], move)
    description = _("At {slider} {value} the cost is {cost}.").format(
        slider=SLIDERS[field], value=number(here[0]), cost=number(here[1])
    )
    across = Axis(SLIDERS[field] if shown is result.slices[-1] else "", span)
    plot_id = "cost-curve" if shown is result.slices[0] else "rival-curve"
    plot = costs.cost_plot(plot_id, loss, shown.curve, across, description, marks)
    return replace(plot, y=replace(plot.y, label=TITLES[loss.name]))
