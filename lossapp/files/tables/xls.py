"""xls workbooks. Unlike calamine, xlrd tells how cells are shown, and allocates no empty ones."""

import io
from collections.abc import Iterator
from datetime import timedelta

import xlrd

from lossapp.files.tables.limits import check_reach
from lossapp.files.tables.sheet import Formatting, is_percent


class Xls:
    def __init__(self, data: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),  # or its remarks would go to standard output
            formatting_info=True,
            ragged_rows=True,
        )
        self.visible = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}

    def read(self, name: str) -> tuple[Iterator[list[object]], Formatting]:
        book, sheet = self._book, self._book.sheet_by_name(name)
        formatting = Formatting(
            {row for row, look in sheet.rowinfo_map.items() if look.hidden},
            {column for column, look in sheet.colinfo_map.items() if look.hidden},
        )
        formats = {
            key for key, each in book.format_map.items() if is_percent(each.format_str or "")
        }
        styles = {style.xf_index for style in book.xf_list if style.format_key in formats}

        def rows() -> Iterator[list[object]]:
            width = 0
            for row in range(sheet.nrows):
                cells = sheet.row(row)
                while cells and cells[-1].value == "":
                    cells.pop()
                if cells:
                    check_reach(row + 1, width := max(width, len(cells)))
                    formatting.percent[row] = [
                        column for column, cell in enumerate(cells) if cell.xf_index in styles
                    ]
                yield list(map(self._value, cells))

        return rows(), formatting

    def _value(self, cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, self._book.datemode)
            shown = self._book.format_map[self._book.xf_list[cell.xf_index].format_key].format_str
            if cell.value < 1 or "[h" in (shown or "").lower():  # a time or a duration
                return timedelta(days=cell.value)
            return moment if cell.value % 1 else moment.date()
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
