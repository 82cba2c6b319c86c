"""Least squares, and the linear algebra that the other solvers share."""

import numpy as np

from lossapp.compute.arrays import Array

EPSILON = float(np.finfo(float).eps)


def well_conditioned(gram: Array) -> bool:
    """Whether solving with this symmetric matrix loses under half of the digits."""
    eigenvalues = np.linalg.eigvalsh(gram)
    return bool(eigenvalues[0] > 1e-7 * eigenvalues[-1])


def orthonormaliser(design: Array) -> Array | None:
    """A matrix T such that design @ T has orthogonal columns, and none to spare.

    None when the design is good as it is.
    """
    if well_conditioned(design.T @ design):
        return None
    _, sizes, axes = np.linalg.svd(np.linalg.qr(design, mode="r"), full_matrices=False)
    kept = sizes > 50 * EPSILON * sizes[0]
    result: Array = axes[kept].T / sizes[kept] * np.sqrt(len(design))
    return result


def null_space(rows: Array) -> Array:
    """Orthonormal columns that span the directions d with rows @ d = 0."""
    width = rows.shape[1]
    if not len(rows) or not width:
        return np.eye(width)
    if len(rows) >= width and well_conditioned(rows.T @ rows):
        return np.empty((width, 0))
    _, sizes, axes = np.linalg.svd(rows, full_matrices=len(rows) < width)
    result: Array = axes[np.count_nonzero(sizes > 1e-12 * sizes[0]) :].T
    return result


def least_squares(design: Array, target: Array, ridge: Array) -> Array:
    """The weights that minimise mean((design @ w − target)²) + Σ ridge·w²."""
    shrink = len(target) * ridge
    gram = design.T @ design + np.diag(shrink)
    weights: Array
    if well_conditioned(gram):
        inverse = np.linalg.inv(gram)
        weights = inverse @ (target @ design)
        # Fitting what is left over wins back the digits that the normal equations lose.
        weights += inverse @ ((target - design @ weights) @ design - shrink * weights)
    else:
        rows = np.concatenate([design, np.diag(np.sqrt(shrink))])
        wanted = np.concatenate([target, np.zeros(len(ridge))])
        weights = np.linalg.lstsq(rows, wanted, rcond=50 * EPSILON)[0]
    return weights


def damped(hessian: Array) -> Array:
    """The matrix with just enough added to its diagonal that it can be inverted."""
    diagonal = hessian.diagonal()
    if diagonal.min() <= 0:
        diagonal = np.where(diagonal > 0, diagonal, diagonal.max() or 1.0)
    result: Array = hessian + np.diag(1e-14 * diagonal + 1e-320)
    return result
