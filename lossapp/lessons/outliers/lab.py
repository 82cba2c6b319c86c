"""The Outliers tab's notebooks: each loss's best fit to the data with its outlier."""

from lossapp.framework.lab import Lab, Labs
from lossapp.lessons.common.models.labs import line_lab, line_task
from lossapp.lessons.outliers.influence import Comparison
from lossapp.lessons.outliers.state import State


def _fits(state: State, result: Comparison) -> Lab:
    tasks = [line_task(each.loss, result.kind, each.best) for each in result.fits]
    return line_lab(result.everything, result.kind, tasks)


LABS: Labs = dict.fromkeys(("height", "leverage", "constant"), _fits)
