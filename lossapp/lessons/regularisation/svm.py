"""The SVM: its margin, its support vectors and each slack."""

import numpy as np
from msgspec.structs import replace

from lossapp.compute.boundary import Frame, zero_line
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import Hinge
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Curve, Mark, Points, Segments
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen
from lossapp.lessons.regularisation import sheets
from lossapp.lessons.regularisation.model import Machine, Svm
from lossapp.lessons.regularisation.stack import PENALTY_ROLE, objective_bar
from lossapp.lessons.regularisation.state import State
from lossapp.lessons.shared.boundaries import MOST_MARKED, band_marks, boundary_marks, margin_plot
from lossapp.lessons.shared.classes import class_plot
from lossapp.lessons.shared.scatter import CROWD, drawn_rows, point_size

say = load_guide("regularisation").say


def draw(state: State, result: Svm) -> Screen:
    data, machine = state.svm_data, result.machine
    figures = [number(None) if not result.problem else "–"] * 3
    slacks = Plot(
        "Each loss", "No fit yet.", Axis("margin t·s", (-2, 3)), Axis("slack ξ", (0, 3)), []
    )
    if machine:
        verdict = machine.verdict
        figures = [number(machine.width), f"{machine.supports.sum():,}", f"{verdict.mistakes:,}"]
        edge = Curve((1, 1), (-1e9, 1e9), PENALTY_ROLE, 2, "dashed")
        slacks = margin_plot(data, verdict, "Slack is the hinge loss", "slack ξ", [edge])
    bar = objective_bar(
        machine.objective if machine else None, Hinge.name, "data term C·Σξ", "penalty ‖w‖²"
    )
    return Screen(
        readouts=[
            Readout("Margin width", figures[0], PENALTY_ROLE),
            Readout("Support vectors", figures[1]),
            Readout(f"Mistakes in {len(data):,}", figures[2]),
        ],
        note=_note(result),
        figure=Row([Column([_margin(data, machine), bar], [4, 1]), slacks], [5, 3]),
        knobs=[state.knob("svm_c")],
        sheets=(lambda: [sheets.for_svm(data, machine, state.svm_c)]) if machine else None,
    )


def _note(result: Svm) -> str:
    machine = result.machine
    if machine is None:
        return say(result.problem or "computing")
    slack = int(np.count_nonzero(machine.verdict.losses))
    note = say("soft" if slack > 1 else "soft_one", count=f"{slack:,}") if slack else say("hard")
    if zero_line(machine.verdict.weights) is None:
        note = say("no_boundary")
    return f"{note} {say('tied')}" if machine.tied else note


def _margin(data: Dataset, machine: Machine | None) -> Plot:
    half = Frame.of(data).half
    to_scale = bool(1 <= half[0] / half[1] <= 2.5)  # then the margin can be measured on screen
    under: list[Mark] = []
    over: list[Mark] = []
    if machine:
        weights = machine.verdict.weights
        under += [
            *band_marks(data, weights, (-1, 1), PENALTY_ROLE, 0.08),
            *boundary_marks(data, weights),
        ]
        for level, name in ((-1, "s = −1"), (1, "s = +1")):
            under += boundary_marks(
                data, weights, name, PENALTY_ROLE, level=level, width=2, dash="dashed"
            )
        under += _slacks(data, machine, to_scale)
        rows = drawn_rows(data, MOST_MARKED)
        rows = rows[machine.supports[rows]]
        over = [Points(data.x[rows], data.y[rows], "ink", size=point_size(data) + 9, hollow=True)]
    said = "Support vectors are ringed, and each slack runs from its point to the margin's edge."
    key = "○ support vector" if len(data) <= MOST_MARKED else "○ some support vectors"
    return replace(class_plot(data, "svm_data", said, under, over, key=key), equal=to_scale)


def _slacks(data: Dataset, machine: Machine, to_scale: bool) -> list[Mark]:
    """Straight across the margin as it is drawn, to the edge that the point should be beyond."""
    frame, slopes = Frame.of(data), machine.verdict.weights[1:]
    if not slopes.any():
        return []
    rows = drawn_rows(data, MOST_MARKED)
    rows = rows[machine.verdict.losses[rows] > 0]
    across = slopes * ((frame.half[0] / frame.half) ** 2 if to_scale else 1)
    rise = (2 * data.labels[rows] - 1) * machine.verdict.losses[rows]
    x, y = (data.features[rows] + np.outer(rise / (across @ slopes), across) * frame.half).T
    return [
        Segments(data.x[rows], data.y[rows], x, y, Hinge.name, 3.5 if len(data) < CROWD else 1.5)
    ]
