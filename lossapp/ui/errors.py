"""An unexpected error is logged and shown once, and the app carries on."""

import logging
import sys
import traceback
from collections.abc import Callable
from functools import wraps
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import ParamSpec

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from lossapp.i18n import _
from lossapp.ui.dialogs import message

P = ParamSpec("P")
log = logging.getLogger("lossapp")


def reported(handler: Callable[P, None]) -> Callable[P, None]:
    """For what Qt calls from an event or a paint and runs a lesson's code or data.

    PySide6 6.12 can crash the process when an exception escapes from one of those.
    """

    @wraps(handler)
    def guarded(*arguments: P.args, **options: P.kwargs) -> None:
        try:
            handler(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return guarded


class ErrorNotice(QObject):
    """Set `report` as sys.excepthook."""

    _raised = Signal(str)

    def __init__(self, window: QWidget, folder: Path) -> None:
        super().__init__(window)
        self._window, self._path = window, folder / "errors.log"
        self._seen: set[tuple[str, int | None]] = set()
        # Queued, because the error may come from a paint, where no dialog can open.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        frames = traceback.extract_tb(trace)
        place = (frames[-1].filename, frames[-1].lineno) if frames else (kind.__name__, 0)
        if place not in self._seen:
            self._seen.add(place)
            self._raised.emit("".join(traceback.format_exception(kind, error, trace)))

    def _show(self, details: str) -> None:
        try:
            handler = RotatingFileHandler(
                self._path, maxBytes=10**6, backupCount=1, encoding="utf-8"
            )
        except OSError:
            where = _("The details are below.")
            log.error(details)
        else:
            where = _("The details are below, and in {path}.").format(path=self._path)
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.addHandler(handler)
            log.error(details)
            log.removeHandler(handler)
            handler.close()
        text = _("Your work is safe, and Undo takes back the last change. {where}").format(
            where=where
        )
        box = message(self._window, _("Something went wrong."), text)
        box.setDetailedText(details)
        box.setModal(False)
        box.show()
