"""Splits CSV, TSV and pasted text into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from charset_normalizer import from_bytes

from lossapp.compute.cancel import checkpoint
from lossapp.files.tables.cells import is_value
from lossapp.files.tables.errors import Ambiguous, TableError, quoted
from lossapp.files.tables.grid import Grid, Row, grid_of
from lossapp.files.tables.limits import MAX_ROWS, check_shape

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SEPARATORS = "\t;,| "  # the first wins a tie
DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
RECORD = re.compile(r'(?=[^\s,;])(?:[^"\n]++|"[^"]*+"|")++')  # a row that is not empty
NOT_TEXT = "The file is not a table: it is neither text nor an xlsx, xls or ods workbook."


def decode(data: bytes) -> str:
    # Columns of figures look like noise to the library, hence the lenient threshold.
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if match is None:
        raise TableError(f"{NOT_TEXT} If it is text, save it as UTF-8.")
    return str(match)


def split(text: str, header: bool | None) -> Grid:
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise TableError(NOT_TEXT)
    if re.match(r'\s*(<[?!]|<(html|table)|\{\s*"|\[\s*[\[{]|%PDF|\{\\rtf)', text, re.IGNORECASE):
        raise TableError("This is HTML, XML, JSON or a document. Save the table as CSV or xlsx.")
    if text.count("\n") > MAX_ROWS:  # counting is much quicker than splitting
        records = RECORD if '"' in text else re.compile(r"[^\s,;].*")
        check_shape(sum(1 for _ in islice(records.finditer(text), MAX_ROWS + 2)))

    if declared := DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        sample = list(islice(filter(str.strip, _lines(text[:100_000])), 100))
        separator = max(SEPARATORS, key=lambda candidate: _merit(candidate, sample))
        if separator == "," and _is_one_column(sample, header):
            separator = ";"
    return grid_of(_rows(text, separator), separator)


def _is_one_column(sample: list[str], header: bool | None) -> bool:
    """Whether these lines are one name above numbers with decimal commas."""
    name, *rows = (line.strip() for line in sample)
    if "," in name or not all(re.fullmatch(r"-?\d+(,\d+)?", row) for row in rows):
        return False
    if header is None:
        raise Ambiguous(
            f"The lines under {quoted(name)} could hold two numbers, or one with a decimal comma.",
            "header",
            {False: "two columns under a title", True: "one column under its name"},
        )
    return header


def _merit(separator: str, sample: list[str]) -> tuple[int, int]:
    """The right separator leaves the most text as whole numbers, in rows of equal length."""
    reader = csv.reader(sample, delimiter=separator, skipinitialspace=True)
    rows = [row for row in reader if len(row) > 1]
    if not rows:
        return 0, 0
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    even = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in even for cell in row]
    if separator == " ":  # sentences have spaces and numbers too
        unsplit = sum(not is_value(cell) for cell in cells if re.search("[\t;,|]", cell))
        if 2 * unsplit >= len(even):
            return 0, 0
    return sum(len(cell) for cell in cells if is_value(cell)), len(even)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = _lines(text)
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    # A quote that is never closed swallows this last line, and so gives itself away.
    reader = csv.reader(chain(lines, ["\0"]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            start, line = line, reader.line_num + 1
            if line > start + 1 and _swallowed_rows(cells, separator):
                raise TableError(f'A quote (") opened on line {start:,} is not closed.')
            yield start, cells
    except csv.Error:
        raise TableError(f'Line {line:,} has a huge cell, or an unclosed quote (").') from None


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines is really rows of numbers, caught between stray quotes."""
    return cells[-1].endswith("\0") or any(
        sum(is_value(part.strip()) for part in line.split(separator)) > 1
        for cell in cells
        for line in cell.split("\n")[1:]
    )


def _lines(text: str) -> Iterator[str]:
    return chain.from_iterable(map(re.compile(r".*\n|.+").findall, _pages(text)))


def _pages(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        checkpoint()
        end = text.find("\n", start + 2**16) + 1 or len(text)
        yield text[start:end]
        start = end
