"""Saves a whole table, with its edits, as CSV."""

import csv
import io
from dataclasses import replace

from lossapp.compute.cancel import checkpoint
from lossapp.compute.dataset import Dataset
from lossapp.files.tables.cells import guarded
from lossapp.files.tables.grid import BLOCK


def to_csv(data: Dataset) -> bytes:
    """Numbers reopen exactly, and no name or label can become a formula in a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    columns = [data.edits.column(data.table, at) for at in data.table.distinct]
    columns = [replace(each, classes=tuple(map(guarded, each.classes))) for each in columns]
    writer.writerow(guarded(column.name) for column in columns)
    rows = data.edits.rows(data.table)
    for start in range(0, len(rows), BLOCK):
        checkpoint()
        part = rows[start : start + BLOCK]
        writer.writerows(zip(*(column.cells(part) for column in columns), strict=True))
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark
