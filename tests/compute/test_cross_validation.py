"""Ridge and lasso paths, and their cross-validated costs, against scikit-learn's."""

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LassoLars, LinearRegression, Ridge, lars_path
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lossapp.compute.cross_validation import BLOCK, FOLDS, CrossValidation, folds_of


def table(seed, rows, columns, flaw=""):
    random = np.random.RandomState(seed)
    x = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    y = 50 + x[:, :4] @ [3, -2, 1, 0.5] + random.normal(size=rows)
    if flaw == "collinear":
        x[:, -1], x[:, -2], x[:, -3] = x[:, 0], -x[:, 1], x[:, 0] + 2 * x[:, 2]
    if flaw == "constant":
        x[:, 4], x[1:, 5] = 0.1, 0.7  # the second is constant without its first row
    x = (x + random.uniform(-20, 20, columns)) * 10.0 ** random.randint(-3, 4, columns)
    return x, y, folds_of(random.permutation(rows))


TABLES = [
    (seed, *shape, flaw)
    for seed, shape in enumerate([(60, 10), (200, 40), (20, 30), (33, 100)])
    for flaw in ("", "collinear", "constant")
]


def peer(kind, strength, rows):
    """scikit-learn's ridge sums the losses, and its lasso halves their mean."""
    lasso = Lasso(strength / 2, tol=1e-13, max_iter=10**6)
    return make_pipeline(StandardScaler(), Ridge(strength * rows) if kind == "ridge" else lasso)


def peer_validation(kind, strength, x, y, folds):
    errors = [
        peer(kind, strength, len(seen)).fit(x[seen], y[seen]).predict(x[held]) - y[held]
        for seen, held in PredefinedSplit(folds).split()
    ]
    return np.mean(np.concatenate(errors) ** 2)


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("case", TABLES, ids=str)
def test_weights_and_both_costs_agree_with_scikit_learn(kind, case):
    x, y, folds = table(*case)
    fitted, strengths = CrossValidation.of(x, y, folds, kind), np.array([0.03, 0.4, 2.7, 90])
    found = fitted.weights(strengths), fitted.training(strengths), fitted.validation(strengths)
    for strength, weights, training, validation in zip(strengths, *found, strict=True):
        model = peer(kind, strength, len(y)).fit(x, y)
        if kind == "lasso" and case[-1] == "collinear":  # twins may share a weight in any way
            assert np.abs(weights).sum() == pytest.approx(np.abs(model[-1].coef_).sum(), abs=1e-6)
        else:
            assert weights == pytest.approx(model[-1].coef_, abs=1e-6)
        assert y.mean() + fitted.standardise(x) @ weights == pytest.approx(model.predict(x))
        assert training == pytest.approx(np.mean((model.predict(x) - y) ** 2))
        assert validation == pytest.approx(peer_validation(kind, strength, x, y, folds))


def test_the_diabetes_path_has_the_knots_of_efron_et_al():
    diabetes = load_diabetes(scaled=False)
    x, y = diabetes.data, diabetes.target
    fitted = CrossValidation.of(x, y, folds_of(np.arange(len(y))), "lasso")
    alphas, _, weights = lars_path(StandardScaler().fit_transform(x), y - y.mean(), method="lasso")
    assert fitted.knots[::-1] == pytest.approx(2 * alphas)
    assert fitted.weights(2 * alphas) == pytest.approx(weights.T, abs=1e-8)
    first = fitted.fits.path.order_of_entry[:4]
    assert [diabetes.feature_names[at] for at in first] == ["bmi", "s5", "bp", "s3"]


@pytest.mark.parametrize("seed", range(60))
def test_the_lasso_is_optimal_all_along_a_path_full_of_ties(seed):
    random = np.random.RandomState(seed)
    rows, columns = random.randint(2, 14), random.randint(1, 40)
    x, y = random.randint(0, 2, (rows, columns)) * 1.0, random.randint(0, 3, rows) * 1.0
    fitted = CrossValidation.of(x, y, folds_of(np.arange(rows)), "lasso")
    z = StandardScaler().fit_transform(x)
    strengths = np.concatenate([fitted.knots, np.geomspace(1e-5, 3, 40)])
    for strength, weights in zip(strengths, fitted.weights(strengths), strict=True):
        gradient = 2 * (y.mean() + z @ weights - y) @ z / rows
        kept = np.abs(weights) > 1e-12
        assert gradient[kept] == pytest.approx(-strength * np.sign(weights[kept]), abs=1e-8)
        assert np.abs(gradient).max() <= strength + 1e-8


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_no_penalty_is_least_squares_even_over_many_blocks(kind):
    x, y, folds = table(1, 2 * FOLDS * BLOCK + 7, 6)
    fitted, zero = CrossValidation.of(x, y, folds, kind), np.zeros(1)
    model = make_pipeline(StandardScaler(), LinearRegression())
    unseen = cross_val_predict(model, x, y, cv=PredefinedSplit(folds))
    assert fitted.weights(zero)[0] == pytest.approx(model.fit(x, y)[-1].coef_)
    assert fitted.validation(zero)[0] == pytest.approx(np.mean((unseen - y) ** 2))


def test_more_columns_than_rows_are_met_exactly_without_a_penalty():
    x, y, folds = table(2, 15, 40)
    fitted = CrossValidation.of(x, y, folds, "lasso")
    limit = LassoLars(1e-7).fit(StandardScaler().fit_transform(x), y).coef_
    assert (fitted.rank, fitted.training(np.zeros(1))[0]) == (14, 0)
    assert fitted.weights(np.zeros(1))[0] == pytest.approx(limit, abs=1e-4)


@pytest.mark.parametrize("unit", [1e-140, 1e140])
def test_the_units_change_nothing(unit):
    x, y, folds = table(3, 30, 8)
    plain = CrossValidation.of(x, y, folds, "lasso").validation(np.array([0.3]))
    scaled = CrossValidation.of(x / unit, y * unit, folds, "lasso")
    assert scaled.validation(np.array([0.3 * unit])) / unit**2 == pytest.approx(plain)


def test_the_folds_are_as_equal_as_they_can_be():
    folds = folds_of(np.array([6, 2, 0, 1, 5, 3, 4]))
    assert folds.tolist() == [2, 3, 1, 0, 1, 4, 0]
