"""Four kinds of learning in miniature, each part of the way from a poor guess to its optimum."""

from functools import cache

import numpy as np
from msgspec import Struct

from lossapp.compute import fit
from lossapp.compute.arrays import Array, Indices
from lossapp.compute.line import Line
from lossapp.compute.losses import MSE, CrossEntropy

X = np.array([0.8, 1.9, 3.1, 4.2, 5.4, 6.6, 7.9, 9.1])
Y = np.array([1.1, 0.9, 2.1, 1.8, 3.0, 2.7, 3.9, 4.0])
POOR_LINE = np.array([3.8, -0.25])  # the intercept comes first

SPOTS = np.array([
    (1.0, 1.2), (1.6, 3.2), (2.5, 0.8), (2.9, 2.3), (3.6, 3.6), (4.2, 1.1), (5.6, 2.2),
    (4.7, 2.6), (5.8, 4.0), (6.6, 1.0), (7.1, 2.9), (8.0, 4.1), (8.4, 1.7), (9.2, 3.1),
])  # fmt: skip
LABELS = np.repeat([0, 1], 7)
POOR_BOUNDARY = np.array([-3.0, 0.1, 1.0])

MAZE = (8, 4)
ENTRANCE, GOAL = (0, 0), (7, 3)
WALLS = ((2, 0), (2, 1), (5, 2), (5, 3))
PRIZE = 20  # and each move costs 1
ROUTES = ("UUURRRDDDRURDRRUULUR", "UUURRRDDDRRRRUUU", "UURRRDRRRRUU")
MOVES = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}

_BLOB = np.array([(-0.7, -0.3), (-0.3, 0.55), (0.1, -0.6), (0.75, -0.1), (0.5, 0.6)])
GROUPS = np.array([(1.7, 1.5), (5.0, 3.6), (8.2, 1.6)])[:, None] + [_BLOB, -_BLOB, _BLOB * (-1, 1)]
CLOUD = GROUPS.reshape(-1, 2)
POOR_CENTRES = np.array([(3.6, 0.6), (1.5, 4.2), (6.0, 1.4)])


class Tasks(Struct, frozen=True):
    line: Line
    mse: float
    boundary: Array  # the score is boundary · (1, x, y)
    cross_entropy: float
    route: Array
    reward: int
    centres: Array
    nearest: Indices
    spread: float  # the mean squared distance to the nearest centre


def tasks_at(progress: float) -> Tasks:
    def between(poor: Array, best: Array) -> Array:
        return poor + progress * (best - poor)

    best_line, best_boundary = _optima()
    intercept, slope = between(POOR_LINE, best_line)
    line = Line(slope, intercept)
    boundary = between(POOR_BOUNDARY, best_boundary)
    scores = boundary[0] + SPOTS @ boundary[1:]
    moves = ROUTES[min(int(progress * len(ROUTES)), len(ROUTES) - 1)]
    centres = between(POOR_CENTRES, GROUPS.mean(axis=1))
    squared_distances = ((CLOUD[:, None] - centres) ** 2).sum(axis=2)
    return Tasks(
        line,
        MSE().cost(line(X), Y),
        boundary,
        CrossEntropy().cost(scores, LABELS.astype(float)),
        np.cumsum([ENTRANCE, *(MOVES[move] for move in moves)], axis=0, dtype=float),
        PRIZE - len(moves),
        centres,
        squared_distances.argmin(axis=1),
        float(squared_distances.min(axis=1).mean()),
    )


@cache
def _optima() -> tuple[Array, Array]:
    line, boundary = fit(X, Y).coefficients, fit(SPOTS, LABELS, "cross-entropy").coefficients
    assert line is not None
    assert boundary is not None
    return line, boundary
