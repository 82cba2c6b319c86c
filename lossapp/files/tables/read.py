"""Reads a table from a file or from pasted text."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lossapp.files.tables.encoding import decode
from lossapp.files.tables.errors import TableError, listed, quoted
from lossapp.files.tables.limits import MAX_BYTES, check_bytes
from lossapp.files.tables.options import Options
from lossapp.files.tables.table import Table, table_of
from lossapp.files.tables.text import split

if TYPE_CHECKING:
    from lossapp.files.tables.workbook import Workbook

SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".dat",
    ".data",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
)  # for file dialogs
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
AUTOMATIC = Options()


def read_table(path: str | Path, options: Options = AUTOMATIC) -> Table:
    """The contents decide the format: many an .xls is really text."""
    path = Path(path)
    try:
        size = path.stat().st_size
        check_bytes(size, "The file")
        with path.open("rb") as file:
            data = file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise TableError(f"Cannot open {quoted(path.name)}: {error.strerror}.") from error
    check_bytes(len(data), "The file")

    title = path.stem.encode(errors="replace").decode()
    if data.startswith(WORKBOOK_SIGNATURES):
        return _from_workbook(data, title, options)
    return _from_text(*decode(data, options.encoding), title, options)


def paste_table(text: str, options: Options = AUTOMATIC, title: str = "Pasted data") -> Table:
    check_bytes(len(text), "The text")
    return _from_text(text, (), title, options)


def _from_text(text: str, notices: tuple[str, ...], title: str, options: Options) -> Table:
    if options.sheet is not None:
        raise TableError(f"There is no sheet {quoted(options.sheet)}: this is not a workbook.")
    table = table_of(split(text, options.header), title, options)
    return replace(table, notices=(*notices, *table.notices))


def _from_workbook(data: bytes, title: str, options: Options) -> Table:
    from lossapp.files.tables.workbook import Workbook  # text files start faster without it

    book = Workbook(data)
    try:
        return _from_sheets(book, title, options)
    except TableError as refusal:
        refusal.sheets = book.sheets
        raise


def _from_sheets(book: "Workbook", title: str, options: Options) -> Table:
    names = book.sheets
    if options.sheet is not None:
        names = tuple(name for name in names if name.casefold() == options.sheet.casefold())
        if not names:
            raise TableError(
                f"There is no sheet {quoted(options.sheet)}. There are: {listed(book.sheets)}."
            )

    # The first sheet with two columns of numbers: covers and notes often come before it.
    tables, refusals = [], []
    for name in names:
        grid = book.grid(name)
        try:
            tables.append(replace(table_of(grid, title, options), sheets=book.sheets, sheet=name))
        except TableError as refusal:
            refusals.append(refusal)
        else:
            if _numeric_columns(tables[-1]) > 1:
                break
    if not tables:
        raise refusals[0] if refusals else TableError("The workbook has no sheets of cells.")
    table = max(tables, key=_numeric_columns)
    if len(names) > 1:
        notice = f"Sheet {quoted(str(table.sheet))} is read, of {listed(names)}."
        table = replace(table, notices=(notice, *table.notices))
    return table


def _numeric_columns(table: Table) -> int:
    return sum(column.kind == "numbers" for column in table.columns)
