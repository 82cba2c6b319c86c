"""Remembers what has been computed from a Dataset, for as long as its points are in memory."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from lossapp.compute.dataset import Dataset

P = ParamSpec("P")
T = TypeVar("T")
Function = Callable[Concatenate["Dataset", P], T]

UNKNOWN = object()
_lock = Lock()


class Memo:
    """One function's latest results. They are stored with the points, and freed with them."""

    def __init__(self, size: int) -> None:
        self._size = size

    def recall(self, data: "Dataset", arguments: Hashable) -> Any:
        """Gives UNKNOWN for what it does not hold."""
        results, key = data.contents.results[self], (data.x_span, data.y_span, arguments)
        with _lock:
            if (value := results.get(key, UNKNOWN)) is not UNKNOWN:
                results.move_to_end(key)
        return value

    def keep(self, data: "Dataset", arguments: Hashable, value: T) -> T:
        results = data.contents.results[self]
        with _lock:
            kept: T = results.setdefault((data.x_span, data.y_span, arguments), value)
            if len(results) > self._size:
                results.popitem(last=False)
        return kept


def cached(size: int) -> Callable[[Function[P, T]], Function[P, T]]:
    """Like `lru_cache`, which would keep many versions of a large table alive."""

    def decorate(function: Function[P, T]) -> Function[P, T]:
        memo = Memo(size)

        @wraps(function)
        def remembering(data: "Dataset", /, *args: P.args, **kwargs: P.kwargs) -> T:
            arguments = (*args, *kwargs.items()) if kwargs else args
            known: T = memo.recall(data, arguments)
            if known is not UNKNOWN:
                return known
            return memo.keep(data, arguments, function(data, *args, **kwargs))

        return remembering

    return decorate
