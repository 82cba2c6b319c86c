"""Splits CSV, TSV and pasted text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from charset_normalizer import from_bytes

from lossapp.compute.cancel import checkpoint
from lossapp.files.tables.cells import is_value
from lossapp.files.tables.errors import Ambiguous, TableError, quoted
from lossapp.files.tables.grid import Grid, Row, grid_of
from lossapp.files.tables.limits import MAX_CELLS, MAX_LINE, MAX_ROWS, check_shape

NARROW = ["utf_8", "cp1252"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
SEPARATORS = "\t;,| "  # the first wins a tie
DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
MARKUP = re.compile(r'\s*(<[?!]|<(html|table)|\{\s*"|\[\s*[\[{]|%PDF|\{\\rtf)', re.IGNORECASE)
FILLED_LINE = re.compile(r"[^\s,;].*")
OPENING_QUOTE = re.compile(r'"(?<!\d")')  # not the inches of 5" tall
NOT_TEXT = "The file is not a table: it is neither text nor an xlsx, xls or ods workbook."


def encoding_of(data: bytes) -> str:
    # Columns of figures look like noise to the library: hence the lenient threshold, and its
    # ranking yields to valid UTF-8. Only wide encodings put zero bytes between figures.
    wide = data[:4096].rstrip(b"\0").count(0) > 3
    matches = from_bytes(data, cp_isolation=WIDE if wide else NARROW, threshold=10)
    if not matches:
        raise TableError(f"{NOT_TEXT} If it is text, save it as UTF-8.")
    return min(matches, key=lambda match: match.encoding != "utf_8").encoding


def split(data: bytes, encoding: str, header: bool | None) -> Grid:
    pages = partial(_pages, data, encoding)
    top = next(pages(), "")
    if MARKUP.match(top):
        raise TableError("This is HTML, XML, JSON or a document. Save the table as CSV or xlsx.")
    if declared := DECLARED_SEPARATOR.match(top):
        separator = declared[1]
    else:
        sample = list(islice(filter(str.strip, io.StringIO(top[:100_000])), 100))
        separator = max(SEPARATORS, key=lambda candidate: _merit(candidate, sample))
        if separator == "," and _is_one_column(sample, header):
            separator = ";"

    rows = _rows(pages(), separator)
    if declared:
        next(rows)
    first = list(islice(rows, 16))
    width = grid_of(first).cells.shape[1]
    lines = max(data.count(b"\n"), data.count(b"\r"))
    if lines > MAX_ROWS or lines * width > MAX_CELLS:
        _check_length(pages(), width)
    return grid_of(chain(first, rows), separator)


def _pages(data: bytes, encoding: str) -> Iterator[str]:
    """Whole lines, a few at a time: one step over 100 MB would stall the other threads."""
    file = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
    while page := file.read(2**16):
        checkpoint()
        rest_of_line = file.readline(MAX_LINE)
        page = (page + rest_of_line).replace("\ufeff", "").rstrip("\0\x1a")
        if "\0" in page:
            raise TableError(NOT_TEXT)
        if len(rest_of_line) == MAX_LINE:
            raise TableError(f"A line is longer than the limit of {MAX_LINE:,} characters.")
        yield page


def _check_length(pages: Iterable[str], width: int) -> None:
    """Counting rows is much quicker than splitting them."""
    rows, in_cell = 0, False
    for page in pages:
        for line in FILLED_LINE.findall(page):
            if line.count('"') % 2 and (in_cell or OPENING_QUOTE.search(line)):
                in_cell = not in_cell
            rows += not in_cell
        check_shape(rows, width)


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


def _rows(pages: Iterable[str], separator: str) -> Iterator[Row]:
    lines: Iterator[str] = chain.from_iterable(map(io.StringIO, pages))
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
