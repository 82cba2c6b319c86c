"""Regression losses overlaid, and the line that each one fits."""

from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Column, Readout, Row, Screen
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import MOST_FORMULAS, error_plots, fit_plot, say
from lossapp.lessons.shared.loss_curves import loss_formula
from lossapp.lessons.shared.sheets import line_sheet


def draw(state: State, result: Result) -> Screen:
    losses, found = state.regression_losses, result.lines
    fittable = [loss for loss in losses if not loss.unfittable]
    readouts = [
        Readout(f"Slope, {loss.title}", number(best.line.slope if best else None), loss.name)
        for loss in fittable[-3:]
        for best in [found.get(loss)]
    ]
    latest = fittable[-1] if fittable else None
    best = found.get(latest) if latest else None
    if latest:
        readouts.append(
            Readout(f"Cost, {latest.title}", number(best.cost if best else None), latest.name)
        )

    dials = state.dial_knobs(losses)
    data = fit_plot(state, {loss: (each.line, each.status) for loss, each in found.items()})
    return Screen(
        readouts=readouts,
        note=f"{losses[-1].title}: {losses[-1].use}" if losses else say("tick"),
        formulas=[loss_formula(loss) for loss in losses[-MOST_FORMULAS:]],
        figure=Row([data, Column(error_plots(tuple(losses), state.reach))]),
        knobs=[state.knob("losses"), *dials[-1:]],
        more=[*dials[:-1], state.knob("reach"), state.count_knob(), *state.noise_controls()],
        sheets=(lambda: [line_sheet(state.points, best.line, latest, "line")])
        if latest and best
        else None,
    )
