"""Ridge regression for every λ at once."""

from typing import Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.solvers.linear import EPSILON, root_of_gram


class RidgePath(Struct, frozen=True):
    """Ridge shrinks each principal component by itself, so one SVD serves every λ."""

    axes: Array  # a row for each component
    variances: Array
    covariances: Array  # with the target

    @classmethod
    def of(cls, design: Array, target: Array, count: int, rounding: float = 50 * EPSILON) -> Self:
        """For the cost ‖design·w − target‖² / count + λ‖w‖², where the columns are of size 1."""
        if len(design) > 20 * design.shape[1]:  # these few rows have the same cost, less a constant
            triangle = root_of_gram(np.vstack([design.T, target]).T)
            design, target = triangle[:, :-1], triangle[:, -1]
        left, sizes, axes = np.linalg.svd(design, full_matrices=False)
        kept = sizes > rounding * np.sqrt(count)
        sizes = sizes[kept]
        return cls(axes[kept], sizes**2 / count, sizes * (target @ left[:, kept]) / count)

    def weights(self, strengths: Array) -> Array:
        """A row for each λ."""
        weights: Array = self.covariances / (self.variances + strengths[:, None]) @ self.axes
        return weights
