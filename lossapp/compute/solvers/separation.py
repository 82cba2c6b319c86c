"""Classes that a boundary separates, even in part, leave cross-entropy no finite minimum.

This is the complete and quasi-complete separation of Albert and Anderson (1984).

A margin is the score of an example's own class less that of a rival. If some direction raises
margins and lowers none, the cost falls along it for ever. The first class's weights are held
at 0, so two classes are the case of one row of weights.
"""

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.cancel import checkpoint
from lossapp.compute.solvers.directions import TOUCHING, feasible_directions, unit_rows
from lossapp.compute.solvers.linear import gram_of
from lossapp.compute.solvers.simplex import FREE, PiecewiseLinearCost, minimise_cost

BATCH = 200


class Separation(Struct, frozen=True):
    direction: Array  # the separating one with the widest margin; the narrowest margin is 1
    span: Array  # orthonormal columns that span all the separating directions
    beaten: Mask  # classes by examples: the rivals that the direction defeats


def separate(design: Array, labels: Indices, classes: int, units: Array) -> Separation | None:
    """How the classes separate, if they do. `units` turns weights into the user's units."""
    count = len(labels)
    # Constraint generation: solve for a sample, add those it gets wrong, and repeat.
    sample = np.arange(0, count, count // BATCH + 1)
    while True:
        checkpoint()
        rows = margin_rows(design[sample], labels[sample], classes)
        unit = unit_rows(rows)
        span, direction = feasible_directions(unit)
        if not span.size:
            return None
        apart = np.abs(unit @ span).max(axis=1) > TOUCHING
        if apart.any():
            centring, sizing = (np.eye(classes) - 1 / classes)[:, 1:], np.diag(units)[units > 0]
            norm = np.einsum("ck,ij->cikj", centring, sizing).reshape(-1, len(span))
            direction = span @ _widest(rows[apart] @ span, norm @ span, direction @ span)

        beaten = np.zeros((classes, count), dtype=bool)
        tolerance = TOUCHING * np.abs(design).max(axis=1)
        for axis in span.T:
            beaten |= np.abs(_margins(design, labels, axis)) > tolerance
        shortfall = np.where(beaten, 1 - _margins(design, labels, direction), 0.0).max(axis=0)
        shortfall[sample] = 0.0
        wrong = (shortfall > 1e-7).nonzero()[0]
        if not len(wrong):
            return Separation(direction, span, beaten) if apart.any() else None
        sample = np.concatenate([sample, wrong[shortfall[wrong].argsort()[-BATCH:]]])


def is_minimum(rows: Array, rival_probabilities: Array) -> bool:
    """Whether these probabilities prove that nothing separates, and are those of the minimum.

    Weight each margin's row by its rival's probability. The rows then add up to the downhill
    pull, which a separating direction would keep above their least singular value.
    """
    weighted = (rows.T * rival_probabilities).T
    pull, squares = rival_probabilities.dot(rows), np.linalg.eigvalsh(gram_of(weighted)).tolist()
    return bool(squares[0] > 1e-10 * squares[-1] and pull.dot(pull) < 1e-16 * squares[0])


def margin_rows(design: Array, labels: Indices, classes: int) -> Array:
    """One row for each example and rival, such that the margins are rows @ weights."""
    if classes == 2:
        return np.multiply(design.T, 2.0 * labels - 1.0, order="C").T
    one_hot = np.eye(classes)[:, 1:]
    rivals = (labels[:, None] + np.arange(1, classes)) % classes
    contrasts = one_hot[labels][:, None] - one_hot[rivals]
    rows: Array = contrasts[..., None] * design[:, None, None, :]
    return rows.reshape(rivals.size, -1)


def _margins(design: Array, labels: Indices, weights: Array) -> Array:
    width = design.shape[1]
    scores = np.concatenate([np.zeros(width), weights]).reshape(-1, width) @ design.T
    margins: Array = scores[labels, np.arange(len(labels))] - scores
    return margins


def _widest(rows: Array, norm: Array, separating: Array) -> Array:
    """The w with rows @ w ≥ 1 and the least ‖norm @ w‖: an SVM that allows no slack."""
    start = separating / (rows @ separating).min()
    norm = norm / np.abs(norm).max()
    # With a penalty this light, no slack can save as much as it costs.
    root = norm / (2 * np.linalg.norm(norm @ start) or 1.0)
    half = np.full(len(rows), 0.5)
    hinges = PiecewiseLinearCost(rows, at=2 * half, tilt=-half, steep=half, root=root)
    return minimise_cost(hinges, start, np.full(len(start), FREE))[0]
