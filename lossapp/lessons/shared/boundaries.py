"""A boundary between two classes: over the data, on its loss curve, and as arithmetic."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lossapp.compute.arrays import Array, Span
from lossapp.compute.boundary import Boundary, Frame, Verdict, zero_line
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import Brier, ClassificationLoss, CrossEntropy
from lossapp.compute.losses.base import signs
from lossapp.compute.losses.probability import sigmoid
from lossapp.lesson.marks import CLASS_SHAPES, Area, Boxes, Curve, Dash, Label, Mark, Points
from lossapp.lesson.numbers import ceiling, number
from lossapp.lesson.screen import Axis, Plot, Sheet
from lossapp.lessons.shared.scatter import class_role, drawn_rows, point_size
from lossapp.lessons.shared.sheets import column_names, mean_totals, snippet

MOST_MARKED = 400  # of a crowd, only so many get a mark of their own


def boundary_marks(
    data: Dataset,
    weights: Array,
    name: str = "",
    role: str = "ink",
    *,
    level: float = 0,
    width: float = 3,
    dash: Dash | None = None,
) -> list[Mark]:
    """The line on which the score is `level`. Its name is at the top, or at the foot below 0."""
    ends = zero_line(weights - (level, 0, 0))
    if ends is None:
        return []
    x, y = Frame.of(data).xy(ends).T
    marks: list[Mark] = [Curve(x, y, role, width, dash)]
    if name:
        end = y.argmin() if level < 0 else y.argmax()
        marks.append(Label(x[end], y[end], name, role, "centre"))
    return marks


def band_marks(
    data: Dataset, weights: Array, scores: Span, role: str, opacity: float
) -> list[Mark]:
    """A tint on the strip where the score lies between these two."""
    if not weights[1:].any():
        return []
    boundary = Boundary.of(weights)
    edges = np.clip(boundary.position + np.repeat(scores, 2) / boundary.confidence, -1.5, 1.5)
    (across, up), ends = boundary.normal, (-1.5, 1.5, 1.5, -1.5)
    x, y = Frame.of(data).xy(np.outer(edges, (across, up)) + np.outer(ends, (-up, across))).T
    return [Area(x, y, role, opacity)]


def margin_plot(
    data: Dataset, verdict: Verdict, title: str, up: str, under: Sequence[Mark] = ()
) -> Plot:
    """The loss against the margin, with each point in its place on the curve."""
    loss, rows = verdict.loss, drawn_rows(data, MOST_MARKED)
    margins, losses, labels = verdict.margins[rows], verdict.losses[rows], data.labels[rows]
    right = ceiling(max(3, margins.max()))
    left = -ceiling(max(2, right / 3, -margins.min()))
    top = 1.2 * float(loss.value(np.array(left)))
    marks: list[Mark] = [
        Boxes((-1e300,), (-1e300,), (0,), (1e300,), "panel"),
        *under,
        _loss_curve(loss),
        Label(0, top, "wrong", "muted", "below-left", bold=False, gap=12),
        Label(0, top, "right", "muted", "below-right", bold=False, gap=12),
    ]
    for label in (0, 1):
        own, shape = labels == label, CLASS_SHAPES[label]
        marks.append(Points(margins[own], losses[own], class_role(label), shape, point_size(data)))
    return Plot(
        "Each loss",
        f"The loss against the margin. The largest is {number(float(verdict.losses.max()))}.",
        Axis("margin t·s", (left, right)),
        Axis(up, (-0.04 * top, top)),
        marks,
        title=title,
    )


@lru_cache(maxsize=8)
def _loss_curve(loss: ClassificationLoss) -> Curve:
    """Far wider than the plot, so that it stays the same while the axes change."""
    side = np.concatenate([[1e-9], np.arange(1, 31) / 5, [7, 8, 10, 20, 1e9]])
    margins = np.concatenate([-side[::-1], side])
    return Curve(margins, loss.value(margins), loss.name, dash="solid")


def margin_columns(data: Dataset, verdict: Verdict) -> dict[str, Array]:
    sign = signs(data.labels.astype(float))
    return {"x₁": data.x, "x₂": data.y, "t": sign, "score s": sign * verdict.margins + 0.0}


def score_snippet(data: Dataset, weights: Array, *lines: str, **values: ArrayLike) -> str:
    """Sets `y` to the labels and `score` to the scores, from weights in the user's own units."""
    frame = Frame.of(data)
    known: Mapping[str, ArrayLike] = {
        "x1": data.x,
        "x2": data.y,
        "y": data.labels,
        "centre": frame.centre,
        "w": (weights[..., 1:] / frame.half).T,
        "b": weights[..., 0],
    }
    return snippet(
        {**known, **values},
        "x = np.column_stack([x1, x2]) - centre",
        "score = x @ w + b",
        *lines,
        comment=f"{column_names(data, 'x1', 'x2')}; y indexes {data.classes!r}".removeprefix("; "),
    )


def verdict_sheet(data: Dataset, verdict: Verdict, loss_title: str, cost_title: str) -> Sheet:
    """Its columns are the letters of the loss's formula: t and s, or y and p."""
    columns = margin_columns(data, verdict)
    if isinstance(verdict.loss, CrossEntropy | Brier):
        p = sigmoid(columns["score s"])
        columns = {"x₁": data.x, "x₂": data.y, "y": data.labels.astype(float), "p = σ(s)": p}
    value, slope = verdict.loss.numpy()
    return Sheet(
        loss_title,
        {**columns, "loss": verdict.losses},
        mean_totals(cost_title, verdict.losses),
        lambda: score_snippet(
            data,
            verdict.weights,
            f"cost = np.mean({value})  # {loss_title}",
            f"pull = {slope}  # each loss's derivative",
            "gradient = np.append(pull @ x, pull.sum()) / len(y)  # by w, then by b",
        ),
    )
