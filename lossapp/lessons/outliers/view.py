"""The fits that an outlier drags along, each point's pull, and the cost curves."""

import numpy as np
from msgspec.structs import replace

from lossapp.lesson.controls import Changes
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Boxes, Handle, Label, Mark, Points, Segments
from lossapp.lesson.numbers import number, percent
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.outliers.model import Fit, Result, State, heights, parameter, places
from lossapp.lessons.shared import costs, lines
from lossapp.lessons.shared.fits import Best, far_from_origin
from lossapp.lessons.shared.loss_curves import cost_formula
from lossapp.lessons.shared.scatter import data_plot, drawn_rows
from lossapp.lessons.shared.shapes import drop_line, zero_level
from lossapp.lessons.shared.sheets import line_sheet

say = load_guide("outliers").say

AVERAGES = {"mse": "mean", "mae": "median"}
MOST_PULLS = 40


def draw(state: State, result: Result) -> Screen:
    sideways, height = state.outlier_fields
    losses = [fit.loss for fit in result.fits]
    what = "level" if state.model == "constant" else "slope"
    readouts = [
        Readout(f"{_short(fit)}'s {what}", number(_parameter(state, fit)), fit.loss.name)
        for fit in result.fits
    ]
    whose = "Outlier moves" if len(result.fits) == 2 else "Moves"
    for fit in result.fits:
        moved = "+" * ((fit.influence or 0) > 0) + number(fit.influence)
        readouts.append(Readout(f"{whose} {_short(fit)}'s by", moved, fit.loss.name))
    left: Plot | Column = _fit_plot(state, result)
    if state.pulls:
        left = Column([left, _pull_plot(state, result)], [3, 2])
    curves = [_cost_plot(state, result, fit, fit is result.fits[-1]) for fit in result.fits]
    sliders = [sideways, height] if state.view == "leverage" else [height]
    count = state.count_knob()
    others = replace(count, control=replace(count.control, label="Other points"))
    return Screen(
        readouts=readouts,
        note=_note(state, result),
        formulas=[cost_formula(loss) for loss in losses] if state.view == "height" else [],
        figure=Row([left, Column(curves, [1] * (len(curves) - 1) + [1.1])], [3, 2]),
        knobs=[*state.knobs(*sliders), *state.dial_knobs(losses), *state.knobs("ghosts", "pulls")],
        more=[state.knob("third"), others, *state.noise_controls()],
        sheets=lambda: [_sheet(state, result, fit, fit.best) for fit in result.fits if fit.best],
    )


def _sheet(state: State, result: Result, fit: Fit, best: Best) -> Sheet:
    sheet = line_sheet(result.everything, best.line, fit.loss, state.model)
    return replace(
        sheet, totals=[("the outlier's share of the sum", percent(fit.share)), *sheet.totals]
    )


def _short(fit: Fit) -> str:
    return fit.loss.title if len(fit.loss.title) < 7 else f"{fit.loss.title[:5]}."


def _parameter(state: State, fit: Fit) -> float | None:
    return parameter(fit.best, state.model) if fit.best else None


def _note(state: State, result: Result) -> str:
    for fit in result.fits:
        if fit.best and fit.best.status != "ok":
            return say(fit.best.status, loss=fit.loss.title)
    if len(result.fits) > 2:
        return ""  # six read-outs leave no room
    if state.model == "origin" and far_from_origin(state.points):
        return say("far")
    if state.view != "leverage":
        return say(state.view)
    mae = result.fits[1]
    if not (mae.best and mae.ghost):
        return say("computing")
    slopes = {"before": number(mae.ghost.line.slope), "after": number(mae.best.line.slope)}
    if slopes["before"] == slopes["after"]:
        return say("unmoved")
    return say("caught" if mae.share == 0 else "turned", **slopes)


def _fit_plot(state: State, result: Result) -> Plot:
    frame = places(state), heights(state)
    x, y = state.outlier
    under: list[Mark] = []
    for fit in result.fits:
        if fit.ghost and state.ghosts:
            under += lines.line_marks(
                fit.ghost.line, frame, fit.loss.name, width=7, dash="solid", opacity=0.22
            )
    if state.ghosts and (ghost := result.fits[0].ghost):
        spot = lines.spot_on(ghost.line, frame, 0.6)
        under.append(
            Label(*spot, "pale: without the outlier", "muted", "below-right", 14, False, 14)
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
    """The points from left to right, evenly spaced so that no bars pile up. The outlier is last."""
    points = state.points
    rows = drawn_rows(points, MOST_PULLS)
    rows = np.append(rows[np.argsort(points.x[rows])], len(points))
    width, across = 0.8 / len(result.fits), (-0.6, len(rows) - 0.4)
    what = "turning force, pull × arm" if state.model == "line" else "pull"
    marks: list[Mark] = [zero_level(across)]
    said = []
    for index, fit in enumerate(result.fits):
        if fit.pulls is not None:
            left = np.arange(len(rows)) - 0.4 + width * index
            fill = (1.0, 0.15, 0.55)[index]  # hollow and solid tell them apart without colour
            marks.append(
                Boxes(left, 0 * left, left + width, fit.pulls[rows], fit.loss.name, fill, True)
            )
            marks.append(
                Label(index * len(rows) / 6, 0.55, fit.loss.title, fit.loss.name, "below", 14)
            )
            said.append(f"{percent(abs(fit.pulls[-1]))} under {fit.loss.title}")
    return Plot(
        "Pulls",
        f"The outlier's share of the {what} is {', '.join(said)}.",
        Axis("", across, ticks={0: "leftmost", len(rows) - 1: "outlier"}, follows=True),
        Axis("", (-0.55, 0.55), ticks={-0.5: "−50%", 0: "0", 0.5: "+50%"}),
        marks,
        title=f"Each point's share of the {what}",
    )


def _cost_plot(state: State, result: Result, fit: Fit, labelled: bool) -> Plot:
    name = "level b" if state.model == "constant" else "slope θ"
    if state.model == "line" and fit.loss.convex:
        name += ", with its best b"
    marks: list[Mark] = []
    lowest, description = None, say("computing")
    if fit.ghost and state.ghosts:
        at = parameter(fit.ghost, state.model)
        marks.append(Segments((at,), (0,), (at,), (fit.top,), fit.loss.name, 7, opacity=0.22))
    if fit.best:
        lowest = parameter(fit.best, state.model), fit.best.cost
        symbol = "b" if state.model == "constant" else "θ"
        least = f"{number(lowest[1])} at {symbol} = {number(lowest[0])}"
        description = f"The lowest {fit.loss.title} is {number(lowest[1])}, at {number(lowest[0])}."
        marks += [
            drop_line(*lowest),
            Points(lowest[:1], lowest[1:], fit.loss.name, "star", 18),
            Label(lowest[0], fit.top, least, fit.loss.name, "below", gap=0),
        ]
    across = Axis(name if labelled else "", result.span)
    return costs.cost_plot(
        fit.loss, fit.curve, across, description, marks, lowest=lowest, span=(0, fit.top)
    )
