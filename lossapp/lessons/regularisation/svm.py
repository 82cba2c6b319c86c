"""The SVM: its margin, its support vectors and each slack."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute import FitError, fit
from lossapp.compute.arrays import Indices, Mask, Viewport
from lossapp.compute.boundary import Frame, Scores, score_boundary, zero_line
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import Hinge
from lossapp.framework.guide import load_guide
from lossapp.framework.jobs import costly
from lossapp.framework.marks import Curve, Mark, Points, Segments
from lossapp.framework.numbers import counted, number, plain
from lossapp.framework.screen import DATA_PLOT, Arithmetic, Axis, Column, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.models.thinning import drawn_rows, one_a_cell
from lossapp.lessons.common.plots.boundaries import (
    band_marks,
    boundary_ghost,
    boundary_marks,
    margin_columns,
    score_snippet,
)
from lossapp.lessons.common.plots.classes import class_plot
from lossapp.lessons.common.plots.margins import each_loss_plot
from lossapp.lessons.common.plots.scatter import CROWD, point_size
from lossapp.lessons.regularisation.stack import PENALTY_ROLE, objective_bar
from lossapp.lessons.regularisation.state import State
from lossapp.lessons.regularisation.tuning import MOST_PARTS, Objective

say = load_guide("regularisation").say


ON_MARGIN = 1e-7
MOST_RINGS, RINGS_ACROSS = 60, 10


class Machine(Struct, frozen=True):
    """A fitted SVM. The losses are the slacks ξ."""

    scores: Scores
    objective: Objective
    width: float  # of the margin, 2 / ‖w‖
    supports: Mask
    tied: bool


class Result(Struct, frozen=True):
    machine: Machine | None  # None while it is computed, or if there is a problem
    problem: str = ""


@costly
def _svm(data: Dataset, c: float) -> Result:
    frame = Frame.of(data)
    if not 0 < data.labels.sum() < len(data):
        return Result(None, "one_class")
    try:
        found = fit(data.features - frame.centre, data.labels, Hinge(), C=c)
    except FitError:
        return Result(None, "out_of_range")
    assert found.coefficients is not None
    weights = found.coefficients * (1, *frame.half)
    if np.abs(weights[1:]).max() < ON_MARGIN**2:  # only rounding is left of w
        weights[1:] = 0.0
    scores, size = score_boundary(data, Hinge(), weights), math.hypot(*weights[1:] / frame.half)
    each = c * scores.losses
    objective = Objective(each if len(data) <= MOST_PARTS else None, float(each.sum()), size * size)
    supports = scores.margins <= 1 + ON_MARGIN
    width = 2 / size if size else math.inf
    return Result(Machine(scores, objective, width, supports, found.status == "not-unique"))


def evaluate(state: State) -> Result:
    return _svm(state.svm_data, state.svm_c) or Result(None)


def draw(state: State, result: Result) -> Screen:
    data, machine = state.svm_data, result.machine
    figures = [number(None) if not result.problem else "–"] * 3
    slacks = Plot(
        "each-loss",
        _("Each loss"),
        _("No fit yet."),
        Axis(_("margin t·s"), (-2, 3)),
        Axis(_("slack ξ"), (0, 3)),
        [],
    )
    if machine:
        scores = machine.scores
        figures = [number(machine.width), counted(machine.supports.sum()), counted(scores.mistakes)]
        edge = Curve((1, 1), (-1e9, 1e9), PENALTY_ROLE, 2, "dashed")
        slacks = each_loss_plot(data, scores, _("Slack is the hinge loss"), _("slack ξ"), [edge])
    bar = objective_bar(
        machine.objective if machine else None, Hinge.name, _("data term C·Σξ"), _("penalty ‖w‖²")
    )
    return Screen(
        readouts=[
            Readout("width", _("Margin width"), figures[0], PENALTY_ROLE),
            Readout("supports", _("Support vectors"), figures[1]),
            Readout("mistakes", _("Mistakes in {count:,}").format(count=len(data)), figures[2]),
        ],
        note=_note(result),
        figure=Row(
            [
                Column(
                    [_margin(data, state.viewport(DATA_PLOT, data.spans), machine), bar], [4, 1]
                ),
                slacks,
            ],
            [5, 3],
        ),
        knobs=[state.knob("svm_c")],
        ghosts=(
            lambda: boundary_ghost(
                data, machine.scores.weights, "ink", _("cost"), machine.objective.total
            )
        )
        if machine
        else None,
        arithmetic=(lambda: [_arithmetic(data, machine, state.svm_c)]) if machine else None,
    )


def _note(result: Result) -> str:
    machine = result.machine
    if machine is None:
        return say(result.problem or "computing")
    slack = int(np.count_nonzero(machine.scores.losses))
    note = say("soft" if slack > 1 else "soft_one", count=counted(slack)) if slack else say("hard")
    if zero_line(machine.scores.weights) is None:
        note = say("no_boundary")
    return f"{note} {say('tied')}" if machine.tied else note


def _margin(data: Dataset, viewport: Viewport, machine: Machine | None) -> Plot:
    half = Frame.of(data).half
    to_scale = bool(1 <= half[0] / half[1] <= 2.5)  # then the margin can be measured on screen
    under: list[Mark] = []
    over: list[Mark] = []
    key = _("○ support vector")
    if machine:
        weights = machine.scores.weights
        under += [
            *band_marks(data, viewport, weights, (-1, 1), PENALTY_ROLE, 0.08),
            *boundary_marks(data, viewport, weights),
        ]
        for level, name in ((-1, "s = −1"), (1, "s = +1")):
            under += boundary_marks(
                data, viewport, weights, name, PENALTY_ROLE, level=level, width=2, dash="dashed"
            )
        rows = _ringed(data, machine)
        under += _slacks(data, machine, rows, to_scale)
        over = [Points(data.x[rows], data.y[rows], "ink", size=point_size(data) + 9, hollow=True)]
        if len(rows) < np.count_nonzero(machine.supports):
            key = _("○ some support vectors")
    said = _("Support vectors are ringed, and each slack runs from its point to the margin's edge.")
    return replace(
        class_plot(data, viewport, "svm_data", said, under, over, key=key), equal=to_scale
    )


def _ringed(data: Dataset, machine: Machine) -> Indices:
    """Of many support vectors, one in each cell of a grid: more rings would hide the boundary."""
    rows: Indices = drawn_rows(data)
    rows = rows[machine.supports[rows]]
    if len(rows) <= MOST_RINGS:
        return rows
    return rows.take(one_a_cell(data.x[rows], data.y[rows], data.spans, RINGS_ACROSS))


def _slacks(data: Dataset, machine: Machine, rows: Indices, to_scale: bool) -> list[Mark]:
    """Straight across the margin as it is drawn, to the edge that the point should be beyond."""
    frame, slopes = Frame.of(data), machine.scores.weights[1:]
    if not slopes.any():
        return []
    rows = rows[machine.scores.losses[rows] > 0]
    across = slopes * ((frame.half[0] / frame.half) ** 2 if to_scale else 1)
    rise = (2 * data.labels[rows] - 1) * machine.scores.losses[rows]
    x, y = (data.features[rows] + np.outer(rise / (across @ slopes), across) * frame.half).T
    return [
        Segments(data.x[rows], data.y[rows], x, y, Hinge.name, 3.5 if len(data) < CROWD else 1.5)
    ]


def _arithmetic(data: Dataset, machine: Machine, c: float) -> Arithmetic:
    scores, objective = machine.scores, machine.objective
    slack = number(float(scores.losses.sum()), 4)
    return Arithmetic(
        "SVM",
        {**margin_columns(data, scores), _("slack ξ"): scores.losses},
        [
            (f"C·Σξ = {plain(c)} · {slack}", number(objective.data_term, 4)),
            ("‖w‖²", number(objective.penalty, 4)),
            ("‖w‖² + C·Σξ", number(objective.total)),
        ],
        lambda: score_snippet(
            data,
            scores.weights,
            "t = 2 * y - 1",
            "slack = np.maximum(0, 1 - t * score)",
            "cost = w @ w + C * np.sum(slack)",
            "pull = np.where(slack > 1e-9, -C * t, 0)  # on the margin is a kink, counted as 0",
            "gradient = np.append(2 * w + pull @ x, pull.sum())  # by w, then by b",
            C=c,
        ),
    )
