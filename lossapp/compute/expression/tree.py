"""A formula as a tree of NumPy operations. No text is ever run as Python."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from lossapp.compute.losses.probability import sigmoid, softplus


class Operation(Struct, frozen=True):
    """Its derivative is a formula in its parts a, b, c, and in their derivatives da, db, dc."""

    compute: Callable[..., Any]
    numpy: str
    derivative: str = "0"

    @property
    def parts(self) -> int:
        return self.numpy.count("{}")


def _comparison(compare: np.ufunc, sign: str) -> Operation:
    return Operation(lambda a, b: 1.0 * compare(a, b), f"(1.0 * ({{}} {sign} {{}}))")


COMPARISONS = {
    "<": _comparison(np.less, "<"),
    "<=": _comparison(np.less_equal, "<="),
    ">": _comparison(np.greater, ">"),
    ">=": _comparison(np.greater_equal, ">="),
    "==": _comparison(np.equal, "=="),
    "!=": _comparison(np.not_equal, "!="),
}
FUNCTIONS = {
    "abs": Operation(np.abs, "np.abs({})", "sign(a) * da"),
    "sqrt": Operation(np.sqrt, "np.sqrt({})", "or_zero(da / (2 * sqrt(a)))"),
    "exp": Operation(np.exp, "np.exp({})", "exp(a) * da"),
    "log": Operation(np.log, "np.log({})", "da / a"),
    "log1p": Operation(np.log1p, "np.log1p({})", "da / (1 + a)"),
    "sin": Operation(np.sin, "np.sin({})", "cos(a) * da"),
    "cos": Operation(np.cos, "np.cos({})", "-sin(a) * da"),
    "atan": Operation(np.arctan, "np.arctan({})", "da / (1 + a**2)"),
    "sinh": Operation(np.sinh, "np.sinh({})", "cosh(a) * da"),
    "cosh": Operation(np.cosh, "np.cosh({})", "sinh(a) * da"),
    "tanh": Operation(np.tanh, "np.tanh({})", "da / cosh(a)**2"),
    "sign": Operation(np.sign, "np.sign({})"),
    "min": Operation(np.minimum, "np.minimum({}, {})", "where(a < b, da, db)"),
    "max": Operation(np.maximum, "np.maximum({}, {})", "where(a > b, da, db)"),
    # Choosing between the two derivatives keeps an undefined, unused branch out of the result.
    "where": Operation(np.where, "np.where({}, {}, {})", "where(a, db, dc)"),
}
OPERATIONS = {
    "+": Operation(np.add, "({} + {})", "da + db"),
    "-": Operation(np.subtract, "({} - {})", "da - db"),
    "*": Operation(np.multiply, "({} * {})", "da * b + a * db"),
    "/": Operation(np.divide, "({} / {})", "da / b - a / b * db / b"),
    "**": Operation(
        np.power, "({} ** {})", "or_zero(b * a**(b - 1) * da) + or_zero(a**b * log(a) * db)"
    ),
    "negative": Operation(np.negative, "(-{})", "-da"),
    # The chain rule meets ∞ · 0 where a root's inside stays at 0, as in sqrt(max(e, 0)).
    "or_zero": Operation(lambda a: np.where(a == a, a, 0.0), "np.nan_to_num({})"),
    "sigmoid": Operation(sigmoid, "np.exp(-np.logaddexp(0, -{}))", "sigmoid(a) * sigmoid(-a) * da"),
    "softplus": Operation(softplus, "np.logaddexp(0, {})", "sigmoid(a) * da"),
    **COMPARISONS,
    **FUNCTIONS,
}


class Call(Struct, frozen=True, cache_hash=True):
    operation: str
    parts: tuple["Expression", ...]
    depth: int


Expression = float | str | Call  # a number, a variable's name, or an operation


def call(operation: str, *parts: Expression) -> Expression:
    """An operation on numbers alone is worked out at once, in floating point."""
    if all(isinstance(part, float) for part in parts):
        with np.errstate(all="ignore"):
            return float(OPERATIONS[operation].compute(*parts))
    return Call(
        operation, parts, 1 + max(part.depth if isinstance(part, Call) else 0 for part in parts)
    )


def as_numpy(expression: Expression) -> str:
    if isinstance(expression, Call):
        return OPERATIONS[expression.operation].numpy.format(*map(as_numpy, expression.parts))
    if isinstance(expression, str):
        return "error" if expression == "e" else expression
    text = repr(expression) if np.isfinite(expression) else f"np.float64('{expression}')"
    return f"({text})" if text.startswith("-") else text


def numbers_in(expression: Expression) -> Iterator[float]:
    if isinstance(expression, Call):
        for part in expression.parts:
            yield from numbers_in(part)
    elif isinstance(expression, float):
        yield expression


def substituted(expression: Expression, values: Mapping[str, Expression]) -> Expression:
    """With its variables replaced, and without the needless 0s and 1s that this leaves."""
    if not isinstance(expression, Call):
        return values[expression] if isinstance(expression, str) else expression
    parts = [substituted(part, values) for part in expression.parts]
    match expression.operation, *parts:
        case ("*", 0, _) | ("*", _, 0) | ("/", 0, _):
            return 0.0
        case ("+", 0, kept) | ("*", 1, kept) | ("+" | "-", kept, 0) | ("*" | "**", kept, 1):
            return kept
    return call(expression.operation, *parts)
