"""Newton's method: step to the bottom of the bowl that matches the cost here, and repeat."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.cancel import checkpoint
from lossapp.compute.solvers.costs import SmoothCost
from lossapp.compute.solvers.lasso import lasso_minimum
from lossapp.compute.solvers.linear import damped
from lossapp.compute.solvers.problem import Penalty

MANY_ROWS = 5000
PRECISION = 1e-13


def newton(cost: SmoothCost, penalty: Penalty, start: Array, rounds: int = 1000) -> Array:
    """Walk down from `start` to a minimum of cost + penalty."""

    def total(weights: Array) -> float:
        return cost(weights) + penalty(weights)

    weights, height = start, total(start)
    if len(cost.design) > MANY_ROWS:  # the first, rough steps need only a sample
        rough = newton(cost.every(17), penalty, start, rounds=12)
        if (lower := total(rough)) < height:
            weights, height = rough, lower

    for _ in range(rounds):
        checkpoint()
        step, promised = _newton_step(cost, penalty, weights)
        if not promised > PRECISION * height:
            # Too little is left for the cost to show, but the step still gains digits.
            last = weights + step
            return last if total(last) <= height * (1 + PRECISION) else weights

        length, reached = 1.0, total(weights + step)
        while not reached < height - 1e-4 * length * promised:
            length /= 2
            if not length * np.abs(step).max() > 1e-15 * np.abs(weights).max() or length < 1e-30:
                return weights
            reached = total(weights + length * step)
        if length == 1 and height - reached > 0.6 * promised:  # flatter than the bowl: go on
            while (further := total(weights + 2 * length * step)) < reached and length < 1e6:
                length, reached = 2 * length, further
        weights, height = weights + length * step, reached
    return weights


def _newton_step(cost: SmoothCost, penalty: Penalty, weights: Array) -> tuple[Array, float]:
    """The step, and the fall in cost that it would bring if the slope stayed as it is."""
    gradient, hessian = cost.derivatives(weights)
    if penalty.has_ridge:
        gradient = gradient + 2 * penalty.ridge * weights
        hessian = hessian + np.diag(2 * penalty.ridge)
    if penalty.has_lasso:
        goal = lasso_minimum(weights, gradient, damped(hessian), penalty.lasso)
        step = goal - weights
        return step, float(penalty.lasso @ (np.abs(weights) - np.abs(goal)) - gradient @ step)
    step = np.linalg.solve(damped(hessian), -gradient)
    return step, -float(gradient @ step)
