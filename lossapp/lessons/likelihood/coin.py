"""A coin's likelihood, whose negative logarithm is cross-entropy."""

from functools import partial

import numpy as np

from lossapp.compute.losses import CrossEntropy
from lossapp.compute.losses.probability import binary_cross_entropy
from lossapp.lesson.controls import Changes, Knob, Slider
from lossapp.lesson.marks import Boxes, Handle, Label, Mark
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Axis, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.likelihood import hills
from lossapp.lessons.likelihood.hills import say
from lossapp.lessons.likelihood.model import Hill, Result, State
from lossapp.lessons.shared.scatter import class_role
from lossapp.lessons.shared.sheets import mean_totals, snippet

MOST_BARS = 50  # more tosses are drawn as one block for heads and one for tails
# Both axes stay still as N changes, so they need no redrawing.
PER_TOSS = Axis("−ln L / N = cross-entropy", (0, 2))
TOSSES = Axis("tosses, sorted", (0, 1), ticks={})


def draw(state: State, result: Result) -> Screen:
    hill, role = result.hill, CrossEntropy.name
    assert hill
    slider = Slider("Heads h", "How many tosses came up heads.", (0, state.tosses), whole=True)
    heads = Knob(
        "heads", slider, state.heads, lambda h: {"heads_share": min(h / state.tosses, 1.0)}
    )
    plots = hills.hill_plots(hill, "p", "chance of heads p", role, state.tosses, PER_TOSS)
    return Screen(
        readouts=[
            *hills.hill_readouts(hill, role),
            Readout(CrossEntropy.title, number(hill.surprise / state.tosses), role),
        ],
        note=_note(state, hill),
        figure=Row([_toss_plot(state), *plots], [8, 7, 7]),
        knobs=[state.knob("p"), heads, state.knob("tosses")],
        buttons=[hills.peak_button(hill, "p")],
        sheets=lambda: [_sheet(state, hill)],
    )


def _note(state: State, hill: Hill) -> str:
    if hill.surprise == np.inf:
        return say("impossible")
    if hill.underflows:
        return say("underflow")
    if hill.at_peak:
        return say("coin_peak", heads=state.heads, tosses=state.tosses)
    return say("coin")


def _lift(side: str, _: float, height: float) -> Changes:
    height = min(height, 1.0)
    return {"p": height if side == "heads" else round(1 - height, 12)}


def _toss_plot(state: State) -> Plot:
    marks: list[Mark] = []
    handles: list[Mark] = []
    for name, first, last, chance, role in (
        ("heads", 0, state.heads, state.p, class_role(1)),
        ("tails", state.heads, state.tosses, 1 - state.p, class_role(0)),
    ):
        if first == last:
            continue
        left, right = np.array([first]), np.array([last])
        if state.tosses <= MOST_BARS:
            left, right = (np.arange(first, last) + edge for edge in (0.1, 0.9))
        left, right = left / state.tosses, right / state.tosses
        marks.append(Boxes(left, np.zeros(len(left)), right, np.full(len(left), chance), role, 0.8))
        middle = (first + last) / 2 / state.tosses
        text = f"{last - first:,} {name if last - first > 1 else name[:-1]}"
        marks.append(Label(middle, chance, text, role, gap=18))

        lift = partial(_lift, name)
        handles.append(Handle(middle, chance, f"the chance of {name}", lift, size=17, step=0.01))
    return Plot(
        "Tosses",
        f"{state.heads:,} of {state.tosses:,} tosses are heads, at chance {number(state.p)}.",
        TOSSES,
        Axis("chance of what came up", (0, 1.15)),
        [*marks, *handles],
        "L is the product of these bars",
    )


def _sheet(state: State, hill: Hill) -> Sheet:
    y = (np.arange(state.tosses) < state.heads).astype(float)
    losses = binary_cross_entropy(state.p, y)
    return Sheet(
        CrossEntropy.title,
        {
            "toss": ["heads" if each else "tails" for each in y],
            "its chance": np.where(y, state.p, 1 - state.p),
            "−ln chance": losses,
        },
        [
            ("L = product of the chances", hills.likelihood(hill.surprise)),
            *mean_totals(CrossEntropy.title, losses),
        ],
        lambda: snippet(
            {"y": y, "p": state.p},
            "chance = np.where(y == 1, p, 1 - p)",
            "cost = np.mean(-np.log(chance))  # -ln L, divided by N",
            "gradient = np.mean((1 - 2 * y) / chance)",
            comment="y is 1 for heads",
        ),
    )
