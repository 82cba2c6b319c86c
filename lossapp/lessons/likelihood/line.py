"""A line with a density of noise around it at each point."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.best import Best
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.likelihood import NoiseModel
from lossapp.compute.line import Line
from lossapp.framework.controls import Button
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Area, Curve, Mark, Segments
from lossapp.framework.numbers import covering, number
from lossapp.framework.screen import DATA_PLOT, Arithmetic, Formula, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.models import fits
from lossapp.lessons.common.plots import lines
from lossapp.lessons.common.plots.arithmetic import column_names, line_arithmetic, snippet, x_source
from lossapp.lessons.common.plots.scatter import data_plot
from lossapp.lessons.likelihood import hills
from lossapp.lessons.likelihood.hills import LIKELIHOOD, Hill, say
from lossapp.lessons.likelihood.state import State, slope_span

MOST_BELLS = 10
SPREADS = {"gaussian": np.linspace(-3, 3, 25), "laplace": np.linspace(-4, 4, 25)}
SPREAD_NAMES = {
    "gaussian": {"help": _("The noise's standard deviation.")},
    "laplace": {
        "label": _("Scale σ"),
        "help": _("The noise's mean size. Its standard deviation is √2 σ."),
    },
}
FORMULAS = {
    "gaussian": [
        Formula(
            r"p(\delta) = \frac{1}{\sigma\sqrt{2\pi}}\,e^{-\delta^2 / 2\sigma^2}",
            _("The density of an error falls with the exponential of its square"),
            LIKELIHOOD,
        ),
        Formula(
            r"-\ln L = \frac{N}{2\sigma^2}\,\mathrm{MSE} + c",
            _("Minus log L is N over two sigma squared times the MSE, plus a constant"),
            "mse",
        ),
    ],
    "laplace": [
        Formula(
            r"p(\delta) = \frac{1}{2\sigma}\,e^{-|\delta| / \sigma}",
            _("The density of an error falls with the exponential of its size"),
            LIKELIHOOD,
        ),
        Formula(
            r"-\ln L = \frac{N}{\sigma}\,\mathrm{MAE} + c",
            _("Minus log L is N over sigma times the MAE, plus a constant"),
            "mae",
        ),
    ],
}


class Result(Struct, frozen=True):
    hill: Hill
    line: Line
    errors: Array
    cost: float  # under the loss that this noise leads to
    best_spread: float  # for these errors
    best: Best[Line] | None

    @property
    def near_peak(self) -> bool:
        return self.hill.least is not None and self.hill.nll - self.hill.least <= -math.log(0.99)


def evaluate(state: State) -> Result:
    points, assumed, count = state.points, state.assumed, len(state.points)
    line = Line(state.slope, 0.0, fits.pivot_of(points, state.kind))
    if state.with_intercept:
        middle = np.mean if assumed.loss.quadratic else np.median
        line = Line(line.slope, float(middle(points.y - line(points.x))), line.pivot)
    errors = line.errors(points.x, points.y)
    cost = float(assumed.loss.value(errors).mean())
    best = fits.best_line(points, assumed.loss, state.kind)

    def nll(cost: Array | float) -> Array:
        with np.errstate(over="ignore"):
            return count * assumed.nll_at(cost)

    span = covering(slope_span(state), best.model.slope if best else None)
    hill = Hill(span, state.slope, float(nll(cost)))
    wide = fits.cost_curve(points, assumed.loss, state.kind, span)
    if best and wide:
        # With many points the peak is far narrower than the axis, and needs samples of its own.
        least, step = float(nll(best.cost)), wide.values[1] - wide.values[0]
        slopes, heights = np.append(wide.values, best.model.slope), np.append(wide.costs, best.cost)
        if (nll(wide.costs) < least + 5).sum() < 20:
            near = best.model.slope - 10 * step, best.model.slope + 10 * step
            if close := fits.cost_curve(points, assumed.loss, state.kind, near):
                slopes, heights = np.append(slopes, close.values), np.append(heights, close.costs)
        order = slopes.argsort()
        curve = slopes[order], nll(heights[order])
        hill = Hill(span, hill.at, hill.nll, best.model.slope, least, curve)
    return Result(hill, line, errors, cost, assumed.best_spread(cost), best)


def draw(state: State, result: Result) -> Screen:
    hill, assumed = result.hill, state.assumed
    loss, spread = assumed.loss, result.best_spread
    plots = hills.hill_plots(hill, "slope", _("slope θ"), "θ", loss.name)
    return Screen(
        readouts=[
            *hills.hill_readouts(hill, loss.name),
            Readout("cost", title(loss), number(result.cost), loss.name),
        ],
        note=_note(state, result),
        formulas=FORMULAS[state.noise_model],
        figure=Row([_bell_plot(state, result), *plots], [10, 6, 6]),
        knobs=[
            state.knob("noise_model"),
            state.knob("slope", span=hill.span),
            state.knob("spread", **SPREAD_NAMES[state.noise_model]),
        ],
        more=[
            state.count_knob(),
            *state.noise_controls(),
            Button(
                "best-spread",
                _("Most likely σ"),
                _("Take the spread that suits this line's errors."),
                lambda: {"spread": spread},
                enabled=0 < spread < np.inf,
            ),
            state.knob("with_intercept"),
        ],
        buttons=[hills.peak_button(hill, "slope")],
        ghosts=lambda: [
            replace(lines.line_ghost(result.line, state.points, loss, hill.nll), cost_name="−ln L")
        ],
        arithmetic=lambda: [
            _arithmetic(state.points, assumed, result),
            line_arithmetic(state.points, result.line, loss, state.kind),
        ],
    )


def _note(state: State, result: Result) -> str:
    hill = result.hill
    if result.best is None or hill.least is None:
        return say("computing")
    if result.best.status == "not-unique":
        return result.best.note
    if hill.at_peak:
        return say("peak", loss=title(state.assumed.loss))
    if hill.underflows:
        return say("underflow")
    return say("density" if hill.nll < 0 else "bars")


@cached(2)
def _belled_rows(points: Dataset) -> Indices:
    """Every point while there is room, and then a few that are spread evenly along x."""
    if len(points) <= MOST_BELLS:
        return np.arange(len(points))
    places = np.linspace(*points.x_span, 7)[1:-1]
    return np.unique([np.abs(points.x - place).argmin() for place in places])


def _bell_plot(state: State, result: Result) -> Plot:
    points, line, assumed = state.points, result.line, state.assumed
    frame = state.viewport(DATA_PLOT, points.spans)
    width = points.x_span[1] - points.x_span[0]
    rows = _belled_rows(points)
    x, y = points.x[rows], points.y[rows]

    # A narrower bell is taller, since its area stays 1, until it would cover its neighbours.
    height = width * min(0.011 * points.height / state.spread, 0.2)
    errors = state.spread * SPREADS[state.noise_model]
    with np.errstate(all="ignore"):
        bell = height * assumed.share_of_peak(errors)
        bars = height * assumed.share_of_peak(result.errors[rows])
    across, up = x[:, None] - [0, *bell, 0], line(x)[:, None] + [errors[0], *errors, errors[-1]]
    under: list[Mark] = [Area(xs, ys, LIKELIHOOD, 0.16) for xs, ys in zip(across, up, strict=True)]
    rims = np.where([False, *[True] * len(bell), False], across, np.nan)  # one curve, in pieces
    under += [
        Curve(rims.ravel(), up.ravel(), LIKELIHOOD, 1),
        Segments(x, y, x, line(x), "muted", 1),
        Segments(x, y, x - bars, y, LIKELIHOOD, 5),
        *lines.line_marks(line, frame),
    ]

    centre = (float(points.x.mean()), float(points.y.mean())) if state.with_intercept else (0, 0)

    spot = lines.spot_on(line, frame, 0.97)
    over = [lines.slope_handle(spot, centre, frame[0], "slope", result.hill.span)]
    said = _("Your line is {equation}, with the noise's density at {count} points.").format(
        equation=lines.equation(line), count=len(rows)
    )
    plot = data_plot(points, frame, said, under, over, state.editor())
    if len(rows) < len(points) and not plot.title:
        return replace(plot, title=say("some_bells"))
    return plot


def _arithmetic(points: Dataset, assumed: NoiseModel, result: Result) -> Arithmetic:
    line, (nll, derivative) = result.line, assumed.numpy_source()
    x = x_source(line)
    values = {"theta": line.slope, "b": line.intercept, "spread": assumed.spread}
    return Arithmetic(
        "−ln L",
        {
            "x": points.x,
            "y": points.y,
            "δ = ŷ − y": result.errors,
            _("density p"): assumed.density(result.errors),
            "−ln p": assumed.nll(result.errors),
        },
        [
            (_("L = product of the densities"), hills.likelihood(result.hill.nll)),
            (_("−ln L = sum of −ln p"), number(result.hill.nll)),
        ],
        lambda: snippet(
            {"x": points.x, "y": points.y, **values},
            f"error = theta * {x} + b - y",
            f"cost = np.sum({nll})  # -ln L",
            f"gradient = np.sum({derivative} * {x})",
            comment=column_names(points),
        ),
    )
