"""Tables and their edits, to and from a lecture file."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec
import numpy as np

from lossapp.compute.dataset import UNEDITED, Dataset, frame
from lossapp.compute.table import NO_CLASS, Edits, Table, TableColumn, check_values
from lossapp.files.lecture.schema import SavedColumn, SavedDataset, SavedTable
from lossapp.i18n import _, in_english

MOST_FRAMES = 1e6  # that the points may cover; in frames' units, more can overflow

# Equal data is one object, whichever file it came from, so that an edit reaches every tab.
_tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
_datasets: WeakValueDictionary[tuple[str, bytes], Dataset] = WeakValueDictionary()
_fingerprints: WeakKeyDictionary[Table, str] = WeakKeyDictionary()


def fingerprint(table: Table) -> str:
    if table not in _fingerprints:
        import hashlib  # it loads OpenSSL, which a first launch can do without

        names = [(column.name, column.classes) for column in table.columns]
        digest = hashlib.sha256(ascii((names, table.title, table.credit, table.simulated)).encode())
        for values in (*(column.values for column in table.columns), table.split_key, table.noise):
            digest.update(b"" if values is None else np.asarray(values, dtype=float).tobytes())
        _fingerprints[table] = digest.hexdigest()
        _tables.setdefault(_fingerprints[table], table)
    return _fingerprints[table]


def shared(data: Dataset) -> Dataset:
    key = fingerprint(data.table), msgspec.json.encode(saved_dataset(data, 0))
    return _datasets.setdefault(key, data)


def saved_table(table: Table) -> SavedTable:
    table.check()
    table = table.reworded(in_english)
    columns = [SavedColumn(each.name, _with_nulls(each), each.classes) for each in table.columns]
    noise = None if table.noise is None else table.noise.tolist()
    return SavedTable(
        columns, table.split_key.tolist(), noise, table.title, table.credit, table.simulated
    )


def loaded_table(saved: SavedTable) -> Table:
    noise = None if saved.noise is None else np.array(saved.noise)
    columns = tuple(map(_loaded_column, saved.columns))
    table = Table(
        columns, np.array(saved.split_key), noise, saved.title, saved.credit, saved.simulated
    ).reworded(_)
    table.check()
    return _tables.setdefault(fingerprint(table), table)


def saved_dataset(data: Dataset, table: int) -> SavedDataset:
    edits = data.edits
    x_span, y_span = ((float(low), float(high)) for low, high in data.spans)
    cells = sorted((int(row), at, float(value)) for (row, at), value in edits.cells.items())
    removed = np.unique(np.concatenate([np.zeros(0, np.intp), *edits.removed]))
    runs = np.split(removed, np.flatnonzero(np.diff(removed) > 1) + 1)
    ranges = [(int(run[0]), int(run[-1])) for run in runs if len(run)]
    return SavedDataset(
        table,
        data.x_column,
        data.y_column,
        x_span,
        y_span,
        data.label_column,
        cells,
        list(edits.added),
        ranges,
        data.pair,
        data.predictors,
        data.use,
    )


def loaded_dataset(saved: SavedDataset, tables: Sequence[Table]) -> Dataset:
    if saved.table >= len(tables):
        raise ValueError(
            _("a data set needs table {table}, which is missing").format(table=saved.table)
        )
    table, edits = tables[saved.table], UNEDITED
    if saved.cells or saved.added or saved.removed:
        removed = np.zeros(len(table) + len(saved.added), dtype=bool)
        for first, last in saved.removed:
            removed[first : last + 1] = True
        cells = {(row, at): value for row, at, value in saved.cells}
        edits = Edits(cells, tuple(saved.added), (np.flatnonzero(removed),))
    columns, spans = (saved.x, saved.y, saved.label), (saved.x_span, saved.y_span)
    data = Dataset(
        table, *columns, *spans, edits, pair=saved.pair, predictors=saved.predictors, use=saved.use
    )
    data.check()
    if not data.uses_predictors and any(
        np.ptp(values) > MOST_FRAMES * (high - low)
        for (low, high), values in zip(data.spans, (data.x, data.y), strict=True)
    ):
        data = replace(data, x_span=frame(data.x), y_span=frame(data.y))
    return shared(data)


def _with_nulls(column: TableColumn) -> list[float | None]:
    values: list[float | None] = column.values.tolist()
    for row in np.flatnonzero(column.gaps):
        values[row] = None
    return values


def _loaded_column(saved: SavedColumn) -> TableColumn:
    values = np.array(saved.values, dtype=float)  # null becomes NaN
    if not saved.classes:
        return TableColumn(saved.name, values)
    gaps = np.isnan(values)
    check_values(TableColumn(saved.name, values, saved.classes), values[~gaps])
    return TableColumn(saved.name, np.where(gaps, NO_CLASS, values).astype(np.intp), saved.classes)
