"""A column, read as numbers or as labels."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from lossapp.compute.arrays import Array, Mask
from lossapp.files.tables.classes import Classes, classes_of
from lossapp.files.tables.errors import Ambiguous
from lossapp.files.tables.grid import Cells


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # never blank, and unlike any other in its table
    cells: Cells = field(repr=False)
    values: Array | None = None  # NaN where a cell has no number; None for labels
    unit: str = ""
    is_date: bool = False
    is_index: bool = False  # the row numbers that pandas and R write
    notices: tuple[str, ...] = ()
    doubt: Ambiguous | None = None  # raised only if the column is used

    @property
    def kind(self) -> Literal["numbers", "labels"]:
        return "labels" if self.values is None else "numbers"

    @property
    def axis_name(self) -> str:
        named = not self.unit or f"({self.unit})" in self.name
        return self.name if named else f"{self.name} ({self.unit})"

    @cached_property
    def classes(self) -> Classes | None:
        """The column as class labels, unless it has far too many different ones."""
        return classes_of(self.cells)

    def rows(self, kept: Mask) -> "Column":
        values = None if self.values is None else self.values[kept]
        return replace(self, cells=self.cells[kept], values=values)

    def shown(self, row: int) -> str:
        """A cell as it was understood."""
        if self.values is None or self.is_date or self.doubt or np.isnan(self.values[row]):
            return " ".join(self.cells[row].split())
        return repr(float(self.values[row])).removesuffix(".0")
