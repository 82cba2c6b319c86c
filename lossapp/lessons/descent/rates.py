"""Learning rates that suit the data, whatever its units."""

import numpy as np

from lossapp.compute.arrays import Span
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.descent import narrowness, stability_limit
from lossapp.compute.losses import RegressionLoss
from lossapp.framework.numbers import round_up

NARROW = 100  # in a valley this much steeper across than along, no rate gets far


@cached(8)
def is_narrow(inputs: Dataset) -> bool:
    """Whether x's scale is what holds descent back. At a single x, no scaling would help."""
    return bool(np.ptp(inputs.x) > 0 and narrowness(inputs.x) > NARROW)


@cached(8)
def limit_of(inputs: Dataset) -> float:
    return stability_limit(inputs.x)


@cached(16)
def bold_rate(inputs: Dataset, loss: RegressionLoss, adam: bool) -> float:
    """About the rate at which steps begin to overshoot. For MSE it is the stability limit.

    Another loss gets the rate at which its step, at a typical error, is as long as MSE's.
    """
    typical = inputs.height / 4
    if adam:  # it moves each weight by about the rate, whatever the gradient
        rate = typical * limit_of(inputs) ** 0.5
    else:
        # A robust loss ignores large errors, so its steepest part may be at a small one.
        errors = (typical, -typical, typical / 8)
        steepest = max(
            abs(float(loss.cost_gradient(np.array([e]), np.zeros(1))[0])) for e in errors
        )
        rate = limit_of(inputs) * (2 * typical / (steepest or 1.0))  # MSE's derivative is 2δ
    return min(max(rate, 1e-301), 1e300)


def rate_span(bold: float) -> Span:
    return round_up(bold / 500), round_up(2 * bold)


def safe_rate(bold: float, inputs: Dataset) -> float:
    """A narrow valley's wall is all that a run gets down, so it does that in steps that show."""
    return float(f"{(0.1 if is_narrow(inputs) else 0.4) * bold:.1g}")
