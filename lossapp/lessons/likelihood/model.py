"""The likelihood of a noisy line and of a coin, and the separation of two classes."""

import math
from functools import lru_cache
from typing import Annotated, Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Span
from lossapp.compute.boundary import design
from lossapp.compute.dataset import Dataset, golden_steps
from lossapp.compute.likelihood import NOISE_MODELS, NoiseModel, coin_surprise
from lossapp.compute.line import Line
from lossapp.compute.losses import MSE
from lossapp.compute.projection import TwoClasses, direction
from lossapp.lesson.controls import Choice, Slider, Switch
from lossapp.lesson.numbers import ceiling, covering, round_up
from lossapp.lessons.shared import fits
from lossapp.lessons.shared.classes import PETS
from lossapp.lessons.shared.fits import Best, Model
from lossapp.lessons.shared.points import Count, Noise, PointsState

_X = np.round(1.0 + 8.6 * golden_steps(40, first=0.5), 1)
DATA = Dataset.simulate(_X, _X, seed=14, x_span=(0, 10.5), y_span=(-3, 15))

NOISE_MODEL = Choice(
    "Assume the noise is",
    "The shape of its density.",
    {"gaussian": "Gaussian", "laplace": "Laplace"},
)
MOST_TOSSES = 5000
BINS = 24
REACH = 1.5  # no point of the frame projects further from its middle


def slope_span(state: "State") -> Span:
    return covering(fits.home_spans(state.points, state.model)[0], state.slope)


def spread_span(state: "State") -> Span:
    widest = ceiling(state.data.height / 5)
    return min(widest / 20, state.spread), max(widest, state.spread)


class State(PointsState, frozen=True, kw_only=True):
    view: str = "line"
    data: Dataset = DATA
    count: Count = 5
    noise: Noise = 1.5
    noise_model: Annotated[str, NOISE_MODEL] = "gaussian"
    slope: Annotated[float, Slider("Slope θ", "How steep the line is.", slope_span)] = 0.7
    spread: Annotated[
        float, Slider("Spread σ", "How wide you assume the noise to be.", spread_span, log=True)
    ] = 2.0
    with_intercept: Annotated[
        bool, Switch("With an intercept", "Give each slope the intercept that suits it best.")
    ] = False

    p: Annotated[float, Slider("Chance of heads p", "Your model of the coin.", (0, 1))] = 0.5
    tosses: Annotated[
        int, Slider("Tosses N", "How often it was tossed.", (1, MOST_TOSSES), log=True, whole=True)
    ] = 10
    heads_share: float = 0.7  # a share, so that it survives a change of N

    classes: Dataset = PETS
    angle: Annotated[float, Slider("Angle of the axis", "In degrees.", (0, 180))] = 115.0

    @property
    def model(self) -> Model:
        return "line" if self.with_intercept else "origin"

    @property
    def heads(self) -> int:
        return round(self.heads_share * self.tosses)

    @property
    def assumed(self) -> NoiseModel:
        return NOISE_MODELS[self.noise_model](self.spread)

    def adopt(self, data: Dataset) -> Self:
        """Real data needs an intercept. The line starts flat, for the class to improve."""
        changes = {
            "with_intercept": True,
            "slope": 0.0,
            "spread": round_up(data.height / 12),
            "classes": data if len(data.classes) == 2 else self.classes,
        }
        return super().adopt(data).edited(changes)

    def data_on_show(self) -> dict[str, Dataset]:
        if self.view == "projection":
            return {"classes": self.classes}
        return super().data_on_show() if self.view == "line" else {}

    def check(self) -> None:
        super().check()
        if not 0 <= self.heads_share <= 1:
            raise ValueError(f"the share of heads cannot be {self.heads_share}")
        if len(self.classes.classes) != 2:
            raise ValueError("the projection needs two classes")


class Hill(Struct, frozen=True):
    """The likelihood against one parameter. Every height is a surprise, −ln L."""

    span: Span
    at: float
    surprise: float
    best_at: float | None = None  # these three are None while they are being computed
    least: float | None = None
    curve: tuple[Array, Array] | None = None

    @property
    def underflows(self) -> bool:
        return 0 < self.surprise < math.inf and math.exp(-self.surprise) == 0

    @property
    def at_peak(self) -> bool:
        return self.least is not None and self.surprise <= self.least + 1e-12 * abs(self.least)


class NoisyLine(Struct, frozen=True):
    line: Line
    errors: Array
    cost: float  # under the loss that this noise leads to
    best_spread: float  # for these errors
    best: Best | None


class Projection(Struct, frozen=True):
    along: Array  # where each point lands on the axis
    means: Array
    shares: Array  # of each class, in each bin along the axis
    between: float
    within: float
    separation: float
    best_angle: float
    most: float
    curve: tuple[Array, Array]


class Result(Struct, frozen=True):
    hill: Hill | None = None
    noisy: NoisyLine | None = None
    projection: Projection | None = None  # None too if a class has no points

    @property
    def near_peak(self) -> bool:
        hill = self.hill
        return bool(hill and hill.least is not None and hill.surprise - hill.least <= -np.log(0.99))

    @property
    def well_separated(self) -> bool:
        return bool(self.projection and self.projection.separation >= 0.99 * self.projection.most)


def evaluate(state: State) -> Result:
    if state.view == "line":
        return _noisy_line(state)
    if state.view == "coin":
        return Result(_coin(state))
    return Result(projection=_projection(state.classes, state.angle))


def _noisy_line(state: State) -> Result:
    points, assumed, count = state.points, state.assumed, len(state.points)
    line = Line(state.slope, 0.0, fits.pivot_of(points, state.model))
    if state.with_intercept:
        middle = np.mean if isinstance(assumed.loss, MSE) else np.median
        line = Line(line.slope, float(middle(points.y - line(points.x))), line.pivot)
    errors = line.errors(points.x, points.y)
    cost = float(assumed.loss.value(errors).mean())
    best = fits.best_line(points, assumed.loss, state.model)

    def surprise(cost: Array | float) -> Array:
        with np.errstate(over="ignore"):
            return count * assumed.surprise_at(cost)

    span = covering(slope_span(state), best.line.slope if best else None)
    hill = Hill(span, state.slope, float(surprise(cost)))
    wide = fits.cost_curve(points, assumed.loss, state.model, span)
    if best and wide:
        # With many points the peak is far narrower than the axis, and needs samples of its own.
        least, step = float(surprise(best.cost)), wide.values[1] - wide.values[0]
        slopes, costs = np.append(wide.values, best.line.slope), np.append(wide.costs, best.cost)
        if (surprise(wide.costs) < least + 5).sum() < 20:
            near = best.line.slope - 10 * step, best.line.slope + 10 * step
            if close := fits.cost_curve(points, assumed.loss, state.model, near):
                slopes, costs = np.append(slopes, close.values), np.append(costs, close.costs)
        order = slopes.argsort()
        curve = slopes[order], surprise(costs[order])
        hill = Hill(span, hill.at, hill.surprise, best.line.slope, least, curve)
    return Result(hill, NoisyLine(line, errors, cost, assumed.best_spread(cost), best))


def _coin(state: State) -> Hill:
    share = state.heads / state.tosses
    near = share + np.linspace(-2, 2, 61) / np.sqrt(state.tosses)
    p = np.union1d(np.linspace(0, 1, 101), np.clip([*near, 1e-9, 1 - 1e-9], 0, 1))
    here, least = coin_surprise(np.array([state.p, share]), state.heads, state.tosses).tolist()
    curve = p, coin_surprise(p, state.heads, state.tosses)
    return Hill((0.0, 1.0), state.p, here, share, least, curve)


@lru_cache(maxsize=4)
def _two_classes(data: Dataset) -> tuple[TwoClasses, float, tuple[Array, Array]]:
    points = design(data)[:, 1:]
    classes = TwoClasses.of(points[data.labels == 0], points[data.labels == 1])
    best = classes.best_angle()
    angles = np.union1d(np.linspace(0, 180, 181), [best])
    return classes, best, (angles, classes.separation(angles))


def _projection(data: Dataset, angle: float) -> Projection | None:
    sizes = np.bincount(data.labels, minlength=2)
    if not sizes.all():
        return None
    classes, best, curve = _two_classes(data)
    along = design(data)[:, 1:] @ direction(angle)
    bins = np.clip((along + REACH) * (BINS / (2 * REACH)), 0, BINS - 1).astype(np.intp)
    counts = np.bincount(bins + BINS * data.labels, minlength=2 * BINS).reshape(2, BINS)
    between, within = map(float, classes.between_and_within(angle))
    here, most = float(classes.separation(angle)), float(classes.separation(best))
    shares = counts / sizes[:, None]
    return Projection(
        along, classes.means @ direction(angle), shares, between, within, here, best, most, curve
    )
