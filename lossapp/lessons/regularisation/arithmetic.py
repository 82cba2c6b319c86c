"""The arithmetic of a polynomial's costs, and its weights."""

from collections.abc import Callable

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.dataset import Dataset
from lossapp.compute.overfitting import Kind, Split
from lossapp.framework.numbers import number, plain
from lossapp.framework.screen import Arithmetic
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import column_names, mean_totals, snippet
from lossapp.lessons.regularisation.polynomials import FittedPolynomial, Overfitting
from lossapp.lessons.regularisation.state import State
from lossapp.lessons.regularisation.tuning import Objective

PENALTY_SOURCE = {
    "ridge": ("np.sum(weights**2)", "2 * weights"),
    "lasso": ("np.sum(np.abs(weights))", "np.sign(weights)"),
}


def polynomial_arithmetic(
    state: State, result: Overfitting
) -> Callable[[], list[Arithmetic]] | None:
    parts, chosen = result.parts, result.chosen
    if chosen is None:
        return None
    groups = {_("Training"): parts.training, _("Held out"): parts.held_out}
    return lambda: [
        *(
            _mse(heading, parts, points, chosen)
            for heading, points in groups.items()
            if len(points)
        ),
        _weights(parts, chosen, state.penalty, result.strength),
    ]


def _mse(heading: str, parts: Split, points: Dataset, chosen: FittedPolynomial) -> Arithmetic:
    errors = parts.errors(chosen.coefficients, points)
    with np.errstate(over="ignore"):
        losses = errors**2
        totals = mean_totals("MSE", losses)
    columns = {"x": points.x, "y": points.y, "ŷ": points.y + errors, "δ": errors, "δ²": losses}
    return Arithmetic(heading, columns, totals, lambda: _snippet(parts, points, chosen))


def _weights(parts: Split, chosen: FittedPolynomial, kind: Kind, strength: float) -> Arithmetic:
    degree, objective = len(chosen.weights), chosen.objective
    in_x, misses = parts.in_x(chosen.coefficients)
    columns: dict[str, Array | list[str]] = {
        _("power"): [str(power) for power in range(degree + 1)],
        _("w of u"): chosen.coefficients,
        _("w of x"): in_x,
        _("penalty"): np.append(0.0, chosen.penalties),
    }
    shift = f"{'+' if parts.centre < 0 else '−'} {plain(abs(parts.centre), 12)}"
    totals = [("u", f"(x {shift}) / {plain(parts.half_width, 12)}")]
    if misses:
        totals.append((_("form to use"), _("u: rounding spoils the weights of x")))
    totals.append(cost_total(objective))

    size, pull = PENALTY_SOURCE[kind]
    unit = f" / {parts.half_width!r}" if degree == 1 else ""
    code = []
    if strength > 0:
        code = [
            f"weights = w[1:]{unit}  # {'the slope in x' if unit else 'the intercept is free'}",
            f"cost += {strength!r} * {size}",
            f"gradient[1:] += {strength!r} * {pull}{unit}",
        ]
    return Arithmetic(
        _("Weights"), columns, totals, lambda: _snippet(parts, parts.training, chosen, *code)
    )


def cost_total(objective: Objective) -> tuple[str, str]:
    sum_of_both = f"{number(objective.data_term, 4)} + {number(objective.penalty, 4)}"
    return _("cost = {sum_of_both}").format(sum_of_both=sum_of_both), number(objective.total)


def _snippet(parts: Split, points: Dataset, chosen: FittedPolynomial, *penalty: str) -> str:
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
