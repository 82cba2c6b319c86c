"""Many models on many points, a few models at a time."""

from collections.abc import Callable

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.cancel import checkpoint

AT_ONCE = 12_000  # numbers; a larger array leaves the cache, and takes fresh pages from the system


def in_blocks(function: Callable[..., Array], width: int, *arrays: Array) -> Array:
    """`function(*arrays)`, where that makes `width` numbers for each row on the way."""
    size, parts = max(AT_ONCE // max(width, 1), 1), []
    for first in range(0, len(arrays[0]), size):
        checkpoint()
        parts.append(function(*(each[first : first + size] for each in arrays)))
    return np.concatenate(parts)
