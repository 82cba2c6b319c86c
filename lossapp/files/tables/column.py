"""A column, read as numbers or as labels."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse
from typing import Literal

import numpy as np

from lossapp.compute.arrays import Array, Mask
from lossapp.files.tables.cells import is_missing
from lossapp.files.tables.classes import Classes, classes_of
from lossapp.files.tables.errors import TableError
from lossapp.files.tables.grid import Cells, blocks

# An index is the row numbers that pandas and R write; an identifier is named as one.
Role = Literal["measure", "duration", "time of day", "date", "index", "identifier"]


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    name: str  # never blank, and unlike any other in its table
    cells: Cells = field(repr=False)
    values: Array | None = None  # NaN where a cell has no number; None for labels
    unit: str = ""
    role: Role = "measure"
    notices: tuple[str, ...] = ()
    doubt: TableError | None = None  # raised only if the column is used

    @property
    def kind(self) -> Literal["numbers", "labels"]:
        return "labels" if self.values is None else "numbers"

    @property
    def is_time(self) -> bool:
        return self.role in ("duration", "time of day", "date")

    @property
    def is_measured(self) -> bool:
        return self.role in ("measure", "duration")

    @property
    def axis_name(self) -> str:
        named = not self.unit or f"({self.unit})" in self.name
        return self.name if named else f"{self.name} ({self.unit})"

    @cached_property
    def classes(self) -> Classes | None:
        """The column as class labels, unless it has far too many different ones."""
        return classes_of(self.cells, numbered=self.kind == "numbers")

    def first_word(self) -> str:
        cells = (cell for block in blocks(self.cells) for cell in block)
        return next(filterfalse(is_missing, cells), "")

    def rows(self, kept: Mask) -> "ParsedColumn":
        values = None if self.values is None else self.values[kept]
        return replace(self, cells=self.cells[kept], values=values)

    def shown(self, row: int) -> str:
        """A cell as it was understood."""
        if self.values is None or self.is_time or self.doubt or np.isnan(self.values[row]):
            return " ".join(self.cells[row].split())
        return repr(float(self.values[row])).removesuffix(".0")
