"""The cone of feasible directions: every d with rows @ d ≥ 0."""

from math import inf

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.cancel import checkpoint
from lossapp.compute.solvers.problem import FitError
from lossapp.i18n import _

TOUCHING = 1e-10  # a unit row that is this near to a plane lies in it


def unit_rows(rows: Array) -> Array:
    sizes = np.abs(rows).max(axis=1, keepdims=True, initial=0.0)
    result: Array = rows / np.where(sizes > 0, sizes, 1.0)
    return result


def feasible_directions(rows: Array) -> tuple[Array, Array]:
    """Orthonormal columns that span the cone, and a direction in its middle.

    The direction makes every row positive that any direction of the cone does. Rows should
    be about 1 in size.
    """
    span = np.eye(rows.shape[1])
    while True:
        inside = span.T @ rows.T
        inside = inside.compress(np.abs(inside).max(axis=0) > TOUCHING, axis=1)
        direction, opposed = _raise_all(inside.T)
        if opposed is None:
            return span, span @ direction
        if len(opposed) > span.shape[1]:
            return span[:, :0], np.zeros(len(span))
        # None of these can rise unless another falls, so the cone keeps them all at 0.
        span = span @ np.linalg.svd(opposed)[2][len(opposed) - 1 :].T


def _raise_all(rows: Array) -> tuple[Array, Array | None]:
    """A direction that makes all rows positive, or else a few rows that oppose each other.

    This is the dual method of Goldfarb and Idnani (1983) for the shortest d with rows @ d ≥ 1:
    raise the lowest row to 1 while those raised before stay there, or rise by themselves.
    """
    direction = np.zeros(rows.shape[1])
    held: list[int] = []
    multipliers: list[float] = []  # the Lagrange multipliers of the held rows
    lowest, multiplier = -1, 0.0
    for __ in range(200 * (len(direction) + 1)):
        checkpoint()
        if lowest < 0:
            if not len(rows):
                return direction, None
            lowest, multiplier = int((rows @ direction).argmin()), 0.0
            if rows[lowest] @ direction > 0.5:
                return direction, None
        row = rows[lowest]
        shares, across = _split(row, rows.take(held, axis=0))
        rise = float(across @ across)
        noise = TOUCHING / 10 * (1 + sum(map(abs, shares)))
        to_reach = (1 - float(row @ direction)) / rise if rise > noise**2 else inf
        to_release = [f / s if s > noise else inf for f, s in zip(multipliers, shares, strict=True)]
        step = min([to_reach, *to_release])
        if step == inf:
            against = [index for index, s in zip(held, shares, strict=True) if s < -noise]
            return direction, rows.take([*against, lowest], axis=0)
        if to_reach < inf:
            direction += step * across
        multipliers, multiplier = (
            [f - step * s for f, s in zip(multipliers, shares, strict=True)],
            multiplier + step,
        )
        if step == to_reach:
            held, multipliers, lowest = [*held, lowest], [*multipliers, multiplier], -1
        else:
            released = to_release.index(step)
            del held[released], multipliers[released]
    raise FitError(_("The points are too nearly in line to tell whether a best fit exists."))


def _split(row: Array, others: Array) -> tuple[list[float], Array]:
    """Write row = shares @ others + across, with `across` at right angles to the others."""
    count = len(others)
    if not count:
        return [], row
    if count == 1:  # a plain projection, done twice to win back what rounding loses
        (other,) = others
        dual = other / (other @ other)
        share = float(dual @ row)
        across = row - share * other
        return [share], across - (dual @ across) * other
    left, sizes, axes = np.linalg.svd(others)
    parts = axes @ row
    return (left @ (parts[:count] / sizes)).tolist(), parts[count:] @ axes[count:]
