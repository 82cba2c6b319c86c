"""A polynomial with its training and validation MSE: against its degree, or against λ."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Frame
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import MSE
from lossapp.lesson.controls import Changes
from lossapp.lesson.guide import Formula, load_guide
from lossapp.lesson.marks import Boxes, Curve, Handle, Label, Mark, Points, Segments, Side
from lossapp.lesson.numbers import ceiling, number, plain
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen
from lossapp.lessons.regularisation import sheets
from lossapp.lessons.regularisation.model import Overfitting, Polynomial
from lossapp.lessons.regularisation.stack import PENALTY_ROLE, objective_bar
from lossapp.lessons.regularisation.state import State, power_of_ten
from lossapp.lessons.shared import costs
from lossapp.lessons.shared.scatter import CROWD, data_plot, drawn_rows, point_size
from lossapp.lessons.shared.shapes import drop_line, zero_level

say = load_guide("regularisation").say

FEWEST_TO_JUDGE = 5  # held-out points
TRAINING, HELD_OUT = MSE.name, "orange"
PENALTIES = {
    "ridge": ("λ·Σw²", r"\lambda \sum_{k \ge 1} w_k^2", "squared weights"),
    "lasso": ("λ·Σ|w|", r"\lambda \sum_{k \ge 1} |w_k|", "absolute weights"),
}


def draw_degree(state: State, result: Overfitting) -> Screen:
    across = Axis("degree", (0, result.settings[-1]), whole=True)
    both = _both_costs(state, result, across, state.degree, lambda value: {"degree": round(value)})
    return Screen(
        readouts=_readouts(result),
        note=_note(result, state.degree, "too_simple", "too_flexible"),
        figure=Row([_fit_plot(state, result), both], [5, 4]),
        knobs=[state.knob("degree"), state.count_knob()],
        more=[*state.noise_controls(), state.knob("show_curves")],
        sheets=sheets.for_polynomial(state, result),
    )


def draw_penalty(state: State, result: Overfitting) -> Screen:
    chosen, (short, latex, spoken) = result.chosen, PENALTIES[state.penalty]
    across = Axis("strength λ", (result.settings[0], result.settings[-1]), log=True)
    both = _both_costs(state, result, across, state.strength, lambda value: {"strength": value})
    bar = objective_bar(
        chosen.objective if chosen else None, TRAINING, "training MSE", f"penalty {short}"
    )
    zeros = f"{np.sum(chosen.weights == 0)} of {len(chosen.weights)}" if chosen else number(None)
    note = _note(result, state.strength, "too_weak", "too_strong")
    return Screen(
        readouts=[*_readouts(result), Readout("Weights at 0", zeros, PENALTY_ROLE)],
        note=note if state.penalised_degree else say("no_weights"),
        formulas=[
            Formula(
                rf"\mathrm{{MSE}} + {latex}",
                f"The cost is the MSE plus lambda times the sum of the {spoken}",
            )
        ],
        figure=Row(
            [
                Column([_fit_plot(state, result), bar], [4, 1]),
                Column([both, _weights_plot(state, result)], [8, 7]),
            ],
            [5, 4],
        ),
        knobs=state.knobs("penalty", "strength", "penalised_degree"),
        more=[state.count_knob(), *state.noise_controls(), state.knob("show_curves")],
        sheets=sheets.for_polynomial(state, result),
    )


def _readouts(result: Overfitting) -> list[Readout]:
    chosen = result.chosen
    training, held_out = (chosen.training, chosen.held_out) if chosen else (None, None)
    return [
        Readout("Training MSE", number(training), TRAINING),
        Readout(
            "Validation MSE", number(held_out) if len(result.parts.held_out) else "–", HELD_OUT
        ),
    ]


def _note(result: Overfitting, setting: float, below: str, above: str) -> str:
    if not (result.chosen and result.sweep):
        return say("computing")
    if result.undetermined:
        return say(
            "undetermined", needed=len(result.chosen.coefficients), has=result.parts.distinct
        )
    if result.best is None:
        return say("none_held_out")
    if len(result.parts.held_out) < FEWEST_TO_JUDGE:
        return say("few_held_out", count=len(result.parts.held_out))
    if result.near_best:
        return say("near_best")
    if result.chosen.training == 0:
        return say("interpolates")
    return say(below if setting < result.settings[result.best] else above)


@lru_cache(maxsize=4)
def _points(points: Dataset, held_out: bool) -> list[Mark]:
    rows, size = drawn_rows(points), point_size(points)
    aside = points.held_out[rows] & held_out
    fitted, held = rows[~aside], rows[aside]
    return [
        Points(points.x[fitted], points.y[fitted], TRAINING, size=size, rows=fitted),
        Points(points.x[held], points.y[held], HELD_OUT, "diamond", size, rows=held),
    ]


def _fit_plot(state: State, result: Overfitting) -> Plot:
    points, parts, chosen = state.points, result.parts, result.chosen
    x = np.linspace(*points.x_span, 161)
    under: list[Mark] = []
    if chosen:
        if len(points) < CROWD:
            for own, role in ((parts.training, TRAINING), (parts.held_out, HELD_OUT)):
                under.append(Segments(own.x, own.y, own.x, _heights(result, own.x), role))
            x = np.union1d(x, points.x)  # a steep curve must still meet its points
        under.append(Curve(x, _heights(result, x)))
    description = f"{len(parts.training):,} are for training, and the rest held out."
    shown = _points(points, len(parts.held_out) > 0)
    key = "● training  ◆ held out"
    return data_plot(points, description, under, editor=state.editor(), points=shown, key=key)


def _heights(result: Overfitting, x: Array) -> Array:
    assert result.chosen
    return result.parts.predict(result.chosen.coefficients, x)


def _both_costs(
    state: State,
    result: Overfitting,
    across: Axis,
    setting: float,
    edit: Callable[[float], Changes],
) -> Plot:
    sweep, chosen, settings = result.sweep, result.chosen, result.settings
    if sweep is None:
        waiting = [replace(costs.computing((0, 1), (0, 1)), x=settings[len(settings) // 2])]
        return Plot("Both costs", say("computing"), across, Axis("MSE", (0, 1)), waiting)
    lowest = 0.0 if sweep.held_out is None else float(sweep.held_out.min())
    top = ceiling(max(1.3 * float(sweep.training.max()), 2 * lowest))
    named = -5 if across.log else -3
    side: Side = "below-right" if across.log else "above"
    marks: list[Mark] = [
        Curve(settings, sweep.training, TRAINING),
        Label(settings[named], sweep.training[named], "training", TRAINING, side, gap=12),
    ]
    description = "The training MSE falls as the polynomial gains freedom."
    if sweep.held_out is not None and result.best is not None:
        best = float(settings[result.best])
        marks += _held_out_curve(settings, sweep.held_out, top, across.log)
        marks.append(Handle(best, lowest, "the lowest", None, lambda: edit(best), HELD_OUT, "star"))
        description += f" The validation MSE is lowest near {across.label} {plain(best, 2)}."
    if not state.show_curves:
        marks, description = [], "The curves are hidden."
    if chosen:
        at = max(setting, across.span[0])
        marks.append(drop_line(at, 0.86 * top))
        if chosen.held_out is not None and chosen.held_out <= top:
            marks.append(Points((at,), (chosen.held_out,), HELD_OUT, "diamond", 15))
        elif chosen.held_out is not None:
            marks.append(Label(at, top, f"↑ {number(chosen.held_out)}", HELD_OUT, "centre"))
        dot = Handle(at, chosen.training, f"the {across.label}", lambda value, _: edit(value))
        step = 1 if across.whole else None
        marks.append(replace(dot, role=TRAINING, size=16, anywhere=True, step=step))
    return Plot("Both costs", description, across, Axis("MSE", (0, top)), marks)


def _held_out_curve(
    settings: Array, held_out: Array, top: float, against_lambda: bool
) -> list[Mark]:
    """Named on the side where it overfits, and so stands clear of the training cost."""
    in_sight = np.flatnonzero(held_out <= 0.75 * top)
    at = in_sight[0 if against_lambda else -1] if len(in_sight) else 0
    side: Side = "left" if against_lambda else "above-right"
    return [
        Curve(settings, np.minimum(held_out, 1e3 * top), HELD_OUT, dash="dashed"),
        Label(settings[at], held_out[at], "validation", HELD_OUT, side, gap=14),
    ]


def _weights_plot(state: State, result: Overfitting) -> Plot:
    """Weights run from 0 to many thousands, so the axis is logarithmic away from 0."""
    degree = state.penalised_degree
    across, up = np.log10(Frame.of(state.data).half)
    unit = power_of_ten(up - 2 - (across if degree == 1 else 0))

    def height(weights: Array) -> Array:
        decades: Array = np.log10(unit + np.abs(weights)) - np.log10(unit)
        return np.where(weights < 0, -decades, decades)

    weights = result.chosen.weights if result.chosen else np.zeros(0)
    heights = height(weights)
    tallest = np.abs(heights[np.isfinite(heights)]).max(initial=0)
    gap = max(2, math.ceil(tallest / 2.8))  # decades from one tick to the next
    sizes = np.array([power_of_ten(math.log10(unit) + step * gap) for step in (1, 2)])
    named = np.concatenate([-sizes[::-1], [0], sizes])
    ticks = dict(zip(height(named).tolist(), map(plain, named), strict=True))
    bars = _bars(result.chosen, heights) if result.chosen else []
    return Plot(
        "Weights",
        f"The penalised weights are {', '.join(map(number, weights)) or 'none'}.",
        Axis("", (0.4, 12.6), ticks={power: str(power) for power in range(1, degree + 1)}),
        Axis("w (log scale)", (-2.85 * gap, 3 * gap), ticks=ticks, follows=True),
        [zero_level((0, 13)), *bars],
        title=say("slope_title" if degree == 1 else "weights_title"),
    )


def _bars(chosen: Polynomial, heights: Array) -> list[Mark]:
    powers = np.arange(1.0, len(heights) + 1)
    gone = powers[chosen.weights == 0]
    return [
        Boxes(powers - 0.33, 0 * powers, powers + 0.33, heights, PENALTY_ROLE),
        *(Label(power, 0, "0", gap=1, dodges=False) for power in gone),
    ]
