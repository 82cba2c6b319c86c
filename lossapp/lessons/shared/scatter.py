"""The plot of a lesson's data, thinned where it is a crowd."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lossapp.compute.arrays import Indices, Span
from lossapp.compute.dataset import Dataset
from lossapp.lesson.marks import CLASS_SHAPES, Curve, Editor, Mark, Points
from lossapp.lesson.screen import Axis, Plot
from lossapp.lesson.work import CLASS_SIZED

MOST_DRAWN = 2000
CROWD = 80  # from this many points on, they are drawn smaller


@lru_cache(maxsize=8)
def drawn_rows(data: Dataset, most: int = MOST_DRAWN) -> Indices:
    """Every row of a small set. Of a large one, a fair sample and the points that stand apart."""
    if len(data) <= most:
        return np.arange(len(data))
    side = int(np.sqrt(most / 2))
    column, row = (
        np.clip((values - low) / (high - low) * side, 0, side - 1).astype(np.intp)
        for values, (low, high) in ((data.x, data.x_span), (data.y, data.y_span))
    )
    one_a_cell = np.full(side * side, -1)
    one_a_cell[row * side + column] = np.arange(len(data))
    fair = np.flatnonzero(data.lot < most / 2 / len(data))[: most // 2]
    return np.union1d(one_a_cell[one_a_cell >= 0], fair)


def point_size(data: Dataset) -> float:
    return 13 if len(data) < CROWD else 9 if len(data) < 600 else 5


@lru_cache(maxsize=8)
def scatter(data: Dataset, by_class: bool = False) -> tuple[Mark, ...]:
    """The points, which can be dragged on a plot that has an editor."""
    rows, size = drawn_rows(data), point_size(data)
    if not by_class:
        return (Points(data.x[rows], data.y[rows], "muted", size=size, rows=rows),)
    marks = []
    for label in range(len(data.classes)):
        own, shape = rows[data.labels[rows] == label], CLASS_SHAPES[label % 6]
        marks.append(Points(data.x[own], data.y[own], class_role(label), shape, size, rows=own))
    return tuple(marks)


def class_role(label: int) -> str:
    return f"class-{label % 6}"


def data_plot(
    data: Dataset,
    description: str,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    editor: Editor | None = None,
    *,
    points: Sequence[Mark] | None = None,
    x_span: Span | None = None,
    y_span: Span | None = None,
    key: str = "",
) -> Plot:
    """The points, with marks under and over them. `points` replaces the plain scatter."""
    points = scatter(data) if points is None else points
    if len(data) < CROWD:
        marks = [*under, *points, *over]
    elif len(data) <= CLASS_SIZED:  # so many points would hide a line under them
        lines = [mark for mark in under if isinstance(mark, Curve)]
        marks = [*(mark for mark in under if not isinstance(mark, Curve)), *points, *lines, *over]
    else:  # first, where they are cached while the model moves
        marks = [*points, *under, *over]
    return Plot(
        "Data",
        f"{len(data):,} points of {data.y_name} against {data.x_name}. {description}",
        Axis(data.x_name, x_span or data.x_span),
        Axis(data.y_name, y_span or data.y_span),
        marks,
        title=_caption(data, key),
        editor=editor,
    )


def _caption(data: Dataset, key: str) -> str:
    drawn = len(drawn_rows(data))
    thinned = f"{drawn:,} of {len(data):,} points drawn, all used" if drawn < len(data) else ""
    return " · ".join(filter(None, [thinned, data.title, key]))
