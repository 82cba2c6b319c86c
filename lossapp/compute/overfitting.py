"""Polynomials fitted to the training points, and judged on the held-out ones too."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from msgspec import Struct

from lossapp.compute import penalty_path
from lossapp.compute.arrays import Array
from lossapp.compute.blocks import in_blocks
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.line import without_rounding
from lossapp.compute.solvers.features import Features, u_frame

Kind = Literal["ridge", "lasso"]
DEPENDENT = 1e-14  # a singular value this small beside the largest counts as 0
INTERPOLATES = 1e-9  # errors that are all this small beside the range of y are only rounding
PLAINLY_MISSES = 1e-6  # errors this large beside y need no search for rounding


class Split(Struct, frozen=True):
    training: Dataset
    held_out: Dataset
    centre: float  # u = (x − centre) / half_width runs over [−1, 1] on the training points
    half_width: float
    distinct: int  # how many different x the training points have

    def features(self, degree: int) -> Features:
        return Features(np.array([self.centre]), np.array([self.half_width]), degree, True)

    def powers(self, x: Array, degree: int) -> Array:
        """A row 1, u, u², … for each x."""
        return self.features(degree).design(x[:, None])

    def predict(self, coefficients: Array, x: Array) -> Array:
        """From the coefficients of 1, u, u², … A row of predictions for each row of them."""
        with np.errstate(all="ignore"):
            values = coefficients @ self.powers(x, coefficients.shape[-1] - 1).T
        return np.where(np.isnan(values), np.inf, values)

    def errors(self, coefficients: Array, points: Dataset) -> Array:
        if not len(points):
            return np.zeros((*coefficients.shape[:-1], 0))
        errors = without_rounding(self.predict(coefficients, points.x), points.y) - points.y
        tiny = np.abs(errors).max(axis=-1, keepdims=True) < INTERPOLATES * np.ptp(self.training.y)
        return np.where(tiny, 0.0, errors)

    def mse(self, coefficients: Array, points: Dataset) -> Array:
        def squares(some: Array) -> Array:
            errors = some @ powers - y
            return np.asarray(np.vecdot(errors, errors))

        with np.errstate(all="ignore"):
            powers, y = self.powers(points.x, coefficients.shape[-1] - 1).T, points.y
            costs = in_blocks(squares, len(y), np.atleast_2d(coefficients)) / len(y)
            size = max(np.abs(y).max(initial=0), np.ptp(self.training.y))
            if not costs.min() > (PLAINLY_MISSES * size) ** 2:
                costs = np.mean(self.errors(coefficients, points) ** 2, axis=-1)
        return costs.reshape(coefficients.shape[:-1])

    def in_x(self, coefficients: Array) -> tuple[Array, bool]:
        """The same polynomial in powers of x, and whether rounding then makes it miss the cost."""
        x, y = self.training.x, self.training.y
        with np.errstate(all="ignore"):
            plain = self.features(len(coefficients) - 1).coefficients(coefficients)
            cost = np.mean((np.polyval(plain[::-1], x) - y) ** 2)
        slack = (INTERPOLATES * np.abs(y).max()) ** 2
        return plain, not np.isclose(cost, self.mse(coefficients, self.training), 1e-6, slack)

    def penalised(self, coefficients: Array) -> Array:
        """The weights that a penalty acts on: those of u, u², … or a line's slope in x."""
        return coefficients[1:] / (self.half_width if len(coefficients) == 2 else 1.0)


@cached(1)
def split(points: Dataset) -> Split:
    """Where that would leave nothing to train on, nothing is held out."""
    held_out = points.held_out & ~points.held_out.all()
    training, rest = (points.copy(np.flatnonzero(each)) for each in (~held_out, held_out))
    return Split(training, rest, *u_frame(training.x), len(np.unique(training.x)))


class Sweep(Struct, frozen=True):
    """Several polynomials, with both of their costs."""

    coefficients: Array  # a row each
    training: Array
    held_out: Array | None  # None if no point is held out

    @classmethod
    def of(cls, parts: Split, coefficients: Array) -> Self:
        held_out = parts.mse(coefficients, parts.held_out) if len(parts.held_out) else None
        return cls(coefficients, parts.mse(coefficients, parts.training), held_out)


def by_degree(points: Dataset, highest: int) -> Sweep:
    """The least-squares fit of each degree from 0, padded with zeros.

    Each degree only adds a column, so one QR factorisation serves them all.
    """
    parts = split(points)
    y = parts.training.y
    powers = parts.powers(parts.training.x, highest)[:, 1:]
    means = powers.mean(axis=0)
    r = np.asarray(np.linalg.qr(np.column_stack([powers - means, y - y.mean()]), mode="r"))
    used = np.tri(highest + 1, highest, -1)
    slopes = used * (np.linalg.pinv(r[:, :-1] * used[:, None], DEPENDENT) @ r[:, -1])
    return Sweep.of(parts, np.column_stack([y.mean() - slopes @ means, slopes]))


def by_strength(points: Dataset, degree: int, kind: Kind, strengths: Sequence[float]) -> Sweep:
    parts = split(points)
    return Sweep.of(
        parts, penalty_path(parts.training.x, parts.training.y, degree, kind, strengths)
    )


def penalty_terms(weights: Array, kind: Kind, strength: float) -> Array:
    """What each weight adds to the objective."""
    if strength == 0:
        return np.zeros_like(weights)
    return strength * np.abs(weights) * (np.abs(weights) if kind == "ridge" else 1.0)
