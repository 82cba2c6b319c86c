"""Refuses a polynomial classifier whose tie or separation can only come from rounding."""

from itertools import combinations

import numpy as np

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.solvers.certify import OUT_OF_REACH
from lossapp.compute.solvers.problem import FitError, Solution


def check_two_classes(solution: Solution, x: Array, labels: Indices, intercept: bool) -> None:
    """A polynomial separates two classes, or has one best fit.

    The exceptions are an x that is in both classes, and a score that is held at 0.
    """
    neither = solution.cost > 1e-15 and (solution.tied or solution.direction is not None)
    if neither and (intercept or x.all()) and not np.isin(x[labels == 0], x[labels == 1]).any():
        raise FitError(OUT_OF_REACH)


def check_separation(scores: Array, x: Array, labels: Indices, degree: int) -> None:
    """`scores` has a row for each class, along a direction whose narrowest margin is 1.

    To tell two classes apart, their scores must cross wherever the classes take turns along x.
    Two polynomials cross no more often than their degree.
    """
    for one, other in combinations(range(len(scores)), 2):
        pair = (labels == one) | (labels == other)
        if np.abs(scores[one] - scores[other])[pair].max() > 0.5:
            ones, others = x[labels == one], x[labels == other]
            in_turn = np.isin(np.setxor1d(ones, others), ones)
            if np.count_nonzero(np.diff(in_turn)) > degree:
                raise FitError(OUT_OF_REACH)
