"""The fits that an outlier drags along, each point's pull, and the cost curves."""

import numpy as np

from lossapp.lesson.controls import Changes
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Boxes, Handle, Label, Mark, Points, Segments
from lossapp.lesson.numbers import number, percent
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen
from lossapp.lessons.outliers.model import Fit, Result, State, heights, parameter, places
from lossapp.lessons.shared import costs, lines
from lossapp.lessons.shared.loss_curves import cost_formula
from lossapp.lessons.shared.scatter import data_plot, drawn_rows
from lossapp.lessons.shared.shapes import drop_line, zero_level
from lossapp.lessons.shared.sheets import line_sheet

say = load_guide("outliers").say

AVERAGES = {"mse": "mean", "mae": "median"}
MOST_PULLS = 60


def draw(state: State, result: Result) -> Screen:
    sideways, height = state.outlier_fields
    losses = [fit.loss for fit in result.fits]
    what = "Best level" if state.model == "constant" else "Best slope"
    readouts = [
        Readout(f"{what}, {fit.loss.title}", number(_parameter(state, fit)), fit.loss.name)
        for fit in result.fits
    ] + [
        Readout(f"Outlier's share of {fit.loss.title}", percent(fit.share), fit.loss.name)
        for fit in result.fits[:2]
    ]
    left: Plot | Column = _fit_plot(state, result)
    if state.pulls:
        left = Column([left, _pull_plot(state, result)], [2, 1])
    curves = [_cost_plot(state, result, fit, fit is result.fits[-1]) for fit in result.fits]
    sliders = [sideways, height] if state.view == "leverage" else [height]
    notes = [fit.best.note for fit in result.fits if fit.best and fit.best.note]
    return Screen(
        readouts=readouts,
        note=notes[0] if notes else _note(state, result),
        formulas=[cost_formula(loss) for loss in losses] if state.view == "height" else [],
        figure=Row([left, Column(curves, [1] * (len(curves) - 1) + [1.1])], [3, 2]),
        knobs=[*state.knobs(*sliders), *state.dial_knobs(losses), *state.knobs("ghosts", "pulls")],
        more=[state.knob("third"), state.count_knob(), *state.noise_controls()],
        sheets=lambda: [
            line_sheet(result.everything, fit.best.line, fit.loss, state.model)
            for fit in result.fits
            if fit.best
        ],
    )


def _parameter(state: State, fit: Fit) -> float | None:
    return parameter(fit.best, state.model) if fit.best else None


def _note(state: State, result: Result) -> str:
    if state.view != "leverage":
        return say(state.view)
    mae = result.fits[1]
    return say("caught" if mae.share == 0 else "leverage")


def _fit_plot(state: State, result: Result) -> Plot:
    frame = places(state), heights(state)
    x, y = state.outlier
    under: list[Mark] = []
    for fit in result.fits:
        if fit.ghost:
            under += lines.line_marks(
                fit.ghost.line, frame, fit.loss.name, width=7, dash="solid", opacity=0.22
            )
    if best := result.fits[0].best:
        under.append(Segments((x,), (y,), (x,), best.line(np.array([x])), "faint"))
    right = np.array(frame[0][1:])
    highest = max((fit.best.line(right)[0] for fit in result.fits if fit.best), default=0)
    for fit in result.fits:
        name = fit.loss.title
        if state.model == "constant" and fit.loss.name in AVERAGES:
            name += f": the {AVERAGES[fit.loss.name]}"
        if fit.best:
            below = fit.best.line(right)[0] < highest  # its name goes on the side that is free
            under += lines.line_marks(fit.best.line, frame, fit.loss.name, name, below=below)

    def move(new_x: float, new_y: float) -> Changes:
        sideways, height = state.outlier_fields
        return {sideways: new_x, height: new_y}

    over = [
        Handle(x, y, "the outlier", move, role="orange", shape="diamond", size=22),
        Label(x, y, "outlier", "orange", "right" if state.view == "leverage" else "left", gap=22),
    ]
    fitted = " ".join(
        f"{fit.loss.title} fits {lines.equation(fit.best.line)}." for fit in result.fits if fit.best
    )
    description = f"The outlier is at ({number(x)}, {number(y)}). {fitted}"
    return data_plot(
        state.points, description, under, over, state.editor(), x_span=frame[0], y_span=frame[1]
    )


def _pull_plot(state: State, result: Result) -> Plot:
    rows = np.append(drawn_rows(state.points, MOST_PULLS), len(state.points))
    across = places(state)
    width = (across[1] - across[0]) / 90
    marks: list[Mark] = [zero_level(across)]
    said = []
    for index, fit in enumerate(result.fits):
        if fit.pulls is not None:
            left = result.everything.x[rows] + width * (index - len(result.fits) / 2)
            # Hollow and solid bars tell the losses apart without colour.
            fill = (1.0, 0.15, 0.55)[index]
            marks.append(
                Boxes(left, 0 * left, left + width, fit.pulls[rows], fit.loss.name, fill, True)
            )
            said.append(f"{percent(abs(fit.pulls[-1]))} under {fit.loss.title}")
            marks.append(Label(across[0], 0.6, fit.loss.title, fit.loss.name, "right", 14))
    ticks = {-0.5: "down", 0: "0", 0.5: "up"}
    return Plot(
        "Pulls",
        f"The outlier's share of all the pulling is {', '.join(said)}.",
        Axis("", across),
        Axis("pull", (-0.6, 0.6), ticks=ticks),
        marks,
    )


def _cost_plot(state: State, result: Result, fit: Fit, labelled: bool) -> Plot:
    name = "level b" if state.model == "constant" else "slope θ"
    if state.model == "line" and fit.loss.convex:
        name += ", with its best b"
    marks: list[Mark] = []
    lowest, description = None, say("computing")
    if fit.ghost:
        at = parameter(fit.ghost, state.model)
        marks.append(Segments((at,), (0,), (at,), (fit.top,), fit.loss.name, 7, opacity=0.22))
    if fit.best:
        lowest = parameter(fit.best, state.model), fit.best.cost
        least = f"lowest {number(fit.best.cost)}"
        symbol = "b" if state.model == "constant" else "θ"
        description = f"The lowest {fit.loss.title} is {number(lowest[1])}, at {number(lowest[0])}."
        marks += [
            drop_line(*lowest),
            Label(result.span[0], 0, least, "muted", "above-right", 14, bold=False, gap=4),
            Points(lowest[:1], lowest[1:], fit.loss.name, "star", 18),
            Label(*lowest, f"best {symbol} = {number(lowest[0])}", fit.loss.name, gap=20),
        ]
    across = Axis(name if labelled else "", result.span)
    return costs.cost_plot(
        fit.loss, fit.curve, across, description, marks, lowest=lowest, span=(0, fit.top)
    )
