"""Lets the window abandon a long computation: loops call `checkpoint` once a round."""

from contextvars import ContextVar
from threading import Event

stop_signal: ContextVar[Event | None] = ContextVar("stop_signal", default=None)


class Cancelled(Exception):
    """Nobody is waiting for this result any more."""


def checkpoint() -> None:
    signal = stop_signal.get()
    if signal is not None and signal.is_set():
        raise Cancelled
