"""What the frame does to any lesson's plots: zoom, tilt, pins and a count of gaps."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Spot, Viewport
from lossapp.compute.clipping import clipped
from lossapp.compute.dataset import Dataset
from lossapp.framework.captions import caption
from lossapp.framework.controls import Button, Changes
from lossapp.framework.marks import Curve, Handle, Label, Mark, Points, Shading
from lossapp.framework.numbers import number, plain
from lossapp.framework.pins import Ghost, checksum
from lossapp.framework.screen import DATA_PLOT, Plot, Screen, with_plots
from lossapp.framework.state import State
from lossapp.framework.tilt import Angle
from lossapp.i18n import _, ngettext


def overlaid(screen: Screen, state: State, data: Dataset | None) -> Screen:
    left_out = data.left_out if data is not None else 0
    at = None if state.arithmetic else screen.counts_left_out  # it must be on show
    counting = screen.plots[screen.beside_arithmetic if at is None else at] if left_out else None

    def changed(plot: Plot) -> Plot:
        if plot is counting:
            gaps = ngettext("{count:,} row left out", "{count:,} rows left out", left_out)
            plot = replace(plot, title=caption(gaps.format(count=left_out), plot.title))
        if plot.home and (viewport := state.viewport(plot.id, plot.home)) != plot.home:
            plot = zoomed(plot, viewport)
        if angle := state.tilts.get(state.view):
            plot = tilted(plot, angle)
        ghosts = state.pins.get(state.view) if plot.id == DATA_PLOT else None
        return with_ghosts(plot, ghosts) if ghosts else plot

    needed = state.zooms or state.tilts or state.pins or left_out
    return with_plots(screen, changed) if needed else screen


def tilted(plot: Plot, angle: Angle) -> Plot:
    if not (plot.surface and plot.height):
        return plot
    azimuth, elevation = map(round, angle)
    said = _(
        "Shown in 3D with the cost as height, turned by {azimuth}° and seen from {elevation}° "
        "above the floor."
    ).format(azimuth=plain(azimuth), elevation=elevation)
    return replace(plot, angle=angle, description=f"{plot.description} {said}")


def own_pin_button(screen: Screen) -> Button | None:
    """For a view that pins more than a model."""
    return next((each for each in screen.buttons if each.id == "pin"), None)


def pinning(screen: Screen, state: State) -> Changes:
    """Pins the model on screen or, if that is the one pinned already, lets it go."""
    if own := own_pin_button(screen):
        return own.press()
    points = checksum(screen.editor.data) if screen.editor else 0
    shown = screen.ghosts() if screen.ghosts else ()
    ghosts = tuple(replace(each, points=points) for each in shown if each.is_sound)
    if ghosts and ghosts != state.pins.get(state.view):
        return {"pins": state.pins | {state.view: ghosts}}
    return state.unpinning()


def with_ghosts(plot: Plot, ghosts: Sequence[Ghost]) -> Plot:
    """They go under the live model, and over any shading or crowd that would hide them."""
    paths = [Curve(each.x, each.y, each.role, 8, "solid", 0.25) for each in ghosts]
    named = [each for each in ghosts if each.cost_name]
    names, said = [], [plot.description]
    for place, ghost in enumerate(named):
        same = not (plot.editor and ghost.points) or ghost.points == checksum(plot.editor.data)
        text = _("pinned: {name} {cost}") if same else _("pinned on other points: {name} {cost}")
        text = text.format(name=ghost.cost_name, cost=number(ghost.cost))
        said.append(f"{text}.")
        if spot := _spot(ghost, (plot.x.span, plot.y.span), 0.62 - 0.5 * place / len(named)):
            role = "muted" if ghost.role == "ink" else ghost.role
            names.append(Label(*spot, text, role, "below-right", 15, anchored=True, pinned=True))
    under = 0
    while under < len(plot.marks) and isinstance(plot.marks[under], Shading | Points):
        under += 1
    marks = [*plot.marks[:under], *paths, *plot.marks[under:], *names]
    return replace(plot, marks=marks, description=" ".join(said))


def _spot(ghost: Ghost, viewport: Viewport, share: float) -> Spot | None:
    """This share of the way along as much of the path as is in sight."""
    low, high = np.transpose(viewport)
    with np.errstate(all="ignore"):
        path = (np.column_stack([ghost.x, ghost.y]) - low) / (high - low)
        start, end = clipped(path[:-1], path[1:], 0.0, 1.0)
    if not len(start):
        return None
    piece, along = divmod(share * len(start), 1)
    x, y = (low + (start + along * (end - start))[int(piece)] * (high - low)).tolist()
    return x, y


def zoomed(plot: Plot, viewport: Viewport) -> Plot:
    """At the edge, a name, a star or a handle would point at the wrong place."""

    def is_lost(mark: Mark) -> bool:
        if not isinstance(mark, Label | Handle):
            return False
        return not all(
            low <= at <= high for at, (low, high) in zip((mark.x, mark.y), viewport, strict=True)
        )

    x, y = replace(plot.x, span=viewport[0]), replace(plot.y, span=viewport[1])
    marks = [
        replace(mark, size=0) if is_lost(mark) else mark  # a drag or the keys can bring it back
        for mark in plot.marks
        if not is_lost(mark) or (isinstance(mark, Handle) and mark.move)
    ]
    return replace(plot, x=x, y=y, marks=marks)
