"""The arithmetic of one step and of the cost that it leads to, as a table and as NumPy."""

from collections.abc import Sequence

from msgspec.structs import replace

from lossapp.compute.descent import LineRun, batch_rows, batch_size
from lossapp.compute.optimise import BETA_1, BETA_2, EPSILON, Adam, Momentum, Plain
from lossapp.framework.loss_text import numpy_source, title
from lossapp.framework.numbers import exponent, number, plain
from lossapp.framework.screen import Arithmetic
from lossapp.i18n import _
from lossapp.lessons.common.plots.arithmetic import column_names, line_arithmetic, snippet, tabs_fit
from lossapp.lessons.common.plots.lines import equation
from lossapp.lessons.descent.lanes import Lane
from lossapp.lessons.descent.runs import Runner
from lossapp.lessons.descent.state import State

MOST_DIGITS = 12

DIRECTIONS = {
    Plain: ["direction = gradient"],
    Momentum: ["direction = velocity = keep * velocity + gradient"],
    Adam: [
        f"beta1, beta2, epsilon = {BETA_1}, {BETA_2}, {EPSILON}",
        "seen = seen + 1",
        "mean = beta1 * mean + (1 - beta1) * gradient",
        "size = np.hypot(beta2**0.5 * size, (1 - beta2) ** 0.5 * gradient)",
        "direction = mean / (1 - beta1**seen) / (size / np.sqrt(1 - beta2**seen) + epsilon)",
    ],
}


def step_arithmetic(
    state: State, lanes: Sequence[Lane], titles: Sequence[tuple[str, str]]
) -> list[Arithmetic]:
    """Each run's latest step and then, as far as the tabs have room, its cost: two titles each."""
    steps, costs = [], []
    for lane, (of_step, of_cost) in zip(lanes, titles, strict=True):
        runner = lane.runner
        cost = line_arithmetic(state.points, runner.line, runner.entry.loss, "line")
        if runner.run and runner.step:
            steps.append(_one_step(state, runner, runner.run, of_step))
            costs.append(replace(cost, title=of_cost))
        elif runner.run:
            steps.append(replace(cost, title=lane.name))
    return steps + costs if tabs_fit(steps + costs) else steps


def _one_step(state: State, runner: Runner, run: LineRun, heading: str) -> Arithmetic:
    """The step that led to the line on show."""
    loss, optimiser, inputs = runner.entry.loss, runner.entry.optimiser, state.inputs
    step = runner.step - 1
    rows = batch_rows(inputs, batch_size(inputs, optimiser), step)
    x, y, before = inputs.x[rows], inputs.y[rows], run.path[step]
    prediction = before[0] * x + before[1]
    pulls = loss.cost_gradient(prediction, y) * len(rows)
    u = "x" if (state.scaling.centre, state.scaling.unit) == (0, 1) else "u"
    pull = "δ / RMSE" if loss.root_of_mean else "ℓ′(δ)"
    columns = {u: x, "y": y, "δ = ŷ − y": prediction - y, pull: pulls, f"{pull} · {u}": pulls * x}

    names = ("w", "c") if state.standardise else ("θ", "b")
    rate = float(optimiser.rates[step])
    totals = [] if u == "x" else [("u", _input_formula(state))]
    line = equation(state.scaling.line(before, state.start.pivot))
    totals.append((_("before the step, ŷ"), line.removeprefix("ŷ = ")))
    updates, rule = [], _rule_before(runner, run)
    directions = rule.direction(run.gradients[step])
    for index, (name, terms) in enumerate(zip(names, (f"{pull} · {u}", pull), strict=True)):
        gradient = run.gradients[step][index]
        totals.append(
            (
                _("gradient by {name} = mean of {terms}").format(name=name, terms=terms),
                number(gradient, 4),
            )
        )
        direction = number(directions[index], 4)
        how = {Plain: _("gradient"), Momentum: _("velocity"), Adam: _("Adam's ratio")}[type(rule)]
        digits = _digits(before[index], runner.weights[index])
        working = f"{number(before[index], digits)} − {plain(rate, 4)} × ({direction})"
        updates.append((f"{name} − η × {how} = {working}", number(runner.weights[index], digits)))
    cost = (
        _("{loss} after step {step}").format(loss=title(loss), step=runner.step),
        number(runner.cost),
    )
    return Arithmetic(
        heading, columns, [*totals, *updates, cost], lambda: _snippet(state, runner, run)
    )


def _digits(before: float, after: float) -> int:
    """Enough to show the first three digits of the change."""
    if before == after or not before:
        return 4
    return min(max(exponent(before) - exponent(after - before) + 3, 4), MOST_DIGITS)


def _input_formula(state: State) -> str:
    centre, unit = state.scaling.centre, state.scaling.unit
    shifted = f"x {'−' if centre >= 0 else '+'} {number(abs(centre), 4)}"
    return shifted if unit == 1 else f"({shifted}) / {number(unit, 4)}"


def _rule_before(runner: Runner, run: LineRun) -> Plain:
    """The update rule, with what it remembered before the step on show."""
    rule = runner.entry.optimiser.rule(run.path[0])
    for gradient in run.gradients[: runner.step - 1]:
        rule.direction(gradient)
    return rule


def _snippet(state: State, runner: Runner, run: LineRun) -> str:
    loss, optimiser, step = runner.entry.loss, runner.entry.optimiser, runner.step - 1
    points, scaling = state.points, state.scaling
    values = {"x": points.x, "y": points.y, "weights": run.path[step]}
    rule = _rule_before(runner, run)
    values |= vars(rule)
    batch = ""
    if optimiser.method == "mini-batch":
        values["batch"], batch = batch_rows(points, batch_size(points, optimiser), step), "[batch]"
    u = "x" if (scaling.centre, scaling.unit) == (0, 1) else "(x - {0.centre!r}) / {0.unit!r}"
    value, derivative = numpy_source(loss)
    cost = f"np.mean({value})"
    if loss.root_of_mean:
        cost, derivative = f"np.sqrt({cost})", f"error / (np.sqrt({cost}) or 1.0)"
    return snippet(
        {**values, "rate": float(optimiser.rates[step])},
        f"features = np.column_stack([{u.format(scaling)}, np.ones(len(x))])",
        f"error = features{batch} @ weights - y{batch}",
        f"pull = {derivative}",
        f"gradient = pull @ features{batch} / len(error)",
        *DIRECTIONS[type(rule)],
        f"weights = weights - rate * direction  # step {runner.step}",
        "error = features @ weights - y",
        f"cost = {cost}  # {title(loss)}",
        comment=column_names(points),
    )
