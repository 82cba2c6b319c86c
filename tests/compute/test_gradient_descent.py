import numpy as np
import pytest

from lossapp.compute import fit
from lossapp.compute.dataset import Dataset
from lossapp.compute.descent import batch_rows, descend, gradient_of, stability_limit
from lossapp.compute.endings import Ending, ending
from lossapp.compute.line import Line
from lossapp.compute.losses import MAE, MSE, REGRESSION, Tukey
from lossapp.compute.optimise import Optimiser
from lossapp.compute.scaling import Scaling

THREE = Dataset.of([1, 2, 3], [3, 5, 7])
_rng = np.random.RandomState(1)
_x = _rng.uniform(0, 4, 11)
NOISY = Dataset.of(_x, 1.5 * _x + 1 + _rng.normal(0, 0.5, 11))


def judged(data, loss, optimiser, start=(0.0, 0.0)):
    run = descend(data, loss, start, optimiser)
    return run, ending(data, run, loss, optimiser, fit(data.x, data.y, loss).cost)


def test_one_step_by_hand():
    run = descend(THREE, MSE(), (0.0, 0.0), Optimiser(0.05, 1))
    assert run.gradients.tolist() == [pytest.approx((-68 / 3, -10))]
    assert run.path[1] == pytest.approx([17 / 15, 0.5])
    assert run.costs[0] == pytest.approx(83 / 3)
    assert run.step_length(1) == pytest.approx(np.hypot(17 / 15, 0.5))


def test_it_converges_until_a_far_point_lowers_the_limit():
    assert stability_limit(THREE.x) == pytest.approx(0.1803, abs=5e-5)
    run, end = judged(THREE, MSE(), Optimiser(0.05, 1000))
    assert end == Ending("settled", at_minimum=True)
    assert run.path[-1] == pytest.approx([2, 1], abs=1e-5)

    four = Dataset.of([1, 2, 3, 40], [3, 5, 7, 81])
    assert stability_limit(four.x) == pytest.approx(0.002476, abs=5e-7)
    run, end = judged(four, MSE(), Optimiser(0.05, 1000))
    assert end.reason == "diverged"
    assert run.steps < 10
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.costs).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_limit_is_two_over_the_largest_eigenvalue_and_runs_agree(seed):
    rng = np.random.RandomState(seed)
    x = rng.normal(rng.uniform(-3, 3), 10 ** rng.uniform(-1, 2), 20)
    data = Dataset.of(x, 2 * x + rng.normal(size=20))
    features = np.column_stack([x, np.ones(20)])
    limit = stability_limit(x)
    assert limit == pytest.approx(2 / np.linalg.eigvalsh(features.T @ features / 10).max())

    def reason(share):
        return judged(data, MSE(), Optimiser(share * limit, 300), (-1.0, 5.0))[1].reason

    assert {reason(share) for share in (0.001, 0.1, 0.5, 0.9)} <= {"settled", "still moving"}
    assert reason(1) == "jittering"
    assert {reason(share) for share in (1.01, 1.1, 2, 1e300)} == {"diverged"}


@pytest.mark.parametrize("name", REGRESSION)
def test_the_gradient_is_the_slope_of_the_cost(name):
    loss, h = REGRESSION[name](), 1e-6

    def cost(slope, intercept):
        return loss.cost(slope * NOISY.x + intercept, NOISY.y)

    expected = [cost(1 + h, 1.3) - cost(1 - h, 1.3), cost(1, 1.3 + h) - cost(1, 1.3 - h)]
    found = gradient_of(loss, NOISY.x, NOISY.y)(np.array([1.0, 1.3]))
    assert found == pytest.approx(np.array(expected) / (2 * h), abs=1e-7)


@pytest.mark.parametrize("method", ["plain", "mini-batch", "momentum", "adam"])
@pytest.mark.parametrize("decay", [False, True])
def test_each_method_follows_its_published_rule(method, decay):
    features = np.column_stack([NOISY.x, np.ones(11)])
    weights, m, v = np.array([-1.0, 3.0]), 0, 0
    for t in range(1, 31):
        rows = np.split(NOISY.shuffle, [4, 8])[(t - 1) % 3] if method == "mini-batch" else range(11)
        g = 2 * (features[rows] @ weights - NOISY.y[rows]) @ features[rows] / len(rows)
        if method == "momentum":
            g = m = 0.8 * m + g
        if method == "adam":
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
            g = m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        weights = weights - 0.05 * (np.cos(np.pi * (t - 1) / 60) ** 2 if decay else 1) * g
    run = descend(NOISY, MSE(), (-1.0, 3.0), Optimiser(0.05, 30, method, decay, 4, 0.8))
    assert run.path[-1] == pytest.approx(weights, rel=1e-10)
    assert run.costs[-1] == pytest.approx(np.mean((features @ weights - NOISY.y) ** 2))


def test_a_round_of_batches_uses_each_point_once():
    assert sorted(np.concatenate([batch_rows(NOISY, 4, step) for step in range(3)])) == [*range(11)]


def test_a_crawl_along_a_valley_is_not_rest():
    x = np.array([100.0, 110, 120, 130])
    data = Dataset.of(x, 50 - 0.2 * x)
    run, end = judged(data, MSE(), Optimiser(0.5 * stability_limit(x), 100))
    assert run.step_length(100) < 1e-4
    assert end.reason == "still moving"


def test_mae_jitters_at_a_fixed_rate_and_settles_at_a_decaying_one():
    assert judged(NOISY, MAE(), Optimiser(0.3, 200))[1].reason == "jittering"
    assert judged(NOISY, MAE(), Optimiser(0.3, 200, decay=True))[1] == Ending("settled", True)
    assert judged(NOISY, MAE(), Optimiser(1e-3, 200, decay=True))[1] == Ending("still moving")


def test_a_damped_swing_is_not_jitter_or_divergence():
    for steps in range(20, 200, 7):
        end = judged(NOISY, MSE(), Optimiser(0.02, steps, "momentum", momentum=0.8))[1]
        assert end.reason in ("still moving", "settled"), steps


def test_a_plateau_is_rest_away_from_the_minimum():
    run, end = judged(NOISY, Tukey(1.0), Optimiser(0.1, 50), (0.0, 30.0))
    assert run.level
    assert end == Ending("settled", at_minimum=False)


def test_scalings_name_the_same_line():
    x, line = np.array([2019.0, 2020, 2024]), Line(3.0, -2.0, 2019.0)
    scaling = Scaling.standardising(x)
    assert (scaling(x).mean(), scaling(x).std()) == pytest.approx((0, 1))
    w, c = scaling.weights(line)
    assert w * scaling(x) + c == pytest.approx([-2, 1, 13])
    assert Scaling(2019.0).converted(np.array([(w, c)]), scaling)[0] == pytest.approx([3, -2])


@pytest.mark.parametrize("x", [0.1, 0.7])
def test_one_x_is_not_divided_by_its_rounding_error(x):
    assert Scaling.standardising(np.full(3, x))(np.full(3, x)).tolist() == [0, 0, 0]
