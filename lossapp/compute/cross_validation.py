"""Ridge and lasso on standardised columns, for every λ, with k-fold cross-validation.

The rows are read once. Each fold is reduced to the triangle R of its QR factorisation, which has
the same Gram matrix, and so the same sum of squared errors under any weights. After that, nothing
takes longer for more rows.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Indices, Mask
from lossapp.compute.cancel import checkpoint
from lossapp.compute.overfitting import INTERPOLATES, Kind
from lossapp.compute.scaling import Scaling
from lossapp.compute.solvers.homotopy import LassoPath
from lossapp.compute.solvers.ridge import RidgePath

FOLDS = 5
BLOCK = 4000  # rows at a time, so that a large table is never copied whole
DEPENDENT = 1e-9  # a mix of standardised columns that varies so little is only rounding


def folds_of(shuffle: Indices) -> Indices:
    """Each row's fold: the rows are dealt out like cards, in this order."""
    folds = np.empty_like(shuffle)
    folds[shuffle] = np.arange(len(shuffle)) % FOLDS
    return folds


class Summary(Struct, frozen=True):
    """All that least squares needs to know of some rows (1, z, y)."""

    count: int
    triangle: Array
    lowest: Array  # of each column. Only these tell a constant from its rounding
    highest: Array

    @classmethod
    def of(cls, rows: Array) -> Self:
        checkpoint()
        return cls(len(rows), _triangle(rows), rows.min(axis=0), rows.max(axis=0))

    @classmethod
    def joining(cls, parts: Sequence[Self]) -> Self:
        return cls(
            sum(part.count for part in parts),
            _triangle(np.vstack([part.triangle for part in parts])),
            np.min([part.lowest for part in parts], axis=0),
            np.max([part.highest for part in parts], axis=0),
        )

    @property
    def varies(self) -> Mask:
        return self.lowest < self.highest

    def squared_errors(self, models: Array) -> Array:
        """Their sum, for each row (b, w) of the models."""
        errors = models @ self.triangle[:, :-1].T - self.triangle[:, -1]
        sums = np.sum(errors**2, axis=-1)
        return np.where(sums < self.count * INTERPOLATES**2, 0.0, sums)


class Fits(Struct, frozen=True):
    """The fits to some rows, which are standardised by their own means and deviations."""

    path: RidgePath | LassoPath
    means: Array  # of (z, y)
    scales: Array  # 1 / deviation, or 0 for a constant column

    @classmethod
    def of(cls, rows: Summary, kind: Kind) -> Self:
        # The first column is all 1, so R's first row holds the means, and the rest is centred.
        means, centred = rows.triangle[0, 1:] / rows.triangle[0, 0], rows.triangle[1:, 1:]
        design, target = centred[:, :-1], centred[:, -1] * rows.varies[-1]
        deviations = np.linalg.norm(design, axis=0) / np.sqrt(rows.count)
        usable = rows.varies[1:-1] & (deviations > 0)
        scales = np.divide(1, deviations, out=np.zeros_like(deviations), where=usable)
        if kind == "ridge":
            return cls(RidgePath.of(design * scales, target, rows.count, DEPENDENT), means, scales)
        return cls(LassoPath.of(design * scales, target, rows.count), means, scales)

    def models(self, strengths: Array) -> Array:
        """A row (b, w) for each λ."""
        weights = self.path.weights(strengths) * self.scales + 0.0  # never −0
        return np.column_stack([self.means[-1] - weights @ self.means[:-1], weights])


class Standardiser(Struct, frozen=True):
    """z = (x − mean) / deviation, for each column. A constant column becomes 0."""

    means: Array
    deviations: Array

    @classmethod
    def of(cls, design: Array) -> Self:
        each = [Scaling.standardising(np.ascontiguousarray(column)) for column in design.T]
        return cls(np.array([one.centre for one in each]), np.array([one.unit for one in each]))

    def __call__(self, design: Array) -> Array:
        return (design - self.means) / self.deviations

    def times(self, design: Array, weights: Array) -> Array:
        """z @ weights, with no copy of the whole design."""
        blocks = np.split(design, range(BLOCK, len(design), BLOCK))
        return np.concatenate([self(block) @ weights for block in blocks])


class CrossValidation(Struct, frozen=True, eq=False):
    """For the cost MSE + λΣw² or MSE + λΣ|w|. Inside, y is standardised too, lest it overflow."""

    kind: Kind
    standardise: Standardiser
    y_scaling: Scaling
    whole: Summary
    fits: Fits  # to every row
    held_out: list[tuple[Summary, Fits]]  # each fold, and the fits to the others
    rank: int  # how many of the columns are independent

    @classmethod
    def of(cls, design: Array, y: Array, folds: Indices, kind: Kind) -> Self:
        standardise, y_scaling = Standardiser.of(design), Scaling.standardising(y)

        def summary(rows: Indices) -> Summary:
            ones = np.ones(len(rows))
            return Summary.of(np.c_[ones, standardise(design[rows]), y_scaling(y[rows])])

        parts = []
        for fold in range(folds.max() + 1):
            rows = np.flatnonzero(folds == fold)
            blocks = np.split(rows, range(BLOCK, len(rows), BLOCK))
            parts.append(Summary.joining([summary(block) for block in blocks]))
        held_out = [
            (part, Fits.of(Summary.joining(others), kind))
            for fold, part in enumerate(parts)
            if (others := parts[:fold] + parts[fold + 1 :])
        ]
        whole = Summary.joining(parts)
        sizes = np.linalg.svd(whole.triangle[1:, 1:-1], compute_uv=False)
        rank = int(np.count_nonzero(sizes > DEPENDENT * np.sqrt(len(y))))
        return cls(kind, standardise, y_scaling, whole, Fits.of(whole, kind), held_out, rank)

    @property
    def knots(self) -> Array:
        """Each λ at which the weights' paths bend."""
        path = self.fits.path
        return path.knots * self.y_scaling.unit if isinstance(path, LassoPath) else np.zeros(0)

    @property
    def correlations(self) -> Array:
        """Of each column with y."""
        centred = self.whole.triangle[1:, 1:]
        correlations: Array = centred[:, -1] @ centred[:, :-1] / self.whole.count
        return correlations

    def weights(self, strengths: Array) -> Array:
        """A row for each λ, in y's units for each standard deviation. The intercept is y's mean."""
        return self.fits.models(self._inside(strengths))[:, 1:] * self.y_scaling.unit

    def training(self, strengths: Array) -> Array:
        """The MSE of the fit to every row."""
        return self._mean(self.whole.squared_errors(self.fits.models(self._inside(strengths))))

    def validation(self, strengths: Array) -> Array | None:
        """The MSE when each row is predicted by the fit that did not see it. None for one row."""
        inside = self._inside(strengths)
        sums = [fold.squared_errors(fits.models(inside)) for fold, fits in self.held_out]
        return self._mean(np.sum(sums, axis=0)) if sums else None

    def fold_models(self, strength: float) -> Array:
        """A row (b, w) for each fold, which predicts it from the columns of `standardise`."""
        inside = self._inside(np.array([strength]))
        models = np.vstack([fits.models(inside) for __, fits in self.held_out])
        models *= self.y_scaling.unit
        models[:, 0] += self.y_scaling.centre
        return models

    def fold_weights(self, strength: float) -> Array:
        """The same weights, for columns that are standardised without that fold."""
        inside = self._inside(np.array([strength]))
        weights = [fits.path.weights(inside) * (fits.scales > 0) for __, fits in self.held_out]
        return np.vstack(weights) * self.y_scaling.unit

    def trend(self, weights: Array) -> float:
        """The slope of the least-squares line of ŷ against y."""
        return float(self.correlations @ weights / self.y_scaling.unit)

    def may_tie(self, weights: Array, strength: float) -> bool:
        """False if no other weights cost as little as these, which are the best for this λ."""
        varies = self.whole.varies[1:-1]
        if self.rank == np.count_nonzero(varies) or not weights.any():
            return False
        if strength == 0 or self.kind == "ridge":
            return strength == 0
        # A lasso ties only if a column at 0 is pulled as hard as the penalty holds it.
        z, y = self.whole.triangle[1:, 1:-1], self.whole.triangle[1:, -1] * self.y_scaling.unit
        pulls = 2 * np.abs((y - z @ weights) @ z) / self.whole.count
        return bool((pulls[weights == 0] > strength * (1 - 1e-7)).any())

    def _inside(self, strengths: Array) -> Array:
        """A lasso's λ has the units of y, and a ridge's has none."""
        with np.errstate(over="ignore"):
            return strengths / self.y_scaling.unit if self.kind == "lasso" else strengths

    def _mean(self, sums: Array) -> Array:
        with np.errstate(over="ignore"):
            return sums / self.whole.count * self.y_scaling.unit**2


def _triangle(rows: Array) -> Array:
    return np.asarray(np.linalg.qr(rows, mode="r"))
