"""A target that is itself uncertain: cross-entropy = entropy + KL."""

import numpy as np
from msgspec import Struct

from lossapp.compute.losses.probability import cross_entropy, entropy, kl
from lossapp.framework.controls import Button
from lossapp.framework.marks import Label, Mark
from lossapp.framework.numbers import ceiling, number
from lossapp.framework.screen import Arithmetic, Axis, Column, Columns, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import snippet
from lossapp.lessons.common.plots.shapes import bar, inscription
from lossapp.lessons.cross_entropy import parts
from lossapp.lessons.cross_entropy.arithmetic import by_class
from lossapp.lessons.cross_entropy.parts import LOSS, say
from lossapp.lessons.cross_entropy.predictions import Predictions, in_units
from lossapp.lessons.cross_entropy.state import FRUIT, State


class Result(Struct, frozen=True):
    predictions: Predictions
    entropies: tuple[float, float]  # of the target and of the prediction
    divergences: tuple[float, float]  # KL(target ‖ prediction), and the other way round

    @property
    def no_divergence(self) -> bool:
        return self.divergences[0] < 0.005


def evaluate(state: State) -> Result:
    pair = np.array([state.target, state.guess])
    target, guess = pair[:1], pair[1:]
    predictions = Predictions(FRUIT, target, guess, in_units(state, cross_entropy(guess, target)))
    first, second = in_units(state, entropy(pair)).tolist()
    forward, backward = in_units(state, kl(pair[::-1], pair)).tolist()
    return Result(predictions, (first, second), (forward, backward))


def draw(state: State, result: Result) -> Screen:
    target = parts.bars(
        "target",
        _("Target"),
        _("The target y"),
        state.target,
        lambda new: {"target": new},
        truth=True,
    )
    guess = parts.bars(
        "prediction",
        _("Prediction"),
        _("The prediction p"),
        state.guess,
        lambda new: {"guess": new},
    )
    field, symbol = ("guess", "p") if state.side == "predicted" else ("target", "y")
    return Screen(
        readouts=[
            parts.cost_readout(state, result.predictions),
            Readout("entropy", _("= entropy of y"), number(result.entropies[0]), "muted"),
            Readout("kl", "+ KL(y ‖ p)", number(result.divergences[0]), "kl"),
        ],
        note=say(_note(result)),
        figure=Row([Column([target, guess]), _stacks(state, result)], [4, 5]),
        knobs=[
            state.knob("side"),
            *parts.share_knobs(getattr(state, field), lambda new: {field: new}, symbol),
        ],
        more=[
            Button(
                "swap",
                _("Swap y and p"),
                _("Trade the two."),
                lambda: {"target": state.guess, "guess": state.target},
            ),
            Button(
                "match", _("Match the target"), _("Set p to y."), lambda: {"guess": state.target}
            ),
            state.knob("bits"),
        ],
        arithmetic=lambda: [by_class(state, result.predictions), _divergence(state, result)],
        beside_arithmetic=1,  # the prediction, not the target
    )


def _stacks(state: State, result: Result) -> Plot:
    totals = [
        floor + extra for floor, extra in zip(result.entropies, result.divergences, strict=True)
    ]
    top = max(ceiling(2 / state.unit), ceiling(min(max(totals), 8) * 1.15))
    marks: list[Mark] = []
    for x, (floor, extra, total) in enumerate(
        zip(result.entropies, result.divergences, totals, strict=True)
    ):
        for low, size, name, role in (
            (0, floor, _("entropy"), "muted"),
            (floor, extra, "KL", "kl"),
        ):
            marks.append(bar(x, 0.34, (low, low + size), role, 0.25, outline=True))
            if size > 0.07 * top:
                middle = (low + min(low + size, top)) / 2
                marks.append(inscription(x, middle, f"{name} {number(size)}", bold=False))
        marks.append(Label(x, total, number(total), LOSS, size=18, gap=4))
    return Plot(
        "stacks",
        _("Entropy plus divergence"),
        _("The cross-entropy is {cost}, and {swapped} with the two swapped.").format(
            cost=number(totals[0]), swapped=number(totals[1])
        ),
        Axis("", (-0.5, 1.5), ticks={0: _("p scored against y"), 1: _("swapped: y against p")}),
        Axis(_("cross-entropy in {unit}").format(unit=parts.unit_name(state)), (0, top)),
        marks,
    )


def _note(result: Result) -> str:
    if result.divergences[0] == 0:
        return "matched"
    return "close" if result.no_divergence else "soft"


def _divergence(state: State, result: Result) -> Arithmetic:
    y, p = np.array(state.target), np.array(state.guess)
    floor = cross_entropy(y[:, None], y[:, None]) / state.unit
    extra = cross_entropy(p[:, None], y[:, None]) / state.unit - floor
    columns: Columns = {
        _("class"): [each.name for each in FRUIT],
        "y": y,
        "p": p,
        "−y log y": floor,
        "y log y/p": extra,
    }
    totals = [
        (_("entropy = sum of −y log y"), number(result.entropies[0])),
        (_("KL = sum of y log y/p"), number(result.divergences[0])),
    ]
    base = " / np.log(2)" if state.bits else ""
    code = (
        "used = y > 0  # 0 · log 0 counts as 0",
        f"cost = np.sum(y[used] * np.log(y[used] / p[used])){base}",
        f"gradient = (p - y){base}  # with respect to the logits",
    )
    return Arithmetic("KL", columns, totals, lambda: snippet({"y": y, "p": p}, *code))
