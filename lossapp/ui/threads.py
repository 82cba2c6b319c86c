"""How a worker thread gets word to a widget."""

from collections.abc import Callable
from functools import cache, partial
from weakref import WeakMethod

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid


def from_any_thread(method: Callable[..., None]) -> Callable[..., None]:
    """A function that runs this method of a QObject on the GUI thread, if the object lives.

    A worker must not emit the object's own signal: it may be deleted at that very moment.
    """
    return partial(_send, _courier(), WeakMethod(method))


class _Courier(QObject):
    sent = Signal(object)

    def deliver(self, letter: tuple[WeakMethod[Callable[..., None]], tuple[object, ...]]) -> None:
        address, arguments = letter
        method = address()
        if method and isValid(method.__self__):  # type: ignore[attr-defined]
            method(*arguments)


@cache
def _courier() -> _Courier:
    courier = _Courier()
    courier.sent.connect(courier.deliver, Qt.ConnectionType.QueuedConnection)
    return courier


def _send(courier: _Courier, address: object, *arguments: object) -> None:
    courier.sent.emit((address, arguments))
