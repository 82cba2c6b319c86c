"""Columns that nearly or wholly repeat each other, as powers of x do, are dealt with here."""

from collections.abc import Callable

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.solvers.linear import orthonormaliser
from lossapp.compute.solvers.problem import Penalty, Solution


def conditioned(
    solve: Callable[[Array, Penalty], Solution], design: Array, penalty: Penalty
) -> Solution:
    """Solve on independent columns that make the same predictions. A penalty needs no help."""
    change = None if penalty else orthonormaliser(design)
    if change is None:
        return solve(design, penalty)
    rank = change.shape[1]
    if not rank:  # every column is 0, and any weights do as well as any others
        change, rank = np.zeros((len(change), 1)), 1
    solution = solve(np.asfortranarray(design @ change), penalty.on(slice(rank)))
    solution.weights = solution.weights @ change.T
    solution.dependent = rank < len(change) or not change.any()
    return solution
