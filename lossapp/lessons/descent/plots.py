"""The three linked pictures: the fit, the landscape and the cost at each step."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span
from lossapp.compute.descent import Method, Pair
from lossapp.lesson.controls import Changes
from lossapp.lesson.marks import Curve, Dash, Handle, Label, Mark, Points, Segments, Shape, Side
from lossapp.lesson.numbers import ceiling, number, plain
from lossapp.lesson.screen import Axis, Plot
from lossapp.lessons.descent.model import Ground, Result, Runner
from lossapp.lessons.descent.state import METHODS, State
from lossapp.lessons.descent.strokes import strokes
from lossapp.lessons.shared import costs, lines
from lossapp.lessons.shared.points import data_plot

DOTTED_STEPS = 30  # later ones are too close together to tell apart
DECADES = 7
METHOD_LOOKS: dict[Method, tuple[str, Shape, Dash]] = {
    "plain": ("ink", "circle", "solid"),
    "mini-batch": ("orange", "triangle", "dotted"),
    "momentum": ("green", "square", "dashed"),
    "adam": ("wine", "diamond", "dash-dot"),
}


class Look(Struct, frozen=True):
    name: str
    role: str
    shape: Shape = "circle"
    dash: Dash | None = None


def look(state: State, runner: Runner) -> Look:
    loss, method = runner.entry.loss, runner.entry.optimiser.method
    if state.view == "methods":
        return Look(METHODS[method], *METHOD_LOOKS[method])
    return Look(loss.title, loss.name if state.view == "costs" else "ink")


def fit_plot(state: State, result: Result) -> Plot:
    points = state.points
    frame = points.x_span, points.y_span
    marks = lines.line_marks(state.start, frame, "muted", width=1.5, dash="dotted")
    marks.append(Label(*lines.spot_on(state.start, frame, 0.9), "start", "muted", bold=False))
    if result.pinned:
        marks += lines.line_marks(result.pinned.line, frame, "orange", "pinned", dash="dashed")
    said = []
    for place, runner in enumerate(result.runners):
        its, equation = look(state, runner), lines.equation(runner.line)
        if state.racing:  # the lines end up together, so their names are spread along them
            spot = lines.spot_on(runner.line, frame, 0.9 - 0.22 * place)
            side: Side = "above-left" if place % 2 else "below-right"
            marks.append(Label(*spot, its.name, its.role, side, gap=14))
        else:
            marks += lines.error_marks(points, runner.line)
            marks.append(Label(*_free_corner(result, frame), equation, side="centre", size=17))
        marks += lines.line_marks(runner.line, frame, its.role, dash=its.dash)
        said.append(f"{its.name} is at {equation}.")
    return data_plot(points, " ".join(said), marks, editor=state.editor())


def _free_corner(result: Result, frame: tuple[Span, Span]) -> Pair:
    best = result.grounds[0].best
    return frame[0][1 if best and best.line.slope < 0 else 0], frame[1][1]


def landscape(state: State, result: Result, ground: Ground, runners: Sequence[Runner]) -> Plot:
    def move(*weights: float) -> Changes:
        line = state.scaling.line((weights[0], weights[1]), state.start.pivot)
        return {"start_slope": line.slope, "start_intercept": line.intercept}

    marks: list[Mark] = []
    if result.pinned:
        path = result.pinned.path
        marks.append(strokes(path[:, 0], path[:, 1], result.spans, "orange"))
        marks.append(Label(*_apart(path, runners, result.spans), "pinned", "orange", "right"))
    for runner in runners:
        if runner.run is None:
            continue
        its, path = look(state, runner), runner.run.path
        role = its.role if state.view == "methods" else "ink"
        marks += _so_far(path[:, 0], path[:, 1], runner.step, result.spans, role)
        if not state.racing:
            dots = path[1 : min(runner.step, DOTTED_STEPS) + 1]
            marks.append(Points(dots[:, 0], dots[:, 1], role, size=6.9))
        if len(runners) > 1:
            others = [each for each in runners if each is not runner]
            marks.append(Label(*_apart(path, others, result.spans), its.name, role, "right"))
    marks.append(Handle(*result.start, "the start", move, role="muted", size=17, anywhere=True))
    marks.insert(0, Label(*result.start, "start", "muted", gap=16))
    said = [f"Descent starts at {lines.equation(state.start)}."]
    if ground.best and ground.lowest:
        marks += _minimum(ground.lowest, ground.loss.name, result.start)
        said.append(f"The minimum is at {lines.equation(ground.best.line)}.")
    for runner in runners:
        its, (x, y) = look(state, runner), runner.weights
        ring = Points((x,), (y,), "ink", size=26, hollow=True)
        marks.append(Points((x,), (y,), its.role, its.shape) if state.view == "methods" else ring)

    plot = costs.landscape_plot(ground.loss, ground.surface, *_axes(state, result), " ".join(said))
    (left, right), (bottom, top) = result.spans
    equal = math.isclose(right - left, top - bottom) and state.view != "costs"
    title = ground.loss.title if state.view == "costs" else plot.title
    # Labels are placed in order, so the contours' numbers give way to the names.
    names = [mark for mark in marks if isinstance(mark, Label)]
    shapes = [mark for mark in marks if not isinstance(mark, Label)]
    return replace(plot, marks=[*names, *plot.marks, *shapes], equal=equal, title=title)


def cost_plot(state: State, result: Result, ground: Ground, runners: Sequence[Runner]) -> Plot:
    """A race is decided close to the minimum, so it shows what is left above that, magnified."""
    title, best = ground.loss.title, ground.best
    runs = [(each, each.run) for each in runners if each.run]
    first = max((float(run.costs[0]) for _, run in runs), default=1.0)
    floor = best.cost if best and state.racing else 0.0
    steps = max(state.steps, len(result.pinned.costs) - 1 if result.pinned else 0)
    across = Axis("step", (0, steps), whole=True, follows=True)
    up = _cost_axis(state, ground, first)
    frame = across.span, (math.log10(up.span[0]), math.log10(up.span[1]))

    def heights(values: Array) -> Array:
        return np.clip(values - floor, up.span[0] / 10, 1e307)

    marks: list[Mark] = []
    if best and not state.racing and best.cost > up.span[0]:
        marks.append(Curve(across.span, (best.cost,) * 2, ground.loss.name, 1.5, "dashed"))
        marks.append(Label(0, best.cost, "minimum", ground.loss.name, "below-right", 14, False))
    if result.pinned and state.pinned:
        y = heights(result.pinned.costs)
        marks.append(strokes(np.arange(len(y), dtype=float), y, frame, "orange", log=True))
        name = f"pinned: η = {plain(state.pinned.rate, 3)}"
        marks.append(Label(len(y) // 2, y[len(y) // 2], name, "orange", "above-right"))
    said = []
    for runner, run in runs if best or not state.racing else ():
        its, y = look(state, runner), heights(run.costs)
        marks += _so_far(np.arange(len(y), dtype=float), y, runner.step, frame, its.role, log=True)
        marks.append(Points((runner.step,), (y[runner.step],), its.role, its.shape))
        if state.view == "methods":
            at = min(int(np.argmin(y > up.span[0])) or run.steps, run.steps)
            marks.append(Label(at, y[at], its.name, its.role, "above-right"))
        said.append(
            f"{its.name} goes from {number(run.costs[0])} to {number(run.costs[-1])}"
            f" in {run.steps} steps."
        )
    if len(said) < len(runners):
        marks.append(replace(costs.computing(across.span, up.span), y=up.span[1] / 10))
    return Plot(
        f"{title} at each step",
        " ".join(said) or "There is no run to show.",
        across,
        up,
        marks,
        title=f"{title} above its minimum" if state.racing else "",
    )


def _minimum(spot: Pair, role: str, start: Pair) -> list[Mark]:
    """Named on the side that the path does not come from."""
    side: Side = "right" if start[0] <= spot[0] else "left"
    return [
        replace(mark, side=side, gap=18) if isinstance(mark, Label) else mark
        for mark in costs.minimum_marks(spot, role, "minimum")
    ]


def _cost_axis(state: State, ground: Ground, first: float) -> Axis:
    least = ground.best.cost if ground.best else 0.0
    top = _decade(ceiling(2 * first), math.ceil)
    if state.racing:
        # Near a kink the cost is like the distance, not its square, so it needs half the range.
        decades = (DECADES + 1) // 2 if ground.loss.kinks else DECADES
        return Axis("", (max(top / 10**decades, 1e-307), top), log=True)
    bottom = _decade(max(least / 3, top / 10**DECADES, 1e-307), math.floor)
    return Axis(ground.loss.title, (min(bottom, top / 10), top), log=True)


def _decade(value: float, rounded: Callable[[float], int]) -> float:
    return float(10.0 ** rounded(math.log10(value)))


def _axes(state: State, result: Result) -> tuple[Axis, Axis]:
    height = lines.intercept_label(state.start.pivot)
    names = "slope θ", height[0].lower() + height[1:]
    if state.standardise:
        names = "slope w, per s.d. of x", "height c at the mean x"
    return Axis(names[0], result.spans[0]), Axis(names[1], result.spans[1])


def _so_far(
    x: Array, y: Array, step: int, frame: tuple[Span, Span], role: str, log: bool = False
) -> list[Segments]:
    """A path in full colour up to this step, and faint from there on."""
    ahead = strokes(x[step:], y[step:], frame, role, log=log)
    behind = strokes(x[: step + 1], y[: step + 1], frame, role, log=log)
    return [replace(ahead, opacity=0.3), behind]


def _apart(path: Array, others: Sequence[Runner], spans: tuple[Span, Span]) -> tuple[float, float]:
    """The early spot of a path that is farthest from the others: the place for its name."""
    low, high = np.array(spans).T
    spots = path[:DOTTED_STEPS].clip(low, high)
    rest = np.concatenate([spots[:1], *(o.run.path[:DOTTED_STEPS] for o in others if o.run)])
    mine, theirs = (((each - low) / (high - low)) @ (1, 1j) for each in (spots, rest))
    x, y = spots[np.abs(mine[:, None] - theirs).min(axis=1).argmax()]
    return x, y
