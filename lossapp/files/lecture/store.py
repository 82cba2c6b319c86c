"""Large tables in files of their own, so that a recovery copy need not write them again."""

from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from lossapp.compute.table import Table
from lossapp.files.lecture.data import fingerprint, saved_table
from lossapp.files.lecture.schema import SavedTable

SMALL = 1000  # rows; such a table stays inside its lecture


class TableStore:
    """A folder of tables, each named by its fingerprint."""

    def __init__(self, folder: Path, write: Callable[[Path, bytes], None]) -> None:
        self.folder, self._write = folder, write

    def put(self, table: Table) -> SavedTable | str:
        if len(table) <= SMALL:
            return saved_table(table)
        if not (path := self._path(fingerprint(table))).exists():
            self.folder.mkdir(exist_ok=True)
            self._write(path, msgspec.json.encode(saved_table(table)))
        return path.stem

    def get(self, name: str) -> SavedTable:
        return msgspec.json.decode(self._path(name).read_bytes(), type=SavedTable)

    def keep_only(self, tables: Iterable[Table]) -> None:
        wanted = {self._path(fingerprint(table)) for table in tables}
        for path in set(self.folder.glob("*.json")) - wanted:
            path.unlink()

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"
