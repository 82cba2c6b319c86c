"""Reading a typed loss: its value, its derivative and its mistakes."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lossapp.compute.expression.loss import TypedLoss, mistake_in
from lossapp.compute.expression.tree import FUNCTIONS
from lossapp.framework.loss_text import numpy_source

ERRORS = np.array([-2.3, -0.7, 0.4, 1.9])
FORMULAS = {
    "e^2": lambda e: e**2,
    "e^2 + 1": lambda e: e**2 + 1,
    "-e**2": lambda e: -(e**2),
    "2^-e^2": lambda e: 2 ** -(e**2),
    "1 - e - 2": lambda e: -1 - e,
    "1/2*e/4": lambda e: e / 8,
    "1e-1*e + .5": lambda e: 0.1 * e + 0.5,
    "δ² − 2×δ": lambda e: e * e - 2 * e,
    "np.abs(error)**1.5": lambda e: abs(e) ** 1.5,
    "abs(e)**abs(e)": lambda e: abs(e) ** abs(e),
    "where(e > 0, 3*e, -e)": lambda e: np.maximum(3 * e, -e),
    "where(e > 0, sqrt(e), -e)": lambda e: np.where(e > 0, abs(e) ** 0.5, -e),
    "sqrt(max(e, 0)) + e": lambda e: np.sqrt(e.clip(0)) + e,
    "min(e*e, 1)": lambda e: (e * e).clip(None, 1),
    "(e >= 0) - (e < -1) + (e != 5)*e": lambda e: np.array([-1, 0, 1, 1]) + e,
    "ln(cosh(e)) + log1p(exp(e))": lambda e: np.log(np.cosh(e) * (1 + np.exp(e))),
    "sin(pi*e) * cos(e)": lambda e: np.sin(np.pi * e) * np.cos(e),
    "atan(e) / (2 + tanh(e))": lambda e: np.arctan(e) / (2 + np.tanh(e)),
    "sinh(e) * sign(e)": lambda e: abs(np.sinh(e)),
}


@pytest.mark.parametrize("text", FORMULAS)
def test_value_derivative_and_numpy_source(text):
    loss, truth = TypedLoss(text), FORMULAS[text]
    slope = (truth(ERRORS + 1e-6) - truth(ERRORS - 1e-6)) / 2e-6
    assert_allclose(loss.value(ERRORS), truth(ERRORS), rtol=1e-13)
    assert_allclose(loss.derivative(ERRORS), slope, rtol=1e-7, atol=1e-9)
    with np.errstate(all="ignore"):
        value, derivative = (eval(each, {"np": np, "error": ERRORS}) for each in numpy_source(loss))
    assert_allclose(value, truth(ERRORS), rtol=1e-13)
    assert_allclose(derivative, slope, rtol=1e-7, atol=1e-9)


def test_every_function_is_tested():
    assert not [name for name in FUNCTIONS if name not in " ".join(FORMULAS).replace("ln", "log")]


def test_there_is_no_slope_where_there_is_no_value():
    assert_allclose(TypedLoss("log(e)").derivative(np.array([-2.0, 4.0])), [np.nan, 0.25])


@pytest.mark.parametrize(
    ("text", "underlined", "words"),
    [
        ("", "", "Type a formula"),
        ("3 + 4", "3 + 4", "use e"),
        ("abs(e", "(", "never closed"),
        ("e**2)", ")", "closes nothing"),
        ("e**", "**", "missing after"),
        ("*e", "*", "missing before"),
        ("abs()", "(", "missing after"),
        ("2e", "e", "2*e"),
        ("x**2", "x", "The error is called e"),
        ("δ + sqr(e)", "sqr", "Did you mean sqrt?"),
        ("abs e", "abs", "needs brackets"),
        ("1 + max(e)", "max(e)", "takes 2 values"),
        ("|e|", "|", "abs(e)"),
        ("1,5*e", ",", "1.5"),
        ("-1 < e <= 1", "<=", "two things at a time"),
        ("e if e > 0 else 0", "if", "where("),
        ("e/(1 - 1)", "e/(1 - 1)", "divides by 0"),
        ("e + sqrt(-1)", "sqrt(-1)", "no value"),
        ("e * 1e999", "1e999", "too large"),
        ("9**9**9**9", "9**9**9", "too large"),
        ("(" * 90 + "e" + ")" * 90, "(", "too deeply"),
        ("-" * 150 + "e", "-", "too deeply"),
        ("(" * 5000, "(" * 4800, "too long"),
        ("__import__('os')", "__import__", "not known"),
        ("e.real", ".", "cannot be used"),
        ("e[0]", "[", "cannot be used"),
        ("or_zero(e)", "or_zero", "not known"),
        ("e\0", "\0", "This character"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_mistake_is_named_and_pointed_at(text, underlined, words):
    mistake = mistake_in(text)
    assert text[mistake.start : mistake.end] == underlined
    assert words in str(mistake)


def test_a_long_formula_holds_only_a_few_arrays_at_a_time():
    loss, errors = TypedLoss("+".join(f"sin({k}*e)" for k in range(2, 14))), np.ones(100_000)
    tracemalloc.start()
    slopes = loss.derivative(errors)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert slopes[0] == pytest.approx(sum(k * np.cos(k) for k in range(2, 14)))
    assert peak < 8 * errors.nbytes
