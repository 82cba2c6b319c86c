"""The cost and the accuracy at each step of training."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.training import Run
from lossapp.lesson.marks import Curve, Label, Mark, Points, Side
from lossapp.lesson.numbers import ceiling, number, percent
from lossapp.lesson.screen import Axis, Column, Plot
from lossapp.lessons.classifier.optimum import Optimum
from lossapp.lessons.classifier.state import STEPS
from lossapp.lessons.shared import costs

EVERY_STEP = np.arange(STEPS + 1.0)


def progress_plots(
    run: Run | None, step: int | None, count: int, loss: str, optimum: Optimum | None
) -> Column:
    """The cost and the accuracy so far. With no step, those of the whole run."""
    across, top = (0.0, float(STEPS)), ceiling(float(run.costs.max())) if run else 1.0
    upper: list[Mark] = [costs.computing(across, (0, top))]
    lower: list[Mark] = []
    said = ["Still training."] * 2
    if run:
        right = 100 - 100 * run.mistakes / count
        upper = []
        if optimum and optimum.cost:
            word = "limit" if optimum.endless else "best"
            side: Side = "below-right" if optimum.cost > top / 6 else "above-right"
            upper += [
                Curve(across, (optimum.cost,) * 2, "muted", 1.5, "dashed"),
                Label(0, optimum.cost, word, "muted", side, bold=False, gap=4),
            ]
        upper += _trace(run.costs, step, loss)
        lower = _trace(right, step, "ink")
        said = [
            f"The cost goes from {number(run.costs[0])} to {number(run.costs[-1])}.",
            f"The accuracy goes from {percent(right[0] / 100)} to {percent(right[-1] / 100)}.",
        ]
    cost, accuracy = Axis("cost", (0, top)), Axis("accuracy (%)", (0, 104))
    return Column(
        [
            Plot("Cost per step", said[0], Axis("", across), cost, upper),
            Plot("Accuracy per step", said[1], Axis("step", across), accuracy, lower),
        ]
    )


def _trace(values: Array, step: int | None, role: str) -> list[Mark]:
    if step is None:
        return [Curve(EVERY_STEP, values, role, dash="solid")]
    so_far = Curve(EVERY_STEP[: step + 1], values[: step + 1], role, dash="solid")
    return [so_far, Points((step,), (values[step],), role, size=16)]
