"""The Fitting tab's notebooks: the line on screen and the best one, under each cost."""

from lossapp.framework.lab import Lab, Labs
from lossapp.lessons.common.models.labs import line_lab, line_task
from lossapp.lessons.fitting import intercept, one_example, slope
from lossapp.lessons.fitting.state import State


def _line(state: State, result: slope.Result | one_example.Result | intercept.Result) -> Lab:
    fit = result.fit
    tasks = [
        line_task(each.score.loss, fit.kind, each.best, (fit.line, each.score.cost))
        for each in fit.measures
    ]
    return line_lab(state.points, fit.kind, tasks)


LABS: Labs = dict.fromkeys(("slope", "example", "intercept"), _line)
