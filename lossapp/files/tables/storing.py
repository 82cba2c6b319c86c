"""What an import keeps of a table: its numbers and classes, and nothing that names a person."""

from typing import NamedTuple

import numpy as np

from lossapp.compute.arrays import Array, Mask
from lossapp.compute.dataset import Dataset, frame
from lossapp.compute.table import LARGEST, NO_CLASS, Table, TableColumn
from lossapp.files.tables.column import ParsedColumn
from lossapp.files.tables.errors import TableError, quoted, quoted_list
from lossapp.files.tables.limits import MAX_CLASSES, MAX_KEPT_COLUMNS
from lossapp.files.tables.personal import is_personal, may_be_serial
from lossapp.files.tables.selection import Selection
from lossapp.files.tables.suspects import missing_codes, stray_labels
from lossapp.i18n import _

TOO_MANY = _("Not kept, as a table holds {most} columns: {names}.")
TOO_SMALL = _("The differences in {column} are too small to square. Try other units.")


class Stored(NamedTuple):
    data: Dataset
    notices: tuple[str, ...]  # on the columns that were not chosen


def to_dataset(selection: Selection) -> Dataset:
    return stored(selection).data


def stored(selection: Selection) -> Stored:
    """The selection is x and y, with or without a class, or else x and a class."""
    table = selection.table
    label = table.column(selection.label_name) if selection.label_name else None
    chosen = {*selection.columns, *filter(None, [label])}
    columns: list[TableColumn] = []
    numbers: dict[ParsedColumn, int] = {}
    label_column, room = None, MAX_KEPT_COLUMNS - len(chosen)
    dropped: dict[str, list[str]] = {}
    notices: list[str] = []
    for column in selection.columns:
        if _is_minute(column):
            raise TableError(TOO_SMALL.format(column=quoted(column.name)))
    for column in table.columns:
        if column not in chosen:
            if reason := _why_not(column, table.options.suspects) or (not room and TOO_MANY):
                dropped.setdefault(reason, []).append(column.name)
                continue
            room -= 1
            notices += column.notices
        skip = table.options.suspects == "skip"
        if column.values is not None and not column.doubt:
            numbers[column] = len(columns)
            columns.append(TableColumn(column.axis_name, _numbers(column, skip)))
        if column is label:
            label_column = len(columns)
            columns.append(_classes(column, selection.classes))
        elif names := _class_names(column, skip):
            columns.append(_classes(column, names))

    notices += [
        reason.format(names=quoted_list(names), most=MAX_KEPT_COLUMNS)
        for reason, names in dropped.items()
    ]
    x, *y = (numbers[column] for column in selection.columns)
    whole = Table(tuple(columns), _split_keys(selection.used), title=table.title)
    y_column = y[0] if y else label_column
    assert y_column is not None
    return Stored(
        Dataset(whole, x, y_column, label_column, (0, 1), (0, 1)).choosing(), tuple(notices)
    )


def _why_not(column: ParsedColumn, suspects: str | None) -> str:
    is_text = column.values is None and not _class_names(column, False)
    if is_text or is_personal(column) or may_be_serial(column):
        return _("Not kept, as identifiers or free text: {names}.")
    values = column.values
    coded = values is not None and column.role == "measure" and missing_codes(values).sum() > 1
    huge = values is not None and (np.abs(values) > LARGEST).any()
    if column.doubt or huge or _is_minute(column) or (coded and not suspects):
        return _("Not kept, as their values are in doubt: {names}. Choose one to see why.")
    return ""


def _is_minute(column: ParsedColumn) -> bool:
    """Then its squared errors would show as 0, and a slope over it could overflow."""
    if column.values is None:
        return False
    low, high = frame(column.values[~np.isnan(column.values)])
    return high - low < 1 / LARGEST


def _numbers(column: ParsedColumn, skip_codes: bool) -> Array:
    assert column.values is not None
    if skip_codes and column.role == "measure":
        return np.where(missing_codes(column.values), np.nan, column.values)
    return np.array(column.values)


def _class_names(column: ParsedColumn, skip_strays: bool) -> tuple[str, ...]:
    """Of a few words that repeat, or of two numbers such as 0 and 1. Other columns have none."""
    if column.values is not None:
        known = column.values[~np.isnan(column.values)]
        if not len(known) or not ((known == known.min()) | (known == known.max())).all():
            return ()
    if column.classes is None or column.role != "measure":
        return ()
    labels = column.classes.labels
    if skip_strays:
        labels = np.where(stray_labels(labels), NO_CLASS, labels)
    counts = np.bincount(labels[labels >= 0])
    present = np.flatnonzero(counts)
    repeated = 2 <= len(present) <= min(MAX_CLASSES, counts.sum() / 2)
    return tuple(column.classes.names[at] for at in present) if repeated else ()


def _classes(column: ParsedColumn, names: tuple[str, ...]) -> TableColumn:
    """Any other label becomes a gap."""
    assert column.classes is not None
    places = [names.index(name) if name in names else NO_CLASS for name in column.classes.names]
    labels = np.array([*places, NO_CLASS], dtype=np.intp)[column.classes.labels]
    return TableColumn(column.axis_name, labels, names)


def _split_keys(used: Mask) -> Array:
    """Even among the rows first used, so that a third of those is held out."""
    keys = np.zeros(len(used))
    for rows in (used, ~used):
        count = np.count_nonzero(rows)
        keys[rows] = np.random.RandomState(0).permutation(count) / max(count, 1)
    return keys
