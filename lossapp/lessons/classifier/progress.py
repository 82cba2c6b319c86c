"""The cost and the accuracy at each step of training."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.training import TrainingRun
from lossapp.framework.marks import Curve, Label, Mark, Points, Side
from lossapp.framework.numbers import ceiling, number, percent
from lossapp.framework.screen import Axis, Column, Plot
from lossapp.i18n import _
from lossapp.lessons.classifier.state import STEPS
from lossapp.lessons.common.models.boundaries import BestWeights
from lossapp.lessons.common.plots import costs

EVERY_STEP = np.arange(STEPS + 1.0)


def progress_plots(
    run: TrainingRun | None, step: int | None, count: int, loss: str, best: BestWeights | None
) -> Column:
    """The cost and the accuracy so far. With no step, those of the whole run."""
    across, top = (0.0, float(STEPS)), ceiling(float(run.costs.max())) if run else 1.0
    upper: list[Mark] = [costs.computing(across, (0, top))]
    lower: list[Mark] = []
    said = [_("Still training.")] * 2
    if run:
        right = 100 - 100 * run.mistakes / count
        upper = []
        if best and best.cost > 0:
            word = _("limit") if best.is_limit else _("best")
            side: Side = "below-right" if best.cost > top / 6 else "above-right"
            upper += [
                Curve(across, (best.cost,) * 2, "muted", 1.5, "dashed", optimum=True),
                Label(0, best.cost, word, "muted", side, bold=False, gap=4, optimum=True),
            ]
        upper += _trace(run.costs, step, loss)
        lower = _trace(right, step, "ink")
        said = [
            _("The cost goes from {first} to {last}.").format(
                first=number(run.costs[0]), last=number(run.costs[-1])
            ),
            _("The accuracy goes from {first} to {last}.").format(
                first=percent(right[0] / 100), last=percent(right[-1] / 100)
            ),
        ]
    cost, accuracy = Axis(_("cost"), (0, top)), Axis(_("accuracy (%)"), (0, 104))
    return Column(
        [
            Plot("progress", _("Cost per step"), said[0], Axis("", across), cost, upper),
            Plot(
                "accuracy-curve",
                _("Accuracy per step"),
                said[1],
                Axis(_("step"), across),
                accuracy,
                lower,
            ),
        ]
    )


def _trace(values: Array, step: int | None, role: str) -> list[Mark]:
    if step is None:
        return [Curve(EVERY_STEP, values, role, dash="solid")]
    so_far = Curve(EVERY_STEP[: step + 1], values[: step + 1], role, dash="solid")
    return [so_far, Points((step,), (values[step],), role, size=16)]
