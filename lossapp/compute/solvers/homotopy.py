"""The lasso for every λ at once, by homotopy (Osborne et al., 2000; Efron et al., 2004).

The covariance of each active column with the residual is ±λ/2, and that of any other is less. So
as λ falls the weights move in a straight line, until a column enters or a weight returns to 0.
"""

from typing import Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.cancel import checkpoint
from lossapp.compute.solvers.problem import FitError
from lossapp.i18n import _

DEPENDENT = 1e-11  # a column with so small a share of its variance left adds nothing new
ROUNDING = 1e-12
MOST_KNOTS = 200  # for each column; a path seldom has more than 3


class LassoPath(Struct, frozen=True):
    knots: Array  # each λ at which the path bends, rising from 0
    corners: Array  # a row of weights for each. The last is all 0

    @classmethod
    def of(cls, design: Array, target: Array, count: int) -> Self:
        """For the cost ‖design·w − target‖² / count + λ‖w‖₁, where all are of size 1."""
        gram, covariances = design.T @ design / count, target @ design / count
        weights, signs = np.zeros((2, len(gram)))
        level = float(np.abs(covariances).max(initial=0))  # λ/2
        level *= level > ROUNDING
        corners = {level: weights}
        for __ in range(MOST_KNOTS * (len(gram) + 1)):
            checkpoint()
            if level == 0:
                levels = sorted(corners)
                return cls(2 * np.array(levels), np.array([corners[each] for each in levels]))
            active = signs.nonzero()[0]
            direction = np.zeros(len(gram))
            direction[active] = np.linalg.solve(gram[active][:, active], signs[active])
            left = covariances - gram @ weights
            falls = _falls(level, left, gram @ direction, weights, direction, signs)
            # Of tied columns the first is taken, a rule that cannot cycle (Murty, 1974).
            while falls[first := int(falls.argmin())] < level - ROUNDING:
                if signs[first] or _is_new(gram, active, first):
                    break
                falls[first] = np.inf
            fall = float(falls[first]) if falls[first] < level - ROUNDING else level
            level, weights = level - fall, weights + fall * direction
            weights[weights * signs < ROUNDING] = 0.0
            if level and signs[first]:
                weights[first] = signs[first] = 0.0
            else:
                signs[first] = np.sign(left[first] - fall * gram[first] @ direction)
            corners[level] = weights
        raise FitError(_("These columns are too nearly alike for the lasso's path to be followed."))

    def weights(self, strengths: Array) -> Array:
        """A row for each λ."""
        place = np.interp(strengths, self.knots, np.arange(len(self.knots)))
        share = (place % 1)[:, None]
        below, above = (self.corners[side(place).astype(np.intp)] for side in (np.floor, np.ceil))
        weights: Array = (1 - share) * below + share * above
        return weights

    @property
    def order_of_entry(self) -> Indices:
        """The columns as they first leave 0 while λ falls, then those that never do."""
        active = self.corners[::-1] != 0
        entry = np.where(active.any(axis=0), active.argmax(axis=0), len(active))
        return np.argsort(entry, kind="stable")


def _falls(
    level: float, left: Array, rates: Array, weights: Array, direction: Array, signs: Array
) -> Array:
    """How far the level can fall before each column enters or leaves.

    `left` is each column's covariance with the residual, and it falls at these `rates`.
    """
    room = np.array([level - left, level + left, weights * signs])
    speed = np.array([1 - rates, 1 + rates, -direction * signs])
    speed[:2, signs != 0] = 0.0
    room[room < ROUNDING] = 0.0
    closing = speed > 1000 * ROUNDING
    falls: Array = np.divide(room, speed, out=np.full_like(room, np.inf), where=closing).min(axis=0)
    return falls


def _is_new(gram: Array, active: Indices, column: int) -> bool:
    """Whether a column is more than a combination of the active ones."""
    shared = gram[column, active]
    mix = np.linalg.solve(gram[active][:, active], shared)
    return bool(gram[column, column] - shared @ mix > max(DEPENDENT, 1e-15 * mix @ mix))
