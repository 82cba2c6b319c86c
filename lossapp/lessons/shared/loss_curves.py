"""Losses against one example's error, and their formulas."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses import MAE, MSE, RMSE, Loss, MeanError, RegressionLoss
from lossapp.lesson.guide import Formula
from lossapp.lesson.marks import Curve, Label, Mark
from lossapp.lesson.screen import Axis, Plot
from lossapp.lessons.shared.costs import cost_span
from lossapp.lessons.shared.shapes import zero_level

SUM = r"\frac{1}{N}\sum_n"
COSTS = {
    MeanError.name: (rf"{SUM} (\hat y_n - y_n)", "the mean of the errors"),
    MAE.name: (rf"{SUM} |\hat y_n - y_n|", "the mean of the absolute errors"),
    MSE.name: (rf"{SUM} (\hat y_n - y_n)^2", "the mean of the squared errors"),
    RMSE.name: (
        rf"\sqrt{{{SUM} (\hat y_n - y_n)^2}}",
        "the root of the mean of the squared errors",
    ),
}


def cost_formula(loss: Loss) -> Formula:
    """The whole cost for the four that have a name as a cost, and otherwise the loss."""
    if loss.name not in COSTS:
        return loss_formula(loss)
    latex, spoken = COSTS[loss.name]
    title = "" if isinstance(loss, MeanError) else rf"\mathrm{{{loss.title}}} = "
    return Formula(title + latex, f"{loss.title} is {spoken}", loss.name)


def loss_formula(loss: Loss) -> Formula:
    return Formula(rf"\ell = {loss.formula}", f"The {loss.title} loss is {loss.spoken}", loss.name)


def derivative_formula(loss: Loss) -> Formula:
    spoken = f"Its derivative is {loss.spoken_gradient}"
    return Formula(rf"\ell' = {loss.gradient_formula}", spoken, loss.name)


def loss_plots(
    losses: Sequence[RegressionLoss],
    reach: float,
    on_loss: Sequence[Mark] = (),
    on_derivative: Sequence[Mark] = (),
) -> tuple[Plot, Plot]:
    """The losses, and under them their derivatives, for errors up to `reach` either way."""
    names = ", ".join(loss.title for loss in losses)
    plots = []
    for derivative, title, extra in (
        (False, "loss ℓ", on_loss),
        (True, "derivative ℓ′", on_derivative),
    ):
        across = Axis("error δ = ŷ − y" if derivative else "", (-reach, reach))
        curves = [_sampled(loss, reach, derivative) for loss in losses]
        values = np.concatenate([y[np.isfinite(y)] for _, y in curves] + [np.zeros(1)])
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
                ends.append(f"{loss.title} {y[-1]:.3g}")
                if len(losses) > 1:
                    marks.append(Label(x[-1], y[-1], loss.title, loss.name, "above-left"))
        description = f"The {title} of {names}. At an error of {reach:g}: {', '.join(ends)}."
        plots.append(
            Plot(title.capitalize(), description, across, Axis(title, span), [*marks, *extra])
        )
    return plots[0], plots[1]


@lru_cache(maxsize=32)
def _sampled(loss: RegressionLoss, reach: float, derivative: bool) -> tuple[Array, Array]:
    if not derivative:
        error = np.linspace(-reach, reach, 161)
        return error, loss.value(error)
    error = np.linspace(-reach, reach, 320)  # an even count steps over 0
    slope = loss.slope(error)
    if loss.kinks:  # a jump is a gap, not a steep line
        with np.errstate(invalid="ignore"):
            steps = np.abs(np.diff(slope))
            jumps = 1 + np.flatnonzero(steps > 8 * np.convolve(steps, [1, 0, 1], "same") + 1e-9)
        error, slope = np.insert(error, jumps, np.nan), np.insert(slope, jumps, np.nan)
    return error, slope
