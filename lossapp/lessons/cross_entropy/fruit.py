"""One example with one true class, among three fruit."""

import math
from functools import partial

from lossapp.framework.controls import Changes, Knob, Slider, Switch
from lossapp.framework.marks import Label, Mark, Side
from lossapp.framework.screen import Axis, Column, Formula, Plot, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.shapes import bar
from lossapp.lessons.cross_entropy import parts
from lossapp.lessons.cross_entropy.arithmetic import by_class
from lossapp.lessons.cross_entropy.parts import LOSS, say, share_text
from lossapp.lessons.cross_entropy.predictions import Predictions, scored
from lossapp.lessons.cross_entropy.state import FRUIT, State, logits_of, with_share

SOFTMAX = Formula(
    r"p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}",
    _("Softmax: each probability is the exponential of its logit, over the sum of them all"),
)
BY_LOGITS = Switch(
    _("Use logits"), _("Set raw scores, and let softmax turn them into probabilities.")
)


def evaluate(state: State) -> Predictions:
    return scored(state, FRUIT, [(state.truth, state.probabilities)])


def draw(state: State, result: Predictions) -> Screen:
    shares, name = state.probabilities, FRUIT[state.truth].name

    def set_true_share(share: float) -> Changes:
        return state.predicting(with_share(shares, state.truth, share))

    def use_logits(on: bool) -> Changes:
        return {"predicted": shares, "logits": logits_of(shares) if on else None}

    curve = [
        parts.log_curve(state, LOSS),
        Label(0.06, -math.log(0.06) / state.unit, "−log p", LOSS, "right", gap=14),
    ]
    label = _("probability of the true class, {name}").format(name=name)
    loss = parts.curve_plot(state, result, shares[state.truth], label, set_true_share, curve)
    prediction = parts.bars(
        "prediction", _("Prediction"), _("The prediction p"), shares, state.predicting
    )
    if state.logits:
        sliders = _logit_knobs(state.logits)
    else:
        sliders = parts.share_knobs(shares, state.predicting)
    return Screen(
        readouts=[parts.cost_readout(state, result), parts.winner_readout(result)],
        note=parts.special_note(result)
        or say("only_truth", name=name, p=share_text(shares[state.truth])),
        formulas=[SOFTMAX] if state.logits else [],
        figure=Row([Column([_one_hot(state), prediction], [2, 3]), loss], [4, 5]),
        knobs=[state.knob("truth"), *sliders],
        more=[Knob("logits", BY_LOGITS, state.logits is not None, use_logits), state.knob("bits")],
        arithmetic=lambda: [by_class(state, result)],
        beside_arithmetic=1,  # the prediction, not the truth
    )


def _one_hot(state: State) -> Plot:
    marks: list[Mark] = []
    for index, fruit in enumerate(FRUIT):
        height = float(index == state.truth)
        side: Side = "centre" if height else "above"
        marks += [
            bar(index, 0.32, (0, height), fruit.role, 0.3, outline=True),
            Label(index, height / 2, f"{height:.0f}", "ink", side, gap=2, dodges=False),
        ]
    return Plot(
        "truth",
        _("Truth"),
        _("One-hot: 1 for {fruit}, and 0 for the others.").format(fruit=FRUIT[state.truth].name),
        parts.FRUIT_AXIS,
        Axis("", (0, 1), ticks={0: "0", 1: "1"}),
        marks,
        title=_("The truth y, one-hot"),
    )


def _logit_knobs(logits: tuple[float, ...]) -> list[Knob]:
    def set_logit(index: int, value: float) -> Changes:
        new = (*logits[:index], value, *logits[index + 1 :])
        return {"logits": new} if max(new) > -math.inf else {}  # some class must be possible

    return [
        Knob(
            f"logit-{fruit.id}",
            Slider(
                f"z({fruit.name})",
                _("A raw score. The left end is −∞."),
                (-6, 6),
                beyond=(-math.inf,),
            ),
            logits[index],
            partial(set_logit, index),
        )
        for index, fruit in enumerate(FRUIT)
    ]
