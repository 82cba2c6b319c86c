"""Several examples: their mean loss beside their accuracy."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from lossapp.framework.controls import Button, Changes, Choice, Knob, Slider
from lossapp.framework.marks import Boxes, Curve, Handle, Label, Mark
from lossapp.framework.numbers import ceiling, number, percent
from lossapp.framework.screen import Axis, Formula, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.shapes import inscription
from lossapp.lessons.cross_entropy import parts
from lossapp.lessons.cross_entropy.arithmetic import by_example
from lossapp.lessons.cross_entropy.parts import LOSS, say, share_text
from lossapp.lessons.cross_entropy.predictions import Predictions, scored
from lossapp.lessons.cross_entropy.state import (
    BOLD,
    CAUTIOUS,
    FRUIT,
    MOST_EXAMPLES,
    PETS,
    Class,
    Example,
    State,
    batch_of,
    options,
    with_share,
)

FORMULAS = {
    "pets": Formula(
        r"-\frac{1}{N}\sum_n \left[y \log p + (1-y)\log(1-p)\right]",
        _(
            "Binary cross-entropy: minus the mean of y log p plus one minus y times log of"
            " one minus p"
        ),
        LOSS,
    ),
    "fruit": Formula(
        r"-\frac{1}{N}\sum_n \sum_k y_{nk} \log p_{nk}",
        _("Categorical cross-entropy: minus the mean over examples of the sum of y log p"),
        LOSS,
    ),
}
HALF_BAR = 0.3


def _classes(state: State) -> Sequence[Class]:
    return PETS if state.kind == "pets" else FRUIT


def evaluate(state: State) -> Predictions:
    return scored(state, _classes(state), state.batch)


def draw(state: State, result: Predictions) -> Screen:
    batch, classes = state.batch, _classes(state)
    row = min(state.chosen, len(batch) - 1)
    truth, shares = batch[row]
    true_class = Choice(
        _("Example {row} is").format(row=row + 1), _("Its true class."), options(classes)
    )
    its_share = Slider(
        _("Example {row}: p({name})").format(row=row + 1, name=classes[truth].name),
        _("What it gives its true class."),
        (0, 1),
    )
    which = Choice(
        _("Edit example"), _("Or drag any bar."), {n: str(n + 1) for n in range(len(batch))}
    )
    size = Slider(_("Examples N"), _("The size of the batch."), (1, MOST_EXAMPLES), whole=True)

    def resized(count: int) -> Changes:
        fresh = batch_of((0.7,) * count, len(classes))
        return {state.kind: batch[:count] + fresh[len(batch) :]}

    def preset(name: str, label: str, probabilities: tuple[float, ...]) -> Button:
        return Button(
            name, label, say(name), lambda: {state.kind: batch_of(probabilities, len(classes))}
        )

    tally = say("batch", right=result.right.sum(), count=len(batch))
    return Screen(
        readouts=[
            parts.cost_readout(state, result),
            Readout("accuracy", _("Accuracy"), percent(float(result.right.mean()))),
        ],
        note=say("infinite") if np.isinf(result.cost) else tally,
        formulas=[FORMULAS[state.kind]],
        figure=Row([_predictions(state), _losses(state, result)], [3, 2]),
        knobs=[
            state.knob("kind"),
            Knob("chosen", which, row, lambda new: {"chosen": new}),
            Knob(
                "share",
                its_share,
                shares[truth],
                lambda p: _set(state, row, (truth, with_share(shares, truth, p))),
            ),
        ],
        buttons=[
            preset("cautious", _("Cautious model"), CAUTIOUS),
            preset("bold", _("Bold model"), BOLD),
        ],
        more=[
            Knob("class", true_class, truth, lambda new: _set(state, row, (new, shares))),
            Knob("size", size, len(batch), resized),
            state.knob("bits"),
        ],
        arithmetic=lambda: [by_example(state, result)],
    )


def _set(state: State, row: int, example: Example) -> Changes:
    return {state.kind: (*state.batch[:row], example, *state.batch[row + 1 :]), "chosen": row}


def _move_divider(state: State, row: int, divider: int, x: float, __: float) -> Changes:
    """The two classes that meet at a divider trade probability."""
    truth, shares = state.batch[row]
    before, both = sum(shares[:divider]), shares[divider] + shares[divider + 1]
    left = min(max(round(x - before, 2), 0.0), both)
    traded = (*shares[:divider], left, round(both - left, 12) + 0.0, *shares[divider + 2 :])
    return _set(state, row, (truth, traded))


def _rows(state: State, names: dict[float, str]) -> Axis:
    return Axis("", (0.5 - len(state.batch), 0.5), ticks=names, follows=True)


def _example_marks(state: State, row: int) -> list[Mark]:
    """One bar, shared out among the classes, with a handle where two of them meet."""
    truth, shares = state.batch[row]
    edges = np.concatenate([[0], np.cumsum(shares)])
    bottom, top = -row - HALF_BAR, -row + HALF_BAR
    marks: list[Mark] = []
    for index, kind in enumerate(_classes(state)):
        left, right = edges[index : index + 2]
        opacity = 0.5 if index == truth else 0.14
        marks.append(Boxes((left,), (bottom,), (right,), (top,), kind.role, opacity, True))
        text = share_text(shares[index])
        if right - left > 0.26:
            text = f"{kind.name} {text}"
        if right - left > 0.13:
            marks.append(inscription((left + right) / 2, -row, text, bold=index == truth))
    for divider in range(len(shares) - 1):
        name = _("divider {divider} of example {row}").format(divider=divider + 1, row=row + 1)
        move = partial(_move_divider, state, row, divider)
        marks.append(Handle(edges[divider + 1], -row, name, move, size=15, step=0.01))
    return marks


def _predictions(state: State) -> Plot:
    marks: list[Mark] = []
    said, names = [], {}
    for row, (truth, shares) in enumerate(state.batch):
        marks += _example_marks(state, row)
        said.append(
            _("{name} gets {p}").format(
                name=_classes(state)[truth].name, p=share_text(shares[truth])
            )
        )
        names[-float(row)] = f"{row + 1}: {_classes(state)[truth].name}"
    return Plot(
        "predictions",
        _("Predictions"),
        _("The true class of each example and its probability: {items}.").format(
            items=", ".join(said)
        ),
        Axis(_("predicted probability"), (0, 1)),
        _rows(state, names),
        marks,
        title=_("Each example's true class, and the prediction"),
    )


def _losses(state: State, result: Predictions) -> Plot:
    rows = -np.arange(len(state.batch), dtype=float)
    reach = max(ceiling(1.5 / state.unit), ceiling(min(result.losses.max(), 8) * 1.3))
    ticks = ["✓" if right else "✗" for right in result.right]
    up = _rows(state, dict(zip(rows.tolist(), ticks, strict=True)))
    marks: list[Mark] = [
        Boxes(0 * rows, rows - HALF_BAR, result.losses, rows + HALF_BAR, LOSS, 0.75),
        Curve((result.cost, result.cost), up.span, "ink", 2, "dashed"),
        Label(result.cost, up.span[1], _("mean"), side="right", size=14),
    ]
    for loss, row in zip(result.losses.tolist(), rows, strict=True):
        crossed = loss < result.cost < loss + reach / 3  # by the line of the mean
        marks.append(Label(result.cost if crossed else loss, row, number(loss), LOSS, "right"))
    return Plot(
        "losses",
        _("Losses"),
        _("{items}, with a mean of {cost}.").format(
            items=", ".join(map(number, result.losses)), cost=number(result.cost)
        ),
        Axis(parts.loss_axis(state).label, (0, reach)),
        up,
        marks,
        title=_("Right or wrong, and the loss"),
    )
