"""Which columns to use when the user has not said."""

from collections.abc import Sequence
from typing import NamedTuple

from lossapp.files.tables.column import Column
from lossapp.files.tables.errors import TableError, listed
from lossapp.files.tables.table import Table

FEW_CLASSES = 10


class Choice(NamedTuple):
    """The names of the columns that make a Dataset."""

    x: str
    y: str
    label: str | None = None


def default_choice(table: Table) -> Choice:
    x, y = _numeric(table, 2, taken=[])
    label = _class_column(table, taken=[x, y])
    return Choice(x.name, y.name, label.name if label else None)


def model_columns(
    table: Table, x: Sequence[str] = (), y: str | None = None, *, classify: bool = False
) -> tuple[list[str], str]:
    """The names of a model's inputs and of its target, filling in those not given."""
    inputs = [table.column(name) for name in x]
    target = None if y is None else table.column(y)
    if not classify:
        given = [*inputs, *filter(None, [target])]
        spare = _numeric(table, (not inputs) + (not target), taken=given)
        inputs, target = inputs or spare[:1], target or spare[-1]
    else:
        _numeric(table, int(not inputs), taken=[])
        target = target or _class_column(table, taken=inputs)
        if not target:
            raise TableError(
                "No column holds classes: each has a single value, or too many classes."
            )
        inputs = inputs or _features(table, target)
    return [column.name for column in inputs], target.name


def _numeric(table: Table, count: int, taken: list[Column]) -> list[Column]:
    """The first columns of numbers. Dates and row numbers come in only if there are too few."""
    found = [c for c in table.columns if c.kind == "numbers" and c not in taken]
    if len(found) < count:
        numeric = [column.name for column in table.columns if column.kind == "numbers"]
        has = f"only {listed(numeric)}" if numeric else f"none among {listed(table.names)}"
        raise TableError(f"Two numeric columns are needed, but the table has {has}.")
    best = sorted(found, key=lambda column: (column.is_index, column.is_date))[:count]
    # Time is what a quantity depends on, wherever its column stands.
    return sorted(best, key=lambda column: not (column.is_date or column.is_index))


def _features(table: Table, target: Column) -> list[Column]:
    """Up to two columns of numbers, from those before the target if there are any."""
    plain = [c for c in table.columns if c.kind == "numbers" and not (c.is_date or c.is_index)]
    before = [column for column in table.columns[: table.columns.index(target)] if column in plain]
    others = [column for column in plain if column is not target]
    return (before or others)[:2] or _numeric(table, 1, taken=[target])


def _class_column(table: Table, taken: list[Column]) -> Column | None:
    """The first column of a few words that repeat, or else the last with the fewest numbers."""
    counts = {
        column: len(column.classes.names)
        for column in table.columns
        if column not in taken and not (column.is_date or column.is_index) and column.classes
    }
    few = [
        column
        for column, count in counts.items()
        if column.classes
        and 2 <= count <= FEW_CLASSES
        and (count == 2 or count < (column.classes.labels >= 0).sum())
    ]
    worded = [column for column in few if column.kind == "labels"]
    coded = [c for c in few if counts[c] <= max(2, len(table) // 2)]
    return worded[0] if worded else min(reversed(coded), key=counts.__getitem__, default=None)
