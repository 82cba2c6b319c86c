"""What every view of Outliers shows: the fits, each point's pull, and the cost curves."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.best import Best
from lossapp.compute.line import Line
from lossapp.framework.controls import Changes
from lossapp.framework.guide import load_guide
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Boxes, Handle, Label, Mark, Points, Segments
from lossapp.framework.numbers import number, percent
from lossapp.framework.screen import DATA_PLOT, Arithmetic, Axis, Column, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.models import fits
from lossapp.lessons.common.models.thinning import drawn_rows
from lossapp.lessons.common.plots import costs, lines
from lossapp.lessons.common.plots.arithmetic import line_arithmetic
from lossapp.lessons.common.plots.scatter import data_plot
from lossapp.lessons.common.plots.shapes import drop_line, zero_level
from lossapp.lessons.outliers.influence import Comparison, Influence, parameter
from lossapp.lessons.outliers.state import State

say = load_guide("outliers").say

MOST_PULLS = 40
LONGEST_NAME = 6  # letters, in a read-out


def outlier_screen(
    state: State,
    result: Comparison,
    note: str,
    sliders: Sequence[str],
    names: Mapping[str, str] | None = None,
) -> Screen:
    """`names` are for the lines of those losses whose best fit has a name of its own."""
    left: Plot | Column = _fit_plot(state, result, names or {})
    if state.pulls:
        left = Column([left, _pull_plot(state, result)], [3, 2])
    curves = [_cost_plot(state, result, fit) for fit in result.fits]
    count = state.count_knob()
    others = replace(count, control=replace(count.control, label=_("Other points")))
    return Screen(
        readouts=_readouts(result),
        note=_note(state, result, note),
        figure=Row([left, Column(curves, [1] * (len(curves) - 1) + [1.1])], [3, 2]),
        knobs=[
            *state.knobs(*sliders),
            *state.hyperparameter_knobs(fit.loss for fit in result.fits),
            *state.knobs("ghosts", "pulls"),
        ],
        ghosts=lambda: [
            lines.line_ghost(fit.best.model, state.points, fit.loss, fit.best.cost, fit.loss.name)
            for fit in result.fits
            if fit.best
        ],
        more=[state.knob("third"), others, *state.noise_controls()],
        arithmetic=lambda: [_arithmetic(result, fit, fit.best) for fit in result.fits if fit.best],
    )


def _readouts(result: Comparison) -> list[Readout]:
    value = _("{loss}'s level") if result.kind == "constant" else _("{loss}'s slope")
    moves = _("Outlier moves {loss}'s by") if len(result.fits) == 2 else _("Moves {loss}'s by")
    values, shifts = [], []
    for fit in result.fits:
        name, role = title(fit.loss), fit.loss.name
        name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}."
        found = number(parameter(fit.best, result.kind) if fit.best else None)
        values.append(Readout(f"{role}-fit", value.format(loss=name), found, role))
        moved = "+" * ((fit.shift or 0) > 0) + number(fit.shift)
        shifts.append(Readout(f"{role}-shift", moves.format(loss=name), moved, role))
    return values + shifts


def _note(state: State, result: Comparison, usual: str) -> str:
    for fit in result.fits:
        if fit.best and fit.best.status != "ok":
            return say(fit.best.status, loss=title(fit.loss))
    if len(result.fits) > 2:
        return ""  # six read-outs leave no room
    return say("far") if result.kind == "origin" and fits.far_from_origin(state.points) else usual


def _arithmetic(result: Comparison, fit: Influence, best: Best[Line]) -> Arithmetic:
    whole = line_arithmetic(result.everything, best.model, fit.loss, result.kind)
    return replace(
        whole, totals=[(_("the outlier's share of the sum"), percent(fit.share)), *whole.totals]
    )


def _fit_plot(state: State, result: Comparison, names: Mapping[str, str]) -> Plot:
    frame, (sideways, height) = state.viewport(DATA_PLOT, result.frame), result.outlier_fields
    x, y = getattr(state, sideways), getattr(state, height)
    under: list[Mark] = []
    for fit in result.fits:
        if fit.ghost and state.ghosts:
            under += lines.line_marks(
                fit.ghost.model, frame, fit.loss.name, width=7, dash="solid", opacity=0.22
            )
    if state.ghosts and (ghost := result.fits[0].ghost):
        spot = lines.spot_on(ghost.model, frame, 0.6)
        under.append(
            Label(*spot, _("pale: without the outlier"), "muted", "below-right", 14, False, 14)
        )
    if best := result.fits[0].best:
        under.append(Segments((x,), (y,), (x,), best.model(np.array([x])), "faint"))
    right = np.array(frame[0][1:])
    highest = max((fit.best.model(right)[0] for fit in result.fits if fit.best), default=0)
    for fit in result.fits:
        name = names.get(fit.loss.name, title(fit.loss))
        if fit.best:
            below = fit.best.model(right)[0] < highest  # its name goes on the side that is free
            under += lines.line_marks(fit.best.model, frame, fit.loss.name, name, below=below)

    def move(new_x: float, new_y: float) -> Changes:
        return {sideways: new_x, height: new_y}

    over = [
        Handle(x, y, _("the outlier"), move, role="orange", shape="diamond", size=22),
        Label(x, y, _("outlier"), "orange", "right" if result.kind == "line" else "left", gap=22),
    ]
    fitted = " ".join(
        _("{loss} fits {equation}.").format(
            loss=title(fit.loss), equation=lines.equation(fit.best.model)
        )
        for fit in result.fits
        if fit.best
    )
    description = _("The outlier is at ({x}, {y}). {fitted}").format(
        x=number(x), y=number(y), fitted=fitted
    )
    return data_plot(
        state.points, frame, description, under, over, state.editor(), home=result.frame
    )


def _pull_plot(state: State, result: Comparison) -> Plot:
    """The points from left to right, evenly spaced so that no bars pile up. The outlier is last."""
    points = state.points
    rows = drawn_rows(points, MOST_PULLS)
    rows = np.append(rows[np.argsort(points.x[rows])], len(points))
    width, across = 0.8 / len(result.fits), (-0.6, len(rows) - 0.4)
    heading = _("Each point's share of the pull")
    if result.kind == "line":
        heading = _("Each point's share of the turning force, pull × arm")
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
                Label(index * len(rows) / 6, 0.55, title(fit.loss), fit.loss.name, "below", 14)
            )
            said.append(
                _("{share} under {loss}").format(
                    share=percent(abs(fit.pulls[-1])), loss=title(fit.loss)
                )
            )
    return Plot(
        "pulls",
        _("Pulls"),
        _("The outlier's share is {shares}.").format(shares=", ".join(said)),
        Axis("", across, ticks={0: _("leftmost"), len(rows) - 1: _("outlier")}, follows=True),
        Axis("", (-0.55, 0.55), ticks={-0.5: "−50%", 0: "0", 0.5: "+50%"}),
        marks,
        title=heading,
    )


def _cost_plot(state: State, result: Comparison, fit: Influence) -> Plot:
    name = _("level b") if result.kind == "constant" else _("slope θ")
    if result.kind == "line" and fit.loss.convex:
        name = _("slope θ, with its best b")
    marks: list[Mark] = []
    lowest, description = None, say("computing")
    if fit.ghost and state.ghosts:
        at = parameter(fit.ghost, result.kind)
        marks.append(Segments((at,), (0,), (at,), (fit.top,), fit.loss.name, 7, opacity=0.22))
    if fit.best:
        lowest = parameter(fit.best, result.kind), fit.best.cost
        symbol = "b" if result.kind == "constant" else "θ"
        least = _("{lowest} at {symbol} = {at}").format(
            lowest=number(lowest[1]), symbol=symbol, at=number(lowest[0])
        )
        description = _("The lowest {loss} is {lowest}, at {at}.").format(
            loss=title(fit.loss), lowest=number(lowest[1]), at=number(lowest[0])
        )
        marks += [
            replace(drop_line(*lowest), optimum=True),
            Points(lowest[:1], lowest[1:], fit.loss.name, "star", 18, optimum=True),
            Label(lowest[0], fit.top, least, fit.loss.name, "below", gap=0, optimum=True),
        ]
    across = Axis(name if fit is result.fits[-1] else "", result.span)
    return costs.cost_plot(
        f"{fit.loss.name}-curve",
        fit.loss,
        fit.curve,
        across,
        description,
        marks,
        lowest=lowest,
        span=(0, fit.top),
    )
