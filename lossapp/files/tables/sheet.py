"""A sheet as a spreadsheet shows it: no hidden rows or columns, and 12% where it stores 0.12."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from decimal import Decimal

from lossapp.files.tables.cells import UNCALCULATED, is_value
from lossapp.files.tables.errors import quoted_list
from lossapp.files.tables.grid import Grid, GridRow, grid_of
from lossapp.files.tables.numbers import spelled
from lossapp.i18n import _, ngettext

_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')  # in a number format


@dataclass
class Formatting:
    """What a sheet's values do not tell. Rows and columns count from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    percent: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))  # by row
    formulas: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    placeholders: tuple[object, ...] = ("",)  # what a formula holds until it is calculated


def is_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format.partition(";")[0])


def shown(values: Iterable[list[object]], formatting: Formatting) -> Grid:
    """`values` are the rows from A1."""
    hidden_lines: list[int] = []
    hidden_names: dict[int, str] = {}

    def rows() -> Iterator[GridRow]:
        started = False
        for row, stored in enumerate(values):
            cells = list(map(_text, stored))
            for column in formatting.percent.get(row, ()):
                if column < len(cells) and type(stored[column]) in (int, float):
                    cells[column] = spelled(float(Decimal(cells[column]) * 100)) + "%"
            for column in formatting.formulas.get(row, ()):
                stored += [""] * (column + 1 - len(stored))
                cells += [""] * (column + 1 - len(cells))
                if stored[column] in formatting.placeholders:
                    cells[column] = UNCALCULATED
            for column in formatting.hidden_columns.intersection(range(len(cells))):
                if cells[column]:
                    hidden_names.setdefault(column, cells[column])
                    cells[column] = ""
            is_header = not started and not any(map(is_value, cells))
            if row not in formatting.hidden_rows or is_header:
                started = started or any(cells)
                yield row + 1, cells
            elif any(cells):
                hidden_lines.append(row + 1)

    grid = grid_of(rows())
    names = [hidden_names[column] for column in sorted(hidden_names)]
    notice = ngettext(
        "{count:,} hidden column left out: {names}.",
        "{count:,} hidden columns left out: {names}.",
        len(names),
    ).format(count=len(names), names=quoted_list(names))
    return replace(
        grid,
        set_aside={_("being hidden or filtered"): hidden_lines},
        notices=(notice,) if names else (),
    )


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return spelled(cell)
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(cell)
