"""The paths of descent over the cost's landscape."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span
from lossapp.compute.descent import Pair
from lossapp.framework.controls import Changes
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Handle, Label, Mark, Points, Side
from lossapp.framework.screen import Axis, Plot
from lossapp.i18n import _
from lossapp.lessons.common.plots import costs, lines
from lossapp.lessons.common.plots.landscapes import landscape_plot
from lossapp.lessons.descent.lanes import Lane
from lossapp.lessons.descent.paths import path_mark, trail
from lossapp.lessons.descent.runs import Ground, Runs
from lossapp.lessons.descent.state import State

DOTTED_STEPS = 30  # later ones are too close together to tell apart


def paths_plot(
    plot_id: str,
    state: State,
    result: Runs,
    ground: Ground,
    lanes: Sequence[Lane],
    *,
    numbered: bool = True,
    dotted_steps: bool = False,
) -> Plot:
    """Unless it is `numbered`, the contours go without their costs, for want of room."""

    def move(slope: float, intercept: float) -> Changes:
        line = state.scaling.line((slope, intercept), state.start.pivot)
        return {"start_slope": line.slope, "start_intercept": line.intercept}

    names = [Label(*result.start, _("start"), "muted", gap=16)]
    still: list[Mark] = []
    moving: list[Mark] = []
    paths = [lane.runner.run.path for lane in lanes if lane.runner.run]
    if result.pinned:
        path = result.pinned.path
        still.append(path_mark(path[:, 0], path[:, 1], ground.viewport, "orange"))
        names.append(
            Label(*_apart([path, *paths], ground.viewport)[0], _("pinned"), "orange", "right")
        )
    spots = iter(_apart(paths, ground.viewport) if len(paths) > 1 else ())
    for lane in lanes:
        runner = lane.runner
        if runner.run is None:
            continue
        (x, y), step = runner.run.path.T, runner.step
        role = "ink" if lane.role == ground.loss.name else lane.role  # or it would not show
        seen = _until_gone(runner.run.path, ground.viewport) if runner.diverged else len(x)
        whole, so_far = trail(x[:seen], y[:seen], step, ground.viewport, role)
        still += whole
        moving.append(so_far)
        if dotted_steps:
            dotted = slice(1, min(step, DOTTED_STEPS) + 1)
            moving.append(Points(x[dotted], y[dotted], role, size=6.9))
        if lane.dash:
            moving.append(Points((x[step],), (y[step],), role, lane.shape))
        else:
            moving.append(Points((x[step],), (y[step],), role, size=26, hollow=True))
        if spot := next(spots, None):
            names.append(Label(*spot, lane.name, role, "right"))
    moving.append(Handle(*result.start, _("the start"), move, role="muted", size=17, anywhere=True))
    said = _("Descent starts at {equation}.").format(equation=lines.equation(state.start))
    if ground.best and ground.lowest:
        moving += _minimum(ground.lowest, ground.loss.name, result.start)
        said += " " + _("The minimum is at {equation}.").format(
            equation=lines.equation(ground.best.model)
        )

    plot = landscape_plot(plot_id, ground.loss, ground.surface, *_axes(state, result), said)
    (left, right), (bottom, top) = result.spans
    paired = len(result.grounds) > 1
    # Labels are placed in order, so the contours' numbers give way to the names.
    names += [mark for mark in moving if isinstance(mark, Label)]
    shapes = [mark for mark in moving if not isinstance(mark, Label)]
    contours = [mark for mark in plot.marks if numbered or not isinstance(mark, Label)]
    return replace(
        plot,
        marks=[*names, *(contours if ground.surface else plot.marks), *still, *shapes],
        equal=math.isclose(right - left, top - bottom) and not paired,
        title=_("{loss} landscape").format(loss=title(ground.loss)) if paired else plot.title,
    )


def _until_gone(path: Array, spans: tuple[Span, Span]) -> int:
    """How much of a diverging path to draw: its later swings would black out the picture."""
    low, high = np.array(spans).T
    inside = np.flatnonzero(((low <= path) & (path <= high)).all(axis=1))
    return int(inside.max(initial=0)) + 3


def _minimum(spot: Pair, role: str, start: Pair) -> list[Mark]:
    """Named on the side that the path does not come from."""
    side: Side = "right" if start[0] <= spot[0] else "left"
    return costs.minimum_marks(spot, role, _("minimum"), side=side)


def _axes(state: State, result: Runs) -> tuple[Axis, Axis]:
    slopes, heights = result.spans
    if state.standardise:
        return Axis(_("slope w, per s.d. of x"), slopes), Axis(_("height c at the mean x"), heights)
    return Axis(_("slope θ"), slopes), lines.intercept_axis(state.start.pivot, heights)


def _apart(paths: Sequence[Array], spans: tuple[Span, Span]) -> list[Pair]:
    """For each path, the early spot that is farthest from the others: the place for its name."""
    low, high = np.array(spans).T
    early = np.minimum(np.arange(5, DOTTED_STEPS), [[len(path) - 1] for path in paths])
    spots = np.array([path[rows] for path, rows in zip(paths, early, strict=True)]).clip(low, high)
    # As complex numbers, the distance between two spots is the size of their difference.
    places = ((spots - low) / (high - low)) @ (1, 1j)
    distances = np.abs(places[:, :, None, None] - places).min(axis=3)  # by path, spot and rival
    distances[range(len(paths)), :, range(len(paths))] = np.inf
    farthest = distances.min(axis=2).argmax(axis=1)
    return [(x, y) for x, y in spots[range(len(paths)), farthest].tolist()]
