"""The arithmetic of cross-entropy, and of what each view sets beside it."""

import numpy as np

from lossapp.compute.losses.probability import cross_entropy
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Columns, Sheet
from lossapp.lessons.cross_entropy.model import Result, State
from lossapp.lessons.shared.sheets import mean_totals, snippet


def sheets(state: State, result: Result) -> list[Sheet]:
    found = [_cross_entropy(state, result)]
    if state.view == "soft":
        found.append(_divergence(state, result))
    if state.view == "binary" and state.squared:
        found.append(_squared_error(state))
    return found


def _cross_entropy(state: State, result: Result) -> Sheet:
    log = "log₂" if state.bits else "log"
    if state.view == "batch":
        truths = result.targets.argmax(axis=1)
        columns = {
            "true class": [state.classes[truth] for truth in truths],
            "its p": result.predicted[np.arange(len(truths)), truths],
            f"loss −{log} p": result.losses,
        }
        totals = mean_totals("Cross-entropy", result.losses)
    else:
        target, predicted = result.targets[0], result.predicted[0]
        terms = cross_entropy(predicted[:, None], target[:, None]) / state.unit
        columns = {"class": state.classes, "y": target, "p": predicted, f"−y {log} p": terms + 0.0}
        totals = [("Cross-entropy = their sum", number(result.cost))]
    base = " / np.log(2)" if state.bits else ""
    lines = (
        "used = y > 0  # 0 · log 0 counts as 0",
        f"cost = -np.sum(y[used] * np.log(p[used])) / len(y){base}",
        f"gradient = (p - y) / len(y){base}  # with respect to the logits",
    )
    values = {"y": result.targets, "p": result.predicted}
    return Sheet("Cross-entropy", columns, totals, lambda: snippet(values, *lines))


def _divergence(state: State, result: Result) -> Sheet:
    y, p = result.targets[0], result.predicted[0]
    floor = cross_entropy(y[:, None], y[:, None]) / state.unit
    extra = cross_entropy(p[:, None], y[:, None]) / state.unit - floor
    columns: Columns = {
        "class": state.classes,
        "y": y,
        "p": p,
        "−y log y": floor,
        "y log y/p": extra,
    }
    totals = [
        ("entropy = sum of −y log y", number(result.entropies[0])),
        ("KL = sum of y log y/p", number(result.divergences[0])),
    ]
    base = " / np.log(2)" if state.bits else ""
    lines = (
        "used = y > 0  # 0 · log 0 counts as 0",
        f"cost = np.sum(y[used] * np.log(y[used] / p[used])){base}",
        f"gradient = (p - y){base}  # with respect to the logits",
    )
    return Sheet("KL", columns, totals, lambda: snippet({"y": y, "p": p}, *lines))


def _squared_error(state: State) -> Sheet:
    y, p = np.array([float(state.pet)]), np.array([state.p_dog])
    columns = {"y": y, "p": p, "p − y": p - y, "loss": (p - y) ** 2}
    totals = [("Squared error", number(float(columns["loss"][0])))]
    lines = "cost = (p - y) ** 2", "gradient = 2 * (p - y)"
    return Sheet("Squared", columns, totals, lambda: snippet({"y": y[0], "p": p[0]}, *lines))
