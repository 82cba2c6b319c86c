"""A company's loss, and which way each of its two inputs pushes it."""

import numpy as np
from msgspec import Struct

from lossapp.framework.controls import Changes
from lossapp.framework.guide import load_guide
from lossapp.framework.marks import Curve, Handle, Label, Mark, Segments
from lossapp.framework.numbers import plain
from lossapp.framework.screen import Arithmetic, Axis, Column, Columns, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import snippet
from lossapp.lessons.common.plots.shapes import bar, zero_level
from lossapp.lessons.objectives.state import MONEY, State

say = load_guide("objectives").say
HALF_BAR = 0.33


class Input(Struct, frozen=True):
    field: str
    name: str
    role: str
    slope: int  # of the loss


INPUTS = Input("costs", _("costs"), "vermilion", 1), Input("income", _("income"), "blue", -1)


class Result(Struct, frozen=True):
    loss: int


def evaluate(state: State) -> Result:
    return Result(state.costs - state.income)


def draw(state: State, result: Result) -> Screen:
    loss = result.loss
    outcome = "losing" if loss > 0 else "profit" if loss < 0 else "even"
    return Screen(
        readouts=[
            Readout("costs", _("Costs"), plain(state.costs), INPUTS[0].role),
            Readout("income", _("Income"), plain(state.income), INPUTS[1].role),
            Readout("loss", _("Loss"), plain(loss)),
        ],
        note=say("limits" if loss == MONEY[0] - MONEY[1] else outcome, size=abs(loss)),
        figure=Row([_bars(state, loss), Column([_push(state, each, loss) for each in INPUTS])]),
        knobs=state.knobs("costs", "income"),
        arithmetic=lambda: [_arithmetic(state, loss)],
    )


def _arithmetic(state: State, loss: int) -> Arithmetic:
    amounts, slopes = (
        np.array([state.costs, state.income]),
        np.array([each.slope for each in INPUTS]),
    )
    columns: Columns = {
        "": [each.name for each in INPUTS],
        _("amount"): amounts,
        _("slope"): slopes,
        _("adds"): slopes * amounts,
    }
    values = {"costs": state.costs, "income": state.income}
    code = "cost = costs - income", "gradient = np.array([1, -1])"
    return Arithmetic(
        _("Loss"), columns, [(_("Loss"), plain(loss))], lambda: snippet(values, *code)
    )


def _set(key: str, value: float) -> Changes:
    return {key: min(max(round(value), MONEY[0]), MONEY[1])}


def _bars(state: State, loss: int) -> Plot:
    def amount(place: int, which: Input) -> list[Mark]:
        value, role = getattr(state, which.field), which.role
        return [
            bar(place, HALF_BAR, (0, value), role, 0.75, outline=False),
            Segments([place + HALF_BAR], [value], [2 + HALF_BAR], [value], role, 1.5, "dashed"),
            Handle(place, value, which.name, lambda __, y: _set(which.field, y), role=role),
        ]

    name = _("loss {loss}").format(loss=plain(loss))
    gap = state.income, state.costs
    marks: list[Mark] = [
        bar(2, HALF_BAR, gap, "muted" if loss > 0 else "green", 0.3, outline=False),
        Segments([2], [state.income], [2], [state.costs], "ink", 3, arrows=True),
        *amount(0, INPUTS[0]),
        *amount(1, INPUTS[1]),
        Label(2, max(state.costs, state.income), name, size=18),
    ]
    return Plot(
        "accounts",
        _("The accounts"),
        _("Costs of {costs} less income of {income} leave a loss of {loss}.").format(
            costs=state.costs, income=state.income, loss=plain(loss)
        ),
        Axis("", (-0.6, 2.6), ticks={0: INPUTS[0].name, 1: INPUTS[1].name, 2: _("costs − income")}),
        Axis(_("thousands a month"), (0, 110)),
        marks,
    )


def _push(state: State, which: Input, loss: int) -> Plot:
    """The loss against one input, while the other stays as it is."""
    value, slope, role = getattr(state, which.field), which.slope, which.role

    def loss_at(amount: float) -> float:
        return float(loss + slope * (amount - value))

    marks: list[Mark] = [
        zero_level(MONEY),
        Curve(MONEY, [loss_at(end) for end in MONEY], role),
    ]
    better = min(max(value - 20 * slope, MONEY[0]), MONEY[1])
    if better != value:
        marks.append(Segments([value], [loss], [better], [loss_at(better)], "ink", 4, arrows=True))
        marks.append(Label(better, loss_at(better), _("better"), side="below", gap=14))
    marks.append(
        Handle(
            value, loss, which.name, lambda x, __: _set(which.field, x), role=role, anywhere=True
        )
    )
    heading = say(f"{which.field}_push")
    return Plot(
        f"against-{which.field}",
        _("Loss against {input}").format(input=which.name),
        _("{heading}. At {value} the loss is {loss}.").format(
            heading=heading, value=value, loss=plain(loss)
        ),
        Axis(which.name, (-4, 104)),
        Axis(_("loss"), (-110, 110)),
        marks,
        title=heading,
    )
