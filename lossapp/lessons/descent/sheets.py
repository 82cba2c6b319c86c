"""The arithmetic of one step and of the cost that it leads to, as a table and as NumPy."""

from dataclasses import asdict

import numpy as np
from msgspec.structs import replace

from lossapp.compute.descent import Adam, Momentum, Plain, Run, batch_rows, batch_size
from lossapp.compute.losses import RMSE
from lossapp.lesson.numbers import exponent, number, plain
from lossapp.lesson.screen import Sheet
from lossapp.lessons.descent.looks import look
from lossapp.lessons.descent.model import Result, Runner
from lossapp.lessons.descent.state import State
from lossapp.lessons.shared.lines import equation
from lossapp.lessons.shared.sheets import column_names, line_sheet, snippet

TAB_ROOM, TAB_PADDING = 44, 5  # letters
MOST_DIGITS = 12

DIRECTIONS = {
    Plain: ["direction = gradient"],
    Momentum: ["direction = velocity = keep * velocity + gradient"],
    Adam: [
        "seen = seen + 1",
        "mean = 0.9 * mean + 0.1 * gradient",
        "size = np.hypot(0.999**0.5 * size, 0.001**0.5 * gradient)",
        "direction = mean / (1 - 0.9**seen) / (size / np.sqrt(1 - 0.999**seen) + 1e-8)",
    ],
}


def sheets(state: State, result: Result) -> list[Sheet]:
    """Each run's latest step and then, as far as the tabs have room, its cost."""
    steps, costs = [], []
    for runner in result.runners:
        name = look(state, runner).name.removesuffix("-batch")
        cost = line_sheet(state.points, runner.line, runner.entry.loss, "line")
        if runner.run and runner.step:
            title = f"{name} step" if state.view == "costs" else name if state.racing else "Step"
            steps.append(_step_sheet(state, runner, runner.run, title))
            costs.append(replace(cost, title=f"{name} cost") if state.view == "methods" else cost)
        elif runner.run:
            steps.append(replace(cost, title=name))
    letters = sum(len(each.title) + TAB_PADDING for each in steps + costs)
    return steps + costs if letters <= TAB_ROOM else steps


def _step_sheet(state: State, runner: Runner, run: Run, title: str) -> Sheet:
    """The step that led to the line on show."""
    loss, optimiser, inputs = runner.entry.loss, runner.entry.optimiser, state.inputs
    step = runner.step - 1
    rows = batch_rows(inputs, batch_size(inputs, optimiser), step)
    x, y, before = inputs.x[rows], inputs.y[rows], run.path[step]
    prediction = before[0] * x + before[1]
    pulls = loss.cost_gradient(prediction, y) * len(rows)
    u = "x" if (state.scaling.centre, state.scaling.unit) == (0, 1) else "u"
    pull = "δ / RMSE" if isinstance(loss, RMSE) else "ℓ′(δ)"
    columns = {u: x, "y": y, "δ = ŷ − y": prediction - y, pull: pulls, f"{pull} · {u}": pulls * x}

    names = ("w", "c") if state.standardise else ("θ", "b")
    rate = optimiser.rate_at(step)
    totals = [] if u == "x" else [("u", _input_formula(state))]
    line = equation(state.scaling.line(before, state.start.pivot))
    totals.append(("before the step, ŷ", line.removeprefix("ŷ = ")))
    updates = []
    for index, (name, terms) in enumerate(zip(names, (f"{pull} · {u}", pull), strict=True)):
        gradient, rule = run.gradients[step][index], _rule_before(runner, run, index)
        totals.append((f"gradient by {name} = mean of {terms}", number(gradient, 4)))
        direction = number(rule.direction(gradient), 4)
        how = {Plain: "gradient", Momentum: "velocity", Adam: "Adam's ratio"}[type(rule)]
        digits = _digits(before[index], runner.weights[index])
        working = f"{number(before[index], digits)} − {plain(rate, 4)} × ({direction})"
        updates.append((f"{name} − η × {how} = {working}", number(runner.weights[index], digits)))
    cost = f"{loss.title} after step {runner.step}", number(runner.cost)
    return Sheet(title, columns, [*totals, *updates, cost], lambda: _snippet(state, runner, run))


def _digits(before: float, after: float) -> int:
    """Enough to show the first three digits of the change."""
    if before == after or not before:
        return 4
    return min(max(exponent(before) - exponent(after - before) + 3, 4), MOST_DIGITS)


def _input_formula(state: State) -> str:
    centre, unit = state.scaling.centre, state.scaling.unit
    shifted = f"x {'−' if centre >= 0 else '+'} {number(abs(centre), 4)}"
    return shifted if unit == 1 else f"({shifted}) / {number(unit, 4)}"


def _rule_before(runner: Runner, run: Run, index: int) -> Plain:
    """One weight's rule, with what it remembered before the step on show."""
    rule = runner.entry.optimiser.rule()
    for gradient in run.gradients[: runner.step - 1]:
        rule.direction(gradient[index])
    return rule


def _snippet(state: State, runner: Runner, run: Run) -> str:
    loss, optimiser, step = runner.entry.loss, runner.entry.optimiser, runner.step - 1
    points, scaling = state.points, state.scaling
    values = {"x": points.x, "y": points.y, "weights": run.path[step]}
    rules = [_rule_before(runner, run, index) for index in range(2)]
    memories = [asdict(rule) for rule in rules if isinstance(rule, Momentum | Adam)]
    for name in memories[0] if memories else ():
        values[name] = np.array([memory[name] for memory in memories])
    batch = ""
    if optimiser.method == "mini-batch":
        values["batch"], batch = batch_rows(points, batch_size(points, optimiser), step), "[batch]"
    u = "x" if (scaling.centre, scaling.unit) == (0, 1) else "(x - {0.centre!r}) / {0.unit!r}"
    value, slope = loss.numpy()
    cost = f"np.mean({value})"
    if isinstance(loss, RMSE):
        cost, slope = f"np.sqrt({cost})", f"error / (np.sqrt({cost}) or 1.0)"
    return snippet(
        {**values, "rate": optimiser.rate_at(step)},
        f"features = np.column_stack([{u.format(scaling)}, np.ones(len(x))])",
        f"error = features{batch} @ weights - y{batch}",
        f"pull = {slope}",
        f"gradient = pull @ features{batch} / len(error)",
        *DIRECTIONS[type(rules[0])],
        f"weights = weights - rate * direction  # step {runner.step}",
        "error = features @ weights - y",
        f"cost = {cost}  # {loss.title}",
        comment=column_names(points),
    )
