"""How a run of gradient descent ended, judged from what it did."""

from typing import Literal

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.dataset import Dataset
from lossapp.compute.descent import LineRun
from lossapp.compute.losses import RegressionLoss
from lossapp.compute.optimise import Optimiser

Reason = Literal["settled", "still moving", "jittering", "diverged"]

UNSEEN = 1e-3  # a move by this share of the data's height is under a pixel
NEAR = 0.01  # a cost within this share of the least is at the minimum
STRETCH = 20  # steps; the last two stretches are compared


class Ending(Struct, frozen=True):
    reason: Reason
    at_minimum: bool = False


def ending(
    data: Dataset, run: LineRun, loss: RegressionLoss, optimiser: Optimiser, least: float
) -> Ending:
    """`least` is the best line's cost: without it, a crawl along a valley looks like rest."""
    if run.ran_away:
        return Ending("diverged")
    height = data.height
    stretch = max(min(STRETCH, run.steps // 4), 1)
    # Moves are measured where they show: at the two ends of the line.
    ends = run.path[-2 * stretch - 1 :] @ np.array([data.x_span, (1, 1)]) / height
    moves = ends[1:] - ends[:-1]
    lengths = np.abs(moves).max(axis=1)

    if lengths[-1] > 1e-9 and _escalating(moves[-stretch:], run.costs[-stretch - 1 :]):
        return Ending("diverged")
    # A near-perfect fit's cost is about 0, so a share of it would allow nothing.
    unseen_miss = loss.cost(np.array([2 * UNSEEN * height]), np.zeros(1))
    at_minimum = bool(
        run.costs[-1] - least <= (NEAR * least if least > unseen_miss else unseen_miss)
    )
    at_rest = lengths[-max(stretch // 4, 1) :].max() <= UNSEEN
    if at_rest and (at_minimum or run.level):
        return Ending("settled", at_minimum)
    if at_rest and optimiser.decay:  # only the rate ran out: the ground still slopes
        return Ending("still moving")
    going_nowhere = np.abs(ends[-1] - ends[0]).max() < 0.2 * lengths.sum()
    calming = lengths[stretch:].sum() < 0.7 * lengths[:stretch].sum()
    return Ending("jittering" if going_nowhere and not calming else "still moving", at_minimum)


def _escalating(moves: Array, costs: Array) -> bool:
    """Whether every step overshoots, and raises the cost by more than the one before."""
    rises = costs[1:] - costs[:-1]
    if not (rises[-1] > 1e-9 * costs[-1] and (rises[1:] > rises[:-1]).all()):
        return False
    return bool(((moves[1:] * moves[:-1]).sum(axis=1) < 0).all())
