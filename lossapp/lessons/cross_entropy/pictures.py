"""What the views of this lesson share: bars of probability and the −log p curve."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from lossapp.lesson.controls import Changes, Knob, Slider
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Curve, Dash, Handle, Label, Mark, Segments
from lossapp.lesson.numbers import number, plain
from lossapp.lesson.screen import Axis, Plot, Readout
from lossapp.lessons.cross_entropy.model import FRUIT, Distribution, Result, State, with_share
from lossapp.lessons.shared.shapes import bar

say = load_guide("cross_entropy").say

LOSS = "cross-entropy"
ROLES = {
    "orange": "orange",
    "apple": "green",
    "tomato": "red",
    "cat": "class-0",
    "dog": "class-1",
}
P = np.geomspace(0.003, 1, 90)

Edit = Callable[[Distribution], Changes]


def unit_name(state: State) -> str:
    return "bits" if state.bits else "nats"


def loss_axis(state: State) -> Axis:
    return Axis(f"loss in {unit_name(state)}", (0, 7 if state.bits else 5))


def cost_readout(state: State, result: Result) -> Readout:
    return Readout(f"Cross-entropy, {unit_name(state)}", number(result.cost), LOSS)


def winner_readout(state: State, result: Result) -> Readout:
    names = [name for name, wins in zip(state.classes, result.winners[0], strict=True) if wins]
    if len(names) > 1:
        return Readout("Most probable", "a tie", "muted")
    return Readout("Most probable", f"{names[0]} {'✓' if result.right[0] else '✗'}")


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
            f"share-{name}",
            Slider(f"{symbol}({name})", "The three always sum to 1.", (0, 1)),
            shares[index],
            partial(set_share, index),
        )
        for index, name in enumerate(FRUIT)
    ]


def bars(name: str, title: str, shares: Distribution, edit: Edit, *, truth: bool = False) -> Plot:
    def move(index: int, _: float, height: float) -> Changes:
        return edit(with_share(shares, index, round(height, 2)))

    marks: list[Mark] = []
    for index, (fruit, share) in enumerate(zip(FRUIT, shares, strict=True)):
        role = ROLES[fruit]
        marks += [
            bar(index, 0.32, (0, share), role, 0.3 if truth else 0.85, outline=truth),
            Handle(index, share, fruit, partial(move, index), size=14, step=0.01),
            Label(index, share, share_text(share), role, gap=12),
        ]
    return Plot(
        name,
        ", ".join(
            f"{fruit} {share_text(share)}" for fruit, share in zip(FRUIT, shares, strict=True)
        ),
        Axis("", (-0.5, 2.5), ticks=dict(enumerate(FRUIT))),
        Axis("probability", (0, 1.3), ticks={0: "0", 0.5: "0.5", 1: "1"}),
        marks,
        title=title,
    )


def log_curve(state: State, flipped: bool = False, opacity: float = 1) -> Curve:
    """−log p, or −log(1 − p)."""
    role = LOSS if state.view != "binary" else ROLES["cat" if flipped else "dog"]
    dash: Dash = "long" if flipped else "solid"
    return Curve(1 - P if flipped else P, -np.log(P) / state.unit, role, 3, dash, opacity)


def curve_plot(
    state: State,
    result: Result,
    p: float,
    label: str,
    move: Callable[[float], Changes],
    marks: Sequence[Mark],
) -> Plot:
    loss, up = result.cost, loss_axis(state)
    height = min(loss, up.span[1])
    text = number(loss) + (" ↑" if loss > height else "")

    def drag(x: float, _: float) -> Changes:
        return move(round(x, 3))

    return Plot(
        "Loss curve",
        f"At probability {share_text(p)} the loss is {number(loss)} {unit_name(state)}.",
        Axis(label, (0, 1)),
        up,
        [
            *marks,
            Segments((p, p), (0, height), (p, 0), (height, height), "muted", 1.5, "dotted"),
            Handle(p, loss, "the probability", drag, anywhere=True, step=0.01),
            Label(p, loss, text, side="above-right" if p < 0.9 else "above", gap=20),
        ],
    )
