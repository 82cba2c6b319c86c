"""Fits of seeded random data, against other libraries and against what any minimum must do."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize
from sklearn.linear_model import Lasso, LogisticRegression, QuantileRegressor, Ridge
from sklearn.svm import SVC

from lossapp.compute import fit, penalty_path
from lossapp.compute.losses import FITTABLE, REGRESSION, Quantile

seeds = pytest.mark.parametrize("seed", range(4))
PENALTIES = [{}, {"ridge": 0.03}, {"lasso": 0.03}, {"ridge": 0.01, "lasso": 0.1}]


def sample(seed, count=60):
    random = np.random.default_rng(seed)
    x = random.normal([3, -1], [1, 4], (count, 2))
    return x, x @ [1.0, 0.3] - 2.7 + random.standard_t(3, count)


def wave(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(2, 9, 30)
    u = (2 * x - x.min() - x.max()) / np.ptp(x)
    return x, np.sin(x) + random.normal(0, 0.2, 30), u[:, None] ** np.arange(1, 13)


@pytest.mark.parametrize("penalty", PENALTIES, ids=str)
@pytest.mark.parametrize("name", FITTABLE)
def test_the_cost_is_as_stated_and_nothing_nearby_is_lower(name, penalty):
    x, y = sample(1)
    y = y if name in REGRESSION else (y > 0).astype(float)
    result = fit(x, y, name, **penalty)

    def objective(w):
        data = result.loss.cost(w[0] + x @ w[1:], y)
        data = len(y) * data + w[1:] @ w[1:] if name == "hinge" else data
        ridge, lasso = penalty.get("ridge", 0), penalty.get("lasso", 0)
        return data + ridge * w[1:] @ w[1:] + lasso * np.abs(w[1:]).sum()

    assert result.cost == pytest.approx(objective(result.coefficients), rel=1e-10)
    assert result.cost <= minimize(objective, result.coefficients, method="Nelder-Mead").fun + 1e-10
    assert result.cost <= minimize(objective, np.zeros(3), method="SLSQP").fun + 1e-10
    assert (result.status == "local") == (not result.loss.is_convex())


@seeds
def test_ridge_and_lasso_polynomials_match_scikit_learn(seed):
    x, y, powers = wave(seed)
    ridge = Ridge(alpha=1e-5 * len(y)).fit(powers, y)
    ours = fit(x, y, degree=12, ridge=1e-5).polynomial.coefficients
    assert_allclose(ours, [ridge.intercept_, *ridge.coef_], atol=1e-7)
    lasso = Lasso(alpha=3e-3 / 2, tol=1e-13, max_iter=10**6).fit(powers, y)
    ours = fit(x, y, degree=12, lasso=3e-3).polynomial.coefficients
    assert_allclose(ours, [lasso.intercept_, *lasso.coef_], atol=1e-6)
    assert (ours[1:] == 0).tolist() == (lasso.coef_ == 0).tolist()


@pytest.mark.parametrize("name", [name for name in FITTABLE if name in REGRESSION])
def test_lasso_reaches_exact_zeros(name):
    x, y, _ = wave(0)
    assert (fit(x, 5 * y, name, degree=12, lasso=0.03).polynomial.coefficients == 0).any()
    assert not fit(x, y, name, degree=12, lasso=10).polynomial.coefficients[1:].any()


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("degree", [0, 1, 4, 12])
def test_a_path_is_its_fits(kind, degree):
    x, y, powers = wave(0)
    lambdas = [0.0, *np.logspace(-7, 1, 9)]
    for strength, row in zip(lambdas, penalty_path(x, y, degree, kind, lambdas), strict=True):
        expected = fit(x, y, degree=degree, **{kind: strength}).predict(x)
        assert_allclose(row[0] + powers[:, :degree] @ row[1:], expected, atol=1e-6)


@seeds
@pytest.mark.parametrize("lasso", [0.0, 0.05])
@pytest.mark.parametrize("rounded", [False, True])
def test_quantiles_match_scikit_learn(seed, lasso, rounded):
    x, y = (np.round(part) if rounded else part for part in sample(seed, 300))
    peer = QuantileRegressor(quantile=0.8, alpha=lasso).fit(x, y)
    expected = Quantile(0.8).cost(peer.predict(x), y) + lasso * np.abs(peer.coef_).sum()
    assert fit(x, y, "quantile", tau=0.8, lasso=lasso).cost == pytest.approx(expected, rel=1e-8)


@seeds
@pytest.mark.parametrize("ridge", [0.0, 0.02])
@pytest.mark.parametrize("cuts", [[0], [-1, 1]])
def test_logistic_and_softmax_match_scikit_learn(seed, ridge, cuts):
    x, y = sample(seed, 31_000 if seed == 0 else 80)
    labels = np.digitize(y, cuts)
    strength = 1 / (2 * ridge * len(y)) if ridge else np.inf
    peer = LogisticRegression(C=strength, tol=1e-10, solver="newton-cg").fit(x, labels)
    expected = -peer.predict_log_proba(x)[np.arange(len(y)), labels].mean()
    result = fit(x, labels, "cross-entropy", ridge=ridge)
    assert result.cost == pytest.approx(expected + ridge * (peer.coef_**2).sum(), rel=1e-8)
    if len(cuts) > 1 and not ridge:
        assert not result.coefficients[0].any()


@seeds
@pytest.mark.parametrize("C", [0.05, 1.0, 20.0])
def test_the_svm_matches_scikit_learn(seed, C):
    x, y = sample(seed)
    peer = SVC(kernel="linear", C=C / 2, tol=1e-9).fit(x, y > 0)
    slack = np.maximum(0, 1 - np.sign(y) * peer.decision_function(x))
    expected = (peer.coef_**2).sum() + C * slack.sum()
    assert expected * (1 - 1e-5) <= fit(x, y > 0, "hinge", C=C).cost <= expected * (1 + 1e-12)


@seeds
def test_the_direction_has_the_widest_margin(seed):
    x, _ = sample(seed, 20)
    labels = x @ [1.0, 0.3] > 2.7
    hard = fit(x, labels, "hinge", C=1e9).coefficients
    assert_allclose(fit(x, labels, "cross-entropy").direction, hard, rtol=1e-7)


def test_separability_matches_a_linear_program():
    random = np.random.default_rng(0)
    for _ in range(100):
        x, labels = random.integers(-2, 3, (7, 2)) / 10, random.permutation(7) % 2
        rows = np.column_stack([np.ones(7), x]) * (2 * labels - 1)[:, None]
        separable = linprog(-rows.sum(axis=0), -rows, np.zeros(7), bounds=(-1, 1)).fun < -1e-7
        assert (fit(x, labels, "cross-entropy").status == "no-finite-optimum") == separable


def test_mae_ties_match_trying_every_pair_of_points():
    random = np.random.default_rng(0)
    for _ in range(100):
        x, y = random.permutation(8) // 2, random.integers(4, size=8)
        i, j = np.nonzero(x[:, None] < x)
        slopes = (y[j] - y[i]) / (x[j] - x[i])
        lines = np.column_stack([y[i] - slopes * x[i], slopes])
        costs = np.abs(lines[:, :1] + lines[:, 1:] * x - y).mean(axis=1)
        tied = np.ptp(lines[costs < costs.min() + 1e-9], axis=0).max() > 1e-9
        result = fit(x, y, "mae")
        assert result.cost == pytest.approx(costs.min())
        assert (result.status == "not-unique") == tied


@pytest.mark.parametrize("name", ["mse", "mae", "huber", "cauchy", "tukey", "cross-entropy"])
@pytest.mark.parametrize(("unit", "origin"), [(1e150, 0), (1e-150, 0), (1, 2022), (60, 1.8e9)])
def test_units_do_not_change_the_fit(name, unit, origin):
    x, y = sample(2, 41)
    y, y_unit = (y, unit) if name in REGRESSION else (y > 0, 1)
    plain = fit(x, y, name)
    dial = {"delta": plain.loss.delta * unit} if plain.loss.hyperparameter else {}
    result = fit(x * unit + origin, y * y_unit, name, **dial)
    assert result.status == plain.status
    assert_allclose(result.predict(x * unit + origin) / y_unit, plain.predict(x), atol=1e-6)


@pytest.mark.parametrize("delta", [1e-3, 1e-8, 1e-100])
def test_huber_tends_to_mae(delta):
    x, y = sample(3)
    result = fit(x, y, "huber", delta=delta)
    assert result.status == "ok"
    assert_allclose(result.coefficients, fit(x, y, "mae").coefficients, atol=100 * delta + 1e-12)


@pytest.mark.parametrize("name", ["mae", "huber"])
def test_a_ridge_keeps_its_say_beside_a_huge_y(name):
    x, y = sample(3, 41)
    large, huge = (fit(x, y * unit, name, ridge=0.1) for unit in (1e9, 1e150))
    assert huge.status == "ok"
    assert_allclose(huge.coefficients[1:], large.coefficients[1:])


def test_the_squared_hinge_separates_with_a_wild_polynomial():
    x = np.array([-15, -12, -8, -4, -3.2, -3, -2.1, -1.374, -1.375, -0.4, 3, 5, 10, 14, 18])
    y = [1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]
    assert fit(x, y, "squared-hinge", degree=6, intercept=False).cost < 1e-9
