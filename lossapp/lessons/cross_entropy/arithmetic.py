"""The arithmetic of cross-entropy: for one example by class, and for a batch by example."""

import numpy as np

from lossapp.compute.losses.probability import cross_entropy
from lossapp.framework.numbers import number
from lossapp.framework.screen import Arithmetic, Columns
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import mean_totals, snippet
from lossapp.lessons.cross_entropy.predictions import Predictions
from lossapp.lessons.cross_entropy.state import State


def by_class(state: State, result: Predictions) -> Arithmetic:
    target, predicted = result.targets[0], result.predicted[0]
    terms = cross_entropy(predicted[:, None], target[:, None]) / state.unit
    names = [each.name for each in result.classes]
    columns: Columns = {
        _("class"): names,
        "y": target,
        "p": predicted,
        f"−y {_log(state)} p": terms + 0.0,
    }
    return _table(state, result, columns, [(_("Cross-entropy = their sum"), number(result.cost))])


def by_example(state: State, result: Predictions) -> Arithmetic:
    truths = result.targets.argmax(axis=1)
    columns: Columns = {
        _("true class"): [result.classes[truth].name for truth in truths],
        _("its p"): result.predicted[np.arange(len(truths)), truths],
        _("loss −{log} p").format(log=_log(state)): result.losses,
    }
    return _table(state, result, columns, mean_totals(_("Cross-entropy"), result.losses))


def _log(state: State) -> str:
    return "log₂" if state.bits else "log"


def _table(
    state: State, result: Predictions, columns: Columns, totals: list[tuple[str, str]]
) -> Arithmetic:
    base = " / np.log(2)" if state.bits else ""
    code = (
        "used = y > 0  # 0 · log 0 counts as 0",
        f"cost = -np.sum(y[used] * np.log(p[used])) / len(y){base}",
        f"gradient = (p - y) / len(y){base}  # with respect to the logits",
    )
    values = {"y": result.targets, "p": result.predicted}
    return Arithmetic(_("Cross-entropy"), columns, totals, lambda: snippet(values, *code))
