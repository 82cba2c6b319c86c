"""Regression losses overlaid, and the line that each one fits."""

from functools import partial

from lossapp.compute.line import Line
from lossapp.compute.losses import RegressionLoss
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Column, Readout, Row, Screen, Sheet
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import MOST_FORMULAS, error_plots, fit_plot, say
from lossapp.lessons.shared.loss_curves import loss_formula
from lossapp.lessons.shared.sheets import line_sheet


def draw(state: State, result: Result) -> Screen:
    losses, found = state.regression_losses, result.lines
    fittable = [loss for loss in losses if not loss.unfittable]
    readouts, sheets = [], None
    for loss in fittable[-3:]:
        slope = found[loss].line.slope if loss in found else None
        readouts.append(Readout(f"Slope, {loss.title}", number(slope), loss.name))
    if fittable:
        latest = fittable[-1]
        best = found.get(latest)
        cost = best.cost if best else None
        readouts.append(Readout(f"Cost, {latest.title}", number(cost), latest.name))
        if best:
            sheets = partial(_sheets, state, best.line, latest)

    dials = state.dial_knobs(losses)
    data = fit_plot(state, {loss: (each.line, each.status) for loss, each in found.items()})
    return Screen(
        readouts=readouts,
        note=f"{losses[-1].title}: {losses[-1].use}" if losses else say("tick"),
        formulas=[loss_formula(loss) for loss in losses[-MOST_FORMULAS:]],
        figure=Row([data, Column(error_plots(tuple(losses), state.reach))]),
        knobs=[state.knob("losses"), *dials[-1:]],
        more=[*dials[:-1], state.knob("reach"), state.count_knob(), *state.noise_controls()],
        sheets=sheets,
    )


def _sheets(state: State, line: Line, loss: RegressionLoss) -> list[Sheet]:
    return [line_sheet(state.points, line, loss, "line")]
