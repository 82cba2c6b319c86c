"""What Pin keeps of a model."""

import zlib
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset

MOST_POINTS = 2000


class Ghost(Struct, frozen=True, forbid_unknown_fields=True):
    """A model as a path, in the units of the data. One of its pieces carries its cost."""

    x: tuple[float, ...]
    y: tuple[float, ...]
    role: str = "ink"
    cost_name: str = ""
    cost: float = 0.0
    points: int = 0  # the `checksum` of those that the cost is for

    @classmethod
    def of(
        cls, x: ArrayLike, y: ArrayLike, role: str = "ink", cost_name: str = "", cost: float = 0.0
    ) -> Self:
        xs, ys = np.clip([x, y], -1e300, 1e300).tolist()
        return cls(tuple(xs), tuple(ys), role, cost_name, float(cost))

    @property
    def is_sound(self) -> bool:
        return 2 <= len(self.x) == len(self.y) <= MOST_POINTS and bool(
            np.isfinite([self.x, self.y]).all()
        )


@cached(2)
def checksum(data: Dataset) -> int:
    """Enough to tell that the points have changed, and too little to tell what they were."""
    columns = (data.x, data.y, data.labels.astype(float))
    return zlib.crc32(b"".join(column.tobytes() for column in columns))
