"""Costs made of straight lines, such as MAE and the hinge, with or without a penalty.

The cost is a sum of V shapes, one for each row, and its minimum lies where several rows sit in
the corner of their V. As in the simplex method: pin rows that reach their corner, walk downhill
along the directions that keep them there, and let one go when it holds the cost up.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.cancel import checkpoint
from lossapp.compute.losses.base import Corner
from lossapp.compute.solvers.cone import unit_rows
from lossapp.compute.solvers.linear import solve
from lossapp.compute.solvers.problem import FitError, Penalty
from lossapp.compute.solvers.ties import can_slide

FREE = -1


class Corners(Struct, frozen=True):
    """The cost Σ (tilt·r + steep·|r|) + ‖root @ w‖², where r = rows @ w − at."""

    rows: Array
    at: Array
    tilt: Array
    steep: Array
    root: Array


def minimise_corners(
    design: Array, target: Array, corners: Sequence[Corner], penalty: Penalty, start: Array
) -> tuple[Array, bool]:
    """The weights with the lowest mean loss plus penalty, and whether others tie with them."""
    count, width = design.shape
    ridged, lassoed = penalty.ridge.nonzero()[0], penalty.lasso.nonzero()[0]
    # The lasso is one more V for each weight.
    blocks = [design] * len(corners) + ([np.eye(width)[lassoed]] if len(lassoed) else [])
    rows = np.concatenate([block.T for block in blocks], axis=1).T
    at, tilt, steep = np.zeros((3, len(rows)))
    for index, corner in enumerate(corners):
        part = slice(index * count, (index + 1) * count)
        at[part] = target + corner.at
        tilt[part] = (corner.right_slope + corner.left_slope) / 2
        steep[part] = (corner.right_slope - corner.left_slope) / 2
    root = np.diag(np.sqrt(count * penalty.ridge))[ridged]
    pinned = np.full(width, FREE)
    if len(lassoed):
        pinned[lassoed] = np.arange(len(rows) - len(lassoed), len(rows))
        steep[pinned[lassoed]] = count * penalty.lasso[lassoed]
        start = np.where(pinned == FREE, start, 0.0)
    weights, tied = descend(Corners(rows, at, tilt, steep, root), start, pinned)
    if len(lassoed):
        effect = np.abs(weights) * np.abs(design).max(axis=0)
        weights[(penalty.lasso > 0) & (effect <= 1e-13 * effect.max())] = 0.0
        weights[lassoed[np.isin(np.arange(len(rows) - len(lassoed), len(rows)), pinned)]] = 0.0
    return weights, tied


def descend(cost: Corners, start: Array, pinned: Indices) -> tuple[Array, bool]:
    """The minimum, and whether it is tied. `pinned` is kept up to date with the pinned rows."""
    walk = Walk(cost, start, pinned)
    residuals = cost.rows @ start - cost.at
    blur = float(np.abs(residuals).sum()) / len(residuals) or float(np.abs(cost.at).max()) or 1.0
    for _ in range(4):
        # Rows that share a corner could make the walk go in circles. Shift each by a hair, walk,
        # and shift back. If that leaves a row on the wrong side, walk on with a finer hair.
        walk.to_bottom(residuals + 1e-9 * blur * _hairs(len(residuals)))
        residuals = walk.settle()
        rounding = 1e-13 * float(walk.sizes @ np.abs(walk.weights) + walk.sizes @ np.abs(start))
        blur = -float((walk.sides * residuals).min())
        if blur <= rounding:
            break
    return walk.weights, walk.is_tied(np.abs(residuals) <= 100 * rounding)


@lru_cache(maxsize=2)
def _hairs(count: int) -> Array:
    return np.random.default_rng(0).uniform(-1, 1, count)


class Walk:
    """Weights on their way down, and the rows that are pinned in their corners."""

    def __init__(self, cost: Corners, start: Array, pinned: Indices) -> None:
        self.cost, self.weights, self.pinned = cost, start, pinned
        self.sizes: Array = np.abs(cost.rows).max(axis=0)
        self.hessian = 2 * cost.root.T @ cost.root
        # The pinned rows, made up to a square. Each column of its inverse moves one of them only.
        self.basis = np.eye(len(start))
        self.edges = np.eye(len(start))
        self.sides = np.zeros(len(cost.at))  # −1 left of the corner, +1 right of it, 0 pinned

    def to_bottom(self, residuals: Array) -> None:
        pinned = self.pinned
        self.sides = np.copysign(1.0, residuals)
        self.sides[pinned[pinned != FREE]] = 0.0
        idle = 0  # steps in a row that met no corner
        for _ in range(200 * (len(pinned) + 5)):
            checkpoint()
            rates, noise = self.rates = self._rates()
            free = pinned == FREE
            sloping = free & (np.abs(rates) > noise)
            if idle >= 3 or not np.count_nonzero(sloping):
                up, down = self._leaving(rates)
                gains = np.where(free, 0.0, -np.minimum(up, down) - noise)
                edge = (gains / np.abs(self.edges).sum(axis=0)).argmax()
                if not gains[edge] > 0:
                    return
                row, rising = pinned[edge], up[edge] < down[edge]
                self.sides[row], residuals[row] = (1.0 if rising else -1.0), 0.0
                rates[edge] = up[edge] if rising else -down[edge]
                pinned[edge], free[edge], sloping[edge], idle = FREE, True, True, 0
            rates *= sloping
            idle = 0 if self._step(residuals, rates, free.nonzero()[0]) else idle + 1
        raise FitError("The fit did not settle: the numbers are too nearly dependent.")

    def settle(self) -> Array:
        """Put the pinned rows exactly in their corners, and return all the residuals."""
        cost = self.cost
        misses = (self.basis @ self.weights - cost.at[self.pinned]) * (self.pinned != FREE)
        self.weights = self.weights - self.edges @ misses
        residuals: Array = cost.rows @ self.weights - cost.at
        return residuals

    def is_tied(self, in_corner: Mask) -> bool:
        """A row may stay on its side of its corner for free; a pinned one may have a level side."""
        rates, noise = self.rates
        up, down = self._leaving(rates)
        held = self.pinned != FREE
        up_costs, down_costs = up > 100 * noise, down > 100 * noise
        if (held & up_costs & down_costs).all():
            return False
        no_higher, no_lower = in_corner & (self.sides < 0), in_corner & (self.sides > 0)
        no_higher[self.pinned[held]] = (up_costs | ~down_costs & (up > down))[held]
        no_lower[self.pinned[held]] = (down_costs | ~up_costs & (up <= down))[held]
        which, curved = no_higher | no_lower, np.ones(len(self.cost.root), dtype=bool)
        return can_slide(
            unit_rows(np.concatenate([self.cost.rows[which], self.cost.root])),
            np.concatenate([no_higher[which], curved]),
            np.concatenate([no_lower[which], curved]),
        )

    def _rates(self) -> tuple[Array, Array]:
        """How fast the cost changes along each edge, pinned rows aside, and the rounding in it."""
        cost = self.cost
        slopes = (cost.tilt * self.sides + cost.steep) * self.sides
        gradient, size = slopes @ cost.rows, self.sizes * np.abs(slopes).sum()
        if len(cost.root):
            gradient += self.hessian @ self.weights
            size += np.abs(self.hessian) @ np.abs(self.weights)
        return gradient @ self.edges, 1e-13 * size @ np.abs(self.edges)

    def _leaving(self, rates: Array) -> tuple[Array, Array]:
        """How fast the cost rises as each pinned row leaves its corner, up or down."""
        tilt, steep = self.cost.tilt[self.pinned], self.cost.steep[self.pinned]
        return (steep + tilt) + rates, (steep - tilt) - rates

    def _step(self, residuals: Array, rates: Array, free: Indices) -> bool:
        """Go downhill to the lowest point on one line. Say whether any corner was met."""
        edges, move = self.edges[:, free], -rates[free]
        move /= max(map(abs, move.tolist()))
        bent = self.cost.root @ edges
        if len(free) > 1 and bent.any():
            straight = move * ~bent.any(axis=0)
            unit = bent / np.abs(bent).max()
            # Along an edge that no penalty bends, only a corner can stop the fall: find it first.
            move = straight if straight.any() else solve(unit.T @ unit, move)  # or Newton's step
            move /= np.abs(move).max()
        direction, bend = edges @ move, bent @ move
        speeds = self.cost.rows @ direction
        length, passed, stop = self._search(
            residuals, speeds, float(rates[free] @ move), 2 * float(bend @ bend)
        )
        self.weights = self.weights + length * direction
        residuals += length * speeds
        self.sides[passed] *= -1
        if stop is not None:
            row = self.cost.rows[stop]
            edge = free[0]
            if len(free) > 1:  # it takes the place of the edge that moves it most
                edge = free[(np.abs(row @ edges) / (self.sizes @ np.abs(edges) + 1e-300)).argmax()]
            self.pinned[edge], self.basis[edge], self.sides[stop] = stop, row, 0.0
            self.edges[:] = np.linalg.inv(self.basis)
        return stop is not None or len(passed) > 0

    def _search(
        self, residuals: Array, speeds: Array, rate: float, curvature: float
    ) -> tuple[float, Indices, int | None]:
        """How far the cost falls, the corners passed on the way, and the one it stops in.

        Each corner passed makes the slope less steep, so this is a weighted median.
        """
        lateness = self.sides * speeds / (np.abs(residuals) + 1e-300)  # −1 / distance
        wanted = 512
        while True:
            if 4 * wanted < len(lateness):  # the nearest few are usually enough
                near = lateness.argpartition(wanted)[:wanted]
                near = near[lateness[near].argsort()]
            else:
                near = lateness.argsort()
            near = near[lateness[near] < 0]
            closing = np.abs(speeds[near])
            distances = np.abs(residuals[near]) / closing
            slopes = rate + 2 * (self.cost.steep[near] * closing).cumsum()  # past each corner
            rising = slopes + curvature * distances if curvature else slopes
            first = int(rising.searchsorted(1e-12 * rate))
            if first < len(near) or len(near) != wanted or wanted == len(lateness):
                break
            wanted *= 8
        before = float(slopes[first - 1]) if first else rate
        if first < len(near) and before + curvature * distances[first] <= 0:
            return float(distances[first]), near[:first], int(near[first])
        if curvature:
            return -before / curvature, near[:first], None
        return 0.0, near[:0], None  # level, but for rounding
