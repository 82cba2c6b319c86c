"""The shortest fence around a field: the rectangle, its perimeter and the perimeter's slope."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from lossapp.compute.fence import perimeter, perimeter_slope
from lossapp.lesson.controls import Button, Changes
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Boxes, Curve, Handle, Label, Mark, Points
from lossapp.lesson.numbers import number, plain
from lossapp.lesson.screen import Axis, Column, Columns, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.objectives.model import LONGEST_SIDE, Fence, State, side_span
from lossapp.lessons.shared import costs
from lossapp.lessons.shared.shapes import zero_level
from lossapp.lessons.shared.sheets import snippet

say = load_guide("objectives").say

Move = Callable[[float, float], Changes]
REACH = (0, 1.06 * LONGEST_SIDE)
SLOPES = (-8, 4)


def draw(state: State, fence: Fence) -> Screen:
    low, high = side_span(state)

    def move(b: float, _: float) -> Changes:
        return {"side": min(max(b, low), high)}

    def to_best() -> Changes:
        return {"side": fence.best_side}

    a, b = plain(fence.a, 4), plain(fence.b, 4)
    return Screen(
        readouts=[
            Readout("Fence C", f"{number(fence.length)} m", "blue"),
            Readout("Slope dC/db", number(fence.slope), "vermilion"),
        ],
        note=say("sloping", a=a, b=b) if fence.slope else say("square", side=b),
        sheets=lambda: [_sheet(state, fence)],
        figure=Row(
            [
                _field(state, fence, move),
                Column([_length(state, fence, move, to_best), _slope(state, fence)], [5, 4]),
            ]
        ),
        knobs=[replace(state.knob("side"), value=fence.b), state.knob("area")],
        buttons=[Button("Shortest fence", "Go to the minimum.", to_best, primary=True)],
    )


@lru_cache(maxsize=4)
def _curves(area: float) -> tuple[Curve, Curve, Curve]:
    """Side a, the perimeter and its slope, for every b."""
    b = np.geomspace(area / 14, REACH[1], 90)
    return (
        Curve(b, area / b, "muted", 1.5, "dotted"),
        Curve(b, perimeter(b, area), "blue"),
        Curve(b, perimeter_slope(b, area), "vermilion"),
    )


def _field(state: State, fence: Fence, move: Move) -> Plot:
    a, b = fence.a, fence.b
    sides = f"a = {number(a)} m", f"b = {number(b)} m"
    # A short side's name moves to the corner, where there is room for it.
    name_a = (
        Label(b, a / 2, sides[0], side="right", gap=18) if b < 6 else Label(b, a, sides[0], gap=20)
    )
    name_b = (
        Label(b / 2, a, sides[1], gap=18) if a < 7 else Label(b, a, sides[1], side="right", gap=20)
    )
    marks: list[Mark] = [
        _curves(state.area)[0],
        Boxes([0], [0], [b], [a], "green", 0.22),
        Curve((0, b, b, 0, 0), (0, 0, a, a, 0), "blue", 5),
        Handle(b, a, "the corner", move, anywhere=True),
        name_a,
        name_b,
    ]
    return Plot(
        "The field",
        f"A rectangle with {sides[0]} and {sides[1]}.",
        Axis("metres", REACH),
        Axis("metres", REACH),
        marks,
        title=f"The area is always {plain(state.area, 4)} m²",
        equal=True,
    )


def _length(state: State, fence: Fence, move: Move, to_best: Callable[[], Changes]) -> Plot:
    here = fence.b, fence.length
    marks = [
        _curves(state.area)[1],
        *costs.tangent_marks(here, fence.slope, REACH),
        *costs.marker(here, "side b", move),
        *costs.minimum_marks((fence.best_side, fence.shortest), "blue", "minimum", to_best),
    ]
    description = (
        f"At b = {number(fence.b)} m the fence is {number(fence.length)} m long. The shortest is"
        f" {number(fence.shortest)} m, at b = {number(fence.best_side)} m."
    )
    return Plot("Fence length", description, Axis("", REACH), Axis("fence C (m)", (0, 24)), marks)


def _slope(state: State, fence: Fence) -> Plot:
    marks: list[Mark] = [
        zero_level(REACH),
        _curves(state.area)[2],
        Points((fence.b,), (fence.slope,), "ink"),
    ]
    if fence.slope < SLOPES[0]:
        marks.append(Label(fence.b, SLOPES[0], f"↓ {number(fence.slope)}", side="above-right"))
    description = f"The slope is {number(fence.slope)}. It is 0 at b = {number(fence.best_side)} m."
    across, up = Axis("side b (m)", REACH), Axis("slope dC/db", SLOPES)
    return Plot("Slope of the fence length", description, across, up, marks)


def _sheet(state: State, fence: Fence) -> Sheet:
    columns: Columns = {
        "side": ["a = P/b", "b"] * 2,
        "length (m)": np.array([fence.a, fence.b] * 2),
    }
    values = {"P": state.area, "b": fence.b}
    lines = "cost = 2 * (P / b + b)", "gradient = 2 * (1 - P / b**2)"
    totals = [("C = their sum", number(fence.length))]
    return Sheet("Fence", columns, totals, lambda: snippet(values, *lines))
