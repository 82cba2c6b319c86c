"""Finds the table among the titles, header, totals and footnotes that surround it."""

import re
from dataclasses import dataclass
from statistics import mode

import numpy as np

from lossapp.compute.arrays import Indices, Mask
from lossapp.files.tables.cells import is_missing, is_summary, is_value
from lossapp.files.tables.errors import Ambiguous, TableError, quoted
from lossapp.files.tables.grid import Cells, Grid
from lossapp.files.tables.numbers import CURRENCY, UNIT, number
from lossapp.files.tables.options import Options
from lossapp.i18n import _, ngettext

TOP_ROWS = 200  # where the header is looked for
LAST_ROWS = 30  # where totals and footnotes are
SUMMARY = _("a total or other summary")
UNITS = re.compile(rf"\(.*\)|\[.*\]|\{{.*\}}|{UNIT}|{CURRENCY}|units?")


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]  # as written, one for each column of the grid; blank without a header
    header: bool
    body: Indices  # the grid's rows that hold data
    set_aside: dict[str, Indices]  # the rows among or after them that do not, by reason
    notices: list[str]


def layout_of(grid: Grid, options: Options) -> Layout:
    if not len(grid.cells):
        raise TableError(_("The table is empty."))
    top: list[list[str]] = grid.cells[:TOP_ROWS].tolist()
    start, has_header = _first_row(top, options.header, grid.separator == " ")

    notices = []
    if start:
        title = quoted(" ".join(filter(None, top[0])))
        notices.append(
            ngettext(
                "{count:,} title line skipped, starting {title}.",
                "{count:,} title lines skipped, starting {title}.",
                start,
            ).format(count=start, title=title)
        )
    if has_header:
        names, width = top[start], int(grid.widths[start])
        start += 1
        if start < len(top) and _is_units(top[start]):
            notices.append(
                _("Line {lines} holds units, and is skipped.").format(lines=grid.lines[start])
            )
            start += 1
        one_more = set(grid.widths[start:TOP_ROWS]) == {width + 1} and len(names) > width
        if one_more and grid.separator:
            if _has_row_names(grid, start, width, options.row_names):
                names, width = ["", *names[:-1]], width + 1
                notices.append(_("The header is one cell short, so each row starts with its name."))
            elif options.row_names is False:
                width += 1
    else:
        names, width = [""] * len(top[0]), mode(grid.widths[start:TOP_ROWS].tolist())
        if options.header is None:
            notices.append(
                _("No header found: line {lines} is read as data.").format(lines=grid.lines[start])
            )

    kept = np.arange(len(grid.cells)) >= start
    if not kept.any():
        raise TableError(_("The table has a header but no rows."))
    set_aside = {}
    for reason, rows in _not_data(grid, start, names, width).items():
        if (rows & kept).any():
            set_aside[reason] = np.flatnonzero(rows & kept)
            kept &= ~rows
    if not kept.any():
        reason, first = next(iter(set_aside.items()))
        raise TableError(
            _("No row can be used: line {lines:,} has {reason}.").format(
                lines=grid.lines[first[0]], reason=reason
            )
        )
    return Layout(names, has_header, np.flatnonzero(kept), set_aside, notices)


def _has_row_names(grid: Grid, start: int, width: int, said: bool | None) -> bool:
    """The header is one cell short: as R writes row names, or for another cause."""
    if said is not None:
        return said
    first, last = grid.cells[start:TOP_ROWS, 0].tolist(), grid.cells[start:TOP_ROWS, width]
    distinct = len(set(first)) == len(first) and all(first)
    if (last == "").all():  # a separator closes each row
        return False
    # Between commas, a first cell of digits may be half of a number with a decimal comma.
    numbered = grid.separator != "," and all(cell.isdigit() and len(cell) < 4 for cell in first)
    if distinct and (grid.quotes_first_cell or numbered or not any(map(is_value, first))):
        return True
    raise Ambiguous(
        _(
            "From line {lines:,}, each row has more cells than the header has names. If a"
            " number holds the separator, save the table with another."
        ).format(lines=grid.lines[start]),
        "row_names",
        {True: _("the first cell names its row"), False: _("the last column has no name")},
    )


def _first_row(top: list[list[str]], header: bool | None, spaced: bool) -> tuple[int, bool]:
    """Where the table starts, and whether that row is a header: words above numbers."""
    filled = np.array([[bool(cell) for cell in row] for row in top])
    values = np.array([[is_value(cell) for cell in row] for row in top])
    words = np.array([[not is_missing(cell) for cell in row] for row in top]) & ~values
    left = int(filled.any(axis=0).argmax())
    # A title fills only the first cell of its row.
    wide = filled[:, left + 1 :].any(axis=1) | (filled.any(axis=0).sum() == 1)

    with_values = values.any(axis=1) & wide
    numeric = values[with_values].sum(axis=0) > words[with_values].sum(axis=0)
    headings = words[:, numeric].sum(axis=1) * wide
    is_data = values[:, numeric].any(axis=1) & (headings == 0) & wide
    if not is_data.any():
        return int(wide.argmax()), header is not False
    first = int(is_data.argmax())
    if spaced:  # a title's words are cells too, but there is not one for each column
        spare = mode(filled[is_data].sum(axis=1).tolist()) - filled.sum(axis=1)
        headings *= (spare == 0) | (
            (spare == 1) & (np.arange(len(top)) == first - 1) & ~(spare == 0)[:first].any()
        )

    above = [row for row in range(first) if headings[row]]
    if len(above) > 1 and _is_units(top[above[-1]]):
        above.pop()
    if above:
        best = max(above, key=lambda row: (headings[row], filled[row].sum(), row))
        if header is False:
            return best, False
        if headings[best] == numeric.sum():
            return best, True
    if header is not False:
        # Lines such as "Class,7" look like data, until a full header follows them.
        for row in map(int, np.flatnonzero(headings == numeric.sum())):
            if words[first:row, left].all() and is_data[:row].sum() < min(10, is_data[row:].sum()):
                return row, True
    if above:
        return best, True
    if header is None:
        header = _is_numbered_header(top[first:])
    return first, header


def _is_units(row: list[str]) -> bool:
    cells = [cell for cell in row if not is_missing(cell)]
    return bool(cells) and all(map(UNITS.fullmatch, cells))


def _is_numbered_header(rows: list[list[str]]) -> bool:
    """Columns named by year, or numbered by pandas."""

    def years(row: list[str]) -> list[str]:
        return [cell for cell in row if re.fullmatch(r"(19|20)\d\d", cell)]

    first, *rest = rows
    if len(first) > 2 and first == ["", *map(str, range(len(first) - 1))]:
        return True
    named = years(first)
    all_years = len(named) == sum(map(is_value, first)) > 1 and named == sorted(set(named))
    return all_years and bool(rest) and not any(map(years, rest[:3]))


def _is_a_person(word: str, row: Cells, above: Cells) -> bool:
    """Max and Min are names too. A true maximum or minimum repeats a figure of each column."""

    def figure(cell: str) -> object:
        return number(cell, ".") or number(cell, ",")

    return word.casefold() in ("max", "min") and any(
        figure(cell) and figure(cell) not in map(figure, set(column.tolist()))
        for cell, column in zip(row.tolist(), above.T, strict=True)
    )


def _not_data(grid: Grid, start: int, names: list[str], width: int) -> dict[str, Mask]:
    cells = grid.cells
    totals, notes = np.zeros((2, len(cells)), dtype=bool)
    last = range(len(cells) - 1, max(start, len(cells) - LAST_ROWS), -1)
    for row in last:
        written = [(place, cell) for place, cell in enumerate(cells[row].tolist()) if cell]
        # "average" is also a fine name for a class, but then it comes more than once.
        words = [
            cell for at, cell in written if is_summary(cell) and (cells[:, at] == cell).sum() == 1
        ]
        if words and not _is_a_person(words[0], cells[row], cells[start:row]):
            totals[row] = True
        elif len(written) == 1 < width and " " in written[0][1] and not is_value(written[0][1]):
            notes[row] = True
        else:
            break
    repeats = cells[:, 0] == names[0]
    if any(names):
        repeats[repeats] = (cells[repeats] == np.array(names, dtype=cells.dtype)).all(axis=1)
    return {
        SUMMARY: totals,
        _("a footnote"): notes,
        _("the header again"): repeats & any(map(_is_word, names)),
        # An unquoted separator, as in 1,234, has shifted the cells after it.
        _("more cells than there are columns"): (cells[:, width:] != "").any(axis=1),
        # Spaces leave no trace of which cell is missing.
        _("fewer cells than there are columns"): (grid.widths < width) & (grid.separator == " "),
    }


def _is_word(cell: str) -> bool:
    return not is_value(cell) and not is_missing(cell)
