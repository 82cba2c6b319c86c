"""Predicted probabilities, their targets, and the cross-entropy between them."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Mask
from lossapp.compute.losses.probability import cross_entropy
from lossapp.lessons.cross_entropy.state import Class, Example, State


class Predictions(Struct, frozen=True):
    """A row for each example, and a column for each class."""

    classes: Sequence[Class]
    targets: Array
    predicted: Array
    losses: Array

    @property
    def cost(self) -> float:
        return float(self.losses.mean())

    @property
    def winners(self) -> Mask:
        """The most probable classes. More than one in a row is a tie."""
        return np.asarray(self.predicted >= self.predicted.max(axis=1, keepdims=True) - 1e-12)

    @property
    def right(self) -> Mask:
        return np.asarray((self.winners == (self.targets == 1)).all(axis=1))


def scored(state: State, classes: Sequence[Class], examples: Sequence[Example]) -> Predictions:
    truths, shares = zip(*examples, strict=True)
    targets, predicted = np.eye(len(classes))[list(truths)], np.array(shares)
    return Predictions(
        classes, targets, predicted, in_units(state, cross_entropy(predicted, targets))
    )


def in_units(state: State, nats: Array) -> Array:
    return np.where(np.abs(nats) < 1e-15, 0.0, nats / state.unit)
