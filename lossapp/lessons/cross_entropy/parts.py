"""What the views of this lesson share: bars of probability and the −log p curve."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from lossapp.framework.controls import Changes, Knob, Slider
from lossapp.framework.guide import load_guide
from lossapp.framework.marks import Curve, Dash, Handle, Label, Mark, Segments
from lossapp.framework.numbers import number, plain
from lossapp.framework.screen import Axis, Plot, Readout
from lossapp.i18n import _
from lossapp.lessons.common.plots.shapes import bar
from lossapp.lessons.cross_entropy.predictions import Predictions
from lossapp.lessons.cross_entropy.state import FRUIT, Distribution, State, with_share

say = load_guide("cross_entropy").say
LOSS = "cross-entropy"
FRUIT_AXIS = Axis("", (-0.5, 2.5), ticks={at: each.name for at, each in enumerate(FRUIT)})
P = np.geomspace(0.003, 1, 90)
Edit = Callable[[Distribution], Changes]


def unit_name(state: State) -> str:
    return _("bits") if state.bits else _("nats")


def loss_axis(state: State) -> Axis:
    return Axis(_("loss in {unit}").format(unit=unit_name(state)), (0, 7 if state.bits else 5))


def cost_readout(state: State, result: Predictions) -> Readout:
    return Readout(
        "cost",
        _("Cross-entropy, {unit}").format(unit=unit_name(state)),
        number(result.cost),
        LOSS,
    )


def winner_readout(result: Predictions) -> Readout:
    names = [
        each.name for each, wins in zip(result.classes, result.winners[0], strict=True) if wins
    ]
    if len(names) > 1:
        return Readout("winner", _("Most probable"), _("a tie"), "muted")
    return Readout("winner", _("Most probable"), f"{names[0]} {'✓' if result.right[0] else '✗'}")


def share_text(share: float) -> str:
    """Two decimals, unless that would pass for certainty."""
    if share in (0, 1) or 0.005 <= share < 0.995:
        return f"{share:.2f}"
    return plain(share, 2 if share < 0.5 else 6)


def share_knobs(shares: Distribution, edit: Edit, symbol: str = "p") -> list[Knob]:
    def set_share(index: int, share: float) -> Changes:
        return edit(with_share(shares, index, share))

    return [
        Knob(
            f"share-{fruit.id}",
            Slider(f"{symbol}({fruit.name})", _("The three always sum to 1."), (0, 1)),
            shares[index],
            partial(set_share, index),
        )
        for index, fruit in enumerate(FRUIT)
    ]


def bars(
    plot_id: str, name: str, heading: str, shares: Distribution, edit: Edit, *, truth: bool = False
) -> Plot:
    def move(index: int, __: float, height: float) -> Changes:
        return edit(with_share(shares, index, round(height, 2)))

    marks: list[Mark] = []
    for index, (fruit, share) in enumerate(zip(FRUIT, shares, strict=True)):
        role = fruit.role
        marks += [
            bar(index, 0.32, (0, share), role, 0.3 if truth else 0.85, outline=truth),
            Handle(index, share, fruit.name, partial(move, index), size=14, step=0.01),
            Label(index, share, share_text(share), role, gap=12),
        ]
    return Plot(
        plot_id,
        name,
        ", ".join(
            f"{fruit.name} {share_text(share)}" for fruit, share in zip(FRUIT, shares, strict=True)
        ),
        FRUIT_AXIS,
        Axis(_("probability"), (0, 1.3), ticks={0: "0", 0.5: "0.5", 1: "1"}),
        marks,
        title=heading,
    )


def log_curve(state: State, role: str, flipped: bool = False, opacity: float = 1) -> Curve:
    """−log p, or −log(1 − p)."""
    dash: Dash = "long" if flipped else "solid"
    return Curve(1 - P if flipped else P, -np.log(P) / state.unit, role, 3, dash, opacity)


def curve_plot(
    state: State,
    result: Predictions,
    p: float,
    label: str,
    move: Callable[[float], Changes],
    marks: Sequence[Mark],
) -> Plot:
    loss, up = result.cost, loss_axis(state)
    height = min(loss, up.span[1])
    text = number(loss) + (" ↑" if loss > height else "")

    def drag(x: float, __: float) -> Changes:
        return move(round(x, 3))

    return Plot(
        "loss-curve",
        _("Loss curve"),
        _("At probability {p} the loss is {loss} {unit}.").format(
            p=share_text(p), loss=number(loss), unit=unit_name(state)
        ),
        Axis(label, (0, 1)),
        up,
        [
            *marks,
            Segments((p, p), (0, height), (p, 0), (height, height), "muted", 1.5, "dotted"),
            Handle(p, loss, _("the probability"), drag, anywhere=True, step=0.01),
            Label(p, loss, text, side="above-right" if p < 0.9 else "above", gap=20),
        ],
    )


def special_note(result: Predictions) -> str:
    if result.cost == math.inf:
        return say("infinite")
    return say("tie") if result.winners.sum() > 1 else ""
