"""Regression losses overlaid, and the line that each one fits."""

from msgspec.structs import replace

from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Column, Readout, Row, Screen, Sheet
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import (
    MOST_FORMULAS,
    error_plots,
    fit_plot,
    latest_first,
    say,
)
from lossapp.lessons.shared.loss_curves import loss_formula
from lossapp.lessons.shared.sheets import line_sheet


def draw(state: State, result: Result) -> Screen:
    losses, found = state.regression_losses, result.lines
    fittable = [loss for loss in losses if not loss.unfittable]
    readouts = []
    for loss in fittable[-3:]:
        slope = found[loss].line.slope if loss in found else None
        readouts.append(Readout(f"Slope, {loss.title}", number(slope), loss.name))
    if fittable:
        latest = fittable[-1]
        best = found.get(latest)
        cost = best.cost if best else None
        readouts.append(Readout(f"Cost, {latest.title}", number(cost), latest.name))

    dials = state.dial_knobs(losses)
    data = fit_plot(state, {loss: (each.line, each.status) for loss, each in found.items()})
    costs = [f"{loss.title} costs {number(each.cost)}." for loss, each in found.items()]
    data = replace(data, description=" ".join([data.description, *costs]))
    return Screen(
        readouts=readouts,
        note=f"{losses[-1].title}: {losses[-1].use}" if losses else say("tick"),
        formulas=[loss_formula(loss) for loss in losses[-MOST_FORMULAS:]],
        figure=Row([data, Column(error_plots(tuple(losses), state.reach))]),
        knobs=[state.knob("losses"), *dials[-1:]],
        more=[*dials[:-1], state.knob("reach"), state.count_knob(), *state.noise_controls()],
        sheets=(lambda: _sheets(state, result)) if found else None,
    )


def _sheets(state: State, result: Result) -> list[Sheet]:
    return latest_first(
        [line_sheet(state.points, best.line, loss, "line") for loss, best in result.lines.items()]
    )
