"""Which points of a crowd are drawn. Every point counts in every number."""

import numpy as np
from numpy.typing import NDArray

from lossapp.compute.arrays import Array, Indices, Span, Viewport
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset

MOST_DRAWN = 2000
MOST_MARKED = 400  # of a crowd, only so many get a mark of their own


@cached(8)
def drawn_rows(data: Dataset, most: int = MOST_DRAWN) -> Indices:
    """Every row of a small set. Of a large one, a fair sample and the points that stand apart."""
    if len(data) <= most:
        return np.arange(len(data))
    apart = one_a_cell(data.x, data.y, data.spans, int(np.sqrt(most / 2)))
    fair = np.flatnonzero(data.split_key < most / 2 / len(data))[: most // 2]
    return np.union1d(apart, fair)


def one_a_cell(x: Array, y: Array, frame: Viewport, side: int) -> Indices:
    """The place of one point from each cell of a square grid that has any."""
    places = np.full(side * side, -1)
    places[_bins(y, frame[1], side) * side + _bins(x, frame[0], side)] = np.arange(len(x))
    return np.asarray(places[places >= 0])


@cached(2)
def rows_in(data: Dataset, viewport: Viewport) -> Indices:
    """Zooming into a crowd brings out the points that were thinned away."""
    if viewport == data.spans or len(data) <= MOST_DRAWN:
        return drawn_rows(data)
    (left, right), (bottom, top) = viewport
    inside = np.flatnonzero(
        (left <= data.x) & (data.x <= right) & (bottom <= data.y) & (data.y <= top)
    )
    return inside.take(drawn_rows(data.copy(inside, x_span=viewport[0], y_span=viewport[1])))


def _bins(values: Array, span: Span, count: int) -> NDArray[np.int16]:
    """In place and in small integers: this runs over every point at each move of a drag."""
    places = values - span[0]
    places /= (span[1] - span[0]) / count
    return places.clip(0, count - 1, out=places).astype(np.int16)
