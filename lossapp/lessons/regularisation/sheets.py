"""The arithmetic of each cost in this lesson."""

from collections.abc import Callable

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.dataset import Dataset
from lossapp.compute.overfitting import Kind, Split
from lossapp.lesson.numbers import number, plain
from lossapp.lesson.screen import Sheet
from lossapp.lessons.regularisation.model import Machine, Overfitting, Polynomial
from lossapp.lessons.regularisation.state import State
from lossapp.lessons.shared.boundaries import margin_columns, score_snippet
from lossapp.lessons.shared.sheets import column_names, mean_totals, snippet

PENALTY_SOURCE = {
    "ridge": ("np.sum(weights**2)", "2 * weights"),
    "lasso": ("np.sum(np.abs(weights))", "np.sign(weights)"),
}


def for_polynomial(state: State, result: Overfitting) -> Callable[[], list[Sheet]] | None:
    parts, chosen = result.parts, result.chosen
    if chosen is None:
        return None
    groups = {"Training": parts.training, "Held out": parts.held_out}
    return lambda: [
        *(_mse(title, parts, points, chosen) for title, points in groups.items() if len(points)),
        _weights(parts, chosen, state.penalty, result.strength),
    ]


def _mse(title: str, parts: Split, points: Dataset, chosen: Polynomial) -> Sheet:
    errors = parts.errors(chosen.coefficients, points)
    with np.errstate(over="ignore"):
        losses = errors**2
        totals = mean_totals("MSE", losses)
    columns = {"x": points.x, "y": points.y, "ŷ": points.y + errors, "δ": errors, "δ²": losses}
    return Sheet(title, columns, totals, lambda: _snippet(parts, points, chosen))


def _weights(parts: Split, chosen: Polynomial, kind: Kind, strength: float) -> Sheet:
    degree, objective = len(chosen.weights), chosen.objective
    in_x, misses = parts.in_x(chosen.coefficients)
    columns: dict[str, Array | list[str]] = {
        "power": [str(power) for power in range(degree + 1)],
        "w of u": chosen.coefficients,
        "w of x": in_x,
        "penalty": np.append(0.0, chosen.penalties),
    }
    shift = f"{'+' if parts.centre < 0 else '−'} {plain(abs(parts.centre), 12)}"
    totals = [("u", f"(x {shift}) / {plain(parts.half_width, 12)}")]
    if misses:
        totals.append(("form to use", "u: rounding spoils the weights of x"))
    sum_of_both = f"{number(objective.data_term, 4)} + {number(objective.penalty, 4)}"
    totals.append((f"cost = {sum_of_both}", number(objective.total)))

    size, pull = PENALTY_SOURCE[kind]
    unit = f" / {parts.half_width!r}" if degree == 1 else ""
    lines = []
    if strength > 0:
        lines = [
            f"weights = w[1:]{unit}  # {'the slope in x' if unit else 'the intercept is free'}",
            f"cost += {strength!r} * {size}",
            f"gradient[1:] += {strength!r} * {pull}{unit}",
        ]
    return Sheet(
        "Weights", columns, totals, lambda: _snippet(parts, parts.training, chosen, *lines)
    )


def _snippet(parts: Split, points: Dataset, chosen: Polynomial, *penalty: str) -> str:
    return snippet(
        {"x": points.x, "y": points.y, "w": chosen.coefficients},
        f"u = (x - {parts.centre!r}) / {parts.half_width!r}",
        "powers = np.vander(u, len(w), increasing=True)  # 1, u, u², …",
        "error = powers @ w - y",
        "cost = np.mean(error**2)  # MSE",
        "gradient = 2 * error @ powers / len(y)",
        *penalty,
        comment=column_names(points),
    )


def for_svm(data: Dataset, machine: Machine, c: float) -> Sheet:
    verdict, objective = machine.verdict, machine.objective
    slack = number(float(verdict.losses.sum()), 4)
    return Sheet(
        "SVM",
        {**margin_columns(data, verdict), "slack ξ": verdict.losses},
        [
            (f"C·Σξ = {plain(c)} · {slack}", number(objective.data_term, 4)),
            ("‖w‖²", number(objective.penalty, 4)),
            ("‖w‖² + C·Σξ", number(objective.total)),
        ],
        lambda: score_snippet(
            data,
            verdict.weights,
            "t = 2 * y - 1",
            "slack = np.maximum(0, 1 - t * score)",
            "cost = w @ w + C * np.sum(slack)",
            "pull = np.where(slack > 1e-9, -C * t, 0)  # on the margin is a kink, counted as 0",
            "gradient = np.append(2 * w + pull @ x, pull.sum())  # by w, then by b",
            C=c,
        ),
    )
