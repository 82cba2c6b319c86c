from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from lossapp.files.tables import Options, TableError, read_table, select


def test_xlsx(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    sheet["B3"], sheet["C3"] = "x", "y"
    for day, y in enumerate([1.234, "#DIV/0!", "2,5"], 1):
        sheet.append([None, date(2024, 1, day), y])
    book.save(path := tmp_path / "t.xlsx")
    table = read_table(path)
    selection = select(table, ["x", "y"])
    assert (table.sheet, table.sheets) == ("Data", ("Sheet", "Data"))
    assert selection.values.tolist() == [[0, 1.234], [2, 2.5]]
    assert selection.lines.tolist() == [4, 6]
    with pytest.raises(TableError, match="no sheet"):
        read_table(path, Options(sheet="Other"))

    sheet["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(TableError, match="stray"):
        read_table(path)


def test_unpacked_size(tmp_path):
    with ZipFile(tmp_path / "t.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 101 * 2**20)
    with pytest.raises(TableError, match="Unpacked"):
        read_table(tmp_path / "t.xlsx")
