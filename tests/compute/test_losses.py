"""The contract that every loss of the catalogue keeps, and values known by hand."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import ziamath
from numpy.testing import assert_allclose
from sklearn import metrics

from lossapp.compute.losses import (
    CATALOGUE,
    CLASSIFICATION,
    DISTRIBUTION,
    KL,
    MAE,
    MSE,
    RMSE,
    Barron,
    Brier,
    CategoricalCrossEntropy,
    Cauchy,
    CrossEntropy,
    Focal,
    Hinge,
    LogCosh,
    Quantile,
    RegressionLoss,
)
from lossapp.compute.losses.probability import (
    binary_cross_entropy,
    cross_entropy,
    entropy,
    kl,
    log_softmax,
    sigmoid,
    softmax,
)
from lossapp.framework.loss_text import about, numpy_source


def settings(kind):
    yield kind()
    if dial := kind.hyperparameter:
        yield from (kind(**{dial.field: value}) for value in (dial.low, dial.high))


LOSSES = [loss for kind in CATALOGUE.values() for loss in settings(kind)] + [Barron(0.0)]
every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)


def examples(loss):
    random = np.random.default_rng(0)
    if loss.name in DISTRIBUTION:
        return random.normal(0, 3, (200, 3)), random.dirichlet([1, 1, 1], 200)
    labels = random.integers(2, size=200).astype(float)
    return random.normal(0, 3, 200), labels if loss.name in CLASSIFICATION else labels * 1.7


def finite_difference(function, prediction, target, step=1e-6):
    return (function(prediction + step, target) - function(prediction - step, target)) / 2e-6


@every_loss
def test_derivatives_match_finite_differences(loss):
    prediction, target = examples(loss)
    gradient = loss.gradient(prediction, target)
    if loss.name in DISTRIBUTION:
        columns = [finite_difference(loss, prediction, target, 1e-6 * e) for e in np.eye(3)]
        assert_allclose(gradient, np.transpose(columns), atol=1e-6)
        return
    assert_allclose(gradient, finite_difference(loss, prediction, target), atol=1e-6, rtol=1e-6)
    if not (loss.kinks or loss.unfittable):
        curvature = loss.second_derivative(prediction)
        expected = finite_difference(lambda at, _: loss.derivative(at), prediction, None)
        assert_allclose(
            loss.derivatives(prediction), [loss.derivative(prediction), curvature], atol=1e-15
        )
        assert_allclose(curvature, expected, atol=1e-6, rtol=1e-6)
        assert not loss.is_convex() or curvature.min() >= 0


@every_loss
def test_extremes_are_never_nan(loss):
    sizes = np.array([0, 1e-150, 1, 800, 1e20, 1e150])
    prediction, target = np.concatenate([sizes, -sizes]), np.zeros(12)
    if loss.name in DISTRIBUTION:
        prediction, target = np.column_stack([prediction, target]), np.tile([0.0, 1.0], (12, 1))
    values = loss(prediction, target)
    assert not np.isnan([values.max(), loss.gradient(prediction, target).max()]).any()
    assert loss.name == "mean-error" or values.min() >= 0


@every_loss
def test_numpy_source_computes_the_same(loss):
    prediction, target = examples(loss)
    regression = isinstance(loss, RegressionLoss)
    names = {"error": prediction - target} if regression else {"score": prediction, "y": target}
    value, gradient = (eval(source, {"np": np, **names}) for source in numpy_source(loss))
    assert_allclose(value, loss(prediction, target), atol=1e-12)
    assert_allclose(gradient, loss.gradient(prediction, target), atol=1e-12)


@pytest.mark.parametrize("kind", CATALOGUE.values())
def test_formulas_typeset_and_prose_is_there(kind):
    text = about(kind)
    for formula in text.formula, text.derivative_formula:
        width, height = ziamath.Latex(formula, size=16).getsize()
        assert 0 < width < 300 and height < 70
    assert all([text.title, text.spoken, text.spoken_derivative, text.use])


def test_the_docs_page_is_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_losses.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()


def test_costs_match_their_namesakes_in_scikit_learn():
    score, y = examples(Hinge())
    for loss, expected in [
        (MAE(), metrics.mean_absolute_error(y, score)),
        (MSE(), metrics.mean_squared_error(y, score)),
        (RMSE(), metrics.root_mean_squared_error(y, score)),
        (Quantile(0.2), metrics.mean_pinball_loss(y, score, alpha=0.2)),
        (Hinge(), metrics.hinge_loss(y, score)),
        (CrossEntropy(), metrics.log_loss(y, sigmoid(score))),
        (Brier(), metrics.brier_score_loss(y, sigmoid(score))),
    ]:
        assert loss.cost(score, y) == pytest.approx(expected)


def test_barron_passes_through_its_special_cases():
    error = np.linspace(-5, 5, 21)
    assert_allclose(Barron(2 - 1e-9).value(error), error**2 / 2, rtol=1e-6)
    assert_allclose(Barron(1.0).value(error), np.hypot(1, error) - 1)
    assert_allclose(Barron(1e-9).value(error), Cauchy(2**0.5).value(error), rtol=1e-6)


def test_log_cosh_neither_overflows_nor_underflows():
    error = np.array([900.0, -900.0, 1e-20])
    assert_allclose(LogCosh().value(error), [899.306852819, 899.306852819, 5e-41], rtol=1e-11)
    assert_allclose(LogCosh().derivative(error), [1, -1, 1e-20])


def test_hinge_takes_labels_zero_and_one():
    assert Hinge()(np.array([-2, 0.5, 0.25]), np.array([0, 1, 0])).tolist() == [0, 0.5, 1.25]


@pytest.mark.parametrize("gamma", [0.0, 0.5])
def test_focal_at_extreme_logits(gamma):
    score, y = np.array([800.0, -800.0]), np.ones(2)
    assert Focal(gamma)(score, y).tolist() == [0, 800]
    assert Focal(gamma).gradient(score, y).tolist() == [0, -1]


def test_rmse_has_a_finite_gradient_at_a_perfect_fit():
    assert RMSE().cost(np.ones(1), np.ones(1)) == 0
    assert RMSE().cost_gradient(np.ones(1), np.ones(1)) == 0


def test_probabilities_are_never_clipped():
    assert binary_cross_entropy([1, 0, 0.5], [1, 0, 1]).mean() == pytest.approx(0.231049, abs=1e-6)
    assert binary_cross_entropy([0, 1], [1, 0]).tolist() == [np.inf, np.inf]
    assert cross_entropy([0, 1], [1, 0]) == kl([0, 1], [0.5, 0.5]) == np.inf
    assert str(entropy([0, 0, 1])) == str(kl([0, 1], [0, 1])) == "0.0"


def test_more_accurate_can_cost_more():
    assert binary_cross_entropy([0.55] * 4, 1).mean() == pytest.approx(0.598, abs=5e-4)
    assert binary_cross_entropy([0.99] * 3 + [0.45], 1).mean() == pytest.approx(0.207, abs=5e-4)


def test_infinite_logits():
    assert softmax([-np.inf, 3, 3]).tolist() == [0, 0.5, 0.5]
    assert softmax([np.inf, 3, -np.inf]).tolist() == [1, 0, 0]
    assert sigmoid([-np.inf, -800, 0, np.inf]).tolist() == [0, 0, 0.5, 1]
    logits, target = np.array([[-np.inf, 0, 0]] * 2), np.array([[0, 0.5, 0.5], [1, 0, 0]])
    assert_allclose(CategoricalCrossEntropy()(logits, target), [np.log(2), np.inf])
    assert_allclose(KL()(logits, target), [0, np.inf], atol=1e-15)


def test_a_tiny_loss_keeps_its_digits():
    assert_allclose(log_softmax([50.0, 0.0])[0], -np.exp(-50))
