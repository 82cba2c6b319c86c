"""The user's line, and what each cost says about it."""

from typing import Annotated, Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Span
from lossapp.compute.dataset import Dataset, golden_steps
from lossapp.compute.line import Line, Score, any_at_kink, score
from lossapp.compute.losses import REGRESSION, MeanError, RegressionLoss
from lossapp.lesson.controls import Slider, Switch
from lossapp.lesson.numbers import covering, tidy
from lossapp.lessons.shared import fits
from lossapp.lessons.shared.dials import NONE, RegressionState, compared, loss_choice
from lossapp.lessons.shared.fits import Best, CostCurve, Landscape, Model
from lossapp.lessons.shared.points import Count, Noise
from lossapp.lessons.shared.scatter import drawn_rows

_X = np.round(0.6 + 9.2 * golden_steps(60, first=0.42), 1)
DATA = Dataset.simulate(_X, 1.2 * _X, seed=7, x_span=(0, 10.5), y_span=(-2, 16))

MOST_EXAMPLES = 60  # on the loss curve

LOSS = loss_choice("Cost", "What to measure.", ("mean-error", "mae", "mse", "rmse"), REGRESSION)
RIVAL = loss_choice("Compare with", "A second cost.", (NONE, "mae", "mse", "rmse"), REGRESSION)


def slope_span(state: "State") -> Span:
    return covering(fits.home_spans(state.points, state.model)[0], state.line.slope)


def intercept_span(state: "State") -> Span:
    return covering(fits.home_spans(state.points, "line")[1], state.intercept)


def example_span(state: "State") -> Span:
    return 1, len(state.points)


EXAMPLE = Slider("Example n", "The point to follow.", example_span, whole=True)
Slope = Annotated[float, Slider("Slope θ", "How steep the line is.", slope_span)]


class State(RegressionState, frozen=True, kw_only=True):
    view: str = "slope"
    data: Dataset = DATA
    count: Count = 8
    noise: Noise = 1.5
    loss: Annotated[str, LOSS] = "mse"
    rival: Annotated[str, RIVAL] = NONE
    slope: Slope = 0.6
    free_slope: Slope = 0.6  # with an intercept; far from x = 0, no one slope suits both models
    intercept: Annotated[float, Slider("Intercept b", "Lifts the line.", intercept_span)] = 4.0
    example: Annotated[int, EXAMPLE] = 1
    show_best: Annotated[bool, Switch("Show best line", "Draw the line of lowest cost.")] = False

    @property
    def model(self) -> Model:
        return "line" if self.view == "intercept" else "origin"

    @property
    def slope_field(self) -> str:
        return "slope" if self.model == "origin" else "free_slope"

    @property
    def line(self) -> Line:
        if self.model == "origin":
            return Line(self.slope)
        return Line(self.free_slope, self.intercept, fits.pivot_of(self.data))

    @property
    def example_row(self) -> int:
        return min(self.example, len(self.points)) - 1

    def adopt(self, data: Dataset) -> Self:
        """Real data needs an intercept. The line starts flat, for the class to improve."""
        level = tidy(float(data.y.mean()), data.y_span)
        low, high = fits.home_spans(data, "origin")[0]
        changes = {
            "view": "intercept",
            "free_slope": 0.0,
            "intercept": level,
            "slope": tidy(0.7 * low + 0.3 * high, (low, high)),
        }
        return super().adopt(data).edited(changes)

    def after_edit(self, old: Dataset, new: Dataset) -> Self:
        rise = self.free_slope * fits.pivot_shift(old, new)
        return self.edited({"intercept": self.intercept + rise})


class Measure(Struct, frozen=True):
    """All that one cost says about the line."""

    score: Score
    best: Best | None  # None too for the mean error, which has no minimum
    curve: CostCurve | None
    surface: Landscape | None


class Examples(Struct, frozen=True):
    """What the first loss says about a few points. The last of them is the one to follow."""

    errors: Array
    losses: Array
    derivatives: Array
    at_kink: bool  # the last


class Result(Struct, frozen=True):
    measures: list[Measure]
    slopes: Span
    intercepts: Span
    examples: Examples | None  # only in their own view

    @property
    def losses(self) -> list[RegressionLoss]:
        return [measure.score.loss for measure in self.measures]

    @property
    def near_best(self) -> bool:
        first = self.measures[0]
        return first.best is not None and first.score.cost <= 1.01 * first.best.cost


def evaluate(state: State) -> Result:
    points, line = state.points, state.line
    losses = [state.loss_named(name) for name in compared(state.loss, state.rival)]
    bests = [
        None if isinstance(loss, MeanError) else fits.best_line(points, loss, state.model)
        for loss in losses
    ]
    slopes = covering(slope_span(state), *(best.line.slope for best in bests if best))
    intercepts = intercept_span(state)
    if state.model == "line":
        intercepts = covering(intercepts, *(best.line.intercept for best in bests if best))
    measures = []
    for loss, best in zip(losses, bests, strict=True):
        curve = surface = None
        if state.view == "slope":
            curve = fits.cost_curve(points, loss, "origin", slopes)
        elif state.view == "intercept":
            surface = fits.landscape(points, loss, slopes, intercepts, line.pivot)
        measures.append(Measure(score(loss, line, points.x, points.y), best, curve, surface))
    examples = _examples(state, losses[0]) if state.view == "example" else None
    return Result(measures, slopes, intercepts, examples)


def _examples(state: State, loss: RegressionLoss) -> Examples:
    points = state.points
    rows = np.append(drawn_rows(points, MOST_EXAMPLES), state.example_row)
    errors = state.line.errors(points.x[rows], points.y[rows])
    at_kink = loss.kinks and any_at_kink(loss, errors[-1:], points.y[rows])
    return Examples(errors, loss.value(errors), loss.slope(errors), at_kink)
