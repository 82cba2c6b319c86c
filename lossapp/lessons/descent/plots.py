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
from lossapp.lessons.descent.state import METHODS, Pin, State
from lossapp.lessons.descent.strokes import strokes
from lossapp.lessons.shared import costs, lines
from lossapp.lessons.shared.points import data_plot

DOTTED_STEPS = 30  # later ones are too close together to tell apart
DECADES = 7  # at most, on a log axis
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
    frame = points.spans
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
            if frame[1][0] <= spot[1] <= frame[1][1]:
                marks.append(Label(*spot, its.name, its.role, side, gap=14))
        else:
            marks += lines.error_marks(points, runner.line)
            marks.append(Label(*_free_corner(result, frame), equation, side="centre", size=17))
        marks += lines.line_marks(runner.line, frame, its.role, dash=its.dash)
        said.append(f"{its.name} is at {equation}.")
    editor = None if state.racing else state.editor()  # a race is about the ways down alone
    return data_plot(points, " ".join(said), marks, editor=editor)


def _free_corner(result: Result, frame: tuple[Span, Span]) -> Pair:
    best = result.grounds[0].best
    return frame[0][1 if best and best.line.slope < 0 else 0], frame[1][1]


def landscape(state: State, result: Result, ground: Ground, runners: Sequence[Runner]) -> Plot:
    def move(slope: float, intercept: float) -> Changes:
        line = state.scaling.line((slope, intercept), state.start.pivot)
        return {"start_slope": line.slope, "start_intercept": line.intercept}

    names = [Label(*result.start, "start", "muted", gap=16)]
    still: list[Mark] = []
    moving: list[Mark] = []
    paths = [runner.run.path for runner in runners if runner.run]
    if result.pinned:
        path = result.pinned.path
        still.append(strokes(path[:, 0], path[:, 1], result.spans, "orange"))
        names.append(Label(*_apart([path, *paths], result.spans)[0], "pinned", "orange", "right"))
    spots = iter(_apart(paths, result.spans) if len(paths) > 1 else ())
    for runner in runners:
        if runner.run is None:
            continue
        its, (x, y), step = look(state, runner), runner.run.path.T, runner.step
        role = its.role if state.view == "methods" else "ink"  # a cost's colour is the ground's
        seen = _until_gone(runner.run.path, result.spans) if runner.diverged else len(x)
        whole, so_far = _trail(x[:seen], y[:seen], step, result.spans, role)
        still += whole
        moving.append(so_far)
        if not state.racing:
            dotted = slice(1, min(step, DOTTED_STEPS) + 1)
            moving.append(Points(x[dotted], y[dotted], role, size=6.9))
        if state.view == "methods":
            moving.append(Points((x[step],), (y[step],), role, its.shape))
        else:
            moving.append(Points((x[step],), (y[step],), role, size=26, hollow=True))
        if spot := next(spots, None):
            names.append(Label(*spot, its.name, role, "right"))
    moving.append(Handle(*result.start, "the start", move, role="muted", size=17, anywhere=True))
    said = f"Descent starts at {lines.equation(state.start)}."
    if ground.best and ground.lowest:
        moving += _minimum(ground.lowest, ground.loss.name, result.start)
        said += f" The minimum is at {lines.equation(ground.best.line)}."

    plot = costs.landscape_plot(ground.loss, ground.surface, *_axes(state, result), said)
    (left, right), (bottom, top) = result.spans
    paired = state.view == "costs"
    # Labels are placed in order, so the contours' numbers give way to the names.
    names += [mark for mark in moving if isinstance(mark, Label)]
    shapes = [mark for mark in moving if not isinstance(mark, Label)]
    contours = [mark for mark in plot.marks if not (_crowded(state) and isinstance(mark, Label))]
    return replace(
        plot,
        marks=[*names, *(contours if ground.surface else plot.marks), *still, *shapes],
        equal=math.isclose(right - left, top - bottom) and not paired,
        title=f"{ground.loss.title} landscape" if paired else plot.title,
    )


def _until_gone(path: Array, spans: tuple[Span, Span]) -> int:
    """How much of a diverging path to draw: its later swings would black out the picture."""
    low, high = np.array(spans).T
    inside = np.flatnonzero(((low <= path) & (path <= high)).all(axis=1))
    return int(inside.max(initial=0)) + 3


def _crowded(state: State) -> bool:
    """Whether a landscape has no room for the contours' numbers."""
    return state.view == "costs" or (state.view == "methods" and len(state.methods) > 2)


def cost_plot(state: State, result: Result, ground: Ground, runners: Sequence[Runner]) -> Plot:
    """A race is decided close to the minimum, so it shows what is left above that, magnified."""
    title, best = ground.loss.title, ground.best
    runs = [(each, each.run) for each in runners if each.run]
    first = max((float(run.costs[0]) for _, run in runs), default=1.0)
    if any(each.diverged for each in runners) and not state.racing:
        first *= 100  # room to see it climb
    floor = best.cost if best and state.racing else 0.0
    steps = max(state.steps, len(result.pinned.costs) - 1 if result.pinned else 0)
    across = Axis("step", (0, steps), whole=True)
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
        name = _pin_name(state, state.pinned)
        marks.append(Label(len(y) // 2, y[len(y) // 2], name, "orange", "above-right"))
    moving: list[Mark] = []
    said = []
    measurable = best or not state.racing  # a race is measured from the minimum
    for runner, run in runs if measurable else ():
        its, y = look(state, runner), heights(run.costs)
        whole, so_far = _trail(
            np.arange(len(y), dtype=float), y, runner.step, frame, its.role, log=True
        )
        marks += whole
        moving.append(so_far)
        moving.append(Points((runner.step,), (y[runner.step],), its.role, its.shape))
        if state.view == "methods":
            at = int(np.flatnonzero(y > up.span[0]).max(initial=0))  # where it is last seen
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
        [*marks, *moving],
        title=f"{title} above its minimum" if state.racing else "",
    )


def _pin_name(state: State, pin: Pin) -> str:
    """Its rate, and what else sets it apart from the run on show."""
    parts = [f"η = {plain(pin.rate, 3)}"]
    if pin.loss != state.loss:
        parts.append(f"on {state.loss_named(pin.loss).title}")
    if pin.decay != state.decay:
        parts.append("decaying" if pin.decay else "fixed")
    if pin.standardise != state.standardise:
        parts.append("standardised" if pin.standardise else "raw x")
    return f"pinned: {', '.join(parts)}"


def _minimum(spot: Pair, role: str, start: Pair) -> list[Mark]:
    """Named on the side that the path does not come from."""
    side: Side = "right" if start[0] <= spot[0] else "left"
    return costs.minimum_marks(spot, role, "minimum", side=side)


def _cost_axis(state: State, ground: Ground, first: float) -> Axis:
    least = ground.best.cost if ground.best else 0.0
    top = _decade(ceiling(2 * first), math.ceil)
    if state.racing:
        decades = 4 if ground.loss.kinks else 5  # jitter at a kink stays high up
        return Axis("", (max(top / 10**decades, 1e-307), top), log=True)
    bottom = _decade(max(least / 3, top / 10**DECADES, 1e-307), math.floor)
    return Axis(ground.loss.title, (min(bottom, top / 10), top), log=True)


def _decade(value: float, rounded: Callable[[float], int]) -> float:
    return float(10.0 ** rounded(math.log10(value)))


def _axes(state: State, result: Result) -> tuple[Axis, Axis]:
    slopes, heights = result.spans
    if state.standardise:
        return Axis("slope w, per s.d. of x", slopes), Axis("height c at the mean x", heights)
    return Axis("slope θ", slopes), lines.intercept_axis(state.start.pivot, heights)


def _trail(
    x: Array, y: Array, step: int, frame: tuple[Span, Span], role: str, log: bool = False
) -> tuple[list[Segments], Segments]:
    """The whole path, faint, while any of it is still to come; and the part up to this step."""
    whole = [strokes(x, y, frame, role, log=log, opacity=0.3)] if step < len(x) - 1 else []
    return whole, strokes(x[: step + 1], y[: step + 1], frame, role, log=log)


def _apart(paths: Sequence[Array], spans: tuple[Span, Span]) -> list[Pair]:
    """For each path, the early spot that is farthest from the others: the place for its name."""
    low, high = np.array(spans).T
    early = np.minimum(np.arange(5, DOTTED_STEPS), [[len(path) - 1] for path in paths])
    spots = np.array([path[rows] for path, rows in zip(paths, early, strict=True)]).clip(low, high)
    places = ((spots - low) / (high - low)) @ (1, 1j)
    distances = np.abs(places[:, :, None, None] - places).min(axis=3)
    distances[range(len(paths)), :, range(len(paths))] = np.inf
    farthest = distances.min(axis=2).argmax(axis=1)
    return [(x, y) for x, y in spots[range(len(paths)), farthest].tolist()]
