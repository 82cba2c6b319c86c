"""The arithmetic of one model's distance."""

import math

import numpy as np

from lossapp.framework.loss_text import title
from lossapp.framework.numbers import number, plain
from lossapp.framework.screen import Arithmetic
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import snippet
from lossapp.lessons.distance.distances import COSTS, MODELS, NAMES, TRUTH, Distances


def distance_arithmetic(power: float | None, result: Distances, index: int) -> Arithmetic:
    prediction = result.predictions[index]
    errors = (prediction - TRUTH).round(12)
    if power is None:
        terms, term = errors, "δ"
        cost, gradient = "np.sum(error)", "np.ones(2)"
    elif power == math.inf:
        terms, term = np.abs(errors), "|δ|"
        cost = "np.max(np.abs(error))"
        gradient = "np.sign(error) * (np.arange(2) == np.argmax(np.abs(error)))"
    else:
        terms, term = np.abs(errors) ** power, f"|δ|^{plain(power)}"
        cost = f"np.sum(np.abs(error) ** {power}) ** (1 / {power})"
        gradient = f"np.sign(error) * (np.abs(error) / (cost or 1)) ** ({power} - 1)"

    columns = {
        "y": TRUTH,
        "ŷ": prediction,
        "δ = ŷ − y": errors,
        _("loss {term}").format(term=term): terms,
    }
    totals = [
        (title(loss), number(each)) for loss, each in zip(COSTS, result.costs[index], strict=True)
    ]
    name = (
        _("signed sum") if power is None else _("L{power} distance").format(power=plain(power, 3))
    )
    totals.append((name, number(result.distances[index])))
    values = {"y": TRUTH, "prediction": prediction}
    code = "error = prediction - y", f"cost = {cost}", f"gradient = {gradient}"
    return Arithmetic(
        NAMES[MODELS[index]].capitalize(), columns, totals, lambda: snippet(values, *code)
    )
