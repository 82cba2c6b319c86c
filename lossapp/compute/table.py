"""The user's data: one table, which never changes, and the edits that are laid over it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from lossapp.compute.arrays import Array, Indices
from lossapp.i18n import _

LARGEST = 2e150  # the square of anything larger overflows
NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class TableColumn:
    name: str
    values: NDArray[Any]  # numbers, with NaN for a gap; or indices into `classes`, or NO_CLASS
    classes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.values.setflags(write=False)

    @property
    def gaps(self) -> NDArray[np.bool_]:
        return np.asarray(self.values == NO_CLASS if self.classes else np.isnan(self.values))

    @cached_property
    def has_gaps(self) -> bool:
        return bool(self.gaps.any())

    def cells(self, rows: Indices) -> list[float | str]:
        """Numbers or the names of classes, with "" for a gap."""
        values = self.values[rows].tolist()
        if self.classes:
            return ["" if label == NO_CLASS else self.classes[label] for label in values]
        return ["" if math.isnan(value) else value for value in values]


@dataclass(frozen=True, eq=False)
class Table:
    """Each row carries its own random draws, so that a saved scene needs no generator."""

    columns: tuple[TableColumn, ...]
    split_key: Array  # from [0, 1): their order is the shuffle, and the highest are held out
    noise: Array | None = None  # unit noise, for simulated rows
    title: str = ""
    credit: str = ""
    simulated: bool = False

    @property
    def is_own(self) -> bool:
        """False for those that come with the app."""
        return not (self.simulated or self.credit)

    def reworded(self, say: Callable[[str], str]) -> "Table":
        """In another language, if it came with the app. The user's own names are never changed."""
        if self.is_own:
            return self
        columns = (
            TableColumn(say(each.name), each.values, tuple(map(say, each.classes)))
            for each in self.columns
        )
        draws = self.split_key, self.noise
        return Table(tuple(columns), *draws, say(self.title), self.credit, self.simulated)

    def __len__(self) -> int:
        return len(self.split_key)

    @cached_property
    def shuffle(self) -> Indices:
        return np.argsort(self.split_key, kind="stable")

    @property
    def numeric(self) -> tuple[int, ...]:
        return tuple(at for at, column in enumerate(self.columns) if not column.classes)

    @property
    def categorical(self) -> tuple[int, ...]:
        return tuple(at for at, column in enumerate(self.columns) if column.classes)

    @cached_property
    def twins(self) -> dict[int, int]:
        """A column of codes, such as 0 and 1, is held as numbers and then as classes."""
        pairs = [
            (at, at + 1)
            for at, (one, other) in enumerate(pairwise(self.columns))
            if one.name == other.name and other.classes and not one.classes
        ]
        return dict(pairs) | {classes: numbers for numbers, classes in pairs}

    @property
    def distinct(self) -> tuple[int, ...]:
        """The columns, with each pair of twins as its numbers alone."""
        return tuple(at for at in range(len(self.columns)) if self.twins.get(at, at) >= at)

    def with_twins(self, values: Mapping[int, float]) -> dict[int, float]:
        """A row's new cells by column, and what those mean for their twins."""
        both = {}
        for at in values.keys() & self.twins.keys():
            twin = self.columns[self.twins[at]]
            alike = np.flatnonzero((self.columns[at].values == values[at]) & ~twin.gaps)
            if len(alike):
                both[self.twins[at]] = twin.values[alike[0]].item()
        return both | dict(values)

    def fullest_beside(self, target: int) -> tuple[int, ...]:
        """The other numeric columns, but for any whose gaps would cost half of the rows."""
        gaps = {at: self.columns[at].gaps for at in self.numeric}
        lacking = gaps.pop(target)
        needed, kept = np.count_nonzero(~lacking) / 2, []
        for at in sorted(gaps, key=lambda each: np.count_nonzero(gaps[each])):
            if np.count_nonzero(~(lacking | gaps[at])) >= needed:
                lacking = lacking | gaps[at]
                kept.append(at)
        return tuple(sorted(kept))

    def check(self) -> None:
        """Raise ValueError unless the lessons can show this."""
        per_row = [column.values for column in self.columns]
        if any(each is not None and len(each) != len(self) for each in (*per_row, self.noise)):
            raise ValueError(_("a table's columns differ in length"))
        for column in self.columns:
            check_values(column, column.values[~column.gaps])


def check_values(column: TableColumn, values: NDArray[Any]) -> None:
    if column.classes and not np.isin(values, range(len(column.classes))).all():
        raise ValueError(_("a point's class is missing from the list of classes"))
    if not np.abs(values).max(initial=0) <= LARGEST:
        raise ValueError(_("numbers beyond ±10¹⁵⁰ are too large to square"))


class Edits(Struct, frozen=True, eq=False):
    """Rows keep their numbers through every edit. Added ones are numbered on from the table's."""

    cells: Mapping[tuple[int, int], float] = {}  # by row and column; all of an added row's too
    added: tuple[tuple[int, int], ...] = ()  # in order: each new row, and the table's next one
    removed: tuple[Indices, ...] = ()  # one array for each removal, which later edits share

    def setting(self, table: Table, row: int, values: Mapping[int, float]) -> Self:
        """With new values, by column, in this row."""
        cells = {(row, at): value for at, value in table.with_twins(values).items()}
        return replace(self, cells={**self.cells, **cells})

    def adding(self, table: Table, before: int | None, values: Mapping[int, float]) -> Self:
        """With a new row in front of another, or else at the end."""
        row, added = len(table) + len(self.added), list(self.added)
        if before in (ahead := [each for each, __ in added]):
            at = ahead.index(before)
            added.insert(at, (row, added[at][1]))
        else:
            added.append((row, len(table) if before is None else before))
        return replace(self, added=tuple(added)).setting(table, row, values)

    def removing(self, rows: Indices) -> Self:
        return replace(self, removed=(*self.removed, rows))

    def following(self, table: Table, old: "Edits", new: "Edits") -> Self:
        """With the one edit that turned `old`, which has gone another way, into `new`."""

        def cells_of(edits: Edits, row: int) -> dict[int, float]:
            return {at: value for (each, at), value in edits.cells.items() if each == row}

        def is_ours(row: int) -> bool:  # the same number may stand for another added row
            return row < len(table) or cells_of(self, row) == cells_of(old, row)

        if len(new.added) > len(old.added):
            return self.adding(table, None, cells_of(new, len(table) + len(old.added)))
        if len(new.removed) > len(old.removed):
            return self.removing(np.fromiter(filter(is_ours, new.removed[-1].tolist()), np.intp))
        changed = {cell: v for cell, v in new.cells.items() if old.cells.get(cell) != v}
        ours = {cell: value for cell, value in changed.items() if is_ours(cell[0])}
        return replace(self, cells={**self.cells, **ours})

    def order(self, table: Table) -> Indices:
        """The numbers of the rows, in the order in which they stand. Removed ones are included."""
        rows, following = np.array(self.added, dtype=np.intp).reshape(-1, 2).T
        return np.insert(np.arange(len(table)), following, rows)

    def rows(self, table: Table) -> Indices:
        """The same, without the removed ones."""
        order = self.order(table)
        return order[~np.isin(order, np.concatenate([order[:0], *self.removed]))]

    def column(self, table: Table, at: int) -> TableColumn:
        """One column with its edits, by row number."""
        column = table.columns[at]
        changed = {row: value for (row, place), value in self.cells.items() if place == at}
        if not (changed or self.added):
            return column
        gaps = np.full(len(self.added), NO_CLASS if column.classes else np.nan)
        values = np.concatenate([column.values, gaps])
        values[list(changed)] = list(changed.values())
        return TableColumn(column.name, values, column.classes)

    def check(self, table: Table) -> None:
        count = len(table) + len(self.added)
        rows = [np.array([row for row, __ in self.cells], dtype=np.intp), *self.removed]
        if (
            sorted(row for row, __ in self.added) != list(range(len(table), count))
            or not all(0 <= following <= len(table) for __, following in self.added)
            or not all(0 <= at < len(table.columns) for __, at in self.cells)
            or not all(((each >= 0) & (each < count)).all() for each in rows)
        ):
            raise ValueError(_("an edit is to a cell that its table does not have"))
        for place, column in enumerate(table.columns):
            check_values(column, np.array([v for (__, at), v in self.cells.items() if at == place]))
