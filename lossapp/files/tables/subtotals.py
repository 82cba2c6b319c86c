"""Finds totals and means between the rows of data.

A label alone proves little: "average" can be a class, and "Total" a company. The figures decide.
"""

import re
from collections import defaultdict

import numpy as np

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.files.tables.cells import is_summary
from lossapp.files.tables.column import ParsedColumn
from lossapp.files.tables.errors import and_more, quoted
from lossapp.files.tables.grid import blocks
from lossapp.i18n import _

_CERTAIN = re.compile(r"sub-? ?totals?|grand total|zwischensumme|sous-total")
# Spreadsheets add the group's name: "North Total".
_LIKELY = re.compile(rf"\b({_CERTAIN.pattern}|totals?|sum|summe|mean|median|mittelwert)\b")
_LONGEST_LABEL = 40


def subtotals(columns: list[ParsedColumn], lines: Indices) -> tuple[Mask, list[str]]:
    """The rows that summarise others, and a notice if some that are labelled so remain."""
    labelled = _labelled(columns)
    found, marked = np.zeros((2, len(lines)), dtype=bool)
    if not labelled:
        return found, []
    for rows in labelled.values():
        marked[rows] = True
    agree, differ = _checked(columns, marked)

    notices = []
    for word, rows in labelled.items():
        if _CERTAIN.fullmatch(word) or (agree & ~differ)[rows].sum() > differ[rows].sum():
            found[rows] = True
        elif _LIKELY.fullmatch(word):
            where = _("line {lines:,}").format(lines=lines[min(rows)])
            where = and_more(where, len(rows) - 1)
            notices.append(
                _("Not taken for a summary despite {word}: {where}.").format(
                    word=quoted(word), where=where
                )
            )
    return found & ~found.all(), notices


def _labelled(columns: list[ParsedColumn]) -> dict[str, list[int]]:
    """The rows that each word for a summary stands in."""
    labelled = defaultdict(list)
    for column in columns:
        rows, cells = np.arange(len(column.cells)), column.cells
        if column.values is not None:
            rows = rows[np.isnan(column.values)]
            cells = cells[rows]
        start = 0
        for block in blocks(cells):
            if words := {cell: word for cell in set(block) if (word := _word(cell))}:
                for place, cell in enumerate(block, start):
                    if cell in words:
                        labelled[words[cell]].append(int(rows[place]))
            start += len(block)
    return labelled


def _word(cell: str) -> str | None:
    if len(cell) > _LONGEST_LABEL:
        return None
    if match := _LIKELY.search(cell := cell.lower()):
        return match[0]
    return cell if is_summary(cell) else None


def _checked(columns: list[ParsedColumn], marked: Mask) -> tuple[Mask, Mask]:
    """The marked rows with a figure that is the sum or mean of those above; with one that isn't."""
    # A group is a run of data and the marked rows right under it.
    group = np.cumsum(~marked & np.append(False, marked[:-1]))
    agree, differ = np.zeros((2, len(marked)), dtype=bool)
    for column in columns:
        if column.values is None or not column.is_measured:
            continue
        known = np.isfinite(column.values)
        data = np.where(known & ~marked, column.values, 0)
        sums, counts = np.bincount(group, data), np.bincount(group, known & ~marked)
        if counts.any():
            with np.errstate(all="ignore"):
                spread = float(data[known & ~marked].std())
                close = _matches(column.values, sums[group], counts[group], spread)
                overall = sums.cumsum()[group], counts.cumsum()[group]
                close |= _matches(column.values, *overall, spread)
            agree |= close & (counts[group] > 1)  # a copy of one row proves nothing
            differ |= known & ~close
    return agree, differ


def _matches(values: Array, sums: Array, counts: Array, spread: float) -> Mask:
    rounding = 0.03 * np.minimum(spread, abs(values)) + 1e-9 * abs(values)
    close: Mask = np.minimum(abs(values - sums), abs(values - sums / counts)) <= rounding
    return close
