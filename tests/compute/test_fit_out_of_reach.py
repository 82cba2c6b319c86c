"""Fits at the edge of floating point are the minimum, say that they may not be, or are refused."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy.optimize import linprog

from lossapp.compute import FitError, fit
from lossapp.compute.solvers.path import penalty_path

exact = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])


def barely_overlapping(seed, count, noise):
    random = np.random.default_rng(seed)
    x = random.normal(size=count)
    return x, (x + noise * random.logistic(size=count) > 0).astype(int)


def powers(x, polynomial):
    u = (exact(x) - Decimal(polynomial.centre)) / Decimal(polynomial.half_width)
    return u[:, None] ** np.arange(polynomial.coefficients.shape[-1]).astype(object)


def solved(matrix, wanted):
    table = np.column_stack([matrix, wanted])
    for index in range(len(table)):
        pivot = table[index] / table[index, index]
        table -= np.outer(table[:, index], pivot)
        table[index] = pivot
    return table[:, -1]


@pytest.mark.parametrize(
    ("seed", "count", "noise", "degree", "heavy"),
    [(17, 150, 0.15, 8, 1), (45, 400, 0.05, 8, 1), (70, 60, 0.3, 12, 30), (77, 150, 0.15, 8, 30)],
)
def test_the_squared_hinge_is_least_squares_on_the_margins_below_1(
    seed, count, noise, degree, heavy
):
    x, y = barely_overlapping(seed, count, noise)
    result = fit(x, y, "squared-hinge", degree=degree, class_weight={1: heavy})
    with localcontext(prec=80):
        rows, shares = powers(x, result.polynomial) * exact(2 * y - 1)[:, None], exact(heavy**y)
        active = result.predict(x) * (2 * y - 1) < 1.0001
        weighted = rows[active].T * shares[active]
        shortfalls = 1 - rows @ solved(weighted @ rows[active], weighted.sum(axis=1))
        assert ((shortfalls > 0) == active).all()  # so this is the minimum
        least = float((shares * shortfalls**2)[active].sum() / shares.sum())
    assert (result.status, result.cost) == ("ok", pytest.approx(least, rel=1e-8))


@pytest.mark.parametrize(("seed", "heavy"), [(26, 1), (26, 30), (38, 1)])
def test_newtons_method_in_80_digits_gains_nothing_on_cross_entropy(seed, heavy):
    x, y = barely_overlapping(seed, 150, 0.15)
    result = fit(x, y, "cross-entropy", degree=12, class_weight={1: heavy})
    with localcontext(prec=80):
        rows, shares = powers(x, result.polynomial) * exact(2 * y - 1)[:, None], exact(heavy**y)
        weights = exact(result.polynomial.coefficients)
        for _ in range(3):
            wrong = 1 / (1 + np.exp(np.minimum(rows @ weights, Decimal(1000))))
            weighted = rows.T * (shares * wrong)
            step = solved(weighted * (1 - wrong) @ rows, weighted.sum(axis=1))
            weights += step
        assert np.abs(rows @ step).max() < 1e-6
        least = np.average(np.logaddexp(0, -(rows @ weights).astype(float)), weights=heavy**y)
    assert (result.status, result.cost) == ("ok", pytest.approx(least, rel=1e-8))


@pytest.mark.parametrize("loss", ["squared-hinge", "cross-entropy", "exponential"])
def test_a_minimum_out_of_reach_is_refused_and_a_ridge_helps(loss):
    x, y = barely_overlapping(18, 400, 0.05)
    with pytest.raises(FitError, match="more digits"):
        fit(x, y, loss, degree=12)
    assert fit(x, y, loss, degree=12, ridge=1e-6).status == "ok"


def test_powers_that_rounding_hides_are_not_called_a_tie():
    x = np.append(np.linspace(0, 1, 30), 1e4)
    result = fit(x, np.sin(9 * x), degree=8)
    assert result.status == "local" and "lower cost may exist" in result.note


@pytest.mark.parametrize("loss", ["mse", "huber", "log-cosh"])
@pytest.mark.parametrize("size", [1e12, 1e16, 1e30])
def test_a_very_weak_lasso_picks_the_perfect_fit_that_a_linear_program_does(loss, size):
    for seed in range(6):
        random = np.random.default_rng(seed)
        x, y = random.normal(size=(12, 45)), random.normal(size=12)
        sides = np.column_stack([np.ones(12), -np.ones(12), x, -x])
        least = linprog([0, 0] + [1] * 90, A_eq=sides, b_eq=y).fun
        result = fit(x, size * y, loss, lasso=1e-3)
        assert (result.status, result.cost) == ("ok", pytest.approx(1e-3 * size * least, rel=1e-8))


@pytest.mark.parametrize(("kind", "weak", "felt"), [("ridge", 1e-16, 1e-9), ("lasso", 1e-12, 1e-6)])
def test_a_penalty_too_weak_to_hold_the_weights_says_so(kind, weak, felt):
    x, y = barely_overlapping(2, 150, 0.15)
    assert fit(x, y, "squared-hinge", degree=12, **{kind: weak}).status == "local"
    assert fit(x, y, "squared-hinge", degree=12, **{kind: felt}).status == "ok"


def test_a_wide_ridge_is_least_squares_with_a_row_for_each_weight():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(20, 60)), random.normal(size=20)
    for intercept in True, False:
        rows = np.block([[np.ones((20, 1)), x], [np.zeros((60, 1)), np.sqrt(2) * np.eye(60)]])
        best, total, *_ = np.linalg.lstsq(rows[:, 1 - intercept :], np.pad(y, (0, 60)))
        result = fit(x, y, ridge=0.1, intercept=intercept)
        assert result.coefficients == pytest.approx(best, abs=1e-12)
        assert result.cost == pytest.approx(total[0] / 20, rel=1e-12)


@pytest.mark.parametrize("heavy", [1, 30])
def test_a_wide_logistic_lasso_meets_the_conditions_for_a_minimum(heavy):
    random = np.random.default_rng(0)
    x = random.normal(size=(100, 300)) + random.normal(size=(100, 1))
    y = (x[:, 0] - x[:, 1] > random.logistic(size=100)).astype(int)
    result = fit(x, y, "cross-entropy", lasso=0.01, class_weight={1: heavy})
    slopes = (1 / (1 + np.exp(-result.predict(x))) - y) * heavy**y / (heavy**y).sum()
    gradient, signs = slopes @ x, np.sign(result.coefficients[1:])
    assert abs(slopes.sum()) < 1e-10 and np.abs(gradient[signs == 0]).max() <= 0.01
    assert gradient[signs != 0] == pytest.approx(-0.01 * signs[signs != 0], abs=1e-10)


@pytest.mark.parametrize(
    ("seed", "count", "noise", "loss"),
    [
        (106, 60, 0.3, "cross-entropy"),
        (238, 60, 0.3, "cross-entropy"),
        (110, 150, 0.15, "squared-hinge"),
        (450, 400, 0.05, "squared-hinge"),
    ],
)
def test_rounding_is_not_taken_for_a_tie_a_separation_or_a_minimum(seed, count, noise, loss):
    with pytest.raises(FitError):
        fit(*barely_overlapping(seed, count, noise), loss, degree=12)


@pytest.mark.parametrize("seed", range(8))
def test_a_lassos_path_scales_with_y_up_to_the_largest_that_a_table_holds(seed):
    random = np.random.RandomState(seed)
    x, y, unit = random.normal(size=20), random.normal(size=20), 2.0**495
    strengths = np.array([1e-9, 1e-7, 1e-3])
    small, huge = (penalty_path(x, y * each, 12, "lasso", strengths * each) for each in (1, unit))
    assert huge / unit == pytest.approx(small, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize(
    ("seed", "count", "noise"), [(0, 150, 0.15), (3, 400, 0.05), (11, 150, 0.15)]
)
def test_three_classes_that_take_turns_more_often_than_the_degree_do_not_separate(
    seed, count, noise
):
    random = np.random.default_rng(seed)
    x = random.normal(size=count)
    y = np.digitize(x + noise * random.logistic(size=count), [-0.5, 0.5])
    in_order = y[x.argsort()]
    assert all(np.count_nonzero(np.diff(in_order[in_order != out])) > 12 for out in (0, 2))
    with pytest.raises(FitError, match="more digits"):
        fit(x, y, "cross-entropy", degree=12)


def test_one_class_still_separates_from_two_that_are_mixed():
    y = [0, 1] * 10 + [2] * 5
    result = fit(np.arange(25.0), y, "cross-entropy", degree=3)
    assert result.status == "no-finite-optimum" and 0.5 < result.cost < 0.8 * np.log(2)
