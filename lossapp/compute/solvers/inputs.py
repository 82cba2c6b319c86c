"""Checks what `fit` was given. Whatever is wrong becomes a FitError that names it."""

from collections.abc import Callable
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from lossapp.compute.arrays import Array, Indices
from lossapp.compute.losses import CATALOGUE, FITTABLE, CrossEntropy, Loss
from lossapp.compute.losses.distribution import CategoricalCrossEntropy
from lossapp.compute.solvers.problem import FitError

MAX_DEGREE = 20
MAX_CLASSES = 20

Rule = tuple[Callable[[float], bool], str]
POSITIVE: Rule = (lambda value: value > 0, "above 0")
NOT_NEGATIVE: Rule = (lambda value: value >= 0, "of 0 or more")
RULES: dict[str, Rule] = {
    "delta": POSITIVE,
    "tau": (lambda value: 0 < value < 1, "between 0 and 1"),
    "alpha": (lambda value: value <= 2, "of 2 or less"),
    "gamma": NOT_NEGATIVE,
    "C": POSITIVE,
    "ridge": NOT_NEGATIVE,
    "lasso": NOT_NEGATIVE,
}


def option(name: str, value: object) -> float:
    allows, wording = RULES[name]
    if not (isinstance(value, (float, Real)) and isfinite(value) and allows(float(value))):
        raise FitError(f"{name} must be a finite number {wording}, not {value!r}.")
    return float(value)


def chosen_loss(loss: str | Loss, **dials: float | None) -> Loss:
    if not isinstance(loss, Loss):
        if not isinstance(loss, str) or loss not in CATALOGUE:
            raise FitError(f"There is no loss {loss!r}. Choose from {', '.join(FITTABLE)}.")
        loss = CATALOGUE[loss]()
    if loss.unfittable:
        raise FitError(f"Nothing can be fitted with {loss.name}: {loss.unfittable}.")
    for field, value in dials.items():
        if value is not None:
            if loss.dial is None or loss.dial.field != field:
                raise FitError(f"{field} does not apply to {loss.name}.")
            loss = replace(loss, **{field: option(field, value)})
    if loss.dial and loss.dial.field in RULES:
        option(loss.dial.field, getattr(loss, loss.dial.field))
    # With one true class for each example, the losses on distributions are all the same.
    return CrossEntropy() if isinstance(loss, CategoricalCrossEntropy) else loss


def check_model(degree: int, intercept: bool, columns: int) -> None:
    if not isinstance(degree, (int, Integral)) or not 0 <= degree <= MAX_DEGREE:
        raise FitError(f"degree must be a whole number from 0 to {MAX_DEGREE}, not {degree!r}.")
    if degree == 0 and not intercept:
        raise FitError("Degree 0 without an intercept leaves nothing to fit.")
    if degree >= 2 and columns > 1:
        raise FitError(f"A polynomial takes one x column, not {columns}.")


def unmasked(name: str, values: ArrayLike) -> np.ndarray[Any, Any]:
    """NumPy would drop a mask, and turn NaT into a number and a NaN among words into a word."""
    array = np.asarray(values)
    parts = values if isinstance(values, list | tuple) and array.ndim > 1 else [values]
    missing = any(np.ma.is_masked(part) for part in parts if type(part) not in (np.ndarray, list))
    if array.dtype.kind in "mM":
        missing |= bool(np.isnat(array).any())
    elif array.dtype.kind in "OUST":
        cells = np.asarray(values, dtype=object).flat
        missing |= any(cell is None or cell is np.ma.masked or cell != cell for cell in cells)
    if missing:
        raise FitError(f"{name} has a missing value.")
    return array


def numbers(name: str, values: ArrayLike) -> Array:
    try:
        array = unmasked(name, values)
        if array.dtype.kind == "c":
            raise TypeError
        array = array.astype(float, copy=False)
    except FitError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise FitError(f"{name} must be numbers, the same count in every row.") from None
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise FitError(f"{name} has a missing or infinite value.")
    return array


def table(x: ArrayLike) -> Array:
    """x with a row for each example."""
    array = numbers("x", x)
    if array.ndim == 1:
        return array[:, None]
    if array.ndim != 2 or not array.shape[1]:
        raise FitError("x must be a list of numbers, or a table with a row for each example.")
    return np.asfortranarray(array)


def check_rows(x: Array, y: np.ndarray[Any, Any]) -> None:
    if y.ndim != 1:
        raise FitError("y must be one column.")
    if len(x) != len(y):
        raise FitError(f"x has {len(x)} rows but y has {len(y)}.")
    if not len(y):
        raise FitError("There are no rows to fit.")


def classes_of(x: Array, y: ArrayLike, loss: Loss) -> tuple[tuple[Any, ...], Indices]:
    """The classes in sorted order, and each example's index into them."""
    try:
        labels = unmasked("y", y)
        classes = np.unique(labels)
    except FitError:
        raise
    except (TypeError, ValueError):
        raise FitError("The labels must be all numbers or all text, with none missing.") from None
    check_rows(x, labels)
    count = len(classes)
    if count > MAX_CLASSES or 2 < count == len(labels):
        limit = f"the limit is {MAX_CLASSES}" if count < len(labels) else "one for each row"
        raise FitError(f"y has too many classes ({count}, {limit}).")
    names = tuple(classes.tolist())
    if any(isinstance(name, float) and not isfinite(name) for name in names):
        raise FitError("y has a missing or infinite value.")
    if count == 1:
        raise FitError(f"y has only one class ({names[0]!r}), and a classifier needs two.")
    if count > 2 and not isinstance(loss, CrossEntropy):
        raise FitError(
            f"y has too many classes ({count}): {loss.name} takes two; cross-entropy takes more."
        )
    indices = (labels == classes[1]).astype(np.intp) if count == 2 else classes.searchsorted(labels)
    if isinstance(names[0], str):  # as a table's reader sorts them: "no" comes before "Yes"
        order = sorted(range(count), key=lambda index: names[index].casefold())
        return tuple(names[index] for index in order), np.argsort(order)[indices]
    return names, indices
