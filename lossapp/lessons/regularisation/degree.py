"""A polynomial's training and validation MSE against its degree."""

import numpy as np

from lossapp.compute.overfitting import by_degree, split
from lossapp.framework.jobs import costly
from lossapp.framework.screen import Axis, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.regularisation import parts
from lossapp.lessons.regularisation.arithmetic import polynomial_arithmetic
from lossapp.lessons.regularisation.polynomials import Overfitting, polynomial_of
from lossapp.lessons.regularisation.state import HIGHEST, State

_by_degree = costly(by_degree)


def evaluate(state: State) -> Overfitting:
    halves, sweep = split(state.points), _by_degree(state.points, HIGHEST)
    chosen = polynomial_of(halves, sweep, state.degree, state.degree) if sweep else None
    return Overfitting(chosen, sweep, np.arange(HIGHEST + 1.0), halves)


def draw(state: State, result: Overfitting) -> Screen:
    across = Axis(_("degree"), (0, result.settings[-1]), whole=True)
    both = parts.both_costs_plot(
        state, result, across, state.degree, lambda value: {"degree": round(value)}
    )
    return Screen(
        readouts=parts.cost_readouts(result.chosen, len(result.parts.held_out) > 0),
        note=parts.setting_note(result, state.degree, "too_simple", "too_flexible"),
        figure=Row([parts.fit_plot(state, result), both], [5, 4]),
        knobs=[state.knob("degree"), state.count_knob()],
        more=[*state.noise_controls(), state.knob("show_curves")],
        ghosts=lambda: parts.ghosts(state, result),
        arithmetic=polynomial_arithmetic(state, result),
    )
