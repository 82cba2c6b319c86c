"""Points in a plane, with or without a class each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lossapp.compute.arrays import Array, Indices, Mask, Span

HELD_OUT_SHARE = 1 / 3
LARGEST = 2e150  # the square of anything larger overflows
PER_POINT = ("x", "y", "labels", "wobble", "lot")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Immutable and compared by identity, so that it can key a cache.

    A regression predicts y from x. A classifier predicts the label from both.
    """

    x: Array
    y: Array
    labels: Indices  # into `classes`; all 0 when there are none
    wobble: Array  # each point's draw of unit noise; 0 for measured and hand-placed points
    lot: Array  # each point's draw from [0, 1), which fixes the shuffle and the split
    x_span: Span  # the plot's frame, kept through edits so that the axes stay still
    y_span: Span
    x_name: str = "x"
    y_name: str = "y"
    label_name: str = "class"
    classes: tuple[str, ...] = ()
    title: str = ""
    credit: str = ""
    simulated: bool = False

    def __post_init__(self) -> None:
        for name in PER_POINT:
            getattr(self, name).setflags(write=False)

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike, labels: ArrayLike | None = None) -> Self:
        """Measured points, framed and shuffled. Name them with `dataclasses.replace`."""
        xs, ys = np.array(x, dtype=float), np.array(y, dtype=float)
        count = len(xs)
        return cls(
            x=xs,
            y=ys,
            labels=np.array(np.zeros(count) if labels is None else labels, dtype=np.intp),
            wobble=np.zeros(count),
            lot=np.random.RandomState(0).permutation(count) / max(count, 1),
            x_span=frame(xs),
            y_span=frame(ys),
        )

    @classmethod
    def simulate(
        cls, x: ArrayLike, y: ArrayLike, seed: int, x_span: Span, y_span: Span, **names: Any
    ) -> Self:
        """Points on a known truth, each with a draw of noise for `sample` to scale."""
        truth = cls.of(x, y)
        # Of NumPy's generators, only RandomState promises the same stream in every release.
        wobble = np.random.RandomState(seed).standard_normal(len(truth))
        return replace(truth, wobble=wobble, x_span=x_span, y_span=y_span, simulated=True, **names)

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"Dataset({len(self)} points in {self.x_span} × {self.y_span}, {self.classes})"

    def check(self) -> None:
        """Raise ValueError unless this is a data set that the lessons can show."""
        if any(len(getattr(self, name)) != len(self) for name in PER_POINT):
            raise ValueError("a data set's columns differ in length")
        if self.labels.max(initial=0) >= max(len(self.classes), 1):
            raise ValueError("a point's class is missing from the list of classes")
        for column, (low, high) in ((self.x, self.x_span), (self.y, self.y_span)):
            if not np.abs(column).max(initial=0) <= LARGEST:
                raise ValueError("numbers beyond ±10¹⁵⁰ are too large to square")
            if not -2 * LARGEST <= low < high <= 2 * LARGEST:
                raise ValueError("a data set's frame is empty or too large")

    @property
    def spans(self) -> tuple[Span, Span]:
        return self.x_span, self.y_span

    @property
    def height(self) -> float:
        """Of the frame: the yardstick for anything in the units of y."""
        return self.y_span[1] - self.y_span[0]

    @cached_property
    def features(self) -> Array:
        """One row (x, y) for each point: what a classifier sees."""
        return np.column_stack([self.x, self.y])

    @cached_property
    def held_out(self) -> Mask:
        return self.lot >= 1 - HELD_OUT_SHARE

    @cached_property
    def shuffle(self) -> Indices:
        return np.argsort(self.lot, kind="stable")

    def rows(self, which: slice | Indices | Mask) -> Self:
        return replace(self, **{name: getattr(self, name)[which] for name in PER_POINT})

    def without_classes(self) -> Self:
        labels = np.zeros_like(self.labels)
        return replace(self, labels=labels, classes=(), label_name=Dataset.label_name)

    def moved(self, index: int, x: float, y: float) -> Self:
        x, y = _squarable(x), _squarable(y)
        return self._changed(index, x=x, y=y, wobble=0.0)._framing(x, y)

    def relabelled(self, index: int, label: int) -> Self:
        return self._changed(index, labels=label)

    def inserted(self, index: int, x: float, y: float, label: int = 0) -> Self:
        x, y = _squarable(x), _squarable(y)
        return self._grown(index, x, y, label)._framing(x, y)

    def appended(self, x: float, y: float) -> Self:
        """With one more point, for which the frame does not grow."""
        return self._grown(len(self), x, y, 0)

    def removed(self, rows: Sequence[int]) -> Self:
        return self.rows(np.delete(np.arange(len(self)), rows))

    def reframed(self) -> Self:
        """With a closer frame, if measured points fill less than half of theirs."""

        def closer(span: Span, column: Array) -> Span:
            low, high = frame(column)
            loose = (
                not self.simulated and np.ptp(column) > 0 and 2 * (high - low) < span[1] - span[0]
            )
            return (low, high) if loose else span

        return replace(self, x_span=closer(self.x_span, self.x), y_span=closer(self.y_span, self.y))

    def resampled(self) -> Self:
        """Fresh noise for the simulated points. Hand-placed points stay where they are."""
        fresh = np.random.default_rng().standard_normal(len(self))
        return replace(self, wobble=np.where(self.wobble == 0, 0.0, fresh))

    def _grown(self, index: int, x: float, y: float, label: int) -> Self:
        point = {"x": x, "y": y, "labels": label, "wobble": 0.0, "lot": 0.0}
        columns: dict[str, Any] = {}
        for name, value in point.items():
            column = getattr(self, name)
            columns[name] = np.concatenate([column[:index], [value], column[index:]])
        return replace(self, **columns)

    def _changed(self, index: int, **values: float) -> Self:
        columns = {name: getattr(self, name).copy() for name in values}
        for name, value in values.items():
            columns[name][index] = value
        return replace(self, **columns)

    def _framing(self, x: float, y: float) -> Self:
        def holding(span: Span, value: float, column: Array) -> Span:
            return span if span[0] <= value <= span[1] else frame(column)

        return replace(
            self, x_span=holding(self.x_span, x, self.x), y_span=holding(self.y_span, y, self.y)
        )


def golden_steps(count: int, first: float) -> Array:
    """Places in [0, 1). Each falls in a widest gap so far, so the first N cover it for any N."""
    return np.asarray((first + 0.618034 * np.arange(count)) % 1, dtype=float)


def _squarable(value: float) -> float:
    return min(max(value, -LARGEST), LARGEST)


def frame(values: Array) -> Span:
    """An axis range with some air around the values, reaching 0 when that is near."""
    if not len(values):
        return 0.0, 1.0
    low, high = float(values.min()), float(values.max())
    air = max(0.08 * (high - low), 1e-12 * abs(high)) if high > low else abs(high) / 2 or 1.0
    if 0 < low < high / 3:
        return 0.0, high + air
    return low - air, high + air


@lru_cache(maxsize=8)
def sample(data: Dataset, count: int, noise: float = 0.0) -> Dataset:
    """The first `count` points, with noise of this size on the y of the simulated ones."""
    first = data.rows(slice(count))
    # Two decimals, so that the arithmetic can be checked by hand.
    y = np.where(first.wobble == 0, first.y, np.round(first.y + noise * first.wobble, 2))
    low, high = data.y_span
    if len(y) and not low <= y.min() <= y.max() <= high:
        low, high = min(low, frame(y)[0]), max(high, frame(y)[1])
    return replace(first, y=y, y_span=(low, high))
