"""The rows that the chosen columns leave usable, and an account of the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.files.tables.cells import UNCALCULATED, is_missing
from lossapp.files.tables.classes import Classes
from lossapp.files.tables.column import ParsedColumn
from lossapp.files.tables.errors import Ambiguous, TableError, not_numeric, quoted, quoted_list
from lossapp.files.tables.grid import blocks
from lossapp.files.tables.limits import MAX_CLASSES
from lossapp.files.tables.suspects import missing_codes, stray_labels
from lossapp.files.tables.table import ParsedTable
from lossapp.i18n import _, ngettext

SUSPECTS: dict[str | bool, str] = {"skip": _("leave those rows out"), "keep": _("they are data")}


class LeftOut(NamedTuple):
    reason: str
    lines: Indices

    def __str__(self) -> str:
        count = len(self.lines)
        lines = ", ".join(map(str, self.lines[:5])) + (", ..." if count > 5 else "")
        return ngettext(
            "{count:,} row left out for {reason} (line {lines}).",
            "{count:,} rows left out for {reason} (lines {lines}).",
            count,
        ).format(count=count, reason=self.reason, lines=lines)


@dataclass(frozen=True, eq=False)
class Selection:
    table: ParsedTable
    columns: tuple[ParsedColumn, ...]
    values: Array  # a row for each row used, a column for each of `columns`
    used: Mask  # of the table's rows
    label_name: str | None
    labels: Indices  # into `classes`; all 0 without a label column
    classes: tuple[str, ...]
    left_out: tuple[LeftOut, ...]  # each row under its first reason only
    notices: tuple[str, ...]  # the table's, and those of these columns

    def __len__(self) -> int:
        return len(self.values)

    @property
    def lines(self) -> Indices:
        return self.table.lines[self.used]

    @property
    def skipped(self) -> int:
        return sum(len(group.lines) for group in self.left_out)


def select(table: ParsedTable, numbers: Sequence[str], label: str | None = None) -> Selection:
    columns = tuple(map(table.column, numbers))
    values = np.column_stack([_values(column) for column in columns])
    notices = [*table.notices, *(notice for column in columns for notice in column.notices)]
    left_out = [LeftOut(*group) for group in table.set_aside.items()]
    used = np.ones(len(table), dtype=bool)

    def leave_out(rows: Mask, reason: str) -> None:
        if (rows & used).any():
            left_out.append(LeftOut(reason, table.lines[rows & used]))
            used[rows] = False

    def suspect(column: ParsedColumn, rows: Mask, always_ask: bool = False) -> None:
        """One 9999 may well be an outlier, which is this app's subject. Two are a code."""
        if not (rows & used).any() or table.options.suspects == "keep":
            return
        first = np.argmax(rows & used)
        cell, name = quoted(column.cells[first]), quoted(column.name)
        where = _("{cell} (line {line:,}, column {column})").format(
            cell=cell, line=table.lines[first], column=name
        )
        if table.options.suspects == "skip":
            leave_out(
                rows,
                _("a value that stands for a gap in {name}, such as {cell}").format(
                    name=name, cell=cell
                ),
            )
        elif always_ask or rows.sum() > 1:
            raise Ambiguous(
                _("{where} could stand for a gap, unlike the other values.").format(where=where),
                "suspects",
                SUSPECTS,
            )
        else:
            notices.append(_("{where} could stand for a gap, but is used.").format(where=where))

    for column, unread in zip(columns, np.isnan(values).T, strict=True):
        if unread.any():
            formulas = column.cells == UNCALCULATED
            leave_out(
                formulas,
                _("a formula with no stored value in {column}").format(column=quoted(column.name)),
            )
        gaps = unread.copy()
        gaps[unread] = [is_missing(cell) for b in blocks(column.cells[unread]) for cell in b]
        leave_out(gaps, _("a missing value in {column}").format(column=quoted(column.name)))
        example = quoted(column.cells[np.argmax(unread & used)])
        reason = _("an unreadable number in {column}, such as {example}")
        if column.is_time:
            reason = _("an unreadable date in {column}, such as {example}")
        leave_out(unread, reason.format(column=quoted(column.name), example=example))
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
        leave_out(classes.labels < 0, _("a missing label in {label}").format(label=quoted(label)))
        codes = missing_codes(column.values) if column.values is not None else False
        strays = stray_labels(np.where(used, classes.labels, -1))
        suspect(column, codes | strays, always_ask=bool(strays.any()))
        if classes.merged:
            notices.append(
                _("Labels merged with another spelling: {names}.").format(
                    names=quoted_list(classes.merged)
                )
            )
    if not used.any():
        raise TableError(
            _("No row can be used: {left_out}").format(
                left_out=max(left_out, key=lambda g: len(g.lines))
            )
        )

    # What `np.unique` gives with its inverse, but with no sort.
    is_present = np.bincount(classes.labels[used]) > 0
    present, labels = np.flatnonzero(is_present), (is_present.cumsum() - 1)[classes.labels[used]]
    names = () if label is None else tuple(classes.names[index] for index in present)
    if label is not None and (len(names) > MAX_CLASSES or len(names) == len(labels) > 3):
        raise _too_many_classes(label)
    values, lines = values.compress(used, axis=0), table.lines[used]
    if _ends_in_sums(values):
        notices.append(
            _("Line {lines:,} is used, but equals the sum of the rows above it.").format(
                lines=lines[-1]
            )
        )
    return Selection(
        table, columns, values, used, label, labels, names, tuple(left_out), tuple(notices)
    )


def _values(column: ParsedColumn) -> Array:
    if column.doubt:
        raise column.doubt
    if column.values is None:
        raise TableError(not_numeric(column.name, column.first_word()))
    return column.values


def _too_many_classes(name: str) -> TableError:
    return TableError(
        _(
            "Column {name} has too many classes: labels must repeat from row to row, with"
            " at most {max_classes} different ones."
        ).format(name=quoted(name), max_classes=MAX_CLASSES)
    )


def _ends_in_sums(values: Array) -> bool:
    """Whether the last row looks like a total that nobody labelled."""
    with np.errstate(all="ignore"):
        sums = np.array([column.sum() for column in values[:-1].T])
        return len(values) > 4 and all(sums) and np.allclose(sums, values[-1], rtol=1e-9, atol=0)
