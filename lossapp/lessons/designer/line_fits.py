"""The best line under each of several losses."""

from lossapp.compute.best import Best
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.line import Line
from lossapp.compute.losses import RegressionLoss
from lossapp.framework.jobs import costly
from lossapp.lessons.common.models import fits

# One job fits all the ticked losses. This cache spares it those whose setting has not moved.
line_under = cached(24)(fits.exact_best)


@costly
def best_lines(
    data: Dataset, losses: tuple[RegressionLoss, ...]
) -> dict[RegressionLoss, Best[Line]]:
    return {loss: line_under(data, loss, "line") for loss in losses if not loss.unfittable}
