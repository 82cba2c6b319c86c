"""The best line under a typed loss, against other solvers and against brute force."""

from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brute, fmin

from lossapp.compute.expression.loss import TypedLoss
from lossapp.compute.expression.search import best_line
from lossapp.compute.expression.survey import Gap, survey


def fitted(text, x, y):
    x, y, loss = np.asarray(x, float), np.asarray(y, float), TypedLoss(text)
    return best_line(loss, survey(loss, float(np.ptp(y)) or 1.0), x, y)


def noisy(seed, count=15):
    random = np.random.RandomState(seed)
    x = random.uniform(0, 10, count)
    return x, 1 + 0.7 * x + 0.7 * random.standard_t(2, count).clip(-12, 12)


def least_through_two_points(loss, x, y):
    """A loss that is straight or concave on each side of 0 has such a line as a minimiser."""
    costs = []
    for one, other in combinations(range(len(x)), 2):
        errors = y[one] + (y[other] - y[one]) / (x[other] - x[one]) * (x - x[one]) - y
        errors[[one, other]] = 0
        costs.append(loss(errors).mean())
    return min(costs)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("text", "loss", "verdict"),
    [
        ("abs(e)", abs, "ok"),
        ("where(e > 0, 3*e, -e)", lambda e: np.maximum(3 * e, -e), "ok"),
        ("sqrt(abs(e))", lambda e: abs(e) ** 0.5, "local"),
    ],
)
def test_kinked_losses_reach_the_best_corner(text, loss, verdict, seed):
    x, y = noisy(seed)
    found = fitted(text, x, y)
    assert found.status == verdict
    assert found.cost == approx(least_through_two_points(loss, x, y), rel=1e-7)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("text", "loss", "verdict"),
    [
        ("abs(e)**1.5", lambda e: abs(e) ** 1.5, "ok"),
        ("e**4", lambda e: e**4, "ok"),
        ("exp(e) - e - 1", lambda e: np.exp(e) - e - 1, "ok"),
        ("log(cosh(e))", lambda e: np.log(np.cosh(e)), "ok"),
        ("log(1 + e**2)", lambda e: np.log(1 + e**2), "local"),
        ("min(e**2, 4)", lambda e: np.minimum(e**2, 4), "local"),
        ("1 - exp(-e**2)", lambda e: 1 - np.exp(-(e**2)), "local"),
    ],
)
def test_brute_force_finds_nothing_lower(text, loss, verdict, seed):
    x, y = noisy(seed)
    found = fitted(text, x, y)
    _, least, *_ = brute(
        lambda w: loss(w[0] * x + w[1] - y).mean(), [(0, 1.5), (-3, 5)], (), 30, True, fmin
    )
    assert found.status == verdict
    assert found.cost == approx(loss(found.model(x) - y).mean(), rel=1e-12)
    assert found.cost <= least * (1 + 1e-9)


@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1, 1), (1e-150, 1e-150), (1e149, 1e149), (1e6, 1e-6)]
)
def test_any_units(x_unit, y_unit):
    line = fitted("e^2", np.array([1, 2, 3, 4]) * x_unit, np.array([13, 14, 19, 18]) * y_unit).model
    assert (line.slope * x_unit / y_unit, line.intercept / y_unit) == approx((2, 11), rel=1e-7)


def test_a_loss_that_overflows_on_the_way_or_aims_far_off():
    x, y = [0, 0, 1, 1, 1, 1, 1], [0, 2, -600, 600, 600, 600, 600]
    assert fitted("cosh(e)", x, y).model(np.array([1.0])) == approx(np.log(2), abs=1e-4)
    assert fitted("(e - 1e5)^2", [1, 2, 3, 4], [13, 14, 19, 18]).model.intercept == approx(100_011)
    assert fitted("e^4", [1, 2, 3], [1e149, 5e149, 2e149]).status == "overflow"


def test_round_answers_come_out_round():
    found = fitted("abs(e)", range(1, 8), [2, 5, 8, 60, 14, 17, 20])
    assert (found.model.slope, found.model.intercept, found.cost) == (3, -1, 7)
    perfect = fitted("sqrt(abs(e))", range(1, 8), [2, 5, 8, 11, 14, 17, 20])
    assert (perfect.status, perfect.cost) == ("ok", 0)


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("abs(e)", [*range(1, 11), 30], [*range(1, 11), 0]),
        ("e^2", [0.1, 0.1, 0.1], [1, 2, 6]),
        ("e^2", [2], [3]),
        ("max(e, 0)", *noisy(0)),
        ("max(e, 0)^2", *noisy(0)),
        ("max(abs(e) - 20, 0)", *noisy(0)),
    ],
)
def test_ties_are_admitted(text, x, y):
    assert fitted(text, x, y).status == "not-unique"


@pytest.mark.parametrize(
    "text",
    [
        *("-e**2", "e", "e^3", "-abs(e)", "-exp(e)", "e^2 - e^4/1000", "-log(1 + e^2)"),
        *("exp(e)", "tanh(e)", "exp(-e^2)", "1/(1 + e^2)", "1 - e^2/(1 + e^2)"),
        *("1/e", "e^2 + 1/(3*e - 1)", "log(abs(3*e - 1.1))"),
    ],
)
def test_no_minimum(text):
    assert fitted(text, *noisy(0)).status == "no-minimum"


@pytest.mark.parametrize(
    ("text", "gaps"),
    [
        ("log(e)", [Gap(-np.inf, 0, True, True)]),
        ("e**1.5", [Gap(-np.inf, 0, False, False)]),
        ("log(abs(e))", [Gap(0, 0, True, True)]),
        ("log(4*e^2 - 1)", [Gap(-0.5, 0.5, True, True)]),
        ("-log(exp(-e^2))", []),  # rounding is not the formula's fault
    ],
)
def test_where_it_is_undefined(text, gaps):
    assert list(survey(TypedLoss(text), 16.0).gaps) == gaps


@pytest.mark.parametrize("text", ["abs(e) + (e > 1)", "1e-20*sqrt(abs(e))", "min(e^2, 1e12)"])
def test_a_jump_or_a_far_bend_is_not_convex(text):
    assert not survey(TypedLoss(text), 16.0).convex
