"""Saves points as CSV."""

import csv
import io

from lossapp.compute.cancel import checkpoint
from lossapp.compute.dataset import Dataset
from lossapp.files.tables.cells import guarded
from lossapp.files.tables.grid import BLOCK


def to_csv(data: Dataset) -> bytes:
    """Numbers reopen exactly, and no name or label can become a formula in a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    classes = [guarded(name) for name in data.classes]
    names = [data.x_name, data.y_name, *([data.label_name] if classes else [])]
    writer.writerow(map(guarded, names))
    for start in range(0, len(data), BLOCK):
        checkpoint()
        part = data.copy(slice(start, start + BLOCK))
        columns = [part.x.tolist(), part.y.tolist()]
        if classes:
            columns.append([classes[label] for label in part.labels])
        writer.writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark
