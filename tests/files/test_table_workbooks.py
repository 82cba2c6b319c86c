"""The same small workbook as xlsx, xls and ods: whole, too large and damaged.

It has a sheet of notes, then "Data" with a header in B3 and three days under it.
"""

import io
import os
import re
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
import xlwt
from openpyxl import Workbook

from lossapp.files.tables import Options, TableError, default_choice, read_table, select

ODF = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 1)  # undated, so repeatable
    return file.getvalue()


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(**cells):
    book = Workbook()
    book.active.title = "Notes"
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    sheet["B3"], sheet["C3"] = "x", "Höhe"
    for day, y in enumerate([1.234, "#DIV/0!", "2,5"], 1):
        sheet.append([None, date(2024, 1, day), y])
    for place, value in cells.items():
        sheet[place] = value
    book.save(file := io.BytesIO())
    parts = unzipped(file.getvalue())
    return zipped({name: parts[name] for name in parts if name != "docProps/core.xml"})  # dated


def xls():
    return Path(__file__).with_name("table.xls").read_bytes()


def cell(value=None, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, str):
        return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    if isinstance(value, date):
        return f'{start} office:value-type="date" office:date-value="{value}"/>'
    return f'{start} office:value-type="float" office:value="{value}"/>' if value else f"{start}/>"


def row(*cells, times=1):
    start = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{start}{''.join(cells)}</table:table-row>"


def ods(*more):
    """With empty cells repeated to the edges of the sheet, as LibreOffice writes them."""
    days = [(date(2024, 1, day), y) for day, y in enumerate([1.234, "#DIV/0!", "2,5"], 1)]
    rows = [row(cell(), cell(x), cell(y), cell(times=16_381)) for x, y in [("x", "Höhe"), *days]]
    rows = [row(cell(times=16_384), times=2), *rows, *more, row(cell(times=16_384), times=10**6)]
    return ods_of({"Notes": row(cell("Read me")), "Data": "".join(rows)})


def ods_of(contents):
    sheets = "".join(
        f'<table:table table:name="{name}">{content}</table:table>'
        for name, content in contents.items()
    )
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{sheets}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "book").write_bytes(data)
        return read_table(tmp_path / "book", Options(**options))

    return read


@pytest.mark.parametrize("book", [xlsx, xls, ods])
def test_every_format_reads_alike(read, book):
    table = read(book())
    selection = select(table, ["x", "Höhe"])
    assert (table.sheet, table.sheets) == ("Data", ("Notes", "Data"))
    assert selection.values.tolist() == [[0, 1.234], [2, 2.5]]
    assert (selection.lines.tolist(), selection.skipped) == ([4, 6], 1)
    assert read(book(), sheet="DATA").sheet == "Data"
    with pytest.raises(TableError, match="no sheet"):
        read(book(), sheet="Other")


MARKS = [("hours", "old", "score"), (1, 5, 0.12), (2, 6, 0.07), (3, 7, 0.99), (4, 9, 0.345)]


def shown_xlsx(hidden=True, formula=False):
    book = Workbook()
    sheet = book.active
    for down, cells in enumerate(MARKS, 2):
        for across, value in enumerate(cells, 2):
            sheet.cell(down, across, f"=B{down}/9" if formula and across == 4 < down + 2 else value)
        sheet.cell(down, 4).number_format = ("0%", "0.0%;[Red]-0.0%")[down % 2]
        sheet.cell(down, 2).number_format = '0" %"'  # only a caption: nothing is scaled
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["C"].hidden = hidden
    book.save(file := io.BytesIO())
    return file.getvalue()


def shown_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Marks")
    for down, cells in enumerate(MARKS, 1):
        for across, value in enumerate(cells, 1):
            style = xlwt.easyxf(num_format_str="0.0%" if across == 3 else "General")
            sheet.write(down, across, value, style)
    sheet.row(4).hidden = sheet.col(2).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def shown_ods():
    rows = [row(cell())]
    for *first, last in MARKS:
        rows.append(row(cell(), *map(cell, first), cell(last).replace("float", "percentage")))
    rows[4] = rows[4].replace(">", ' table:visibility="filter">', 1)
    columns = '<table:table-column table:number-columns-repeated="2"/>'
    return ods_of(
        {"Marks": columns + '<table:table-column table:visibility="collapse"/>' + "".join(rows)}
    )


@pytest.mark.parametrize("book", [shown_xlsx, shown_xls, shown_ods])
def test_a_sheet_is_read_as_it_is_shown(read, book):
    table = read(book())
    selection = select(table, default_choice(table)[:2])
    assert selection.values.tolist() == [[1, 12], [2, 7], [4, 34.5]]
    assert [column.axis_name for column in selection.columns] == ["hours", "score (%)"]
    assert str(selection.left_out[0]) == "1 row left out for being hidden or filtered (line 5)."
    assert '1 hidden column left out: "old".' in selection.notices


@pytest.mark.parametrize("stored", [b"<v/>", b"<v>0</v>"])
def test_formulas_with_no_stored_values_are_named(read, stored):
    parts = unzipped(shown_xlsx(hidden=False, formula=True))
    name = "xl/worksheets/sheet1.xml"
    parts[name] = re.sub(rb"</f>.*?</c>", b"</f>" + stored + b"</c>", parts[name])
    table = read(zipped(parts))
    assert len(select(table, ["hours", "old"])) == 4
    with pytest.raises(TableError, match='"score" has formulas with no stored values'):
        select(table, ["hours", "score"])
    parts[name] = parts[name].replace(stored, b"<v>0.5</v>")
    assert select(read(zipped(parts)), ["score"]).values.ravel().tolist() == [50] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_far_cell_is_refused_under_a_cap_on_memory():
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)

    path = Path(__file__).with_name("tables") / "far-cell.xls"
    command = [sys.executable, "-m", "lossapp", "fit", path]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    run = subprocess.run(command, capture_output=True, text=True, env=env, preexec_fn=cap)
    assert (run.returncode, "past the limit" in run.stderr) == (2, True)


def test_repeated_rows_are_data(read):
    table = read(ods(row(cell(), cell(date(2024, 1, 9)), cell(7), times=2)))
    assert select(table, ["x", "Höhe"]).values[2:].tolist() == [[8, 7], [8, 7]]


@pytest.mark.parametrize(
    "book",
    [
        pytest.param(lambda: xlsx(XFD1048576=1), id="xlsx corner"),
        pytest.param(lambda: xlsx(B600000=1), id="xlsx row"),
        pytest.param(lambda: ods(row(cell(1, times=2), times=600_000)), id="ods rows"),
        pytest.param(lambda: ods(row(cell(1, times=16_000))), id="ods columns"),
        pytest.param(lambda: ods(row(cell(), times=9000), row(cell(times=999), cell(1))), id="far"),
    ],
)
def test_a_sheet_that_reaches_too_far(read, book):
    with pytest.raises(TableError, match="past the limit"):
        read(book())


def test_unusable_archives(read):
    with pytest.raises(TableError, match="Unpacked"):
        read(zipped({"xl/worksheets/sheet1.xml": b" " * 101 * 2**20}))
    with pytest.raises(TableError, match="not an xlsx or ods"):
        read(zipped({"word/document.xml": "<a/>"}))


def scratched(data, random):
    data = bytearray(data)
    used = [place for place, byte in enumerate(data) if 0 < byte < 255]  # xls is mostly padding
    for place in random.sample(used, random.randint(1, 4)):
        data[place] = random.choice([0, 255, random.randrange(256)])
    return data[: random.choice(used)] if random.random() < 0.1 else data


def miswritten(data, random):
    """A sound archive of unsound XML: scratches alone would stop at the checksum."""
    parts = unzipped(data)
    name = random.choice([name for name in parts if re.search("sheet|book|content|styles", name)])
    pieces = re.split(rb'([<>"])', parts[name])
    odd = [b"", b"0", b"-1", b"1e308", b"NaN", b"4294967295", b"ZZZZ9", b"\xff"]
    for _ in range(random.randint(1, 2)):
        pieces[random.randrange(len(pieces))] = random.choice(random.choice([odd, pieces]))
    return zipped({**parts, name: b"".join(pieces)})


@pytest.mark.parametrize(
    ("book", "damage"),
    [(xls, scratched), (xlsx, scratched), (ods, scratched), (xlsx, miswritten), (ods, miswritten)],
)
def test_a_damaged_workbook_is_read_or_refused(read, book, damage):
    whole = book()
    for seed in range(150):
        with suppress(TableError):
            table = read(damage(whole, Random(seed)))
            table.preview()
            x, y, label = default_choice(table)
            select(table, [x, y], label)


def test_a_hidden_header_still_names_and_a_row_of_no_height_is_hidden(tmp_path):
    book = Workbook()
    for row in (["hours", "score"], [1, 52], [2, 500], [3, 59]):
        book.active.append(row)
    book.active.row_dimensions[1].hidden = True
    book.active.row_dimensions[3].height = 7
    book.save(file := io.BytesIO())
    parts = unzipped(file.getvalue())  # openpyxl does not write a height of 0
    (tmp_path / "marks.xlsx").write_bytes(
        zipped({name: part.replace(b'ht="7"', b'ht="0"') for name, part in parts.items()})
    )
    selection = select(read_table(tmp_path / "marks.xlsx"), ["hours", "score"])
    assert selection.values.tolist() == [[1, 52], [3, 59]]
