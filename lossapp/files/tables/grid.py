"""Cells as text, in a rectangle: what text files and workbooks have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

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


def grid_of(rows: Iterable[GridRow], separator: str = "") -> Grid:
    rows = iter(rows)
    parts: list[Cells] = []
    lines: list[int] = []
    widths: list[int] = []
    width, size = 0, 16
    while block := list(islice(rows, size)):
        checkpoint()
        block = [row for row in block if "".join(row[1]).strip()]
        if block:
            lines += [line for line, _ in block]
            widths += [len(cells) for _, cells in block]
            parts.append(_packed([cells for _, cells in block]))
            width = max(width, parts[-1].shape[1])
            check_shape(len(lines), width)
            size = max(16, min(BLOCK // 8, 8 * BLOCK // width))

    cells = np.zeros((len(lines), width), dtype=StringDType())
    top = 0
    while parts:
        part = parts.pop(0)
        cells[top : top + len(part), : part.shape[1]] = part
        top += len(part)
    return Grid(cells, np.array(lines, dtype=np.intp), np.array(widths, dtype=np.intp), separator)


def _packed(rows: list[list[str]]) -> Cells:
    lengths = set(map(len, rows))
    width = max(lengths)
    if width > MAX_COLUMNS:  # spreadsheets can write thousands of empty cells after each row
        width = max(place for row in rows for place, cell in enumerate(row, 1) if cell.strip())
        check_shape(1, width)
    if lengths != {width}:
        rows = [row[:width] + [""] * (width - len(row)) for row in rows]
    flat = list(map(str.strip, chain.from_iterable(rows)))
    cells: Cells = np.array(flat, dtype=StringDType())
    return cells.reshape(len(rows), width)


def blocks(column: Cells) -> Iterator[list[str]]:
    for start in range(0, len(column), BLOCK):
        checkpoint()
        yield column[start : start + BLOCK].tolist()
