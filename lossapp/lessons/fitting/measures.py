"""The user's line, and what each chosen cost says about it."""

from msgspec import Struct

from lossapp.compute.arrays import Span
from lossapp.compute.best import Best
from lossapp.compute.line import Line, Score, score
from lossapp.compute.losses import RegressionLoss
from lossapp.framework.controls import Changes
from lossapp.framework.numbers import covering
from lossapp.lessons.common.models import fits
from lossapp.lessons.common.models.fits import LineKind
from lossapp.lessons.fitting.state import State, slope_span


class Measure(Struct, frozen=True):
    """What one cost says of the line, and the line that it prefers."""

    score: Score
    best: Best[Line] | None  # None while it is computed, and for a cost with no minimum

    @property
    def at_best(self) -> bool:
        return self.best is not None and self.score.cost <= self.best.cost * (1 + 1e-9)


class ScoredLine(Struct, frozen=True):
    """The user's line under each chosen cost."""

    kind: LineKind
    line: Line
    measures: list[Measure]  # the rival's is second
    slopes: Span  # they hold the line and every best line

    @property
    def losses(self) -> list[RegressionLoss]:
        return [measure.score.loss for measure in self.measures]

    @property
    def slope_field(self) -> str:
        return "slope" if self.kind == "origin" else "free_slope"

    def going_to(self, best: Best[Line] | None) -> Changes:
        if best is None:
            return {}
        height = {"intercept": best.model.intercept} if self.kind == "line" else {}
        return {self.slope_field: best.model.slope, **height}


def scored_line(state: State, kind: LineKind, line: Line, slopes: Span) -> ScoredLine:
    points = state.points
    measures = [
        Measure(
            score(loss, line, points.x, points.y),
            None if loss.unfittable else fits.best_line(points, loss, kind),
        )
        for loss in state.losses
    ]
    slopes = covering(slopes, *(each.best.model.slope for each in measures if each.best))
    return ScoredLine(kind, line, measures, slopes)


def through_origin(state: State) -> ScoredLine:
    return scored_line(state, "origin", Line(state.slope), slope_span(state))
