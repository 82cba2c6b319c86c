"""Small fits whose right answers are known by hand."""

from contextvars import Context
from threading import Event

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lossapp.compute import FitError, fit
from lossapp.compute.cancel import Cancelled, stop_signal
from lossapp.compute.losses import FITTABLE, REGRESSION, Huber

REGRESSIONS = [name for name in FITTABLE if name in REGRESSION]
TEN = list(range(1, 11))
YEARS = np.arange(2019, 2026)


def test_coefficients_are_in_the_users_units():
    result = fit([1, 2, 3, 4], [13, 14, 19, 18])
    assert_allclose(result.coefficients, [11, 2])
    assert_allclose(result.predict([0, 10]), [11, 31])
    assert (result.status, result.note) == ("ok", "")


@pytest.mark.parametrize("x", [0.1, 0.7, 0.0])
def test_one_x_leaves_the_slope_open(x):
    result = fit([x] * 3, [1, 2, 6])
    assert result.status == "not-unique"
    assert_allclose(result.predict([x]), 3)


@pytest.mark.parametrize(("loss", "intercept"), [("mae", -1), ("huber", -5 / 6), ("mse", 6)])
def test_one_outlier(loss, intercept):
    result = fit(range(1, 8), [2, 5, 8, 60, 14, 17, 20], loss)
    assert_allclose(result.coefficients, [intercept, 3])
    assert result.status == "ok"


@pytest.mark.parametrize("loss", REGRESSIONS)
def test_perfect_and_degenerate_data(loss):
    perfect = fit(range(1, 8), [2, 5, 8, 11, 14, 17, 20], loss)
    assert perfect.cost == 0
    assert perfect.status == ("not-unique" if loss == "epsilon-insensitive" else "ok")
    assert_allclose(perfect.coefficients, [-1, 3])
    assert fit([1, 2, 3], [5, 5, 5], loss).cost == 0
    for result in fit([2], [3], loss), fit([1, 1, 2], [3, 3, 4], loss, degree=3):
        assert (result.cost, result.status) == (0, "not-unique")
    assert fit([0, 0], [1, 2], loss, intercept=False).status == "not-unique"


def test_mae_resists_a_far_y_but_not_a_far_x():
    assert_allclose(fit([*TEN, 8], [*TEN, 500], "mae").coefficients[1], 1)
    assert_allclose(fit([*TEN, 8], [*TEN, 1e15], "mae").coefficients[1], 1)
    assert_allclose(fit([*TEN, 50], [*TEN, 0], "mae").coefficients[1], -0.11, atol=0.005)


def test_ties():
    assert fit([*TEN, 30], [*TEN, 0], "mae").status == "not-unique"
    assert fit(TEN, TEN, "mae", degree=0).status == "not-unique"
    assert fit(TEN[1:], TEN[1:], "mae", degree=0).status == "ok"
    assert fit([0, 1], [0, 10], "huber", degree=0).status == "not-unique"
    assert fit([0, 1], [0, 2], "huber", degree=0).status == "ok"
    assert fit([-1, 1], [0, 1], "hinge", C=0.1).status == "not-unique"
    assert fit([-1, 1], [0, 1], "hinge", C=10).status == "ok"
    assert fit([-1, 1], [0, 1], "squared-hinge").status == "not-unique"
    twins = np.column_stack([TEN, TEN])
    assert fit(twins, TEN, lasso=0.1).status == "not-unique"
    assert fit(twins, TEN, ridge=0.1).status == "ok"


def test_a_cubic_on_years():
    result = fit(YEARS, (YEARS - 2022) ** 3, degree=3)
    assert result.cost == 0
    assert (result.polynomial.centre, result.polynomial.half_width) == (2022, 3)
    assert_allclose(result.polynomial.coefficients, [0, 0, 0, 27], atol=1e-12)
    assert_allclose(result.coefficients, [-(2022**3), 3 * 2022**2, -3 * 2022, 1])


def test_coefficients_in_x_are_flagged_when_rounding_spoils_them():
    x = np.arange(2000, 2026)
    assert fit(x, np.sin(x), degree=8).polynomial.x_form_misses
    assert not fit(x, np.sin(x), degree=2).polynomial.x_form_misses
    assert not fit(x - 2000, np.sin(x), degree=3, intercept=False).polynomial.x_form_misses


def test_robust_losses_ignore_a_cluster_that_tips_mae():
    x, y = [*TEN, 50, 51, 52], [*TEN, 0, 0, 0]
    for loss in "cauchy", "tukey":
        result = fit(x, y, loss, delta=0.5)
        assert result.status == "local"
        assert_allclose(result.coefficients[1], 1, atol=0.01)


@pytest.mark.parametrize("loss", ["cross-entropy", "exponential", "focal", "brier"])
def test_separable_classes(loss):
    result = fit([-2, -1, 3, 9], ["cat", "cat", "dog", "dog"], loss)
    assert (result.status, result.coefficients, result.cost) == ("no-finite-optimum", None, 0)
    assert result.classes == ("cat", "dog")
    assert_allclose(result.direction, [-0.5, 0.5])


def test_ridge_gives_separable_classes_an_optimum():
    result = fit([-2, -1, 1, 2], [0, 0, 1, 1], "cross-entropy", ridge=0.05)
    assert_allclose(result.coefficients, [0, 1.457836], atol=1e-6)


def test_classes_that_touch():
    result = fit([0, 1, 1, 1, 2], [0, 0, 1, 1, 1], "cross-entropy")
    assert result.status == "no-finite-optimum"
    assert_allclose(result.direction, [-1, 1])
    assert_allclose(result.predict([1]), np.log(2))
    assert_allclose(result.cost, (np.log(3) + 2 * np.log(1.5)) / 5)
    assert fit([0, 1 + 1e-7, 1, 2], [0, 0, 1, 1], "cross-entropy").status == "ok"


def test_one_class_of_three_separates():
    x, y = [0, 1, 2, 3, 8, 9], list("ababcc")
    result = fit(x, y, "cross-entropy")
    assert result.status == "no-finite-optimum"
    assert_allclose(result.cost, fit(x[:4], y[:4], "cross-entropy").cost * 4 / 6)
    assert_allclose(result.direction, [[0, 0], [0, 0], [-2.2, 0.4]], atol=1e-12)


def test_one_stray_among_thousands_decides_separability():
    x = np.linspace(-1, 1, 6000)
    y = x > 0
    assert fit(x, y, "cross-entropy").status == "no-finite-optimum"
    y[1001] = True
    assert fit(x, y, "cross-entropy").status == "ok"


def test_brier_can_give_up_on_a_point():
    result = fit([-9, -3, -2, -1, 1, 2, 3], [1, 0, 0, 0, 1, 1, 1], "brier")
    assert (result.status, result.cost) == ("no-finite-optimum", pytest.approx(1 / 7))


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([], [], {}, "no rows"),
        ([], [], {"loss": "hinge"}, "no rows"),
        ([1, 2], [1], {}, "2 rows"),
        ([1, np.nan], [1, 2], {}, "x has a missing"),
        ([1, 2], [1, np.inf], {}, "y has a missing"),
        ([1, 2], ["a", "b"], {}, "must be numbers"),
        ([1, 2], [0, np.nan], {"loss": "hinge"}, "missing"),
        ([1, 2], ["a", None], {"loss": "hinge"}, "missing"),
        ([1, 2], [1, 1], {"loss": "hinge"}, "one class"),
        (TEN, list("abcdefghij"), {"loss": "cross-entropy"}, "too many classes"),
        (TEN, list("abcabcabca"), {"loss": "hinge"}, "too many classes"),
        (TEN, TEN, {"loss": "mean-error"}, "no minimum"),
        (TEN, TEN, {"loss": "zero-one"}, "flat"),
        (TEN, TEN, {"loss": "l3"}, "no loss"),
        (TEN, TEN, {"loss": Huber(-1.0)}, "above 0"),
        (TEN, TEN, {"delta": 1}, "does not apply"),
        (TEN, TEN, {"C": 1}, "does not apply"),
        (TEN, TEN, {"loss": "quantile", "tau": 1}, "between 0 and 1"),
        (TEN, TEN, {"ridge": np.nan}, "finite"),
        (TEN, TEN, {"degree": 1.5}, "whole number"),
        (TEN, TEN, {"degree": 0, "intercept": False}, "nothing to fit"),
        ([[1, 2]], [1], {"degree": 2}, "one x column"),
        ([1, 2, 3], [1e200, -1e200, 1e200], {}, "too large"),
    ],
)
def test_unusable_input_gets_one_plain_line(x, y, options, message):
    with pytest.raises(FitError, match=message) as caught:
        fit(x, y, **options)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("loss", ["mae", "huber", "cross-entropy"])
def test_a_fit_can_be_cancelled(loss):
    context, signal = Context(), Event()
    signal.set()
    context.run(stop_signal.set, signal)
    with pytest.raises(Cancelled):
        context.run(fit, TEN, [0, 1] * 5, loss)


@pytest.mark.parametrize("loss", ["huber", "log-cosh", "barron"])
def test_a_wild_outlier_pulls_no_harder_than_a_far_one(loss):
    far, wild = (fit([*TEN, 8], [*TEN, y], loss).coefficients for y in (1e5, 1e15))
    assert_allclose(wild, far, atol=1e-6)
