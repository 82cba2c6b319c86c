"""The arrays behind a Dataset. They are built when needed, and only a few sets are kept."""

from collections import OrderedDict, defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.chosen import REST, InUse
from lossapp.compute.table import NO_CLASS, Edits, Table

HELD_OUT_SHARE = 1 / 3


class Contents:
    """Without edits or gaps, these are the table's own arrays."""

    def __init__(self, table: Table, edits: Edits, used: InUse) -> None:
        self._table, self._edits, self._used = table, edits, used
        # What has been computed from these points, by function and arguments. It goes with them.
        self.results: dict[Hashable, OrderedDict[Hashable, Any]] = defaultdict(OrderedDict)
        columns = {at: edits.column(table, at) for at in used.columns}
        wanted = np.ones(len(table) + len(edits.added), dtype=bool)
        for rows in edits.removed:
            wanted[rows] = False
        if used.pair and used.label is not None and REST not in used.pair:
            wanted &= np.isin(columns[used.label].values, (*used.pair, NO_CLASS))
        with_gaps = np.count_nonzero(wanted)
        for column in columns.values():
            if column.has_gaps:
                wanted &= ~column.gaps
        self.left_out = int(with_gaps - np.count_nonzero(wanted))  # for a gap
        self._rows: Indices | None = None
        if edits.added or not wanted.all():
            order = edits.order(table)
            self._rows = order[wanted[order]]

        self.x: Array = self._chosen(columns[used.features[0]].values)
        self.labels: Indices = np.broadcast_to(np.intp(0), len(self.x))
        if used.label is not None:
            labels = columns[used.label].values
            self.labels = self._chosen(
                (labels == used.pair[1]).astype(np.intp) if used.pair else labels
            )
        self.y: Array = (
            self.labels.astype(float) if used.y is None else self._chosen(columns[used.y].values)
        )

    def rows(self, places: Indices) -> Indices:
        """The numbers in the table of the points at these places."""
        return places if self._rows is None else self._rows[places]

    @cached_property
    def design(self) -> Array:
        columns = (self._edits.column(self._table, at) for at in self._used.features)
        return np.array([self._chosen(column.values) for column in columns]).T

    @cached_property
    def noise(self) -> Array:
        if self._table.noise is None:
            return np.broadcast_to(0.0, len(self.x))
        noise = self._padded(self._table.noise)
        noise[[row for row, at in self._edits.cells if not self._table.columns[at].classes]] = 0
        return self._chosen(noise)

    @cached_property
    def split_key(self) -> Array:
        keys = self._table.split_key
        return self._chosen(self._padded(keys) if self._edits.added else keys)

    @cached_property
    def features(self) -> Array:
        return np.column_stack([self.x, self.y])

    @cached_property
    def held_out(self) -> Mask:
        return self.split_key >= 1 - HELD_OUT_SHARE

    @cached_property
    def shuffle(self) -> Indices:
        """The table sorts its keys once, however many edits and gaps there are."""
        if self._rows is None:
            return self._table.shuffle
        count = len(self._table)
        places = np.full(count + len(self._edits.added), -1)
        places[self._rows] = np.arange(len(self._rows))
        order = np.concatenate([places[count:], places[self._table.shuffle]])
        order = order[order >= 0]
        tied = order[: np.count_nonzero(self.split_key <= 0)]
        tied.sort()  # an added row's key is 0
        return order

    def _padded(self, draws: Array) -> Array:
        return np.concatenate([draws, np.zeros(len(self._edits.added))])

    def _chosen(self, values: NDArray[Any]) -> NDArray[Any]:
        chosen = values if self._rows is None else values[self._rows]
        chosen.setflags(write=False)
        return chosen
