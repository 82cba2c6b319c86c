"""Regression losses overlaid, and the line that each one fits."""

from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.best import Best
from lossapp.compute.line import Line
from lossapp.compute.losses import RegressionLoss
from lossapp.framework.loss_text import named_use, title
from lossapp.framework.numbers import number
from lossapp.framework.screen import Arithmetic, Column, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import line_arithmetic
from lossapp.lessons.common.plots.loss_curves import loss_formula
from lossapp.lessons.designer.line_fits import best_lines
from lossapp.lessons.designer.parts import (
    MOST_FORMULAS,
    error_plots,
    fit_plot,
    ghosts,
    latest_first,
    say,
)
from lossapp.lessons.designer.state import State


class Result(Struct, frozen=True):
    losses: tuple[RegressionLoss, ...]
    lines: dict[RegressionLoss, Best[Line]]  # empty while they are computed


def evaluate(state: State) -> Result:
    losses = tuple(map(state.loss_named, state.losses))
    return Result(losses, best_lines(state.points, losses) or {})


def draw(state: State, result: Result) -> Screen:
    losses, found = result.losses, result.lines
    fittable = [loss for loss in losses if not loss.unfittable]
    readouts = []
    for loss in fittable[-3:]:
        slope = found[loss].model.slope if loss in found else None
        readouts.append(
            Readout(
                f"{loss.name}-slope",
                _("Slope, {loss}").format(loss=title(loss)),
                number(slope),
                loss.name,
            )
        )
    if fittable:
        latest = fittable[-1]
        best = found.get(latest)
        cost = best.cost if best else None
        readouts.append(
            Readout("cost", _("Cost, {loss}").format(loss=title(latest)), number(cost), latest.name)
        )

    sliders = state.hyperparameter_knobs(losses)
    data = fit_plot(state, found)
    said = [
        _("{loss} costs {cost}.").format(loss=title(loss), cost=number(each.cost))
        for loss, each in found.items()
    ]
    data = replace(data, description=" ".join([data.description, *said]))
    return Screen(
        readouts=readouts,
        note=named_use(losses[-1]) if losses else say("tick"),
        formulas=[loss_formula(loss) for loss in losses[-MOST_FORMULAS:]],
        figure=Row([data, Column(error_plots(losses, state.reach))]),
        knobs=[state.knob("losses"), *sliders[-1:]],
        more=[*sliders[:-1], state.knob("reach"), state.count_knob(), *state.noise_controls()],
        ghosts=lambda: ghosts(state, found),
        arithmetic=(lambda: _arithmetic(state, result)) if found else None,
    )


def _arithmetic(state: State, result: Result) -> list[Arithmetic]:
    return latest_first(
        [
            line_arithmetic(state.points, best.model, loss, "line")
            for loss, best in result.lines.items()
        ]
    )
