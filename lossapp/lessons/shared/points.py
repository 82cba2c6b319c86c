"""A lesson's data: how it is held, edited and drawn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Self

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Indices, Span
from lossapp.compute.dataset import Dataset, sample
from lossapp.lesson.controls import Button, Changes, Knob, Slider
from lossapp.lesson.marks import CLASS_SHAPES, Editor, Mark, Points
from lossapp.lesson.screen import Axis, Plot
from lossapp.lesson.state import State
from lossapp.lesson.work import CLASS_SIZED

EVERY_POINT = 10**7
MOST_DRAWN = 2000
CROWD = 80  # from this many points on, they are drawn smaller


def _counts(state: "PointsState") -> Span:
    return 1, len(state.data)


Count = Annotated[int, Slider("Points N", "Use the first N points.", _counts, whole=True)]
Noise = Annotated[float, Slider("Noise", "How far simulated points stray from the truth.", (0, 3))]


class PointsState(State, frozen=True, kw_only=True):
    """For lessons that predict y from x. A subclass gives the defaults."""

    data: Dataset
    count: Count
    noise: Noise

    @property
    def points(self) -> Dataset:
        """The data as it stands on screen."""
        return sample(self.data, self.count, self.noise)

    def adopt(self, data: Dataset) -> Self:
        return self.edited({"data": data, "count": EVERY_POINT})

    def count_knob(self) -> Knob:
        return replace(self.knob("count"), value=len(self.points))

    def noise_controls(self) -> list[Knob | Button]:
        if not self.data.simulated:
            return []
        fresh = Button("New sample", "Draw fresh noise.", lambda: {"data": self.data.resampled()})
        return [self.knob("noise"), fresh]

    def editor(self) -> Editor:
        data, shown = self.data, len(self.points)

        def add(x: float, y: float, label: int) -> Changes:
            return {"data": data.inserted(shown, x, y, label), "count": max(self.count, shown) + 1}

        def remove(row: int) -> Changes:
            return {"data": data.removed(row), "count": self.count - 1}

        return Editor(self.points, lambda row, x, y: {"data": data.moved(row, x, y)}, add, remove)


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
    # A crowd goes first, where it is cached while the model moves.
    marks = [*points, *under, *over] if len(data) > CLASS_SIZED else [*under, *points, *over]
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
