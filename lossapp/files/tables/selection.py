"""The rows that the chosen columns leave usable, and an account of the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.dataset import Dataset
from lossapp.files.tables.cells import UNCALCULATED, is_missing
from lossapp.files.tables.classes import Classes
from lossapp.files.tables.column import Column
from lossapp.files.tables.errors import Ambiguous, TableError, counted, listed, not_numeric, quoted
from lossapp.files.tables.grid import blocks
from lossapp.files.tables.limits import MAX_CLASSES
from lossapp.files.tables.suspects import missing_codes, stray_labels
from lossapp.files.tables.table import Table

SUSPECTS: dict[str | bool, str] = {"skip": "leave those rows out", "keep": "they are data"}


class LeftOut(NamedTuple):
    reason: str
    lines: Indices

    def __str__(self) -> str:
        count = len(self.lines)
        lines = ", ".join(map(str, self.lines[:5])) + (", ..." if count > 5 else "")
        return (
            f"{counted(count, 'row')} left out for {self.reason} (line{'s' * (count > 1)} {lines})."
        )


@dataclass(frozen=True, eq=False)
class Selection:
    title: str
    columns: tuple[Column, ...]
    values: Array  # a row for each row used, a column for each of `columns`
    lines: Indices
    label_name: str | None
    labels: Indices  # into `classes`; all 0 without a label column
    classes: tuple[str, ...]
    left_out: tuple[LeftOut, ...]  # each row under its first reason only
    notices: tuple[str, ...]  # the table's, and those of these columns

    def __len__(self) -> int:
        return len(self.values)

    @property
    def skipped(self) -> int:
        return sum(len(group.lines) for group in self.left_out)


def select(table: Table, numbers: Sequence[str], label: str | None = None) -> Selection:
    columns = tuple(map(table.column, numbers))
    values = np.column_stack([_values(column) for column in columns])
    notices = [*table.notices, *(notice for column in columns for notice in column.notices)]
    left_out = [LeftOut(*group) for group in table.set_aside.items()]
    used = np.ones(len(table), dtype=bool)

    def leave_out(rows: Mask, reason: str) -> None:
        if (rows & used).any():
            left_out.append(LeftOut(reason, table.lines[rows & used]))
            used[rows] = False

    def suspect(column: Column, rows: Mask, always_ask: bool = False) -> None:
        """One 9999 may well be an outlier, which is this app's subject. Two are a code."""
        if not (rows & used).any() or table.options.suspects == "keep":
            return
        first = np.argmax(rows & used)
        cell, name = quoted(column.cells[first]), quoted(column.name)
        doubt = f"{cell} (line {table.lines[first]:,}, column {name}) could stand for a gap"
        if table.options.suspects == "skip":
            leave_out(rows, f"a value that stands for a gap in {name}, such as {cell}")
        elif always_ask or rows.sum() > 1:
            raise Ambiguous(f"{doubt}, unlike the other values.", "suspects", SUSPECTS)
        else:
            notices.append(f"{doubt}, but is used.")

    for column, unread in zip(columns, np.isnan(values).T, strict=True):
        if unread.any():
            formulas = column.cells == UNCALCULATED
            leave_out(formulas, f"a formula with no stored value in {quoted(column.name)}")
        gaps = unread.copy()
        gaps[unread] = [is_missing(cell) for b in blocks(column.cells[unread]) for cell in b]
        leave_out(gaps, f"a missing value in {quoted(column.name)}")
        example = quoted(column.cells[np.argmax(unread & used)])
        wanted = "date" if column.is_time else "number"
        leave_out(unread, f"an unreadable {wanted} in {quoted(column.name)}, such as {example}")
    for column, read in zip(columns, values.T, strict=True):
        if column.role == "measure":
            suspect(column, missing_codes(read))

    classes = Classes((), np.zeros(len(table), dtype=np.intp), ())
    if label is not None:
        column = table.column(label)
        label = column.name
        if column.doubt and not isinstance(column.doubt, Ambiguous):
            raise column.doubt
        if column.classes is None:
            raise _too_many_classes(label)
        classes = column.classes
        leave_out(classes.labels < 0, f"a missing label in {quoted(label)}")
        codes = missing_codes(column.values) if column.values is not None else False
        strays = stray_labels(np.where(used, classes.labels, -1))
        suspect(column, codes | strays, always_ask=bool(strays.any()))
        if classes.merged:
            notices.append(f"Labels merged with another spelling: {listed(classes.merged)}.")
    if not used.any():
        raise TableError(f"No row can be used: {max(left_out, key=lambda g: len(g.lines))}")

    present, labels = np.unique(classes.labels[used], return_inverse=True)
    names = () if label is None else tuple(classes.names[index] for index in present)
    if label is not None and (len(names) > MAX_CLASSES or len(names) == len(labels) > 3):
        raise _too_many_classes(label)
    values, lines = values[used], table.lines[used]
    if _ends_in_sums(values):
        notices.append(f"Line {lines[-1]:,} is used, but equals the sum of the rows above it.")
    return Selection(
        table.title, columns, values, lines, label, labels, names, tuple(left_out), tuple(notices)
    )


def to_dataset(selection: Selection) -> Dataset:
    """The points of a selection of two columns, x and y."""
    x, y = selection.columns
    return replace(
        Dataset.of(selection.values[:, 0], selection.values[:, 1], selection.labels),
        x_name=x.axis_name,
        y_name=y.axis_name,
        label_name=selection.label_name or Dataset.label_name,
        classes=selection.classes,
        title=selection.title,
    )


def _values(column: Column) -> Array:
    if column.doubt:
        raise column.doubt
    if column.values is None:
        raise TableError(not_numeric(column.name, column.first_word()))
    return column.values


def _too_many_classes(name: str) -> TableError:
    return TableError(
        f"Column {quoted(name)} has too many classes: labels must repeat from row to row, "
        f"with at most {MAX_CLASSES} different ones."
    )


def _ends_in_sums(values: Array) -> bool:
    """Whether the last row looks like a total that nobody labelled."""
    with np.errstate(all="ignore"):
        sums = values[:-1].sum(axis=0)
        return len(values) > 4 and sums.all() and np.allclose(sums, values[-1], rtol=1e-9, atol=0)
