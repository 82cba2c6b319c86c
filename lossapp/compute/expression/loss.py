"""A typed formula as a loss like any other, with its exact derivative."""

from functools import cache, lru_cache

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.expression.evaluation import value_at
from lossapp.compute.expression.parser import Mistake, parse
from lossapp.compute.expression.tree import (
    OPERATIONS,
    Call,
    Expression,
    as_numpy,
    substituted,
)
from lossapp.compute.losses import RegressionLoss
from lossapp.i18n import _


class TypedLoss(RegressionLoss, frozen=True):
    """Its value is NaN where the formula is undefined, and so is its derivative."""

    text: str

    name = "typed-loss"

    @property
    def smooth(self) -> bool:
        return False  # it may have kinks anywhere

    def value(self, error: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.asarray(value_at(read(self.text)[0], error))

    def derivative(self, error: Array) -> Array:
        with np.errstate(all="ignore"):
            slope = value_at(read(self.text)[1], error)
        return np.where(np.isnan(self.value(error)), np.nan, slope)

    def numpy_source(self) -> tuple[str, str]:
        formula, slope = read(self.text)
        return as_numpy(formula), as_numpy(slope)


@lru_cache(maxsize=64)
def read(text: str) -> tuple[Expression, Expression]:
    """The formula and its derivative. Raises Mistake."""
    formula = parse(text)
    if isinstance(formula, float):
        raise Mistake(_("A loss must depend on the error: use e somewhere."), 0, len(text))
    return formula, derivative(formula)


def mistake_in(text: str) -> Mistake | None:
    try:
        read(text)
    except Mistake as mistake:
        return mistake
    return None


def derivative(expression: Expression) -> Expression:
    """The chain rule: an operation's own rule, filled in with its parts and their derivatives."""
    if not isinstance(expression, Call):
        return 1.0 if isinstance(expression, str) else 0.0
    values = dict(zip("abc", expression.parts, strict=False))
    slopes = {f"d{name}": derivative(part) for name, part in values.items()}
    return substituted(_rule(expression.operation), values | slopes)


@cache
def _rule(operation: str) -> Expression:
    return parse(OPERATIONS[operation].derivative, ("a", "b", "c", "da", "db", "dc"), OPERATIONS)
