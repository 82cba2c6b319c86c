"""Gradient descent for classifiers, on the weights of (1, u, v)."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.blocks import in_blocks
from lossapp.compute.boundary import design, margins_of, signed_design
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import ClassificationLoss
from lossapp.compute.optimise import Optimiser, gradient_descent

SAFE_SCORE = 700  # e to this power still fits in a float

Marking = Callable[[Array], tuple[Array, Mask]]  # weights → each loss, and whether it is a mistake


class TrainingRun(Struct, frozen=True):
    """One entry for each step, from the start."""

    weights: Array
    costs: Array
    mistakes: Indices


def train(
    data: Dataset, loss: ClassificationLoss, start: Array, optimiser: Optimiser
) -> TrainingRun:
    rows = signed_design(data)
    shares = rows / len(data)

    def gradient(weights: Array) -> Array:
        return loss.derivative(rows.dot(weights)) @ shares

    def mark(weights: Array) -> tuple[Array, Mask]:
        margins = margins_of(data, weights)
        return loss.value(margins), margins <= 0

    return _scored(gradient_descent([gradient], start, optimiser)[0], mark, len(data))


@cached(1)
def present(data: Dataset) -> tuple[Indices, Indices]:
    """The labels that occur, and each point's index into them. Softmax has a row for each."""
    labels, index = np.unique(data.labels, return_inverse=True)
    return labels, index


def train_softmax(data: Dataset, optimiser: Optimiser) -> TrainingRun:
    """From a blind guess: an equal wedge for each class. The gradient by a score is p − y."""
    labels, truth = present(data)
    columns, shares = design(data).T, design(data) / len(data)
    of_the_truth = np.eye(len(labels))[:, truth] @ shares
    add_up = np.ones((len(labels), len(labels)))
    turns = np.radians(70 - 360 * np.arange(len(labels)) / len(labels))
    start = 4 * np.column_stack([np.zeros(len(labels)), np.cos(turns), np.sin(turns)])

    def gradient(table: Array, shifted: bool) -> Array:
        scores = table.dot(columns)
        p = np.exp(scores - scores.max(axis=0) if shifted else scores)
        p /= add_up.dot(p)
        return np.asarray(p.dot(shares) - of_the_truth)

    # A point's scores add up to 0, so they cannot all underflow. Seldom, one overflows.
    tables, _ = gradient_descent([partial(gradient, shifted=False)], start, optimiser)
    if not np.abs(tables).max() < SAFE_SCORE / 3 / np.abs(columns).max():
        tables, _ = gradient_descent([partial(gradient, shifted=True)], start, optimiser)
    return softmax_run(data, tables)


def softmax_run(data: Dataset, tables: Array) -> TrainingRun:
    truth = present(data)[1]
    return _scored(tables, lambda some: softmax_losses(some, design(data), truth), len(data))


def softmax_losses(table: Array, rows: Array, truth: Indices) -> tuple[Array, Mask]:
    """Each example's cross-entropy, and whether a rival class scores as high as its own."""
    scores = table @ rows.T
    own = truth == np.arange(scores.shape[-2])[:, None]
    leads = np.where(own, -np.inf, scores - (scores * own).sum(axis=-2, keepdims=True))
    lead = leads.max(axis=-2)  # of the strongest rival
    top = np.maximum(lead, 0.0)
    # Leaving the 1 out of the sum keeps the digits of a tiny loss.
    odds = np.exp(leads - top[..., None, :]).sum(axis=-2)
    return top + np.log1p(odds + np.expm1(-top)), lead >= -1e-9


def _scored(path: Array, mark: Marking, examples: int) -> TrainingRun:
    def totals(some: Array) -> Array:
        return np.array([each.sum(axis=-1) for each in mark(some)]).T

    losses, mistakes = in_blocks(totals, examples, path).T
    return TrainingRun(path, losses / examples, mistakes.astype(np.intp))
