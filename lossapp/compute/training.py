"""Gradient descent for classifiers, on the weights of (1, u, v)."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.boundary import design, margins_of, signed_design
from lossapp.compute.cancel import checkpoint
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import ClassificationLoss

AT_ONCE = 200_000  # examples × steps that are scored in one go
SAFE_SCORE = 700  # e to this power still fits in a float

Marking = Callable[[Array], tuple[Array, Mask]]  # weights → each loss, and whether it is a mistake


class Run(Struct, frozen=True):
    """One entry for each step, from the start."""

    weights: Array
    costs: Array
    mistakes: Indices


def train(data: Dataset, loss: ClassificationLoss, start: Array, rate: float, steps: int) -> Run:
    rows = signed_design(data)
    stride, path = rate / len(data) * rows, [start]
    for _ in range(steps):
        checkpoint()
        path.append(path[-1] - loss.slope(rows @ path[-1]) @ stride)

    def mark(weights: Array) -> tuple[Array, Mask]:
        margins = margins_of(data, weights)
        return loss.value(margins), margins <= 0

    return _scored(np.array(path), mark, len(data))


@lru_cache(maxsize=4)
def present(data: Dataset) -> tuple[Indices, Indices]:
    """The labels that occur, and each point's index into them. Softmax has a row for each."""
    labels, index = np.unique(data.labels, return_inverse=True)
    return labels, index


def train_softmax(data: Dataset, rate: float, steps: int) -> Run:
    """From a blind guess: an equal wedge for each class. The gradient by a score is p − y."""
    labels, truth = present(data)
    rows = design(data)
    stride = rate / len(data) * rows
    towards_truth = np.eye(len(labels))[:, truth] @ stride
    turns = np.radians(70 - 360 * np.arange(len(labels)) / len(labels))
    start = 4 * np.column_stack([np.zeros(len(labels)), np.cos(turns), np.sin(turns)])
    columns, add_up = rows.T, np.ones((len(labels), len(labels)))

    def descend(shifted: bool) -> Array:
        path = [start]
        for _ in range(steps):
            checkpoint()
            scores = path[-1].dot(columns)
            odds = np.exp(scores - scores.max(axis=0) if shifted else scores)
            odds /= add_up.dot(odds)
            path.append(path[-1] + towards_truth - odds.dot(stride))
        return np.array(path)

    # A point's scores add up to 0, so its odds cannot all vanish. Seldom, one overflows.
    with np.errstate(all="ignore"):
        tables = descend(shifted=False)
        safe = np.abs(tables).max() * 3 * np.abs(rows).max() < SAFE_SCORE
    return softmax_run(data, tables if safe else descend(shifted=True))


def softmax_run(data: Dataset, tables: Array) -> Run:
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


def _scored(path: Array, mark: Marking, examples: int) -> Run:
    costs, mistakes = [], []
    batch = max(AT_ONCE // examples, 1)
    for first in range(0, len(path), batch):
        checkpoint()
        losses, wrong = mark(path[first : first + batch])
        costs.append(losses.mean(axis=-1))
        mistakes.append(wrong.sum(axis=-1))
    return Run(path, np.concatenate(costs), np.concatenate(mistakes))
