"""Cells as text, in a rectangle: what text files and workbooks have in common."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.dtypes import StringDType

from lossapp.compute.arrays import Indices
from lossapp.compute.cancel import checkpoint
from lossapp.files.tables.limits import MAX_COLUMNS, check_shape

Cells = np.ndarray[Any, np.dtype[Any]]  # StringDType: 16 bytes a cell, against 60 for a str
GridRow = tuple[int, list[str]]  # its line in the file, and its cells

# Work is done a block at a time, so that it can be cancelled and other threads get their turn.
BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Cells  # stripped of spaces, and without the empty rows
    lines: Indices  # where each row starts in the file
    widths: Indices  # how many cells each row had before it was padded
    separator: str = ""  # none in a workbook
    quotes_first_cell: bool = False  # as R does with its row names
    set_aside: dict[str, list[int]] = field(default_factory=dict)  # lines not read, by reason
    notices: tuple[str, ...] = ()


class Slab(NamedTuple):
    """Some of a grid's rows, with the same three fields."""

    cells: Cells
    lines: Indices
    widths: Indices


def grid_of(rows: Iterable[GridRow]) -> Grid:
    return stacked(slabs_of(rows))


def slabs_of(rows: Iterable[GridRow]) -> Iterator[Slab]:
    rows, width, size = iter(rows), 0, 16
    while block := list(islice(rows, size)):
        checkpoint()
        if filled := [row for row in block if "".join(row[1]).strip()]:
            lines, cells = zip(*filled, strict=True)
            slab = Slab(_packed(cells), np.array(lines), np.array(list(map(len, cells))))
            yield slab
            width = max(width, slab.cells.shape[1])
            size = max(16, min(BLOCK // 8, 8 * BLOCK // width))


def stacked(slabs: Iterable[Slab], separator: str = "") -> Grid:
    parts, height, width = [], 0, 0
    for slab in slabs:
        parts.append(slab)
        height, width = height + len(slab.cells), max(width, slab.cells.shape[1])
        check_shape(height, width)

    cells = np.zeros((height, width), dtype=StringDType())
    lines, widths = np.zeros((2, height), dtype=np.intp)
    top = 0
    while parts:  # each is freed once it is copied
        slab = parts.pop(0)
        rows = slice(top, top + len(slab.cells))
        cells[rows, : slab.cells.shape[1]], lines[rows], widths[rows] = slab
        top = rows.stop
    return Grid(cells, lines, widths, separator)


def stripped(cells: Iterable[str], width: int) -> Cells:
    """Rows of equal width, from their cells in reading order."""
    flat: Cells = np.array(list(map(str.strip, cells)), dtype=StringDType())
    return flat.reshape(-1, width)


def _packed(rows: Sequence[list[str]]) -> Cells:
    lengths = set(map(len, rows))
    width = max(lengths)
    if width > MAX_COLUMNS:  # spreadsheets can write thousands of empty cells after each row
        width = max(place for row in rows for place, cell in enumerate(row, 1) if cell.strip())
        check_shape(1, width)
    if lengths != {width}:
        rows = [row[:width] + [""] * (width - len(row)) for row in rows]
    return stripped(chain.from_iterable(rows), width)


def slices(column: Cells) -> Iterator[Cells]:
    for start in range(0, len(column), BLOCK):
        checkpoint()
        yield column[start : start + BLOCK]


def blocks(column: Cells) -> Iterator[list[str]]:
    return (each.tolist() for each in slices(column))
