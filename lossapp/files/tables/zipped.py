"""xlsx and ods workbooks.

calamine reads the values, and nothing of how they are shown, so we go through the XML first. That
also measures each sheet: calamine allocates all that one spans, and ends the process if it cannot.
"""

import io
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, repeat
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lossapp.compute.cancel import checkpoint
from lossapp.files.tables.errors import TableError
from lossapp.files.tables.limits import MAX_COLUMNS, MAX_ROWS, check_bytes, check_reach
from lossapp.files.tables.sheet import Formatting, is_percent
from lossapp.i18n import _

Attributes = dict[str, str]
TRUE = ("1", "true")
PERCENT_FORMATS = {"9", "10"}  # the two that xlsx has built in


class Zipped:
    def __init__(self, data: bytes) -> None:
        self._archive = archive = ZipFile(io.BytesIO(data))
        check_bytes(sum(part.file_size for part in archive.infolist()), _("Unpacked, the workbook"))
        self._parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._ods = _OdsScan() if "content.xml" in self._parts else None
        if self._ods:
            self._scan("content.xml", self._ods.start)
        elif "xl/workbook.xml" not in self._parts:
            raise TableError(_("The file is a zip archive, but not an xlsx or ods workbook."))
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.visible = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def read(self, name: str) -> tuple[Iterator[list[object]], Formatting]:
        formatting = self._ods.sheets[name] if self._ods else self._xlsx_formatting(name)
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        margin: list[object] = [""] * (sheet.start or (0, 0))[1]

        def rows() -> Iterator[list[object]]:
            return (margin + row for row in (sheet.iter_rows() if sheet.end else ()))

        # XlsxWriter stores 0 for every formula, and asks the spreadsheet to calculate them.
        asks = (each.get("fullCalcOnLoad") for each in self._find("xl/workbook.xml", "calcPr"))
        if formatting.formulas and any(each in TRUE for each in asks):
            places = ((row, formatting.formulas.get(at, ())) for at, row in enumerate(rows()))
            if not any(any(row[at : at + 1]) for row, columns in places for at in columns):
                formatting.placeholders = ("", 0)
        # Rows of nothing but uncalculated formulas are empty to calamine.
        height = sheet.end[0] + 1 if sheet.end else 0
        further = max(formatting.formulas, default=-1) + 1 - height
        return chain(rows(), map(list, repeat((), further))), formatting

    def _xlsx_formatting(self, name: str) -> Formatting:
        sheets = self._find("xl/workbook.xml", "sheets/{*}sheet")
        sheet = next(each for each in sheets if each["name"] == name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = self._find("xl/_rels/workbook.xml.rels", "Relationship")
        target = next(each["Target"] for each in links if each["Id"] == link)

        formats = self._find("xl/styles.xml", "numFmts/{*}numFmt")
        percent = PERCENT_FORMATS | {f["numFmtId"] for f in formats if is_percent(f["formatCode"])}
        styles = enumerate(self._find("xl/styles.xml", "cellXfs/{*}xf"))
        scan = _XlsxScan({str(at) for at, style in styles if style.get("numFmtId") in percent})
        self._scan(posixpath.normpath(posixpath.join("/xl", target))[1:].lower(), scan.start)
        return scan.formatting

    def _find(self, part: str, path: str) -> list[Attributes]:
        if part not in self._parts:
            return []
        root = ElementTree.fromstring(self._archive.read(self._parts[part]))
        return [each.attrib for each in root.iterfind("{*}" + path)]

    def _scan(self, part: str, start: Callable[[str, Attributes], None]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        with self._archive.open(self._parts[part]) as file:
            while piece := file.read(2**16):
                checkpoint()
                parser.Parse(piece)


class _Scan:
    def __init__(self) -> None:
        self.formatting = Formatting()
        self.row = self.column = -1
        self.height = self.width = 0

    def reach(self, height: int, width: int) -> None:
        if height > self.height or width > self.width:
            self.height, self.width = max(height, self.height), max(width, self.width)
            check_reach(self.height, self.width)


class _XlsxScan(_Scan):
    def __init__(self, percent_styles: set[str]) -> None:
        super().__init__()
        self._percent_styles = percent_styles
        self._cell: Attributes = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._cell = attributes
            self.column += 1
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                self.row, self.column = int(place[len(letters) :]) - 1, _column_number(letters) - 1
        elif tag in ("v", "is", "f"):  # a cell with nothing but a format does not count
            self.reach(self.row + 1, self.column + 1)
            if tag == "v" and self._cell.get("s", "0") in self._percent_styles:
                self.formatting.percent[self.row].append(self.column)
            elif tag == "f" and self._cell.get("t", "n") == "n":
                self.formatting.formulas[self.row].append(self.column)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if attributes.get("hidden") in TRUE or float(attributes.get("ht", 1)) == 0:
                self.formatting.hidden_rows.add(self.row)
        elif tag == "col" and attributes.get("hidden") in TRUE:
            first, last = max(int(attributes["min"]), 1), min(int(attributes["max"]), MAX_COLUMNS)
            self.formatting.hidden_columns.update(range(first - 1, last))


@cache
def _column_number(letters: str) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((ord(each) - 64) * 26**place for place, each in enumerate(letters.upper()[::-1]))


class _OdsScan(_Scan):
    """One element stands for a run of equal rows or cells. `row` and `column` are its last."""

    def __init__(self) -> None:
        super().__init__()
        self.sheets: dict[str, Formatting] = defaultdict(Formatting)
        self._rows = range(0)

    def start(self, tag: str, attributes: Attributes) -> None:
        hidden = attributes.get("table:visibility") in ("collapse", "filter")
        if tag == "table:table":
            super().__init__()
            self.sheets[attributes.get("table:name", "")] = self.formatting
        elif tag == "table:table-row":
            first, self.column = self.row + 1, -1
            self.row += max(int(attributes.get("table:number-rows-repeated", 1)), 0)
            self._rows = range(first, min(self.row, MAX_ROWS) + 1)
            if hidden:
                self.formatting.hidden_rows.update(self._rows)
        elif tag in ("table:table-cell", "table:covered-table-cell", "table:table-column"):
            first = self.column + 1
            self.column += max(int(attributes.get("table:number-columns-repeated", 1)), 0)
            columns = range(first, min(self.column, MAX_COLUMNS) + 1)
            if hidden:
                self.formatting.hidden_columns.update(columns)
            # LibreOffice repeats empty cells to the edge of the sheet; they do not count.
            if any("value" in key or "formula" in key for key in attributes):
                self.reach(self.row + 1, self.column + 1)
                kind = attributes.get("office:value-type")
                if kind == "percentage" or (kind is None and "table:formula" in attributes):
                    marked = self.formatting.percent if kind else self.formatting.formulas
                    for row in self._rows:
                        marked[row] += columns
