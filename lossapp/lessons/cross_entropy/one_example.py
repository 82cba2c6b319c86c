"""One example with one true class: among three fruit, or cat against dog."""

import math
from functools import partial

import numpy as np

from lossapp.lesson.controls import Changes, Knob, Slider, Switch
from lossapp.lesson.guide import Formula
from lossapp.lesson.marks import Curve, Label, Mark, Points, Side
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen
from lossapp.lessons.cross_entropy import pictures
from lossapp.lessons.cross_entropy.model import FRUIT, PETS, Result, State, logits_of, with_share
from lossapp.lessons.cross_entropy.pictures import LOSS, ROLES, say, share_text
from lossapp.lessons.shared.shapes import bar

SOFTMAX = Formula(
    r"p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}",
    "Softmax: each probability is the exponential of its logit, over the sum of them all",
)
BY_LOGITS = Switch("Use logits", "Set raw scores, and let softmax turn them into probabilities.")


def draw_fruit(state: State, result: Result) -> Screen:
    shares, name = state.probabilities, FRUIT[state.truth]

    def set_true_share(share: float) -> Changes:
        return state.predicting(with_share(shares, state.truth, share))

    def use_logits(on: bool) -> Changes:
        return {"predicted": shares, "logits": logits_of(shares) if on else None}

    curve = [
        pictures.log_curve(state),
        Label(0.06, -math.log(0.06) / state.unit, "−log p", LOSS, "right", gap=14),
    ]
    label = f"probability of the true class, {name}"
    loss = pictures.curve_plot(state, result, shares[state.truth], label, set_true_share, curve)
    prediction = pictures.bars("Prediction", "The prediction p", shares, state.predicting)
    if state.logits:
        sliders = _logit_knobs(state.logits)
    else:
        sliders = pictures.share_knobs(shares, state.predicting)
    return Screen(
        readouts=[pictures.cost_readout(state, result), pictures.winner_readout(state, result)],
        note=_note(result) or say("only_truth", name=name, p=share_text(shares[state.truth])),
        formulas=[SOFTMAX] if state.logits else [],
        figure=Row([Column([_one_hot(state), prediction], [2, 3]), loss], [4, 5]),
        knobs=[state.knob("truth"), *sliders],
        more=[Knob("logits", BY_LOGITS, state.logits is not None, use_logits), state.knob("bits")],
    )


def _note(result: Result) -> str:
    if result.cost == math.inf:
        return say("infinite")
    return say("tie") if result.winners.sum() > 1 else ""


def _one_hot(state: State) -> Plot:
    marks: list[Mark] = []
    for index, fruit in enumerate(FRUIT):
        height = float(index == state.truth)
        side: Side = "centre" if height else "above"
        marks += [
            bar(index, 0.32, (0, height), ROLES[fruit], 0.3, outline=True),
            Label(index, height / 2, f"{height:.0f}", "ink", side, gap=2, dodges=False),
        ]
    return Plot(
        "Truth",
        f"One-hot: 1 for {FRUIT[state.truth]}, and 0 for the others.",
        Axis("", (-0.5, 2.5), ticks=dict(enumerate(FRUIT))),
        Axis("", (0, 1), ticks={0: "0", 1: "1"}),
        marks,
        title="The truth y, one-hot",
    )


def _logit_knobs(logits: tuple[float, ...]) -> list[Knob]:
    def set_logit(index: int, value: float) -> Changes:
        new = (*logits[:index], value, *logits[index + 1 :])
        return {"logits": new} if max(new) > -math.inf else {}  # some class must be possible

    return [
        Knob(
            f"logit-{name}",
            Slider(f"z({name})", "A raw score. The left end is −∞.", (-6, 6), beyond=(-math.inf,)),
            logits[index],
            partial(set_logit, index),
        )
        for index, name in enumerate(FRUIT)
    ]


def draw_binary(state: State, result: Result) -> Screen:
    p, is_dog = state.p_dog, state.pet == 1
    height = -math.log(0.05) / state.unit
    marks: list[Mark] = [
        pictures.log_curve(state, flipped=is_dog, opacity=0.35),
        pictures.log_curve(state, flipped=not is_dog),
        Label(0.05, height, "dog: −log p", ROLES["dog"], "right", gap=14),
        Label(0.95, height, "cat: −log(1 − p)", ROLES["cat"], "left", gap=14),
    ]
    readouts = [pictures.cost_readout(state, result), pictures.winner_readout(state, result)]
    if state.squared:
        every, squared = np.linspace(0, 1, 41), result.squared_error
        side: Side = "above-right" if is_dog else "above-left"
        marks += [
            Curve(every, (every - state.pet) ** 2, "brier"),
            Label(1 - state.pet, 1, "squared error", "brier", side),
            Points((p,), (squared,), "brier", "square"),
        ]
        readouts.insert(1, Readout("Squared error", number(squared), "brier"))
    label = "p, the predicted probability of dog"
    return Screen(
        readouts=readouts,
        note=_note(result) or say("branch", name=PETS[state.pet]),
        figure=pictures.curve_plot(state, result, p, label, lambda new: {"p_dog": new}, marks),
        knobs=state.knobs("pet", "p_dog", "squared", "bits"),
    )
