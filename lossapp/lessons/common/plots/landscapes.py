"""A cost over two parameters, as shading and contours. The frame can tilt it into a surface."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lossapp.compute.arrays import Array, Span
from lossapp.compute.losses import Loss
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Curve, Label, Mark, Shading
from lossapp.framework.numbers import number, plain
from lossapp.framework.screen import Axis, Plot, Surface
from lossapp.i18n import _
from lossapp.lessons.common.models.fits import Landscape
from lossapp.lessons.common.plots.costs import computing

CONTOURS = 8
STEEPEST = 3  # times the height that nine tenths of a surface stay under; taller walls are cut


def landscape_plot(
    plot_id: str,
    loss: Loss,
    surface: Landscape | None,
    across: Axis,
    up: Axis,
    description: str,
    marks: Sequence[Mark] = (),
) -> Plot:
    ground, solid, heights = (
        _ground(surface, loss.name)
        if surface
        else ([computing(across.span, up.span)], Surface(loss.name), (0.0, 1.0))
    )
    return Plot(
        plot_id,
        _("{loss} landscape").format(loss=title(loss)),
        description,
        across,
        up,
        [*ground, *marks],
        home=(across.span, up.span),
        title=_("{loss}: more colour, lower cost").format(loss=title(loss)),
        surface=solid,
        height=Axis(_("cost"), heights),
    )


def contour_lines(heights: Array, levels: Sequence[float]) -> dict[float, Array]:
    """For each level that is met: rows of (column, row) in the grid, with NaN between pieces."""
    from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

    # `contour_generator` takes longer over its checks than the tracing does.
    tracer = SerialContourGenerator(
        *_places(heights.shape), np.asarray(heights, float), ~np.isfinite(heights),
        corner_mask=False, quad_as_tri=False, z_interp=ZInterp.Linear,
        line_type=LineType.ChunkCombinedNan, fill_type=FillType.OuterOffset,
    )  # fmt: skip
    traced = {level: tracer.lines(level)[0][0] for level in levels}
    return {level: np.asarray(each) for level, each in traced.items() if each is not None}


@lru_cache(maxsize=4)
def _places(shape: tuple[int, int]) -> tuple[Array, Array]:
    rows, columns = np.indices(shape, float)
    return columns, rows


@lru_cache(maxsize=4)
def _ground(surface: Landscape, role: str) -> tuple[Sequence[Mark], Surface, Span]:
    costs, spans = surface.costs, surface.viewport
    finite = costs[np.isfinite(costs)]
    least, most = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    if not 0 < most - least < np.inf:
        level = least if most == least and abs(least) < 1e300 else 0.0
        heights = (min(2 * level, 0.0), max(2 * level, 0.0)) if level else (0.0, 1.0)
        return [], Surface(role, costs, spans), heights
    height = (np.fmax(np.fmin(costs, most), least) - least) / (most - least)
    # Even steps in a root of the cost put as many contours near the floor as on the walls.
    typical = np.sort(height[::4, ::4], axis=None)
    power = min(max(math.log(typical[len(typical) // 2] + 1e-9, 0.4), 0.6), 2.5)
    depth = 1 - height.astype(np.float32) ** (1 / power)
    tints = np.asarray(0.5 * depth * depth, float)
    marks: list[Mark] = [Shading(tints[..., None], (role,), *spans)]

    # Two digits, and those that all the costs share.
    largest = max(abs(least), abs(most), most - least)
    digits = 2 + math.floor(math.log10(largest)) - math.floor(math.log10(most - least))
    shares = ((step / (CONTOURS + 1)) ** power for step in range(1, CONTOURS + 1))
    levels = sorted({float(f"{least + (most - least) * share:.{digits}g}") for share in shares})
    contours = contour_lines(costs, levels)
    corner = np.array([low for low, __ in spans])
    cell = np.array([high - low for low, high in spans]) / (len(costs) - 1)
    gap = np.full((1, 2), np.nan)
    every = np.concatenate([gap, *(part for each in contours.values() for part in (each, gap))])
    x, y = (every * cell + corner).T
    lines = Curve(x, y, role, 1, "solid", 0.8)
    marks.append(lines)
    for level, grid in list(contours.items())[1::2]:
        # Each number sits where its contour comes nearest to the rising diagonal.
        off = np.fmin(np.abs(grid[:, 0] - grid[:, 1]) - 0.1 * grid[:, 0], np.inf)
        across, up = (grid[off.argmin()] * cell + corner).tolist()
        text = plain(level, max(digits, 6)) if abs(level) < 1e6 else number(level, digits)
        marks.append(Label(across, up, text, role, "centre", 13, bold=False, optional=True))
    solid = Surface(role, costs, spans, tints, lines)
    return marks, solid, _heights(least, most, typical)


def _heights(least: float, most: float, shares: Array) -> Span:
    """From 0 where that costs little room. `shares` of the range are a sorted sample of costs."""
    usual = float(shares[len(shares) * 9 // 10])
    top = least + 1.5 * usual * (most - least) if 1e-9 < usual < 1 / STEEPEST else most
    return 0.0 if 0 <= least < top / 3 else least - 0.03 * (top - least), top
