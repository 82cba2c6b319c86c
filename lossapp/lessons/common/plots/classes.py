"""Points with a class each: how they are edited and named."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span, Viewport
from lossapp.compute.boundary import Frame
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.framework.controls import Editor
from lossapp.framework.marks import Label, Mark, Points, Shading, Side
from lossapp.framework.screen import Plot
from lossapp.lessons.common.models.thinning import drawn_rows
from lossapp.lessons.common.plots.scatter import class_role, data_plot, scatter

_SIDES: tuple[Side, ...] = (
    "right", "above-right", "above", "above-left", "left", "below-left", "below", "below-right",
)  # fmt: skip


def class_editor(data: Dataset, field: str) -> Editor:
    """Edits the data set that a State holds in this field."""
    return Editor(
        data,
        move=lambda row, x, y: {field: data.moved(row, x, y)},
        add=lambda x, y, label: {field: data.inserted(len(data), x, y, label)},
        remove=lambda rows: {field: data.removed(rows)},
        relabel=lambda row, label: {field: data.relabelled(row, label)},
    )


@cached(8)
def class_labels(data: Dataset, roles: tuple[str, ...] = ()) -> tuple[Mark, ...]:
    """Each class's name, at the edge of its points on the side away from the others."""
    rows = drawn_rows(data)
    spots, labels = Frame.of(data).uv(np.array([data.x[rows], data.y[rows]]).T), data.labels[rows]
    middle, marks = spots.mean(axis=0), []
    for label, name in enumerate(data.classes):
        own = np.flatnonzero(labels == label)
        if len(own):
            away = spots[own].mean(axis=0) - middle
            edge = rows[own[(spots[own] @ away).argsort()[int(0.98 * len(own))]]]
            side = _SIDES[round(math.atan2(away[1], away[0]) / (math.pi / 4)) % 8]
            role = roles[label] if roles else class_role(label)
            marks.append(Label(data.x[edge], data.y[edge], name, role, side, 19, gap=12))
    return tuple(marks)


@cached(8)
def class_points(data: Dataset, viewport: Viewport, roles: tuple[str, ...]) -> tuple[Mark, ...]:
    """The scatter by class, for classes that have colours of their own."""
    points = [mark for mark in scatter(data, viewport, by_class=True) if isinstance(mark, Points)]
    return tuple(replace(mark, role=role) for mark, role in zip(points, roles, strict=True))


def class_plot(
    data: Dataset,
    viewport: Viewport,
    field: str,
    description: str,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    *,
    points: Sequence[Mark] | None = None,
    key: str = "",
) -> Plot:
    """The named classes of the data set that a State holds in this field, ready to be edited."""
    points = scatter(data, viewport, by_class=True) if points is None else points
    over = [*over, *class_labels(data)]
    editor = class_editor(data, field)
    plot = data_plot(data, viewport, description, under, over, editor, points=points, key=key)
    return replace(plot, picks_classes=True)


def signed_shading(values: Array, x_span: Span, y_span: Span) -> Shading:
    """Values from −1 to 1, in class 0's colour where negative and class 1's where positive."""
    weights = np.maximum(values[..., None] * np.array([-1, 1], values.dtype), 0)
    return Shading(weights, (class_role(0), class_role(1)), x_span, y_span)
