"""What the views of a regression share: a polynomial's fit, and training and validation MSE."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Viewport
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import MSE
from lossapp.framework.controls import Changes
from lossapp.framework.guide import load_guide
from lossapp.framework.marks import Curve, Handle, Label, Mark, Points, Segments, Side
from lossapp.framework.numbers import ceiling, number, plain
from lossapp.framework.pins import Ghost
from lossapp.framework.screen import DATA_PLOT, Axis, Formula, Plot, Readout
from lossapp.i18n import _
from lossapp.lessons.common.models.thinning import rows_in
from lossapp.lessons.common.plots import costs
from lossapp.lessons.common.plots.scatter import CROWD, data_plot, point_size
from lossapp.lessons.common.plots.shapes import drop_line
from lossapp.lessons.regularisation.polynomials import Overfitting
from lossapp.lessons.regularisation.stack import PENALTY_ROLE
from lossapp.lessons.regularisation.state import State
from lossapp.lessons.regularisation.tuning import Fitted, Tuning

say = load_guide("regularisation").say
FEWEST_TO_JUDGE = 5  # held-out points
TRAINING, HELD_OUT = MSE.name, "orange"
PENALTIES = {
    "ridge": (
        _("penalty λ·Σw²"),
        Formula(
            r"\mathrm{MSE} + \lambda \sum_{k \ge 1} w_k^2",
            _("The cost is the MSE plus lambda times the sum of the squared weights"),
        ),
    ),
    "lasso": (
        _("penalty λ·Σ|w|"),
        Formula(
            r"\mathrm{MSE} + \lambda \sum_{k \ge 1} |w_k|",
            _("The cost is the MSE plus lambda times the sum of the absolute weights"),
        ),
    ),
}


def cost_readouts(chosen: Fitted | None, holds_out: bool, name: str = "") -> list[Readout]:
    training, held_out = (chosen.training, chosen.held_out) if chosen else (None, None)
    return [
        Readout("training", _("Training MSE"), number(training), TRAINING),
        Readout(
            "validation",
            name or _("Validation MSE"),
            number(held_out) if holds_out else "–",
            HELD_OUT,
        ),
    ]


def zeros_readout(chosen: Fitted | None) -> Readout:
    zeros = (
        _("{zeros} of {count}").format(zeros=np.sum(chosen.weights == 0), count=len(chosen.weights))
        if chosen
        else number(None)
    )
    return Readout("zeros", _("Weights at 0"), zeros, PENALTY_ROLE, _("Weights"))


def setting_note(result: Overfitting, setting: float, below: str, above: str) -> str:
    if not (result.chosen and result.sweep):
        return say("computing")
    if result.undetermined:
        return say(
            "undetermined", needed=len(result.chosen.coefficients), has=result.parts.distinct
        )
    if result.best is None:
        return say("none_held_out")
    if len(result.parts.held_out) < FEWEST_TO_JUDGE:
        return say("few_held_out", count=len(result.parts.held_out))
    if result.near_best:
        return say("near_best")
    if result.chosen.training == 0:
        return say("interpolates")
    return say(below if setting < result.settings[result.best] else above)


@cached(4)
def _points(points: Dataset, viewport: Viewport, held_out: bool) -> list[Mark]:
    rows, size = rows_in(points, viewport), point_size(points)
    aside = points.held_out[rows] & held_out
    fitted, held = rows[~aside], rows[aside]
    return [
        Points(points.x[fitted], points.y[fitted], TRAINING, size=size, rows=fitted),
        Points(points.x[held], points.y[held], HELD_OUT, "diamond", size, rows=held),
    ]


def fit_plot(state: State, result: Overfitting) -> Plot:
    points, parts, chosen = state.points, result.parts, result.chosen
    viewport = state.viewport(DATA_PLOT, points.spans)
    x = np.linspace(*viewport[0], 161)
    under: list[Mark] = []
    if chosen:
        if len(points) < CROWD:
            for own, role in ((parts.training, TRAINING), (parts.held_out, HELD_OUT)):
                under.append(Segments(own.x, own.y, own.x, _heights(result, own.x), role))
            x = np.union1d(x, points.x)  # a steep curve must still meet its points
        under.append(Curve(x, _heights(result, x)))
    description = _("{count:,} are for training, and the rest held out.").format(
        count=len(parts.training)
    )
    shown = _points(points, viewport, len(parts.held_out) > 0)
    key = _("● training  ◆ held out")
    return data_plot(
        points, viewport, description, under, editor=state.editor(), points=shown, key=key
    )


def ghosts(state: State, result: Overfitting) -> list[Ghost]:
    """Its cost is the one that tells two polynomials apart: on the held-out points, if any are."""
    if (chosen := result.chosen) is None:
        return []
    left, right = state.points.x_span
    x = np.union1d(
        np.linspace(left, right, 241), np.linspace(2 * left - right, 2 * right - left, 121)
    )
    if chosen.held_out is None:
        return [Ghost.of(x, _heights(result, x), "ink", _("training MSE"), chosen.training)]
    return [Ghost.of(x, _heights(result, x), "ink", _("validation MSE"), chosen.held_out)]


def _heights(result: Overfitting, x: Array) -> Array:
    assert result.chosen
    return result.parts.predict(result.chosen.coefficients, x)


def both_costs_plot(
    state: State,
    result: Tuning[Any],
    across: Axis,
    setting: float,
    edit: Callable[[float], Changes],
    top: float | None = None,
) -> Plot:
    sweep, chosen, settings = result.sweep, result.chosen, result.settings
    if sweep is None:
        waiting = [replace(costs.computing((0, 1), (0, 1)), x=settings[len(settings) // 2])]
        return Plot(
            "cost-curves", _("Both costs"), say("computing"), across, Axis("MSE", (0, 1)), waiting
        )
    lowest = 0.0 if sweep.held_out is None else float(sweep.held_out.min())
    top = top or ceiling(max(1.3 * float(sweep.training.max()), 2 * lowest))
    in_sight = int(np.sum(sweep.training <= 0.77 * top))  # against λ, it only rises
    named = min(len(settings) * 4 // 5, max(in_sight - 1, 0)) if across.log else -3
    side: Side = "below-right" if across.log else "above"
    marks: list[Mark] = [
        Curve(settings, np.minimum(sweep.training, 1e3 * top), TRAINING),
        Label(settings[named], sweep.training[named], _("training"), TRAINING, side, gap=12),
    ]
    description = _("The training MSE falls as the model gains freedom.")
    if sweep.held_out is not None and result.best is not None:
        best = float(settings[result.best])
        marks += _held_out_curve(settings, sweep.held_out, top, across.log)
        marks.append(
            Handle(
                best,
                lowest,
                _("the lowest"),
                None,
                lambda: edit(best),
                HELD_OUT,
                "star",
                optimum=True,
            )
        )
        description += " " + _("The validation MSE is lowest near {across} {best}.").format(
            across=across.label, best=plain(best, 2)
        )
    if not state.show_curves:
        marks, description = [], _("The curves are hidden.")
    if chosen:
        at = max(setting, across.span[0])
        marks.append(drop_line(at, 0.86 * top))
        if chosen.held_out is not None and chosen.held_out <= top:
            marks.append(Points((at,), (chosen.held_out,), HELD_OUT, "diamond", 15))
        elif chosen.held_out is not None:
            marks.append(Label(at, top, f"↑ {number(chosen.held_out)}", HELD_OUT, "centre"))
        dot = Handle(at, chosen.training, across.label, lambda value, __: edit(value))
        step = 1 if across.whole else None
        marks.append(replace(dot, role=TRAINING, size=16, anywhere=True, step=step))
    return Plot("cost-curves", _("Both costs"), description, across, Axis("MSE", (0, top)), marks)


def _held_out_curve(
    settings: Array, held_out: Array, top: float, against_lambda: bool
) -> list[Mark]:
    """Named on the side where it overfits, and so stands clear of the training cost."""
    in_sight = np.flatnonzero(held_out <= 0.75 * top)
    at = in_sight[0 if against_lambda else -1] if len(in_sight) else 0
    side: Side = "left" if against_lambda and at >= len(settings) // 4 else "above-right"
    return [
        Curve(settings, np.minimum(held_out, 1e3 * top), HELD_OUT, dash="dashed"),
        Label(settings[at], held_out[at], _("validation"), HELD_OUT, side, gap=14),
    ]
