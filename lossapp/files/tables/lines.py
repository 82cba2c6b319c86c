"""From pages of text to rows of cells, once the separator is known."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.dtypes import StringDType
from numpy.lib.stride_tricks import sliding_window_view

from lossapp.files.tables.cells import is_value
from lossapp.files.tables.errors import TableError
from lossapp.files.tables.grid import Cells, GridRow, Slab, slabs_of, stripped
from lossapp.files.tables.limits import MAX_COLUMNS
from lossapp.i18n import _

if TYPE_CHECKING:
    from _csv import Reader

END = "\0"  # no page holds one
NOT_BARE = '" \t\v\f\x1c\x1d\x1e\x1f'  # a quote, and all that `strip` takes off a line of ASCII
LONGEST_BARE = 40  # characters; every cell of a page takes the room of its longest


def csv_reader(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def after(pages: Iterator[str], skipped: int) -> Iterator[str]:
    """The pages without their first so many lines."""
    for page in pages:
        *dropped, rest = page.split("\n", skipped)
        skipped -= len(dropped)
        if not skipped:
            yield rest


def split_pages(pages: Iterator[str], separator: str, skipped: int) -> Iterator[Slab]:
    """What `split_rows` gives, but a page at a time wherever that is possible."""
    for page in pages:
        if (cells := _rectangle(page, separator)) is not None:
            height, width = cells.shape
            yield Slab(cells, skipped + 1 + np.arange(height), np.full(height, width))
        else:  # a quoted cell may run on to any later page
            rest = chain([page], pages if '"' in page else ())
            yield from slabs_of(split_rows(rest, separator, skipped))
        skipped += page.count("\n")


def _rectangle(page: str, separator: str) -> Cells | None:
    """A page's cells, if each line is one row, and the rows are equally wide and not empty."""
    if not page.endswith("\n") or len(page) > csv.field_size_limit():
        return None
    cells = _cut(page, separator)
    cells = _parsed(page, separator) if cells is None else cells
    if cells is None or cells.shape[1] > MAX_COLUMNS:
        return None
    has_empty_row = (cells[cells[:, 0] == ""] == "").all(axis=1).any()
    return None if has_empty_row else cells


def _cut(page: str, separator: str) -> Cells | None:
    """Bare figures and words, cut out of the page's bytes with no Python string for each."""
    if not page.isascii() or any(each in page for each in NOT_BARE if each != separator):
        return None
    codes = np.frombuffer(page.encode(), np.uint8)
    ends = np.flatnonzero((codes == ord(separator)) | (codes == ord("\n")))
    lengths, line_ends = np.diff(ends, prepend=-1) - 1, np.flatnonzero(codes[ends] == ord("\n"))
    width, longest = line_ends[0] + 1, max(lengths.max(), 1)
    if longest > LONGEST_BARE or (np.diff(line_ends) != width).any():
        return None
    # Each cell with the bytes after it, which are then blanked.
    padded = np.concatenate([codes, np.zeros(longest, np.uint8)])
    windows = sliding_window_view(padded, longest).view(f"S{longest}")[ends - lengths]
    kept = np.tri(longest + 1, longest, -1, np.uint8).take(lengths, axis=0)
    cells: Cells = (windows.view(np.uint8) * kept).view(windows.dtype).astype(StringDType())
    return cells.reshape(-1, width)


def _parsed(page: str, separator: str) -> Cells | None:
    """As one long row, with a cell of END wherever a line ended."""
    row = page.replace("\n", separator + END + separator)
    try:
        *flat, __ = next(csv_reader([row], separator)) if '"' in row else row.split(separator)
        height, width = page.count("\n"), flat.index(END)
    except (csv.Error, ValueError):
        return None
    ends = slice(width, None, width + 1)
    if flat[ends] != [END] * height:
        return None
    del flat[ends]
    return stripped(flat, width)


def split_rows(pages: Iterable[str], separator: str, skipped: int) -> Iterator[GridRow]:
    """`skipped` lines came before these pages."""
    lines = chain.from_iterable(map(io.StringIO, pages))
    # A quote that is never closed swallows this last line, and so gives itself away.
    reader = csv_reader(chain(lines, [END]), separator)
    line = skipped + 1
    try:
        for cells in reader:
            if cells == [END]:
                return
            start, line = line, skipped + reader.line_num + 1
            if line > start + 1 and _swallowed_rows(cells, separator):
                raise TableError(
                    _('A quote (") opened on line {start:,} is not closed.').format(start=start)
                )
            yield start, cells
    except csv.Error:
        raise TableError(
            _('Line {line:,} has a huge cell, or an unclosed quote (").').format(line=line)
        ) from None


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines is really rows of numbers, caught between stray quotes."""
    return END in cells[-1] or any(
        sum(is_value(part.strip()) for part in line.split(separator)) > 1
        for cell in cells
        for line in cell.split("\n")[1:]
    )
