"""Reads the sheets of xlsx, xls and ods workbooks as cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from lossapp.compute.cancel import Cancelled
from lossapp.files.tables.errors import TableError
from lossapp.files.tables.grid import Grid, grid_of
from lossapp.files.tables.limits import check_reach
from lossapp.files.tables.numbers import spelled
from lossapp.files.tables.unpacked import check_unpacked


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            if data.startswith(b"PK"):
                check_unpacked(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)  # hidden ones last

    def grid(self, name: str) -> Grid:
        with _explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end is None:
                return grid_of([])
            check_reach(sheet.end[0] + 1, sheet.end[1] + 1)
            rows = enumerate(sheet.iter_rows(), 1)
            return grid_of((line, list(map(_text, row))) for line, row in rows)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return spelled(cell)
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(cell)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (TableError, Cancelled, KeyboardInterrupt):
        raise
    except PasswordError:
        raise TableError("The workbook has a password. Save a copy without one.") from None
    except BaseException as error:  # calamine's panics are not Exceptions
        raise TableError("The file is damaged, or is not an xlsx, xls or ods workbook.") from error
