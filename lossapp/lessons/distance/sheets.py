"""The arithmetic of one model's distance."""

import math

import numpy as np

from lossapp.lesson.numbers import number, plain
from lossapp.lesson.screen import Sheet
from lossapp.lessons.distance.model import COSTS, MODELS, TRUTH, Result
from lossapp.lessons.shared.sheets import snippet


def sheet(power: float | None, result: Result, index: int) -> Sheet:
    prediction = result.predictions[index]
    errors = (prediction - TRUTH).round(12)
    if power is None:
        terms, title = errors, "δ"
        cost, gradient = "np.sum(error)", "np.ones(2)"
    elif power == math.inf:
        terms, title = np.abs(errors), "|δ|"
        cost = "np.max(np.abs(error))"
        gradient = "np.sign(error) * (np.arange(2) == np.argmax(np.abs(error)))"
    else:
        terms, title = np.abs(errors) ** power, f"|δ|^{plain(power)}"
        cost = f"np.sum(np.abs(error) ** {power}) ** (1 / {power})"
        gradient = f"np.sign(error) * (np.abs(error) / (cost or 1)) ** ({power} - 1)"

    columns = {"y": TRUTH, "ŷ": prediction, "δ = ŷ − y": errors, f"loss {title}": terms}
    totals = [
        (loss.title, number(each)) for loss, each in zip(COSTS, result.costs[index], strict=True)
    ]
    name = "signed sum" if power is None else f"L{plain(power, 3)} distance"
    totals.append((name, number(result.distances[index])))
    values = {"y": TRUTH, "prediction": prediction}
    lines = "error = prediction - y", f"cost = {cost}", f"gradient = {gradient}"
    return Sheet(MODELS[index].title(), columns, totals, lambda: snippet(values, *lines))
