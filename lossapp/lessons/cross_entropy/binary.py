"""Cat against dog: the two branches of binary cross-entropy, beside squared error."""

import math

import numpy as np

from lossapp.framework.marks import Curve, Label, Mark, Points, Side
from lossapp.framework.numbers import number
from lossapp.framework.screen import Arithmetic, Readout, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import snippet
from lossapp.lessons.cross_entropy import parts
from lossapp.lessons.cross_entropy.arithmetic import by_class
from lossapp.lessons.cross_entropy.parts import say
from lossapp.lessons.cross_entropy.predictions import Predictions, scored
from lossapp.lessons.cross_entropy.state import PETS, State

CAT, DOG = (each.role for each in PETS)


def evaluate(state: State) -> Predictions:
    return scored(state, PETS, [(state.pet, (1 - state.p_dog, state.p_dog))])


def draw(state: State, result: Predictions) -> Screen:
    p, is_dog = state.p_dog, state.pet == 1
    height = -math.log(0.05) / state.unit
    marks: list[Mark] = [
        parts.log_curve(state, CAT if is_dog else DOG, flipped=is_dog, opacity=0.35),
        parts.log_curve(state, DOG if is_dog else CAT, flipped=not is_dog),
        Label(0.05, height, _("dog: −log p"), DOG, "right", gap=14),
        Label(0.95, height, _("cat: −log(1 − p)"), CAT, "left", gap=14),
    ]
    readouts = [parts.cost_readout(state, result), parts.winner_readout(result)]
    if state.squared:
        every, squared = np.linspace(0, 1, 41), (p - state.pet) ** 2
        side: Side = "above-right" if is_dog else "above-left"
        marks += [
            Curve(every, (every - state.pet) ** 2, "brier"),
            Label(1 - state.pet, 1, _("squared error"), "brier", side),
            Points((p,), (squared,), "brier", "square"),
        ]
        readouts.insert(1, Readout("squared", _("Squared error"), number(squared), "brier"))
    label = _("p, the predicted probability of dog")
    return Screen(
        readouts=readouts,
        note=parts.special_note(result) or say("branch", name=PETS[state.pet].name),
        figure=parts.curve_plot(state, result, p, label, lambda new: {"p_dog": new}, marks),
        knobs=state.knobs("pet", "p_dog", "squared", "bits"),
        arithmetic=lambda: [by_class(state, result), *[_squared_error(state)] * state.squared],
    )


def _squared_error(state: State) -> Arithmetic:
    y, p = np.array([float(state.pet)]), np.array([state.p_dog])
    columns = {"y": y, "p": p, "p − y": p - y, _("loss"): (p - y) ** 2}
    totals = [(_("Squared error"), number((state.p_dog - state.pet) ** 2))]
    code = "cost = (p - y) ** 2", "gradient = 2 * (p - y)"
    return Arithmetic(_("Squared"), columns, totals, lambda: snippet({"y": y[0], "p": p[0]}, *code))
