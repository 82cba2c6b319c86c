"""A quadratic plus an L1 penalty, by feature-sign search (Lee et al., 2007). Zeros are exact."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.cancel import checkpoint


def lasso_minimum(start: Array, gradient: Array, hessian: Array, lasso: Array) -> Array:
    """Minimise Σ lasso·|w| plus the quadratic that has this gradient and Hessian at `start`.

    While no weight changes sign, the penalty is linear, and one solve finds the minimum. A weight
    that would cross zero stops there; one at zero is released once its gradient exceeds its
    penalty.
    """
    weights = start.copy()
    signs = np.sign(weights) * (lasso > 0)
    free = (signs != 0) | (lasso == 0)
    hold = lasso * (1 + 1e-10)
    pull = gradient
    for _ in range(100 * len(weights)):
        checkpoint()
        which = free.nonzero()[0]
        step = np.zeros(len(weights))
        step[which] = np.linalg.solve(
            hessian.take(which, 0).take(which, 1), -(pull + lasso * signs)[which]
        )
        crossing = ((weights + step) * signs < 0).nonzero()[0]
        if len(crossing):
            shares = -weights[crossing] / step[crossing]
            nearest = shares.argmin()
            weights += shares[nearest] * step
            first = crossing[nearest]
            weights[first], signs[first], free[first] = 0.0, 0.0, False
            if shares[nearest] == 0:  # only rounding had let it go
                hold[first] = np.inf
        else:
            weights += step
        pull = gradient + hessian @ (weights - start)
        if not len(crossing):
            excess = np.abs(pull) - hold
            excess[which] = 0.0
            strongest = excess.argmax()
            if not excess[strongest] > 0:
                break
            signs[strongest], free[strongest] = -np.sign(pull[strongest]), True
    return weights
