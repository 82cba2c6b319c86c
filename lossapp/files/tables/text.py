"""Splits CSV, TSV and pasted text into cells."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise

from lossapp.compute.cancel import checkpoint
from lossapp.files.tables.cells import is_value
from lossapp.files.tables.errors import Ambiguous, TableError, quoted
from lossapp.files.tables.grid import Grid, GridRow, grid_of, slabs_of, stacked
from lossapp.files.tables.limits import MAX_CELLS, MAX_LINE, MAX_ROWS, check_shape
from lossapp.files.tables.lines import after, csv_reader, split_pages, split_rows
from lossapp.i18n import _, ngettext

FIRST_ROWS = 16  # these tell how wide the table is
SEPARATORS = "\t;,|"  # the first wins a tie
DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
MARKUP = re.compile(r'\s*(<[?!]|<(html|table)|\{\s*"|\[\s*[\[{]|%PDF|\{\\rtf)', re.IGNORECASE)
FILLED_LINE = re.compile(r"[^\s,;].*")
OPENING_QUOTE = re.compile(r'"(?<!\d")')  # not the inches of 5" tall
COMMENT = re.compile(r"#(?![,;\t|\d]|N/A|[\w/]+[!?])#* *")  # not a column named #, a rank or a gap
NOT_TEXT = _("The file is not a table: it is neither plain text nor an xlsx, xls or ods workbook.")
WIDE: dict[str | bool, str] = {
    "utf-16-le": _("UTF-16 text"),
    "utf-16-be": _("big-endian UTF-16"),
    "utf-32": "UTF-32",
}


def split(text: str, header: bool | None, words: bool = False) -> Grid:
    """A table of `words` is never split at spaces."""
    pages = partial(_pages, text.encode(errors="replace"))  # a clipboard can hold half a letter
    top = next(pages(), "")
    if MARKUP.match(top):
        raise TableError(_("This is HTML, XML, JSON or a document. Save the table as CSV or xlsx."))
    declared = DECLARED_SEPARATOR.match(top)
    lines = top[:100_000].split("\n")
    skipped = next(
        (at for at, line in enumerate(lines) if at >= bool(declared) and _is_content(line)), 0
    )
    sample = list(islice(filter(str.strip, lines[skipped:]), 100))
    separator = (
        declared[1] if declared else _among_words(sample) if words else _separator(sample, header)
    )

    comments = [(at, line) for at, line in enumerate(lines[:skipped], 1) if COMMENT.match(line)]
    skipped = max(skipped, bool(declared))
    rows = split_rows(after(pages(), skipped), separator, skipped)
    commented_out: list[int] = []
    if commented := "#" in text and "\n# " in text:  # one letter is found much sooner
        rows = _without_comments(rows, commented_out)
    if separator == " " and (figures := _figures_after_a_name(_cells(sample, " "))):
        rows = ((line, _named(cells, figures)) for line, cells in rows)
    first = list(islice(rows, FIRST_ROWS))
    worded = [each for each in comments if any(map(str.isalpha, each[1]))]  # not a line of dashes
    if worded and (names := _commented_header(worded[-1][1], sample, separator)):
        comments.remove(worded[-1])
        first.insert(0, (worded[-1][0], names))
    width = grid_of(first).cells.shape[1]
    count = max(text.count("\n"), text.count("\r") if "\r" in text else 0)
    if count > MAX_ROWS or count * width > MAX_CELLS:
        _check_length(pages(), width)
    slabs = slabs_of(chain(first, rows))
    if len(first) >= FIRST_ROWS and separator in SEPARATORS and not commented:
        done = first[-1][0] - 1  # lines, after which whole pages are split at once
        rest = split_pages(after(pages(), done), separator, done)
        slabs = chain(slabs_of(first[:-1]), rest)
    return replace(
        stacked(slabs, separator),
        set_aside={_("a comment"): commented_out},
        quotes_first_cell=bool(sample) and sample[len(sample) // 2].startswith('"'),
        notices=(
            ngettext(
                "{count:,} comment line skipped.", "{count:,} comment lines skipped.", len(comments)
            ).format(count=len(comments)),
        )
        if comments
        else (),
    )


def _is_content(line: str) -> bool:
    return bool(line.strip()) and not COMMENT.match(line)


def _without_comments(rows: Iterator[GridRow], found: list[int]) -> Iterator[GridRow]:
    for line, cells in rows:
        if cells and cells[0].startswith("# "):
            found.append(line)
        else:
            yield line, cells


def _figures_after_a_name(rows: list[list[str]]) -> int:
    """How many figures end each row, if R has printed it after a name such as Mazda RX4 Wag."""
    header, *body = rows
    count = len(header)
    named = all(
        len(row) > count and not is_value(row[0]) and all(map(is_value, row[-count:]))
        for row in body
    )
    return count if named and len(set(map(len, body))) > 1 and not is_value(header[-1]) else 0


def _named(cells: list[str], figures: int) -> list[str]:
    return [" ".join(cells[:-figures]), *cells[-figures:]] if len(cells) > figures else cells


def _commented_header(comment: str, sample: list[str], separator: str) -> list[str]:
    """NumPy and gnuplot write the names as a last comment, right above the numbers."""
    if not comment.startswith("# of "):
        comment = comment.lstrip("# ")
    names, below = _cells([comment], separator)[0], _cells(sample[:1], separator)[0]
    fits = len(names) == len(below) and any(map(is_value, below))
    return names if fits and not any(map(is_value, names)) else []


def _pages(data: bytes) -> Iterator[str]:
    """Whole lines, a few at a time: one step over 100 MB would stall the other threads."""
    file = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    while page := file.read(2**16):
        checkpoint()
        rest_of_line = file.readline(MAX_LINE)
        page = (page + rest_of_line).replace("\ufeff", "").rstrip("\0\x1a")
        if "\0" in page:
            raise Ambiguous(NOT_TEXT, "encoding", WIDE)
        if len(rest_of_line) == MAX_LINE:
            raise TableError(
                _("A line is longer than the limit of {max_line:,} characters.").format(
                    max_line=MAX_LINE
                )
            )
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
            _("The lines under {name} could hold two numbers, or one with a decimal comma.").format(
                name=quoted(name)
            ),
            "header",
            {False: _("two columns under a title"), True: _("one column under its name")},
        )
    return header


def _separator(sample: list[str], header: bool | None) -> str:
    """Spaces stand inside cells too, so they must do better than the best of the others."""
    merits = {each: _merit(_cells(sample, each)) for each in SEPARATORS}
    best = max(SEPARATORS, key=merits.__getitem__)
    rows = _cells(sample, best)
    named = any(
        len(names) == len(below) > 1 and any(map(is_value, below)) and not any(map(is_value, names))
        for names, below in pairwise(rows)
    )
    crowded = sum(any(sum(map(is_value, cell.split())) > 1 for cell in row) for row in rows)
    if not named and (2 * crowded >= len(rows) or not merits[best][0]):
        spaced = _cells(sample, " ")
        unsplit = sum(
            bool(re.search("[;,|]", c)) and not is_value(c) for row in spaced for c in row
        )
        if 2 * unsplit < len(spaced) and _merit(spaced) > merits[best]:
            return " "
    return ";" if best == "," and _is_one_column(sample, header) else best


def _among_words(sample: list[str]) -> str:
    """The separator that splits the first line, and the most other lines as often."""

    def merit(separator: str) -> tuple[int, int, bool]:
        widths = [len(row) for row in _cells(sample, separator)] or [1]
        return (widths[0] > 1) * widths.count(widths[0]), widths[0], separator == ","

    return max(SEPARATORS, key=merit)


def _merit(rows: list[list[str]]) -> tuple[int, int]:
    """The right separator leaves the most text as whole numbers, in rows of equal length."""
    rows = [row for row in rows if len(row) > 1]
    if not rows:
        return 0, 0
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    even = [row for row in rows if len(row) == width]
    return sum(len(cell) for row in even for cell in row if is_value(cell)), len(even)


def _cells(lines: list[str], separator: str) -> list[list[str]]:
    """Each line on its own, so that a stray quote spoils no other."""
    return [[cell.strip() for cell in next(csv_reader([line], separator))] for line in lines]
