"""The user's own loss: its curve, its derivative, its cost curve and its fit."""

import math

import numpy as np
from msgspec.structs import replace

from lossapp.compute.dataset import Dataset
from lossapp.compute.line import Line
from lossapp.compute.losses import RegressionLoss
from lossapp.compute.typed.loss import TypedLoss, mistake_in
from lossapp.compute.typed.survey import Gap
from lossapp.lesson.controls import Choice, Knob
from lossapp.lesson.marks import Label, Mark
from lossapp.lesson.numbers import PENDING, number, percent, plain
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.designer.fitted import Design
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import error_plots, fit_plot, say
from lossapp.lessons.shared import costs, fits, lines
from lossapp.lessons.shared.sheets import line_sheet, mean_totals

EXAMPLES = Choice(
    "Or start from",
    "Put an example in the box.",
    {"abs(e)**1.5": "A power", "where(e > 0, 3*e, -e)": "Lopsided", "min(e**2, 4)": "Capped"},
    {
        "e**4": "Steep",
        "exp(e) - e - 1": "Smooth and lopsided",
        "max(abs(e) - 1, 0)**2": "A dead zone",
        "log(1 + e**2)": "Forgiving",
        "sqrt(abs(e))": "A cusp",
        "(e - 2)**2": "Off centre",
    },
)


def draw(state: State, result: Result) -> Screen:
    loss, design, mistake = state.typed_loss, result.design, mistake_in(state.typed)
    rivals = state.regression_losses
    fitted: dict[RegressionLoss, tuple[Line, str]] = {
        rival: (best.line, best.status) for rival, best in result.lines.items()
    }
    line = design.best.line if design else None
    if design and line:
        fitted[loss] = line, design.best.verdict

    box = state.knob("typed", mistake=(mistake.start, mistake.end) if mistake else None)
    data = fit_plot(state, fitted)
    if line and line.pivot:
        data = replace(
            data, title=" · ".join(filter(None, [lines.usual_equation(line), data.title]))
        )
    curves = error_plots((loss,), state.reach, "e")
    return Screen(
        readouts=_readouts(loss, design, len(state.points)),
        note=say("mistake", why=mistake, last=_shortened(loss.text)) if mistake else _note(design),
        formulas=[lines.model_formula(fits.pivot_of(state.points))],
        figure=Row([data, Column(curves), _cost_plot(loss, design)], [10, 8, 8]),
        knobs=[
            replace(box, edit=state.typing),
            Knob("example", EXAMPLES, state.typed, state.typing),
        ],
        more=[
            state.knob("rival"),
            *state.dial_knobs(rivals),
            state.knob("reach"),
            state.count_knob(),
            *state.noise_controls(),
        ],
        sheets=(lambda: [_sheet(state.points, line, loss)]) if line else None,
    )


def _sheet(points: Dataset, line: Line, loss: TypedLoss) -> Sheet:
    sheet = line_sheet(points, line, loss, "line")
    return replace(sheet, totals=mean_totals("Cost", np.asarray(sheet.columns["loss"])))


def _shortened(text: str) -> str:
    return text if len(text) <= 32 else f"{text[:31]}…"


def _readouts(loss: TypedLoss, design: Design | None, count: int) -> list[Readout]:
    if design is None:
        pivot, values = 0.0, [PENDING] * 4
    elif line := design.best.line:
        pivot = line.pivot
        values = [number(line.slope), number(line.intercept), number(design.best.cost)]
        share = design.share_below
        values.append(f"{design.best.below} of {count}" if count < 100 else percent(share))
    else:
        return [Readout("Best fit", "none", loss.name)]
    labels = "Slope θ", lines.intercept_label(pivot), "Cost", "Points below"
    shown = dict(zip(labels, values, strict=True))
    if design and design.best.on:
        shown["On the line"] = f"{design.best.on:,}"
    return [Readout(label, value, loss.name) for label, value in shown.items()]


def _note(design: Design | None) -> str:
    if design is None:
        return say("computing")
    if design.shape.gaps:
        return say("typed_undefined", where=" and ".join(map(_where, design.shape.gaps)))
    if design.best.verdict == "ok" and not design.shape.convex:
        return say("typed_floor")
    return say(f"typed_{design.best.verdict}")


def _where(gap: Gap) -> str:
    low, high = plain(gap.low), plain(gap.high)
    after, before = ("≤" if closed else "<" for closed in (gap.low_closed, gap.high_closed))
    if gap.low == gap.high:
        return f"e = {low}"
    if math.isinf(gap.low):
        return "every e" if math.isinf(gap.high) else f"e {before} {high}"
    if math.isinf(gap.high):
        return f"e {'≥' if gap.low_closed else '>'} {low}"
    return f"{low} {after} e {before} {high}"


def _cost_plot(loss: TypedLoss, design: Design | None) -> Plot:
    if design is None:
        return costs.cost_plot(loss, None, Axis("slope θ", (0, 1)), say("computing"))
    best, heights = design.best, design.curve.costs
    finite = heights[np.isfinite(heights)]
    span = costs.cost_span(finite.min(initial=0), finite.max(initial=0))
    marks: list[Mark] = []
    lowest = (best.line.slope, best.cost) if best.line else None
    description = f"The cost against the slope, with b held at {number(design.intercept)}."
    if lowest:
        span = costs.cost_span(min(span[0], best.cost), max(span[1], best.cost))
        name = "local minimum" if best.verdict == "local" else "minimum"
        marks += costs.minimum_marks(lowest, loss.name, name)
        description += f" It is lowest at slope {number(lowest[0])}."
    elif not len(finite):
        words = "too large" if best.verdict == "overflow" else "undefined"
        marks.append(Label(sum(design.slopes) / 2, sum(span) / 2, words, "muted", "centre"))
    held = f"at b = {number(design.intercept)}"
    marks.append(Label(sum(design.slopes) / 2, span[1], held, "muted", "below", 14, False))
    across = Axis("slope θ", design.slopes)
    plot = costs.cost_plot(loss, design.curve, across, description, marks, lowest=lowest, span=span)
    return replace(plot, y=Axis("cost", span))
