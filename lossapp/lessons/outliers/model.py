"""The data with one outlier, and each loss's best fit to it."""

import math
from functools import lru_cache
from typing import Annotated, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span
from lossapp.compute.dataset import LARGEST, Dataset, golden_steps
from lossapp.compute.losses import MAE, MSE, Quantile, RegressionLoss
from lossapp.lesson.controls import Slider, Switch
from lossapp.lesson.numbers import ceiling, covering, tidy
from lossapp.lessons.shared import fits
from lossapp.lessons.shared.dials import FITTABLE, NONE, RegressionState, compared, loss_choice
from lossapp.lessons.shared.fits import Best, CostCurve, Model
from lossapp.lessons.shared.points import Count, Noise

_X = np.round(0.8 + 9.2 * golden_steps(40, first=0.99), 1)
DATA = Dataset.simulate(_X, _X, seed=4, x_span=(0, 10.5), y_span=(-1, 12))

MODELS: dict[str, Model] = {"height": "origin", "leverage": "line", "constant": "constant"}
OTHERS = [name for name in FITTABLE if name not in ("mse", "mae", "rmse")]
THIRD = loss_choice("A third fit", "Fit one more loss.", (NONE, "huber"), OTHERS)


def heights(state: "State") -> Span:
    """The data's frame, with room above it for an outlier."""
    low, high = state.points.y_span
    room = 0.4 if state.view == "leverage" else 1.5
    return low, tidy(high + room * (high - low), (low, high))


def places(state: "State") -> Span:
    low, high = state.points.x_span
    return (low, low + 6 * (high - low)) if state.view == "leverage" else (low, high)


GHOSTS = Switch("Fits without it", "Keep the fits that ignore the outlier.")
Height = Annotated[float, Slider("Outlier height", "The outlier's y.", heights)]
Place = Annotated[float, Slider("Outlier sideways", "The outlier's x.", places)]


class State(RegressionState, frozen=True, kw_only=True):
    view: str = "height"
    data: Dataset = DATA
    count: Count = 10
    noise: Noise = 0.7
    outlier_x: Place = 8.3
    outlier_y: Height = 24.0
    lever_x: Place = 12.0  # the leverage view has an outlier of its own
    lever_y: Height = 1.0
    third: Annotated[str, THIRD] = NONE
    ghosts: Annotated[bool, GHOSTS] = False
    pulls: Annotated[bool, Switch("Each point's pull", "Show how hard each point pulls.")] = False

    @property
    def model(self) -> Model:
        return MODELS[self.view]

    @property
    def outlier_fields(self) -> tuple[str, str]:
        return ("lever_x", "lever_y") if self.view == "leverage" else ("outlier_x", "outlier_y")

    @property
    def outlier(self) -> tuple[float, float]:
        x, y = self.outlier_fields
        return getattr(self, x), getattr(self, y)

    def check(self) -> None:
        super().check()
        coordinates = self.outlier_x, self.outlier_y, self.lever_x, self.lever_y
        if max(map(abs, coordinates)) > 99 * LARGEST:
            raise ValueError("the outlier is too far out to square")

    def adopt(self, data: Dataset) -> Self:
        def along(span: Span, share: float) -> float:
            return tidy(span[0] + share * (span[1] - span[0]), span)

        too_far = self.view == "height" and fits.far_from_origin(data)
        rising = sum(fits.home_spans(data, "line")[0]) > 0
        changes = {
            "view": "leverage" if too_far else self.view,
            "outlier_x": along(data.x_span, 0.8),
            "outlier_y": along(data.y_span, 2.2),
            "lever_x": along(data.x_span, 1.15),
            "lever_y": along(data.y_span, 0.05 if rising else 1.3),
        }
        return super().adopt(data).edited(changes)


class Fit(Struct, frozen=True):
    """One loss's answer to the data with its outlier, which is the last point."""

    loss: RegressionLoss
    best: Best | None
    ghost: Best | None  # without the outlier
    curve: CostCurve | None
    top: float  # of its cost plot
    influence: float | None  # how far the outlier moves the slope, or the level
    share: float | None  # the outlier's, of the best fit's cost
    pulls: Array | None  # each point's signed share of all the pulling, or of all the turning


class Result(Struct, frozen=True):
    everything: Dataset
    span: Span  # of the parameter on the cost plots
    fits: list[Fit]

    @property
    def mae_slopes_down(self) -> bool:
        best = self.fits[1].best
        return best is not None and best.line.slope < 0


@lru_cache(maxsize=4)
def with_outlier(points: Dataset, outlier: tuple[float, float]) -> Dataset:
    return points.appended(*outlier)


def parameter(best: Best, model: Model) -> float:
    return best.line.intercept if model == "constant" else best.line.slope


@lru_cache(maxsize=16)
def _tallest_cost(
    points: Dataset, loss: RegressionLoss, model: Model, span: Span, top: float
) -> float:
    """A top for a cost plot that holds its minimum however high the outlier goes."""
    highest = with_outlier(points, (points.x_span[0] * 0.2 + points.x_span[1] * 0.8, top))
    x, y = highest.x, highest.y
    if model == "line":
        return ceiling(2 * loss.cost(np.full_like(y, points.y.mean()), y))
    shares = np.array([0.2, 0.8])
    values = span[0] + shares * (span[1] - span[0])
    return ceiling(
        max(loss.cost(value * x if model == "origin" else value + 0 * x, y) for value in values)
    )


def _home(points: Dataset, model: Model) -> Span:
    """Room for the parameter on the side to which the outlier takes it."""
    low, high = points.y_span if model == "constant" else fits.home_spans(points, model)[0]
    width, middle = high - low, (low + high) / 2
    if model == "line":  # leverage flattens the line
        return min(middle, 0) - width / 6, max(middle, 0) + width / 6
    return low + 0.15 * width, high + 0.15 * width


def evaluate(state: State) -> Result:
    points, model = state.points, state.model
    everything = with_outlier(points, state.outlier)
    losses = [state.loss_named(name) for name in compared(MSE.name, MAE.name, state.third)]
    bests = [fits.best_line(everything, loss, model) for loss in losses]
    span = covering(_home(points, model), *(parameter(best, model) for best in bests if best))

    found = [_fit(state, loss, best, span) for loss, best in zip(losses, bests, strict=True)]
    return Result(everything, span, found)


def _fit(state: State, loss: RegressionLoss, best: Best | None, span: Span) -> Fit:
    points, model = state.points, state.model
    everything = with_outlier(points, state.outlier)
    top = _tallest_cost(points, loss, model, span, heights(state)[1])
    share = pulls = None
    if best:
        errors = best.line.errors(everything.x, everything.y)
        each, pulls = loss.value(errors), _pulls(everything, errors, loss, model)
        share = float(each[-1] / each.sum()) if each.any() else float("nan")
        if model == "line":  # what turns the line is a pull times its arm
            pulls = pulls * (everything.x - points.x.mean()) / (points.x_span[1] - points.x_span[0])
        pulls = pulls / (np.abs(pulls).sum() or 1.0)
        top = max(top, ceiling(1.2 * best.cost))
    # Only a convex loss has one best intercept at each slope; the others keep their fit's.
    held = best.line.intercept if best and model == "line" and not loss.convex else None
    ready = loss.convex or best is not None
    curve = fits.cost_curve(everything, loss, model, span, held) if ready else None
    ghost, influence = fits.best_line(points, loss, model), None
    if best and ghost:
        # Where several fits tie without the outlier, it has moved nothing if this is one of them.
        if ghost.status == "not-unique" and math.isclose(
            loss.cost(best.line(points.x), points.y), ghost.cost
        ):
            ghost = replace(ghost, line=best.line)
        after, before = parameter(best, model), parameter(ghost, model)
        influence = 0.0 if math.isclose(after, before, rel_tol=1e-11) else after - before
    return Fit(loss, best, ghost, curve, top, influence, share, pulls)


def _pulls(data: Dataset, errors: Array, loss: RegressionLoss, model: Model) -> Array:
    """A point on the kink has no derivative. It pulls just hard enough to hold the best line."""
    pulls, on_line = -loss.slope(errors), errors == 0
    if isinstance(loss, MAE | Quantile) and on_line.any():
        x = data.x - (data.x.mean() if model == "line" else 0)
        x, ones = x / (np.abs(x).max() or 1.0), np.ones(len(data))
        arms = np.array({"origin": [x], "line": [ones, x], "constant": [ones]}[model])
        pulls[on_line] = np.linalg.lstsq(arms[:, on_line], -arms[:, ~on_line] @ pulls[~on_line])[0]
    return pulls
