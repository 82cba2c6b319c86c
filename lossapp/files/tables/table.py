"""A table of named columns, made from a grid of cells."""

import re
from dataclasses import dataclass, replace

import numpy as np

from lossapp.compute.arrays import Indices
from lossapp.files.tables.cells import as_name
from lossapp.files.tables.column import ParsedColumn, Role
from lossapp.files.tables.errors import TableError, quoted, quoted_list
from lossapp.files.tables.grid import Grid
from lossapp.files.tables.interpret import interpret
from lossapp.files.tables.layout import SUMMARY, layout_of
from lossapp.files.tables.limits import check_shape
from lossapp.files.tables.options import Options
from lossapp.files.tables.subtotals import subtotals
from lossapp.i18n import _

INDEX = re.compile(r"column 1|Unnamed: 0.*|\.\.\.1|rownames|index|level_0")
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uid|identifier|zip|phone)( ?(code|number|no\.?))?|id[ _.-].*"
    r"|(student|user|sample|patient|subject|case|resp)id|matri[ck].*)|.*[a-z](ID|Id)|学号|编号|学籍番号"
)
# These name an identifier only where no value repeats: "no" and "cases" can be counts.
NUMBERING = re.compile(
    r"#|n[or°º]\.?|s(r|l|erial)?[. /]*no\.?|序号|(student|pupil|participant|respondent|response"
    r"|subject|patient|candidate|case|record|row|roll|obs|observation|sample|registration)"
    r"([ _.]?(#|n[or]\.?|num|number))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class ParsedTable:
    title: str
    columns: tuple[ParsedColumn, ...]
    lines: Indices  # each row's line in the file, or its row in the sheet
    header: bool
    set_aside: dict[str, Indices]  # the lines that are not data whatever is selected, by reason
    notices: tuple[str, ...]
    options: Options
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def preview(self, rows: int = 20) -> list[list[str]]:
        return [[c.shown(row) for c in self.columns] for row in range(min(rows, len(self)))]

    def column(self, name: str) -> ParsedColumn:
        """By its name, in any letter case if that is clear, or by its position from 1."""
        for matches in (
            [c for c in self.columns if c.name == name],
            [
                c
                for c in self.columns
                if c.name.casefold() == as_name(name.removeprefix("# ")).casefold()
            ],
            [c for place, c in enumerate(self.columns, 1) if str(place) == name],
        ):
            if len(matches) == 1:
                return matches[0]
        raise TableError(
            _("There is no column {name}. There are: {names}.").format(
                name=quoted(name), names=quoted_list(self.names)
            )
        )


def table_of(grid: Grid, title: str, options: Options) -> ParsedTable:
    layout = layout_of(grid, options)
    body = layout.body
    check_shape(len(body) + 1)
    unbroken = body[-1] - body[0] + 1 == len(body)
    rows = slice(body[0], body[-1] + 1) if unbroken else body  # a slice copies nothing
    lines = grid.lines[rows]

    columns: dict[str, ParsedColumn] = {}
    for place, heading in enumerate(map(as_name, layout.names)):
        cells = grid.cells[rows, place]
        if heading or (cells != "").any():
            name = stem = heading or _("column {count}").format(count=len(columns) + 1)
            copy = 1
            while name in columns:
                copy += 1
                name = f"{stem} ({copy})"
            columns[name] = ParsedColumn(name, cells)
    read = interpret(list(columns.values()), lines, grid.separator, options)
    if layout.header:
        read = [replace(column, role=_role(column)) for column in read]

    set_aside = {reason: grid.lines[rows] for reason, rows in layout.set_aside.items()}
    set_aside |= {reason: np.array(lines) for reason, lines in grid.set_aside.items() if lines}
    summaries, notices = subtotals(read, lines)
    if summaries.any():
        set_aside[SUMMARY] = np.sort(np.r_[lines[summaries], set_aside.get(SUMMARY, lines[:0])])
        read, lines = [column.rows(~summaries) for column in read], lines[~summaries]
    notices = [*grid.notices, *layout.notices, *notices]
    return ParsedTable(title, tuple(read), lines, layout.header, set_aside, tuple(notices), options)


def _role(column: ParsedColumn) -> Role:
    name = column.name
    named = [pattern for pattern in (INDEX, IDENTIFIER, NUMBERING) if pattern.fullmatch(name)]
    if column.values is None or column.is_time or not named:
        return column.role
    known = column.values[np.isfinite(column.values)]
    repeats = len(np.unique(known)) < len(known)
    if (known != np.round(known)).any() or (repeats and IDENTIFIER not in named):
        return column.role
    return "index" if INDEX in named else "identifier"
