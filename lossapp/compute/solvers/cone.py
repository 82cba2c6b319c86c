"""The directions d with rows @ d ≥ 0. They form a cone."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.cancel import checkpoint
from lossapp.compute.solvers.problem import FitError

TOUCHING = 1e-10  # a unit row that is this near to a plane lies in it


def unit_rows(rows: Array) -> Array:
    sizes = np.abs(rows).max(axis=1, keepdims=True, initial=0.0)
    result: Array = rows / np.where(sizes > 0, sizes, 1.0)
    return result


def cone(rows: Array) -> tuple[Array, Array]:
    """Orthonormal columns that span the cone, and a direction in its middle.

    The direction makes every row positive that any direction of the cone does. Rows should
    be about 1 in size.
    """
    span = np.eye(rows.shape[1])
    while span.shape[1]:
        inside = rows @ span
        inside = inside[np.abs(inside).max(axis=1) > TOUCHING]
        direction, opposed = _raise_all(inside)
        if opposed is None:
            return span, span @ direction
        # None of these can rise unless another falls, so the cone keeps them all at 0.
        span = span @ np.linalg.svd(opposed)[2][len(opposed) - 1 :].T
    return span, np.zeros(len(span))


def _raise_all(rows: Array) -> tuple[Array, Array | None]:
    """A direction that makes all rows positive, or else a few rows that oppose each other.

    This is the dual method of Goldfarb and Idnani for the shortest d with rows @ d ≥ 1: raise the
    lowest row to 1 while holding there the ones raised before, unless they rise by themselves.
    """
    direction = np.zeros(rows.shape[1])
    held: list[int] = []
    forces = np.empty(0)
    lowest, force = -1, 0.0
    for _ in range(200 * (len(direction) + 1)):
        checkpoint()
        if lowest < 0:
            heights = rows @ direction
            if not len(rows) or heights.min() > 0.5:
                return direction, None
            lowest, force = int(heights.argmin()), 0.0
        row = rows[lowest]
        shares, across = _split(row, rows[held])
        rise = float(across @ across)
        noise = TOUCHING / 10 * (1 + np.abs(shares).sum())
        to_reach = (1 - row @ direction) / rise if rise > noise**2 else np.inf
        easing = (shares > noise).nonzero()[0]
        to_release = forces[easing] / shares[easing]
        step = min(to_reach, to_release.min(initial=np.inf))
        if step == np.inf:
            return direction, np.vstack([rows[held][shares < -noise], row])
        if to_reach < np.inf:
            direction = direction + step * across
        forces, force = forces - step * shares, force + step
        if step == to_reach:
            held.append(lowest)
            forces, lowest = np.append(forces, force), -1
        else:
            released = easing[to_release.argmin()]
            del held[released]
            forces = np.delete(forces, released)
    raise FitError("The points are too nearly in line to tell whether a best fit exists.")


def _split(row: Array, others: Array) -> tuple[Array, Array]:
    """Write row = shares @ others + across, with `across` at right angles to the others."""
    count = len(others)
    if not count:
        return np.empty(0), row
    left, sizes, axes = np.linalg.svd(others)
    parts = axes @ row
    return left @ (parts[:count] / sizes), parts[count:] @ axes[count:]
