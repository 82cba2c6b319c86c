"""The data with one outlier, and each loss's best fit to it."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span
from lossapp.compute.best import Best
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.line import Line
from lossapp.compute.losses import MAE, MSE, RegressionLoss
from lossapp.framework.numbers import ceiling, covering
from lossapp.lessons.common.models import fits
from lossapp.lessons.common.models.fits import CostCurve, LineKind
from lossapp.lessons.common.models.losses import compared
from lossapp.lessons.outliers.state import State


class Influence(Struct, frozen=True):
    """One loss's answer to the data with its outlier, which is the last point."""

    loss: RegressionLoss
    best: Best[Line] | None
    ghost: Best[Line] | None  # without the outlier
    curve: CostCurve | None
    top: float  # of its cost plot
    shift: float | None  # how far the outlier moves the slope, or the level
    share: float | None  # the outlier's, of the best fit's cost
    pulls: Array | None  # each point's signed share of all the pulling, or of all the turning


class Comparison(Struct, frozen=True):
    kind: LineKind
    outlier_fields: tuple[str, str]  # of the State: its x and its y
    frame: tuple[Span, Span]
    everything: Dataset
    span: Span  # of the parameter on the cost plots
    fits: list[Influence]  # MSE's, MAE's and any third

    @property
    def mae_slopes_down(self) -> bool:
        best = self.fits[1].best
        return best is not None and best.model.slope < 0


def compare(
    state: State, kind: LineKind, fields: tuple[str, str], frame: tuple[Span, Span]
) -> Comparison:
    points = state.points
    everything = with_outlier(points, (getattr(state, fields[0]), getattr(state, fields[1])))
    losses = [state.loss_named(name) for name in compared(MSE.name, MAE.name, state.third)]
    bests = [fits.best_line(everything, loss, kind) for loss in losses]
    span = covering(_home(points, kind), *(parameter(best, kind) for best in bests if best))
    found = [
        _influence(points, everything, kind, loss, best, span, frame[1][1])
        for loss, best in zip(losses, bests, strict=True)
    ]
    return Comparison(kind, fields, frame, everything, span, found)


@cached(4)
def with_outlier(points: Dataset, outlier: tuple[float, float]) -> Dataset:
    x, y = np.append(points.x, outlier[0]), np.append(points.y, outlier[1])
    return points.copy(x=x, y=y, split_key=np.append(points.split_key, 0), classes=(), noise=None)


def parameter(best: Best[Line], kind: LineKind) -> float:
    return best.model.intercept if kind == "constant" else best.model.slope


@cached(16)
def _tallest_cost(
    points: Dataset, loss: RegressionLoss, kind: LineKind, span: Span, top: float
) -> float:
    """A top for a cost plot that holds its minimum however high the outlier goes."""
    highest = with_outlier(points, (points.x_span[0] * 0.2 + points.x_span[1] * 0.8, top))
    x, y = highest.x, highest.y
    if kind == "line":
        return ceiling(2 * loss.cost(np.full_like(y, points.y.mean()), y))
    shares = np.array([0.2, 0.8])
    values = span[0] + shares * (span[1] - span[0])
    return ceiling(
        max(loss.cost(value * x if kind == "origin" else value + 0 * x, y) for value in values)
    )


def _home(points: Dataset, kind: LineKind) -> Span:
    """Room for the parameter on the side to which the outlier takes it."""
    low, high = points.y_span if kind == "constant" else fits.home_spans(points, kind)[0]
    width, middle = high - low, (low + high) / 2
    if kind == "line":  # leverage flattens the line
        return min(middle, 0) - width / 6, max(middle, 0) + width / 6
    return low + 0.15 * width, high + 0.15 * width


def _influence(
    points: Dataset,
    everything: Dataset,
    kind: LineKind,
    loss: RegressionLoss,
    best: Best[Line] | None,
    span: Span,
    highest: float,
) -> Influence:
    top = _tallest_cost(points, loss, kind, span, highest)
    share = pulls = None
    if best:
        errors = best.model.errors(everything.x, everything.y)
        each, pulls = loss.value(errors), _pulls(everything, errors, loss, kind)
        share = float(each[-1] / each.sum()) if each.any() else float("nan")
        if kind == "line":  # what turns the line is a pull times its arm
            pulls = pulls * (everything.x - points.x.mean()) / (points.x_span[1] - points.x_span[0])
        pulls = pulls / (np.abs(pulls).sum() or 1.0)
        top = max(top, ceiling(1.2 * best.cost))
    # Only a convex loss has one best intercept at each slope; the others keep their fit's.
    held = best.model.intercept if best and kind == "line" and not loss.convex else None
    ready = loss.convex or best is not None
    curve = fits.cost_curve(everything, loss, kind, span, held) if ready else None
    ghost, shift = fits.best_line(points, loss, kind), None
    if best and ghost:
        # Where several fits tie without the outlier, it has moved nothing if this is one of them.
        if ghost.status == "not-unique" and math.isclose(
            loss.cost(best.model(points.x), points.y), ghost.cost
        ):
            ghost = replace(ghost, model=best.model)
        after, before = parameter(best, kind), parameter(ghost, kind)
        shift = 0.0 if math.isclose(after, before, rel_tol=1e-11) else after - before
    return Influence(loss, best, ghost, curve, top, shift, share, pulls)


def _pulls(data: Dataset, errors: Array, loss: RegressionLoss, kind: LineKind) -> Array:
    """A point on the kink has no derivative. It pulls just hard enough to hold the best line."""
    pulls, on_line = -loss.derivative(errors), errors == 0
    if loss.v_shaped and on_line.any():
        x = data.x - (data.x.mean() if kind == "line" else 0)
        x, ones = x / (np.abs(x).max() or 1.0), np.ones(len(data))
        arms = np.array({"origin": [x], "line": [ones, x], "constant": [ones]}[kind])
        pulls[on_line] = np.linalg.lstsq(arms[:, on_line], -arms[:, ~on_line] @ pulls[~on_line])[0]
    return pulls
