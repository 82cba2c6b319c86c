"""A cost as a curve over one parameter, and the marks that stand on it."""

from collections.abc import Callable, Sequence

import numpy as np

from lossapp.compute.arrays import Span, Spot
from lossapp.compute.losses import Loss
from lossapp.framework.controls import Changes
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Curve, Handle, Label, Mark, Side
from lossapp.framework.numbers import ceiling
from lossapp.framework.screen import Axis, Plot
from lossapp.i18n import _
from lossapp.lessons.common.models.fits import CostCurve
from lossapp.lessons.common.plots.shapes import drop_line, zero_level


def cost_plot(
    plot_id: str,
    loss: Loss,
    curve: CostCurve | None,
    across: Axis,
    description: str,
    marks: Sequence[Mark] = (),
    *,
    lowest: Spot | None = None,
    span: Span | None = None,
) -> Plot:
    """The curve goes exactly through `lowest`, which may be a kink between two samples."""
    shown: list[Mark] = [computing(across.span, span or (0, 1))]
    if curve:
        values, costs = curve.values, curve.costs
        if lowest and values[0] < lowest[0] < values[-1]:
            at = np.searchsorted(values, lowest[0])
            values, costs = np.insert(values, at, lowest[0]), np.insert(costs, at, lowest[1])
        shown = [Curve(values, costs, loss.name)]
        span = span or cost_span(float(costs.min()), float(costs.max()))
        if span[0] < 0:
            shown.insert(0, zero_level(across.span))
    up = Axis(title(loss), span or (0, 1))
    return Plot(
        plot_id,
        _("{loss} curve").format(loss=title(loss)),
        description,
        across,
        up,
        [*shown, *marks],
    )


def cost_span(least: float, most: float) -> Span:
    return -ceiling(-least) if least < 0 else 0.0, ceiling(most)


def computing(x: Span, y: Span) -> Label:
    return Label(sum(x) / 2, sum(y) / 2, _("computing …"), "muted", "centre", bold=False)


def minimum_marks(
    spot: Spot,
    role: str,
    name: str,
    go_there: Callable[[], Changes] | None = None,
    side: Side = "above",
) -> list[Mark]:
    """A star, which can be clicked to go there exactly."""
    return [
        _star(spot, _("the minimum"), role, go_there),
        Label(*spot, name, role, side, gap=16, anchored=True, optimum=True),
    ]


def maximum_marks(spot: Spot, role: str, name: str, go_there: Callable[[], Changes]) -> list[Mark]:
    return [
        _star(spot, _("the maximum"), role, go_there),
        Label(*spot, name, role, gap=16, anchored=True, optimum=True),
    ]


def _star(spot: Spot, name: str, role: str, go_there: Callable[[], Changes] | None) -> Handle:
    return Handle(*spot, name, click=go_there, role=role, shape="star", size=18, optimum=True)


def tangent_marks(spot: Spot, gradient: float, across: Span) -> list[Mark]:
    (x, y), reach = spot, 0.13 * (across[1] - across[0])
    return [Curve((x - reach, x + reach), (y - reach * gradient, y + reach * gradient), width=2)]


def marker(spot: Spot, name: str, move: Callable[[float, float], Changes]) -> list[Mark]:
    """Where the model is on a cost curve. A drag anywhere on the plot moves it."""
    return [drop_line(*spot), Handle(*spot, name, move, anywhere=True)]
