"""The cost on a flat slice through the space of weights (Garipov and others, 2018)."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.blocks import in_blocks
from lossapp.compute.network.model import Network
from lossapp.compute.network.problem import Problem


class Plane(NamedTuple):
    origin: Array
    axes: Array  # two rows of length 1, at right angles: distances on the plane are true

    @classmethod
    def through(cls, origin: Array, across: Array, third: Array) -> Self:
        """The first axis points at `across`, and the second to the side where `third` is."""
        axes, lengths = np.linalg.qr(np.column_stack([across - origin, third - origin]))
        return cls(origin, (axes * np.where(lengths.diagonal() < 0, -1, 1)).T)

    def spots(self, weights: Array) -> Array:
        """The nearest places on the plane: for weights that lie off it, their shadows."""
        return np.asarray((weights - self.origin) @ self.axes.T)

    def weights(self, spots: Array) -> Array:
        return np.asarray(self.origin + spots @ self.axes)


def costs_of(problem: Problem, stack: Array) -> Array:
    """The training cost of each row of weights."""
    return in_blocks(
        lambda some: problem.on_training(some).cost, len(problem.training.targets), stack
    )


def reordered(network: Network, weights: Array) -> Array:
    """The same function from other weights: each hidden layer's neurons in reverse order."""
    after = weights.copy()
    layers = network.layers(after)
    for (matrix, biases), (onward, __) in pairwise(layers):
        matrix[:], biases[:], onward[:] = matrix[::-1], biases[::-1], onward[:, ::-1]
    return after
