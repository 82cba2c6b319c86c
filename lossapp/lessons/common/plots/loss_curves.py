"""Losses against one example's error, and their formulas."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses import Loss, RegressionLoss
from lossapp.framework.loss_text import about, title
from lossapp.framework.marks import Curve, Label, Mark
from lossapp.framework.screen import Axis, Formula, Plot
from lossapp.i18n import _
from lossapp.lessons.common.plots.costs import cost_span
from lossapp.lessons.common.plots.shapes import zero_level

# The id, the name and the upright axis of each of the two plots.
LOSS_AND_DERIVATIVE = (
    ("loss-curve", _("Loss ℓ"), _("loss ℓ")),
    ("derivative-curve", _("Derivative ℓ′"), _("derivative ℓ′")),
)


def cost_formula(loss: Loss) -> Formula:
    """The whole cost, if it has a name of its own, and otherwise the loss."""
    text = about(loss)
    return (
        Formula(text.cost_formula, text.spoken_cost, loss.name)
        if text.cost_formula
        else loss_formula(loss)
    )


def loss_formula(loss: Loss | type[Loss], name: str = "") -> Formula:
    text = about(loss)
    spoken = _("The {loss} loss is {formula}").format(loss=name or text.title, formula=text.spoken)
    return Formula(rf"\ell = {text.formula}", spoken, loss.name)


def derivative_formula(loss: Loss | type[Loss]) -> Formula:
    text = about(loss)
    spoken = _("Its derivative is {formula}").format(formula=text.spoken_derivative)
    return Formula(rf"\ell' = {text.derivative_formula}", spoken, loss.name)


def loss_plots(
    losses: Sequence[RegressionLoss],
    reach: float,
    on_loss: Sequence[Mark] = (),
    on_derivative: Sequence[Mark] = (),
) -> tuple[Plot, Plot]:
    """The losses, and under them their derivatives, for errors up to `reach` either way."""
    names = ", ".join(title(loss) for loss in losses)
    plots = []
    for derivative, (plot_id, name, up), extra in zip(
        (False, True), LOSS_AND_DERIVATIVE, (on_loss, on_derivative), strict=True
    ):
        across = Axis(_("error δ = ŷ − y") if derivative else "", (-reach, reach))
        curves = [_sampled(loss, reach, derivative) for loss in losses]
        values = np.concatenate([y[np.isfinite(y)] for __, y in curves] + [np.zeros(1)])
        air = 1.15 if derivative else 1.0
        span = cost_span(air * values.min(), air * values.max())
        marks: list[Mark] = [
            zero_level(across.span),
            Curve((0, 0), span, "faint", 1.5),
        ]
        ends = []
        for loss, (x, y) in zip(losses, curves, strict=True):
            marks.append(Curve(x, y, loss.name))
            if np.isfinite(y[-1]):
                ends.append(f"{title(loss)} {y[-1]:.3g}")
                if len(losses) > 1:
                    marks.append(Label(x[-1], y[-1], title(loss), loss.name, "above-left"))
        description = _("The {name} of {names}. At an error of {reach:g}: {items}.").format(
            name=up, names=names, reach=reach, items=", ".join(ends)
        )
        plots.append(Plot(plot_id, name, description, across, Axis(up, span), [*marks, *extra]))
    return plots[0], plots[1]


@lru_cache(maxsize=32)
def _sampled(loss: RegressionLoss, reach: float, derivative: bool) -> tuple[Array, Array]:
    if not derivative:
        error = np.linspace(-reach, reach, 161)
        return error, loss.value(error)
    error = np.linspace(-reach, reach, 320)  # an even count steps over 0
    heights = loss.derivative(error)
    if not loss.smooth:  # a jump is a gap, not a steep line
        with np.errstate(invalid="ignore"):
            steps = np.abs(np.diff(heights))
            jumps = 1 + np.flatnonzero(steps > 8 * np.convolve(steps, [1, 0, 1], "same") + 1e-9)
        error, heights = np.insert(error, jumps, np.nan), np.insert(heights, jumps, np.nan)
    return error, heights
