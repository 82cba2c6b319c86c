"""The paths of descent over the cost's landscape."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span
from lossapp.compute.descent import Pair
from lossapp.lesson.controls import Changes
from lossapp.lesson.marks import Handle, Label, Mark, Points, Side
from lossapp.lesson.screen import Axis, Plot
from lossapp.lessons.descent.looks import look
from lossapp.lessons.descent.model import Ground, Result, Runner
from lossapp.lessons.descent.state import State
from lossapp.lessons.descent.strokes import strokes, trail
from lossapp.lessons.shared import costs, lines
from lossapp.lessons.shared.landscapes import landscape_plot

DOTTED_STEPS = 30  # later ones are too close together to tell apart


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
        whole, so_far = trail(x[:seen], y[:seen], step, result.spans, role)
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

    plot = landscape_plot(ground.loss, ground.surface, *_axes(state, result), said)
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


def _minimum(spot: Pair, role: str, start: Pair) -> list[Mark]:
    """Named on the side that the path does not come from."""
    side: Side = "right" if start[0] <= spot[0] else "left"
    return costs.minimum_marks(spot, role, "minimum", side=side)


def _axes(state: State, result: Result) -> tuple[Axis, Axis]:
    slopes, heights = result.spans
    if state.standardise:
        return Axis("slope w, per s.d. of x", slopes), Axis("height c at the mean x", heights)
    return Axis("slope θ", slopes), lines.intercept_axis(state.start.pivot, heights)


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
