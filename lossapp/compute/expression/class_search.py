"""The best boundary under a typed loss for two classes."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.best import Best
from lossapp.compute.expression.bfgs import FAR, minimise
from lossapp.compute.expression.class_loss import TypedClassLoss
from lossapp.compute.expression.class_survey import class_survey
from lossapp.compute.solvers.linear import null_space

SURE = 12.0  # beyond this score, an example may be on its way to ∞
TIE = 1e-9
POLE = 1e4  # a cost this many times lower than any loss that was surveyed has no floor


def best_weights(
    loss: TypedClassLoss, design: Array, labels: Array, guess: Array
) -> Best[Array | None]:
    """The score is design @ weights, where the first weight is the bias.

    There are no weights if the status is "undefined", "flat", "overflow" or "no-minimum".
    """
    shape = class_survey(loss)
    if shape.undefined or shape.flat:
        return Best(None, np.nan, "flat" if shape.flat else "undefined")
    cost = _Cost(loss, design, labels)
    with np.errstate(all="ignore"):
        least, weights = _lowest(cost, guess, shape.convex)
        if least == np.inf:
            return Best(None, np.nan, "overflow")
        # The guess has the widest margin of the many boundaries that may share one limit.
        for each in (guess, weights):
            if (limit := cost.limit(each)) is not None and limit <= least + cost.rounding(least):
                return Best(each, limit, "no-finite-optimum")
        if least < shape.floor - POLE * (1 + abs(shape.floor)) or np.abs(weights).max() > FAR:
            return Best(None, np.nan, "no-minimum")
        for plainer in (0 * weights, weights * (np.arange(len(weights)) == 0)):
            if (same := cost(plainer)[0]) <= least + 1e-3 * cost.rounding(least):
                least, weights = same, plainer
                break
        status = "not-unique" if cost.is_level(weights) else "ok"
        # Where the loss jumps to ∞, the search stops against that wall, perhaps not at its foot.
        walled = np.isinf(loss(design @ weights + np.array([[-1e-4], [1e-4]]), labels)).any()
    return Best(weights, least, status if shape.convex and not walled else "local")


class _Cost(Struct, frozen=True):
    loss: TypedClassLoss
    design: Array
    labels: Array

    def __call__(self, weights: Array) -> tuple[float, Array]:
        losses, pulls = self.loss.with_gradient(self.design @ weights, self.labels)
        cost, pulls = float(losses.sum()) / len(losses), np.where(np.isfinite(pulls), pulls, 0.0)
        return np.inf if np.isnan(cost) else cost, pulls @ self.design / len(pulls)

    def rounding(self, cost: float) -> float:
        """Costs this close count as equal, whatever the loss is multiplied by."""
        unit = np.abs(self.loss(np.array([[-1.0], [1.0]]), np.arange(2.0))).max()
        return TIE * (abs(cost) + 1e-3 * float(min(unit, 1e3)))

    def limit(self, weights: Array) -> float | None:
        """Where the cost tends to as the sure examples grow surer, if it falls on the way."""
        scores, limits = self.design @ weights, []
        for unsure in (np.abs(scores) < SURE, np.zeros(len(scores), bool)):
            ways = null_space(self.design[unsure])
            rises = self.design @ ways @ (ways.T @ weights)
            sides = np.sign(rises) * (np.abs(rises) > 1e-6 * np.abs(rises).max())
            pulls = self.loss.gradient(np.outer([SURE, 30], sides), self.labels)
            if (pulls * sides < 0).any():
                near, far = (
                    self.loss.cost(np.where(sides, each * sides, scores), self.labels)
                    for each in (1e150, 1e300)
                )
                if abs(far - near) <= self.rounding(near) < np.inf:
                    limits.append(far)
        return min(limits, default=None)

    def is_level(self, weights: Array) -> bool:
        """Whether a small step leaves the cost as it is, by moving no example on a bend."""
        scores, here = self.design @ weights, self(weights)[0]
        below, above = (self.loss.gradient(scores + each, self.labels) for each in (-1e-5, 1e-5))
        ways = [weights, *null_space(self.design[below != above]).T]
        return any(
            self(weights + step * way / np.abs(way).max())[0] <= here + 1e-3 * self.rounding(here)
            for way in ways
            if way.any()
            for step in (-1e-2, 1e-2)
        )


def _lowest(cost: _Cost, guess: Array, convex: bool) -> tuple[float, Array]:
    starts = [*_starts(guess)]
    if convex:
        start = min(starts, key=lambda each: cost(each)[0])
    else:
        start = min((minimise(cost, each, 1e-4) for each in starts), key=lambda each: each[0])[1]
    return minimise(cost, minimise(cost, start)[1])  # afresh, in case a kink has stalled it


def _starts(guess: Array) -> Iterator[Array]:
    """The guess with less and more confidence, moved to either side, and turned round."""
    gentle = guess / max(np.abs(guess).max(), 1.0)
    bias = np.eye(len(guess))[0]
    yield from (0.1 * gentle, -gentle, 4 * gentle, 30 * gentle)
    yield from (10 * gentle + 3 * bias, 10 * gentle - 3 * bias)
