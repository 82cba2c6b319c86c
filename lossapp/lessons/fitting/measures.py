"""The user's line, and what each chosen cost says about it."""

from msgspec import Struct

from lossapp.compute.arrays import Span
from lossapp.compute.best import Best
from lossapp.compute.line import Line, Score, score
from lossapp.compute.losses import RegressionLoss
from lossapp.framework.controls import Changes
from lossapp.framework.numbers import covering
from lossapp.lessons.common.models import fits
from lossapp.lessons.common.models.fits import Model
from lossapp.lessons.fitting.state import State, slope_span


class Measure(Struct, frozen=True):
    score: Score
    best: Best[Line] | None  # None while it is computed, and for a cost with no minimum

    @property
    def at_best(self) -> bool:
        return self.best is not None and self.score.cost <= self.best.cost * (1 + 1e-9)


class Measured(Struct, frozen=True):
    model: Model
    line: Line
    measures: list[Measure]  # the rival's is second
    slopes: Span  # they hold the line and every best line

    @property
    def losses(self) -> list[RegressionLoss]:
        return [measure.score.loss for measure in self.measures]

    @property
    def slope_field(self) -> str:
        return "slope" if self.model == "origin" else "free_slope"

    def going_to(self, best: Best[Line] | None) -> Changes:
        if best is None:
            return {}
        height = {"intercept": best.model.intercept} if self.model == "line" else {}
        return {self.slope_field: best.model.slope, **height}


def measured(state: State, model: Model, line: Line, slopes: Span) -> Measured:
    points = state.points
    measures = [
        Measure(
            score(loss, line, points.x, points.y),
            None if loss.unfittable else fits.best_line(points, loss, model),
        )
        for loss in state.losses
    ]
    slopes = covering(slopes, *(each.best.model.slope for each in measures if each.best))
    return Measured(model, line, measures, slopes)


def through_origin(state: State) -> Measured:
    return measured(state, "origin", Line(state.slope), slope_span(state))
