"""Ridge and lasso: a polynomial's costs against λ, and its weights."""

import math

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Frame
from lossapp.compute.overfitting import by_strength, split
from lossapp.framework.jobs import costly
from lossapp.framework.marks import Boxes, Label, Mark
from lossapp.framework.numbers import number, plain
from lossapp.framework.screen import Axis, Column, Plot, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.shapes import zero_level
from lossapp.lessons.regularisation import parts
from lossapp.lessons.regularisation.arithmetic import polynomial_arithmetic
from lossapp.lessons.regularisation.parts import PENALTIES, TRAINING, say
from lossapp.lessons.regularisation.polynomials import FittedPolynomial, Overfitting, polynomial_of
from lossapp.lessons.regularisation.stack import PENALTY_ROLE, objective_bar
from lossapp.lessons.regularisation.state import State, power_of_ten, strength_span

PATH_SAMPLES = 25
# Each has a cache of its own, so that a drag of λ does not push the sweep out.
_by_strength, _sweep = costly(by_strength), costly(by_strength)


def evaluate(state: State) -> Overfitting:
    points, degree, kind, strength = (
        state.points,
        state.penalised_degree,
        state.penalty,
        state.strength,
    )
    strengths = np.geomspace(*strength_span(state), PATH_SAMPLES)
    one = _by_strength(points, degree, kind, (strength,))
    sweep = _sweep(points, degree, kind, tuple(strengths))
    chosen = polynomial_of(split(points), one, 0, degree, kind, strength) if one else None
    return Overfitting(chosen, sweep, strengths, split(points), strength)


def draw(state: State, result: Overfitting) -> Screen:
    chosen, (penalty, formula) = result.chosen, PENALTIES[state.penalty]
    across = Axis(_("strength λ"), (result.settings[0], result.settings[-1]), log=True)
    both = parts.both_costs_plot(
        state, result, across, state.strength, lambda value: {"strength": value}
    )
    bar = objective_bar(chosen.objective if chosen else None, TRAINING, _("training MSE"), penalty)
    note = parts.setting_note(result, state.strength, "too_weak", "too_strong")
    return Screen(
        readouts=[
            *parts.cost_readouts(result.chosen, len(result.parts.held_out) > 0),
            parts.zeros_readout(chosen),
        ],
        note=note if state.penalised_degree else say("no_weights"),
        formulas=[formula],
        figure=Row(
            [
                Column([parts.fit_plot(state, result), bar], [4, 1]),
                Column([both, _weights_plot(state, result)], [8, 7]),
            ],
            [5, 4],
        ),
        knobs=state.knobs("penalty", "strength", "penalised_degree"),
        more=[state.count_knob(), *state.noise_controls(), state.knob("show_curves")],
        ghosts=lambda: parts.ghosts(state, result),
        arithmetic=polynomial_arithmetic(state, result),
    )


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
        "weights",
        _("Weights"),
        _("The penalised weights are {items}.").format(
            items=", ".join(map(number, weights)) or "–"
        ),
        Axis("", (0.4, 12.6), ticks={power: str(power) for power in range(1, degree + 1)}),
        Axis(_("w (log scale)"), (-2.85 * gap, 3 * gap), ticks=ticks, follows=True),
        [zero_level((0, 13)), *bars],
        title=say("slope_title" if degree == 1 else "weights_title"),
    )


def _bars(chosen: FittedPolynomial, heights: Array) -> list[Mark]:
    powers = np.arange(1.0, len(heights) + 1)
    gone = powers[chosen.weights == 0]
    return [
        Boxes(powers - 0.33, 0 * powers, powers + 0.33, heights, PENALTY_ROLE),
        *(Label(power, 0, "0", gap=1, dodges=False) for power in gone),
    ]
