"""How large a table may be."""

from lossapp.files.tables.errors import TableError

MAX_BYTES = 100 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
MAX_SHEET_CELLS = 5_000_000  # a sheet's empty cells take memory too
MAX_LINE = 1_000_000  # characters; a line is split in one step
MAX_CLASSES = 20


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise TableError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_shape(rows: int, columns: int = 1) -> None:
    """`rows` includes one for the header."""
    for size, limit, unit in (
        (rows - 1, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise TableError(f"The table has more than the limit of {limit:,} {unit}.")


def check_reach(rows: int, columns: int) -> None:
    """One stray cell can make a small sheet span billions."""
    if rows - 1 > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_SHEET_CELLS:
        raise TableError(
            f"A sheet reaches row {rows:,} and column {columns:,}, past the limit of "
            f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or {MAX_SHEET_CELLS:,} cells. "
            "If the table is smaller, delete the stray cells far from it."
        )
