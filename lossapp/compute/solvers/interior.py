"""A start for the simplex, by Mehrotra's interior-point method (Nocedal and Wright, 2006).

The simplex takes several steps for each weight. This takes about ten in all, and ends so near the
minimum that it shows which rows lie on their kinks.

Each residual is split into two positive parts, r = above − below. Each row has a slope, which must
lie between the two of its V. At the minimum the slopes balance, and each part is 0 unless the slope
has reached that side of the V. Newton's method solves this, with part·room = μ in place of 0.
"""

from math import isfinite
from typing import NamedTuple

import numpy as np

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.cancel import checkpoint
from lossapp.compute.solvers.linear import damped, gram_of

GAP = 1e-5  # of the cost: how near the minimum is near enough
SIDES = np.array([[1.0], [-1.0]])  # above, below


class PiecewiseLinearCost(NamedTuple):
    """The cost Σ (tilt·r + steep·|r|) + ‖root @ w‖², where r = rows @ w − at."""

    rows: Array
    at: Array
    tilt: Array
    steep: Array
    root: Array


def approach(cost: PiecewiseLinearCost, weights: Array) -> tuple[Array, Indices]:
    """Weights near the minimum, and the rows that seem to be on their kinks, surest first."""
    rows, at, tilt, steep, root = cost
    bend, residuals = 2 * root.T @ root, rows @ weights - at
    prices = steep + SIDES * tilt  # of each part
    parts = np.maximum(SIDES * residuals, 0) + 2 * (np.abs(residuals).mean() or 1.0)
    rooms = np.array([steep, steep])  # from the slope to that of each side
    rounding, last_rates = 1e-14 * np.vdot(parts, rooms), (rooms, rooms)
    for _ in range(50):
        checkpoint()
        gap, pull = np.vdot(parts, rooms), bend @ weights
        if not gap > GAP * (np.vdot(parts, prices) + pull @ weights / 2) + rounding:
            break
        ratios = parts / rooms
        stiffness = 1 / (ratios[0] + ratios[1])
        hessian, slopes, aim = damped(gram_of(rows, stiffness) + bend), prices[0] - rooms[0], -parts
        for correcting in False, True:  # aim at μ = 0, and learn from that how far to aim
            shift = aim[0] - aim[1]
            step = np.linalg.solve(hessian, (stiffness * shift - slopes) @ rows - pull)
            room_step = SIDES * (stiffness * (shift - rows @ step))
            part_step = aim - ratios * room_step
            part_rates, room_rates = part_step / parts, room_step / rooms
            length = 1 / max(1.0, -1.001 * min(part_rates.min(), room_rates.min()))  # all stay > 0
            new_parts, new_rooms = parts + length * part_step, rooms + length * room_step
            if not correcting:
                mu = (np.vdot(new_parts, new_rooms) / gap) ** 3 * gap / parts.size
                aim = (mu - part_step * room_step) / rooms - parts
        if not isfinite(step @ step):
            break
        weights, parts, rooms = weights + length * step, new_parts, new_rooms
        last_rates = part_rates, room_rates
    # On a kink both parts tend to 0, and off it one room does.
    sureness = last_rates[1].min(axis=0) - last_rates[0].max(axis=0)
    return weights, (-sureness).argsort()[: np.count_nonzero(sureness > 0)]
