"""An axis that turns to separate two classes: an objective that is maximised."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Frame, design
from lossapp.compute.dataset import Dataset
from lossapp.compute.projection import angle_of, direction
from lossapp.lesson.controls import Button, Changes
from lossapp.lesson.marks import CLASS_SHAPES, Boxes, Curve, Handle, Label, Mark, Points, Segments
from lossapp.lesson.numbers import ceiling, number
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.likelihood.hills import say
from lossapp.lessons.likelihood.model import BINS, REACH, Projection, Result, State
from lossapp.lessons.shared import costs
from lossapp.lessons.shared.classes import class_plot
from lossapp.lessons.shared.scatter import class_role, drawn_rows
from lossapp.lessons.shared.sheets import snippet

SEPARATION = "green"
MOST_SHADOWS = 60


def draw(state: State, result: Result) -> Screen:
    found, knobs = result.projection, [state.knob("angle")]
    if found is None:
        return Screen(readouts=[], note=say("one_class"), figure=_axis_plot(state), knobs=knobs)
    best = Button(
        "Best axis",
        "Turn to the greatest separation.",
        lambda: {"angle": found.best_angle},
        primary=True,
    )
    return Screen(
        readouts=[
            Readout("Separation J", number(found.separation), SEPARATION),
            Readout("Gap squared", number(found.between)),
            Readout("Sum of variances", number(found.within)),
        ],
        note=_note(found),
        figure=Row(
            [
                _axis_plot(state, found),
                Column([_shadow_plot(state.classes, found), _separation_plot(state, found, best)]),
            ],
            [11, 10],
        ),
        knobs=knobs,
        buttons=[best],
        sheets=lambda: [_sheet(state, found)],
    )


def _note(found: Projection) -> str:
    if found.most == 0:
        return say("same_means")
    if found.most == math.inf:
        return say("no_spread")
    return say("separated" if found.separation >= found.most * (1 - 1e-9) else "turn")


def _axis_plot(state: State, found: Projection | None = None) -> Plot:
    data, w = state.classes, direction(state.angle)
    frame = Frame.of(data)
    under: list[Mark] = [Curve(*frame.xy(np.outer([-REACH, REACH], w)).T)]
    if found:
        under += _shadows(data, found.along, w)

    def turn(x: float, y: float) -> Changes:
        return {"angle": round(angle_of(frame.uv((x, y))), 1)}

    x, y = frame.xy(0.92 * w)
    over = [Handle(x, y, "the axis", turn, size=17, anywhere=True)]
    plot = class_plot(data, "classes", f"The axis is at {state.angle:.0f} degrees.", under, over)
    return replace(plot, square=True)  # or the right angles would not look it


def _shadows(data: Dataset, along: Array, w: Array) -> Iterator[Mark]:
    """Each point's way to the axis, and the spot where it lands."""
    frame, rows = Frame.of(data), drawn_rows(data, MOST_SHADOWS)
    for label in (0, 1):
        own, role = rows[data.labels[rows] == label], class_role(label)
        x, y = frame.xy(np.outer(along[own], w)).T
        yield Segments(data.x[own], data.y[own], x, y, role, 1, opacity=0.55)
        yield Points(x, y, role, CLASS_SHAPES[label], 9)


def _shadow_plot(data: Dataset, found: Projection) -> Plot:
    """One class's histogram stands on the axis, and the other's hangs from it."""
    edges = np.linspace(-REACH, REACH, BINS + 1)
    means = found.means.tolist()
    marks: list[Mark] = []
    for label, side in ((0, -1), (1, 1)):
        role, heights = class_role(label), side * found.shares[label]
        marks += [
            Boxes(edges[:-1] + 0.005, np.zeros(BINS), edges[1:] - 0.005, heights, role, 0.8),
            Curve([means[label]] * 2, (0, 0.55 * side), "ink", 2),
            Label(means[label], 0.5 * side, f"{data.classes[label]} mean", role, "right"),
        ]
    return Plot(
        "Along the axis",
        f"The two means land at {number(means[0])} and {number(means[1])}.",
        Axis("", (-REACH, REACH)),
        Axis("share of class", (-0.65, 0.65), ticks={-0.5: "½", 0: "0", 0.5: "½"}),
        [*marks, Curve((-REACH, REACH), (0, 0))],
        "Where the points land on the axis",
    )


def _separation_plot(state: State, found: Projection, best: Button) -> Plot:
    angles, heights = found.curve
    finite = heights[heights < math.inf]
    highest = found.most if found.most < math.inf else 8 * np.median(finite) if len(finite) else 1
    marks: list[Mark] = [Curve(angles, heights, SEPARATION)]
    if found.most:
        name = f"maximum at {found.best_angle:.1f}°"
        marks += costs.maximum_marks((found.best_angle, found.most), SEPARATION, name, best.press)
    marks += costs.marker((state.angle, found.separation), "the angle", lambda x, _: {"angle": x})
    return Plot(
        "Separation",
        f"J is {number(found.separation)}. Its maximum is {number(found.most)}.",
        Axis("angle of the axis", (0, 180), ticks={each: f"{each}°" for each in range(0, 181, 45)}),
        Axis("separation J", (0, ceiling(1.3 * float(highest)))),
        marks,
    )


def _sheet(state: State, found: Projection) -> Sheet:
    data = state.classes
    _, u, v = design(data).T
    totals = []
    for label in (0, 1):
        own = found.along[data.labels == label]
        both = f"{number(own.mean(), 4)}, {number(own.var(), 4)}"
        totals.append((f"mean and variance of class {label + 1}", both))
    ratio = f"J = {number(found.between, 4)} / {number(found.within, 4)}"
    names = [data.classes[label] for label in data.labels.tolist()]
    return Sheet(
        "Separation",
        {"class": names, "across u": u, "up v": v, "on the axis": found.along},
        [*totals, (ratio, number(found.separation))],
        lambda: snippet(
            {"u": u, "v": v, "label": data.labels, "degrees": state.angle},
            "def separation(degrees):",
            "    z = u * np.cos(np.radians(degrees)) + v * np.sin(np.radians(degrees))",
            "    one, other = z[label == 0], z[label == 1]",
            "    return (other.mean() - one.mean())**2 / (one.var() + other.var())",
            "",
            "cost = separation(degrees)  # an objective: here higher is better",
            "gradient = (separation(degrees + 1e-4) - separation(degrees - 1e-4)) / 2e-4",
            comment="u and v are the two features, scaled to run from -1 to 1 across the plot",
        ),
    )
