"""Times `fit` against scikit-learn and statsmodels, on fresh data and one thread."""

import warnings
from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import (
    HuberRegressor,
    LinearRegression,
    LogisticRegression,
    QuantileRegressor,
)
from threadpoolctl import threadpool_limits

from lossapp.compute import fit
from lossapp.compute.arrays import Array
from lossapp.compute.losses import MAE, MSE, CrossEntropy, Huber, Loss, Quantile

SIZES = (50, 100, 1_000, 10_000, 100_000)
LOSSES = (MSE(), MAE(), Quantile(0.9), Huber(1.0), CrossEntropy())
DATA_SETS = 3
LARGEST_LINEAR_PROGRAM = 1_000  # past this, QuantileRegressor is by far the slower peer


def sample(count: int, loss: Loss, random: np.random.Generator) -> tuple[Array, Array]:
    x = random.uniform(0, 10, count)
    if isinstance(loss, CrossEntropy):
        return x, (0.6 * (x - 5) > random.logistic(size=count)).astype(float)
    return x, 2 * x + 1 + random.standard_t(3, count)


def peers(x: Array, y: Array, loss: Loss) -> dict[str, Callable[[], Array]]:
    """Each goes from x and y to an intercept and a slope, as `fit` does."""

    def design():
        return sm.add_constant(x)

    def scikit(model):
        model.fit(x[:, None], y)
        return np.append(model.intercept_, model.coef_)

    if isinstance(loss, MSE):
        return {
            "scikit-learn": lambda: scikit(LinearRegression()),
            "statsmodels": lambda: sm.OLS(y, design()).fit().params,
        }
    if isinstance(loss, Huber):
        norm = sm.robust.norms.HuberT(loss.delta)
        return {
            "scikit-learn": lambda: scikit(HuberRegressor(alpha=0)),
            "statsmodels": lambda: sm.RLM(y, design(), norm).fit(update_scale=False).params,
        }
    if isinstance(loss, CrossEntropy):
        return {
            "scikit-learn": lambda: scikit(LogisticRegression(C=np.inf)),
            "statsmodels": lambda: sm.Logit(y, design()).fit(disp=False).params,
        }
    tau = loss.tau if isinstance(loss, Quantile) else 0.5
    found = {"statsmodels": lambda: sm.QuantReg(y, design()).fit(tau).params}
    if len(x) <= LARGEST_LINEAR_PROGRAM:
        found["scikit-learn"] = lambda: scikit(QuantileRegressor(quantile=tau, alpha=0))
    return found


def fastest(run: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = perf_counter()
        run()
        return perf_counter() - start

    return min(once() for _ in range(repeats))


def compare(count: int, loss: Loss, random: np.random.Generator) -> str:
    repeats = 15 if count <= 1_000 else 2
    ours, theirs, no_higher = 0.0, {}, True
    for _ in range(DATA_SETS):
        x, y = sample(count, loss, random)
        cost = fit(x, y, loss).cost
        ours += fastest(partial(fit, x, y, loss), repeats) / DATA_SETS
        for name, peer in peers(x, y, loss).items():
            intercept, slope = peer()
            no_higher &= cost <= loss.cost(intercept + slope * x, y) * (1 + 1e-12)
            theirs[name] = theirs.get(name, 0.0) + fastest(peer, repeats) / DATA_SETS
    best = min(theirs, key=theirs.get)
    return (
        f"{loss.name:<14}{count:>8,}{1e3 * ours:>9.2f}{1e3 * theirs[best]:>9.2f}"
        f"{theirs[best] / ours:>7.1f}×  {best:<14}{'no higher' if no_higher else 'HIGHER'}"
    )


def main() -> None:
    random = np.random.default_rng()
    print(f"{'loss':<14}{'N':>8}{'ms':>9}{'peer ms':>9}{'faster':>8}  {'faster peer':<14}cost")
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for loss in LOSSES:
            for count in SIZES:
                print(compare(count, loss, random), flush=True)


if __name__ == "__main__":
    main()
