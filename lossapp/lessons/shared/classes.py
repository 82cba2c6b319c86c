"""Points with a class each: the cats and dogs, and how such points are edited and named."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from msgspec import structs

from lossapp.compute.boundary import Frame
from lossapp.compute.dataset import Dataset
from lossapp.lesson.marks import Editor, Label, Mark, Points, Side
from lossapp.lesson.screen import Plot
from lossapp.lessons.shared.scatter import class_role, data_plot, drawn_rows, scatter

_SIDES: tuple[Side, ...] = (
    "right", "above-right", "above", "above-left", "left", "below-left", "below", "below-right",
)  # fmt: skip
_CATS = [
    (20.0, 3.0), (22.0, 4.8), (23.0, 2.2), (23.5, 6.2), (25.0, 3.8), (26.5, 5.2),
    (28.0, 2.8), (20.0, 6.6), (29.0, 5.2), (31.0, 3.6), (24.5, 8.0), (27.5, 7.0),
]  # fmt: skip
_DOGS = [
    (27.0, 12.2), (31.5, 10.2), (36.0, 6.4), (32.5, 13.6), (35.0, 10.8), (38.5, 8.8),
    (38.5, 13.0), (36.0, 16.0), (42.0, 11.0), (43.0, 15.4), (40.5, 17.4), (46.0, 13.6),
]  # fmt: skip
_HEIGHT, _WEIGHT = np.transpose(_CATS + _DOGS)
PETS = replace(
    Dataset.of(_HEIGHT, _WEIGHT, [0] * len(_CATS) + [1] * len(_DOGS)),
    x_span=(16.0, 50.0),
    y_span=(0.0, 20.0),
    x_name="height (cm)",
    y_name="weight (kg)",
    label_name="animal",
    classes=("cat", "dog"),
    title="Simulated cats and dogs",
    simulated=True,
)


def class_editor(data: Dataset, field: str) -> Editor:
    """Edits the data set that a State holds in this field."""
    return Editor(
        data,
        move=lambda row, x, y: {field: data.moved(row, x, y)},
        add=lambda x, y, label: {field: data.inserted(len(data), x, y, label)},
        remove=lambda rows: {field: data.removed(rows)},
        relabel=lambda row, label: {field: data.relabelled(row, label)},
    )


@lru_cache(maxsize=8)
def class_labels(data: Dataset, roles: tuple[str, ...] = ()) -> tuple[Mark, ...]:
    """Each class's name, at the edge of its points on the side away from the others."""
    rows = drawn_rows(data)
    spots = Frame.of(data).uv(data.features[rows])
    marks = []
    for label, name in enumerate(data.classes):
        own = np.flatnonzero(data.labels[rows] == label)
        if len(own):
            away = spots[own].mean(axis=0) - spots.mean(axis=0)
            edge = rows[own[np.argsort(spots[own] @ away)[int(0.98 * len(own))]]]
            side = _SIDES[round(np.arctan2(away[1], away[0]) / (np.pi / 4)) % 8]
            role = roles[label] if roles else class_role(label)
            marks.append(Label(data.x[edge], data.y[edge], name, role, side, 19, gap=12))
    return tuple(marks)


@lru_cache(maxsize=8)
def class_points(data: Dataset, roles: tuple[str, ...]) -> tuple[Mark, ...]:
    """The scatter by class, for classes that have colours of their own."""
    points = [mark for mark in scatter(data, by_class=True) if isinstance(mark, Points)]
    return tuple(structs.replace(mark, role=role) for mark, role in zip(points, roles, strict=True))


def class_plot(
    data: Dataset,
    field: str,
    description: str,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    *,
    points: Sequence[Mark] | None = None,
    key: str = "",
) -> Plot:
    """The named classes of the data set that a State holds in this field, ready to be edited."""
    points = scatter(data, by_class=True) if points is None else points
    over = [*over, *class_labels(data)]
    editor = class_editor(data, field)
    return data_plot(data, description, under, over, editor, points=points, key=key)
