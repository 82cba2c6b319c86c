"""Decides what each column holds, and settles 1.234 and 01/02/2024 from the evidence."""

import re
from dataclasses import replace
from itertools import filterfalse, islice
from typing import Literal

import numpy as np

from lossapp.compute.arrays import Indices
from lossapp.files.tables.cells import UNCALCULATED, is_missing
from lossapp.files.tables.column import ParsedColumn
from lossapp.files.tables.dates import (
    Dates,
    is_date,
    lacks_a_day_or_a_year,
    may_start_with_its_year,
    numbered_dates,
    order_evidence,
    read_dates,
)
from lossapp.files.tables.errors import Ambiguous, TableError, quoted
from lossapp.files.tables.grid import blocks
from lossapp.files.tables.numbers import OTHER_MARK, decimal_evidence, is_number, read_numbers
from lossapp.files.tables.options import Options
from lossapp.i18n import _

NAMED_DATE = re.compile(r"(?<![a-z])(date|datum|fecha)(?![a-z])|日期|日付", re.IGNORECASE)
NOT_A_DATE = re.compile(r"(?<![a-z])(to|above|below|over)[ _-]", re.I)
MARKS: dict[str | bool, str] = {".": _("decimal point"), ",": _("decimal comma")}
ORDERS: dict[str | bool, str] = {
    "day-first": _("day/month/year"),
    "month-first": _("month/day/year"),
}


def interpret(
    columns: list[ParsedColumn], lines: Indices, separator: str, options: Options
) -> list[ParsedColumn]:
    contents = {column: _contents(column) for column in columns}
    evidence = {c: decimal_evidence(c.cells) for c in columns if contents[c] == "numbers"}
    proven = {mark for mark, __ in evidence.values() if mark}
    of_the_table = proven.pop() if len(proven) == 1 else None

    def read(column: ParsedColumn) -> ParsedColumn:
        if contents[column] == "labels":
            return _uncalculated(column) if UNCALCULATED in column.cells[:200] else column
        if contents[column] == "dates":
            return _as_dates(column, lines, options)
        mark, doubtful = evidence[column]
        if doubtful and "." in doubtful and separator == "," and not of_the_table:
            mark = "."  # what nearly every program writes
        mark = options.decimal or mark or of_the_table
        if doubtful and not mark:
            return _in_doubt(_as_numbers(column, "."), doubtful, lines, separator)
        return _as_numbers(column, mark or ".")

    return [read(column) for column in columns]


def _contents(column: ParsedColumn) -> Literal["numbers", "dates", "labels"]:
    """What most cells are, in a sample from top to bottom."""
    for step in (len(column.cells) // 200 + 1, 1):  # look closer if the sample is all gaps
        cells = (cell for block in blocks(column.cells[::step]) for cell in block if cell)
        if sample := list(islice(filterfalse(is_missing, cells), 200)):
            break
    dates = sum(map(is_date, sample))
    if 2 * dates > len(sample):
        return "dates"
    return "numbers" if sample and 2 * sum(map(is_number, sample)) >= len(sample) else "labels"


def _uncalculated(column: ParsedColumn) -> ParsedColumn:
    """It counts as numbers, so that no default passes over it."""
    message = _(
        "{column} has formulas with no stored values. Open the workbook in a"
        " spreadsheet, and save it again."
    ).format(column=quoted(column.name))
    return replace(column, values=np.full(len(column.cells), np.nan), doubt=TableError(message))


def _as_numbers(column: ParsedColumn, decimal: str) -> ParsedColumn:
    values, unit, mixed_marks = read_numbers(column.cells, decimal)
    if np.isnan(values).all():
        return column
    is_named_date = NAMED_DATE.search(column.name) and not NOT_A_DATE.search(column.name)
    if is_named_date and not unit and (dates := numbered_dates(values)):
        return _with_dates(column, dates, None)
    name, notices = quoted(column.name), []
    if unit:
        notices.append(
            _("{name} is read as written, in its unit: {unit}.").format(name=name, unit=unit)
        )
    if mixed_marks:
        notices.append(
            _("In {name}, a {marks} is accepted as well.").format(
                name=name, marks=MARKS[OTHER_MARK[decimal]]
            )
        )
    return replace(column, values=values, unit=unit, notices=tuple(notices))


def _in_doubt(column: ParsedColumn, cell: str, lines: Indices, separator: str) -> ParsedColumn:
    """Nothing proves the decimal mark. Assume a point only where that is much the likelier."""
    where = _where(column, cell, lines)
    all_pointed = "." in cell and not np.strings.isdigit(column.cells).any()
    if separator == "," or (all_pointed and separator != ";"):
        reading = _("{where} is read as having a thousands separator.")
        if "." in cell:
            reading = _("{where} is read as having a decimal point.")
        return replace(column, notices=(*column.notices, reading.format(where=where)))
    message = _("{where} could have a decimal mark or a thousands separator.").format(where=where)
    return replace(column, doubt=Ambiguous(message, "decimal", MARKS))


def _as_dates(column: ParsedColumn, lines: Indices, options: Options) -> ParsedColumn:
    order, doubtful = order_evidence(column.cells)
    doubt = None
    if doubtful and lacks_a_day_or_a_year(doubtful):
        if options.dates != "month-year":
            message = _("{where} could end in a year, or in a day.").format(
                where=_where(column, doubtful, lines)
            )
            advice = _("Days need their year, written in the table.")
            doubt = Ambiguous(f"{message} {advice}", "dates", {"month-year": _("month and year")})
    elif options.dates in (*ORDERS, "year-first"):
        order = options.dates
    elif cell := may_start_with_its_year(column.cells):
        message = _("{where} could start with its year, or end with it.").format(
            where=_where(column, cell, lines)
        )
        doubt = Ambiguous(message, "dates", {"year-first": _("year-month-day"), **ORDERS})
    elif doubtful:
        message = _("{where} could start with the day or the month.").format(
            where=_where(column, doubtful, lines)
        )
        doubt = Ambiguous(message, "dates", ORDERS)
    return _with_dates(column, read_dates(column.cells, order), doubt)


def _with_dates(column: ParsedColumn, dates: Dates, doubt: Ambiguous | None) -> ParsedColumn:
    values, unit, role, reading = dates
    notices = (
        _("{column} is read as {reading}.").format(column=quoted(column.name), reading=reading),
    )
    return replace(column, values=values, unit=unit, role=role, notices=notices, doubt=doubt)


def _where(column: ParsedColumn, cell: str, lines: Indices) -> str:
    line = lines[np.argmax(column.cells == cell)]
    return _("{cell} (line {line:,}, column {column})").format(
        cell=quoted(cell), line=line, column=quoted(column.name)
    )
