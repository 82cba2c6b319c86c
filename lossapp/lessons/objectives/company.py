"""A company's loss, and which way each of its two inputs pushes it."""

import numpy as np

from lossapp.lesson.controls import Changes
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Curve, Handle, Label, Mark, Segments
from lossapp.lesson.numbers import plain
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.objectives.model import MONEY, State
from lossapp.lessons.shared.shapes import bar, zero_level
from lossapp.lessons.shared.sheets import snippet

say = load_guide("objectives").say

ROLES = {"costs": "vermilion", "income": "blue"}
SLOPES = {"costs": 1, "income": -1}
HALF_BAR = 0.33


def draw(state: State, loss: int) -> Screen:
    outcome = "losing" if loss > 0 else "profit" if loss < 0 else "even"
    return Screen(
        readouts=[
            Readout("Costs", plain(state.costs), ROLES["costs"]),
            Readout("Income", plain(state.income), ROLES["income"]),
            Readout("Loss", plain(loss)),
        ],
        note=say("limits" if loss == MONEY[0] - MONEY[1] else outcome, size=abs(loss)),
        figure=Row([_bars(state, loss), Column([_push(state, key, loss) for key in ROLES])]),
        knobs=state.knobs(*ROLES),
        sheets=lambda: [_sheet(state, loss)],
    )


def _sheet(state: State, loss: int) -> Sheet:
    amounts, slopes = np.array([state.costs, state.income]), np.array(list(SLOPES.values()))
    columns = {"": list(SLOPES), "amount": amounts, "slope": slopes, "adds": slopes * amounts}
    values = {"costs": state.costs, "income": state.income}
    lines = "cost = costs - income", "gradient = np.array([1, -1])"
    return Sheet("Loss", columns, [("Loss", plain(loss))], lambda: snippet(values, *lines))


def _set(key: str, value: float) -> Changes:
    return {key: min(max(round(value), MONEY[0]), MONEY[1])}


def _bars(state: State, loss: int) -> Plot:
    def amount(place: int, key: str) -> list[Mark]:
        value, role = getattr(state, key), ROLES[key]
        return [
            bar(place, HALF_BAR, (0, value), role, 0.75, outline=False),
            Segments([place + HALF_BAR], [value], [2 + HALF_BAR], [value], role, 1.5, "dashed"),
            Handle(place, value, f"the {key}", lambda _, y: _set(key, y), role=role),
        ]

    name = f"loss {plain(loss)}"
    gap = state.income, state.costs
    marks: list[Mark] = [
        bar(2, HALF_BAR, gap, "muted" if loss > 0 else "green", 0.3, outline=False),
        Segments([2], [state.income], [2], [state.costs], "ink", 3, arrows=True),
        *amount(0, "costs"),
        *amount(1, "income"),
        Label(2, max(state.costs, state.income), name, size=18),
    ]
    return Plot(
        "The accounts",
        f"Costs of {state.costs} less income of {state.income} leave a {name}.",
        Axis("", (-0.6, 2.6), ticks={0: "costs", 1: "income", 2: "costs − income"}),
        Axis("thousands a month", (0, 110)),
        marks,
    )


def _push(state: State, key: str, loss: int) -> Plot:
    """The loss against one input, while the other stays as it is."""
    value, slope, role = getattr(state, key), SLOPES[key], ROLES[key]

    def loss_at(amount: float) -> float:
        return float(loss + slope * (amount - value))

    marks: list[Mark] = [
        zero_level(MONEY),
        Curve(MONEY, [loss_at(end) for end in MONEY], role),
    ]
    better = min(max(value - 20 * slope, MONEY[0]), MONEY[1])
    if better != value:
        marks.append(Segments([value], [loss], [better], [loss_at(better)], "ink", 4, arrows=True))
        marks.append(Label(better, loss_at(better), "better", side="below", gap=14))
    marks.append(
        Handle(value, loss, f"the {key}", lambda x, _: _set(key, x), role=role, anywhere=True)
    )
    title = say(f"{key}_push")
    return Plot(
        f"Loss against {key}",
        f"{title}. At {value} the loss is {plain(loss)}.",
        Axis(key, (-4, 104)),
        Axis("loss", (-110, 110)),
        marks,
        title=title,
    )
