"""A line with a density of noise around it at each point."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Indices
from lossapp.compute.dataset import Dataset
from lossapp.compute.likelihood import NoiseModel
from lossapp.lesson.controls import Button
from lossapp.lesson.guide import Formula
from lossapp.lesson.marks import Area, Curve, Mark, Segments
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.likelihood import hills
from lossapp.lessons.likelihood.hills import LIKELIHOOD, say
from lossapp.lessons.likelihood.model import Hill, NoisyLine, Result, State
from lossapp.lessons.shared import lines
from lossapp.lessons.shared.scatter import data_plot
from lossapp.lessons.shared.sheets import column_names, line_sheet, snippet, x_source

MOST_BELLS = 10
SPREADS = {"gaussian": np.linspace(-3, 3, 25), "laplace": np.linspace(-4, 4, 25)}
SPREAD_NAMES = {
    "gaussian": {"help": "The noise's standard deviation."},
    "laplace": {
        "label": "Scale σ",
        "help": "The noise's mean size. Its standard deviation is √2 σ.",
    },
}
FORMULAS = {
    "gaussian": [
        Formula(
            r"p(\delta) = \frac{1}{\sigma\sqrt{2\pi}}\,e^{-\delta^2 / 2\sigma^2}",
            "The density of an error falls with the exponential of its square",
            LIKELIHOOD,
        ),
        Formula(
            r"-\ln L = \frac{N}{2\sigma^2}\,\mathrm{MSE} + c",
            "Minus log L is N over two sigma squared times the MSE, plus a constant",
            "mse",
        ),
    ],
    "laplace": [
        Formula(
            r"p(\delta) = \frac{1}{2\sigma}\,e^{-|\delta| / \sigma}",
            "The density of an error falls with the exponential of its size",
            LIKELIHOOD,
        ),
        Formula(
            r"-\ln L = \frac{N}{\sigma}\,\mathrm{MAE} + c",
            "Minus log L is N over sigma times the MAE, plus a constant",
            "mae",
        ),
    ],
}


def draw(state: State, result: Result) -> Screen:
    hill, noisy, assumed = result.hill, result.noisy, state.assumed
    assert hill
    assert noisy
    loss, spread = assumed.loss, noisy.best_spread
    plots = hills.hill_plots(hill, "slope", "slope θ", loss.name)
    return Screen(
        readouts=[
            *hills.hill_readouts(hill, loss.name),
            Readout(loss.title, number(noisy.cost), loss.name),
        ],
        note=_note(state, hill, noisy),
        formulas=FORMULAS[state.noise_model],
        figure=Row([_bell_plot(state, hill, noisy), *plots], [10, 6, 6]),
        knobs=[
            state.knob("noise_model"),
            state.knob("slope", span=hill.span),
            state.knob("spread", **SPREAD_NAMES[state.noise_model]),
        ],
        more=[
            state.count_knob(),
            *state.noise_controls(),
            Button(
                "Most likely σ",
                "Take the spread that suits this line's errors.",
                lambda: {"spread": spread},
                enabled=0 < spread < np.inf,
            ),
            state.knob("with_intercept"),
        ],
        buttons=[hills.peak_button(hill, "slope")],
        sheets=lambda: [
            _sheet(state.points, assumed, hill, noisy),
            line_sheet(state.points, noisy.line, loss, state.model),
        ],
    )


def _note(state: State, hill: Hill, noisy: NoisyLine) -> str:
    if noisy.best is None or hill.least is None:
        return say("computing")
    if noisy.best.status == "not-unique":
        return noisy.best.note
    if hill.at_peak:
        return say("peak", loss=state.assumed.loss.title)
    if hill.underflows:
        return say("underflow")
    return say("density" if hill.surprise < 0 else "bars")


@lru_cache(maxsize=2)
def _belled_rows(points: Dataset) -> Indices:
    """Every point while there is room, and then a few that are spread evenly along x."""
    if len(points) <= MOST_BELLS:
        return np.arange(len(points))
    places = np.linspace(*points.x_span, 7)[1:-1]
    return np.unique([np.abs(points.x - place).argmin() for place in places])


def _bell_plot(state: State, hill: Hill, noisy: NoisyLine) -> Plot:
    points, line, assumed = state.points, noisy.line, state.assumed
    frame = points.spans
    width = frame[0][1] - frame[0][0]
    rows = _belled_rows(points)
    x, y = points.x[rows], points.y[rows]

    # A narrower bell is taller, since its area stays 1, until it would cover its neighbours.
    height = width * min(0.011 * points.height / state.spread, 0.2)
    errors = state.spread * SPREADS[state.noise_model]
    with np.errstate(all="ignore"):
        bell = height * assumed.share_of_peak(errors)
        bars = height * assumed.share_of_peak(noisy.errors[rows])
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
    over = [lines.slope_handle(spot, centre, points.x_span, "slope", hill.span)]
    said = f"Your line is {lines.equation(line)}, with the noise's density at {len(rows)} points."
    plot = data_plot(points, said, under, over, state.editor())
    if len(rows) < len(points) and not plot.title:
        return replace(plot, title=say("some_bells"))
    return plot


def _sheet(points: Dataset, assumed: NoiseModel, hill: Hill, noisy: NoisyLine) -> Sheet:
    line, (surprise, slope) = noisy.line, assumed.numpy()
    x = x_source(line)
    values = {"theta": line.slope, "b": line.intercept, "spread": assumed.spread}
    return Sheet(
        "−ln L",
        {
            "x": points.x,
            "y": points.y,
            "δ = ŷ − y": noisy.errors,
            "density p": assumed.density(noisy.errors),
            "−ln p": assumed.surprise(noisy.errors),
        },
        [
            ("L = product of the densities", hills.likelihood(hill.surprise)),
            ("−ln L = sum of −ln p", number(hill.surprise)),
        ],
        lambda: snippet(
            {"x": points.x, "y": points.y, **values},
            f"error = theta * {x} + b - y",
            f"cost = np.sum({surprise})  # -ln L",
            f"gradient = np.sum({slope} * {x})",
            comment=column_names(points),
        ),
    )
