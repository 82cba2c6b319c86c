"""Reads the sheets of xlsx, xls and ods workbooks as cells."""

from collections.abc import Iterator
from contextlib import contextmanager

from lossapp.compute.cancel import Cancelled
from lossapp.files.tables.errors import TableError
from lossapp.files.tables.grid import Grid
from lossapp.files.tables.sheet import shown
from lossapp.files.tables.xls import Xls
from lossapp.files.tables.zipped import Zipped
from lossapp.i18n import _


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _explained():
            self._book = Zipped(data) if data.startswith(b"PK") else Xls(data)
        visible = self._book.visible
        self.sheets = tuple(sorted(visible, key=lambda name: not visible[name]))  # hidden ones last

    def grid(self, name: str) -> Grid:
        with _explained():
            return shown(*self._book.read(name))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (TableError, Cancelled, KeyboardInterrupt):
        raise
    except BaseException as error:  # calamine's panics are not Exceptions
        raise TableError(
            _("The file is damaged, has a password, or is not an xlsx, xls or ods workbook.")
        ) from error
