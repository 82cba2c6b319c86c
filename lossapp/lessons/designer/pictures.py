"""The pictures that several views of the Designer share."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from lossapp.compute.line import Line
from lossapp.compute.losses import ClassificationLoss, Loss, RegressionLoss
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Boxes, Curve, Label, Mark
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Axis, Plot, Sheet
from lossapp.lessons.designer.model import State
from lossapp.lessons.shared import lines, loss_curves
from lossapp.lessons.shared.scatter import data_plot
from lossapp.lessons.shared.shapes import zero_level

say = load_guide("designer").say

MARGINS = (-3.0, 3.0)
MOST_FORMULAS = 3
MOST_NAMED = 4  # curves; the plot of the data has room to name them all
TAB_ROOM, TAB_PADDING = 44, 5  # letters


def titled(loss: Loss, status: str) -> str:
    """A fit's name, which admits it if the fit is not the one and only best."""
    return f"{loss.title} ({say(status)})" if status != "ok" else loss.title


def latest_first(sheets: Sequence[Sheet]) -> list[Sheet]:
    """As many as the tabs have room for. The first is the one whose cost is read out."""
    kept = [*reversed(sheets)]
    while len(kept) > 1 and sum(len(each.title) + TAB_PADDING for each in kept) > TAB_ROOM:
        kept.pop()
    return kept


def aliases(entry: type[Loss]) -> list[str]:
    """What other tabs call this loss."""
    return [say("brier")] if entry.name == "brier" else []


def fit_plot(state: State, fitted: Mapping[RegressionLoss, tuple[Line, str]]) -> Plot:
    """The data, with each loss's line and its status."""
    points = state.points
    frame = points.spans
    marks = [
        mark
        for loss, (line, status) in fitted.items()
        for mark in lines.line_marks(line, frame, loss.name, titled(loss, status))
    ]
    said = [f"{loss.title} fits {lines.equation(line)}." for loss, (line, _) in fitted.items()]
    return data_plot(points, " ".join(said), marks, editor=state.editor())


@lru_cache(maxsize=8)
def error_plots(
    losses: tuple[RegressionLoss, ...], reach: float, letter: str = "δ"
) -> tuple[Plot, Plot]:
    with np.errstate(all="ignore"):  # a typed loss may overflow
        plots = loss_curves.loss_plots(losses, reach)
    upper, lower = (_fewer_names(plot, [loss.name for loss in losses]) for plot in plots)
    return upper, replace(lower, x=replace(lower.x, label=f"error {letter} = ŷ − y"))


@lru_cache(maxsize=8)
def margin_plots(losses: tuple[tuple[type[Loss], ClassificationLoss], ...]) -> tuple[Plot, Plot]:
    """Each entry of the catalogue, drawn as this function of the margin, over its derivative."""
    roles = [entry.name for entry, _ in losses]
    return _fewer_names(_margin_plot(losses, False), roles), _margin_plot(losses, True)


def _fewer_names(plot: Plot, roles: list[str]) -> Plot:
    unnamed = roles[:-MOST_NAMED]
    kept = [mark for mark in plot.marks if not (isinstance(mark, Label) and mark.role in unnamed)]
    return replace(plot, marks=kept)


def _margin_plot(losses: Sequence[tuple[type[Loss], ClassificationLoss]], derivative: bool) -> Plot:
    title, span = ("derivative ℓ′", (-2.5, 0.5)) if derivative else ("loss ℓ", (0.0, 4.5))
    marks: list[Mark] = [
        Boxes([MARGINS[0]], [span[0]], [0], [span[1]], "panel"),
        zero_level(MARGINS),
    ]
    if not derivative:
        marks += [
            Label(0, span[1], "wrong", "muted", "below-left", bold=False),
            Label(0, span[1], "right", "muted", "below-right", bold=False),
        ]
    said = []
    for entry, loss in losses:
        function = loss.slope if derivative else loss.value
        # Samples close on both sides of 0 and 1, where 0–1 and the hinge's derivative jump.
        margin = np.union1d(np.linspace(*MARGINS, 121), [-1e-9, 1e-9, 1 - 1e-9, 1 + 1e-9])
        height = function(margin)
        jumps = 1 + np.flatnonzero((np.abs(np.diff(height)) > 0.5) & (np.diff(margin) < 1e-6))
        marks.append(
            Curve(np.insert(margin, jumps, np.nan), np.insert(height, jumps, np.nan), entry.name)
        )
        if len(losses) > 1 and not derivative:
            at = int(np.argmax(height < 0.85 * span[1]))
            marks.append(Label(margin[at], height[at], entry.title, entry.name, "above-right"))
        said.append(f"{entry.title} {number(function(np.array([-1.0]))[0])}")
    across = Axis("margin t·s (the score, for y = 1)" if derivative else "", MARGINS)
    description = f"The {title} against the margin. At a margin of −1: {', '.join(said)}."
    return Plot(title.capitalize(), description, across, Axis(title, span), marks)
