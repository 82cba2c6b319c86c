"""Measures a zipped workbook before it is opened.

calamine allocates the whole rectangle that a sheet spans, and ends the process if it cannot.
"""

import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from lossapp.compute.cancel import checkpoint
from lossapp.files.tables.errors import TableError
from lossapp.files.tables.limits import check_bytes, check_reach

# Cells that hold nothing but a format end in "/>", and do not count.
XLSX_CELL = re.compile(rb"""r=["']([A-Z]+)(\d+)["'][^>/]*+>""")
ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")


def check_unpacked(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        names = archive.namelist()
        sheets = [name for name in names if re.search(r"sheets/[^/]+\.xml$", name, re.IGNORECASE)]
        if "content.xml" in names:
            _check_ods(_pieces(archive, "content.xml"))
        elif not sheets:
            raise TableError("The file is a zip archive, but not an xlsx or ods workbook.")
        for name in sheets:
            _check_xlsx(_pieces(archive, name))


def _pieces(archive: ZipFile, name: str) -> Iterator[bytes]:
    """A part's XML, cut between tags."""
    with archive.open(name) as part:
        rest = b""
        while more := part.read(2**18):
            checkpoint()
            piece, bracket, rest = (rest + more).rpartition(b">")
            yield piece + bracket


def _check_xlsx(pieces: Iterator[bytes]) -> None:
    height = width = 0
    for piece in pieces:
        if cells := XLSX_CELL.findall(piece):
            height = max(height, *map(int, {digits for _, digits in cells}))
            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
            check_reach(height, width)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))


def _check_ods(pieces: Iterator[bytes]) -> None:
    row = column = height = width = 0
    for piece in pieces:
        for tag, attributes in ODS_TAG.findall(piece):
            found = ODS_REPEATS.search(attributes) if b"-repeated" in attributes else None
            repeats = int(found[1]) if found else 1
            if tag == b"table-row":
                row, column = row + repeats, 0
            elif tag == b"table":
                check_reach(height, width)
                row = height = width = 0
            else:
                column += repeats
                # LibreOffice repeats empty cells to the edge of the sheet; they do not count.
                if b"value" in attributes or b"formula" in attributes:
                    height, width = row, max(width, column)
        check_reach(height, width)
