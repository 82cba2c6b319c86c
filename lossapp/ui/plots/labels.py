"""Text on a plot: inside it, clear of other text and of points, and readable over lines."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from lossapp.compute.arrays import Array, Span
from lossapp.framework.marks import Label, Side
from lossapp.ui.plots.pens import faded
from lossapp.ui.theme import Theme

LONGEST = 420  # pixels; a user's label can be any length
FARTHEST = 2.2  # line heights; any farther from its spot, a label would mislead
CLEARANCE = 1.5  # line heights around an anchored label
AROUND: tuple[Side, ...] = (
    "above", "below", "right", "left", "below-right", "below-left", "above-right", "above-left",
)  # fmt: skip

Edges = tuple[float, float, float, float]  # left, top, right, bottom


def paint_labels(
    painter: QPainter,
    labels: list[tuple[Label, float, float]],
    inside: Edges,
    obstacles: list[Edges],
    curves: Array,
    crowded: bool,
    theme: Theme,
) -> None:
    """`curves` is a row of pixels for each of many spots along them. A crowd cannot be dodged."""
    written: list[Edges] = []
    reserved: list[Edges] = []
    for label, x, y in sorted(labels, key=lambda each: not each[0].anchored):
        text, width, height, ascent = _measure(label.text, label.size, label.bold, theme)
        gap = label.gap * theme.scale
        if label.anchored:
            places = (_beside(x, y, side, gap, width, height) for side in (label.side, *AROUND))
            box = _clearest(
                [_moved_in(each, inside) for each in places], written + obstacles, curves
            )
            reach = CLEARANCE * height
            reserved += [_grown(box, reach), _grown((x, y, x, y), reach)]
        else:
            box = _beside(x, y, label.side, gap, width, height)
            if label.dodges:
                box = _moved_in(box, inside)
                top = _clear_top(box, _way(label.side)[1], written, obstacles, inside)
                box = box[0], top, box[2], top + height
        if label.optional and any(_overlap(box, each) for each in reserved):
            continue
        left, top = box[:2]
        if label.dodges:
            backing = faded(theme, "paper", 1 if label.anchored else 0.93 if crowded else 0.72)
            painter.fillRect(QRectF(left - 2, top + 1, width + 4, height - 2), backing)
        written.append((left - 4, top, left + width + 4, top + height))
        painter.setFont(theme.font(label.size, label.bold))
        painter.setPen(theme.text(label.role))
        painter.drawText(QPointF(left, top + ascent), text)


def _way(side: Side) -> tuple[int, int]:
    return ("right" in side) - ("left" in side), ("below" in side) - ("above" in side)


def _beside(x: float, y: float, side: Side, gap: float, width: float, height: float) -> Edges:
    across, down = _way(side)
    gap *= 0.7 if across and down else 1
    left = x - width / 2 + across * (width / 2 + gap)
    top = y - height / 2 + down * (height / 2 + gap)
    return left, top, left + width, top + height


def _moved_in(box: Edges, inside: Edges) -> Edges:
    width, height = box[2] - box[0], box[3] - box[1]
    left = max(min(box[0], inside[2] - width), inside[0] + 4)
    top = max(min(box[1], inside[3] - height), inside[1])
    return left, top, left + width, top + height


def _grown(box: Edges, by: float) -> Edges:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _overlap(one: Edges, other: Edges) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _clearest(boxes: list[Edges], taken: list[Edges], curves: Array) -> Edges:
    """The first that covers nothing, or else the one that covers least."""
    x, y = curves.T
    covered = []
    for box in boxes:
        left, top, right, bottom = _grown(box, 2)
        crossings = np.count_nonzero((left < x) & (x < right) & (top < y) & (y < bottom))
        covered.append(crossings + 1000 * sum(_overlap(box, each) for each in taken))
        if not covered[-1]:
            break
    return boxes[int(np.argmin(covered))]


@lru_cache(maxsize=512)
def _measure(text: str, size: float, bold: bool, theme: Theme) -> tuple[str, float, float, float]:
    metrics = QFontMetricsF(theme.font(size, bold))
    if len(text) > 30:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, theme.px(LONGEST))
    return text, metrics.horizontalAdvance(text), metrics.height(), metrics.ascent()


def _clear_top(
    box: Edges, down: int, written: list[Edges], obstacles: list[Edges], inside: Edges
) -> float:
    """It gives way on its own side if it can: on the other lies the line that it names."""
    top, height = box[1], box[3] - box[1]
    highest, lowest = inside[1], inside[3] - height
    above, below = max(top - FARTHEST * height, highest), min(top + FARTHEST * height, lowest)
    own_side = top if down > 0 else above, top if down < 0 else below
    return (
        _free_top(box, written + obstacles, own_side)
        or _free_top(box, written + obstacles, (above, below))
        or _free_top(box, written, (highest, lowest))
        or top
    )


def _free_top(box: Edges, taken: list[Edges], allowed: Span) -> float | None:
    """The nearest height at which the box overlaps nothing."""
    left, wanted, right, bottom = box
    height = bottom - wanted
    barred = [(top - height, low) for start, top, end, low in taken if left < end and start < right]
    tops = sorted(
        [wanted, *(edge for pair in barred for edge in pair)], key=lambda top: abs(top - wanted)
    )
    for top in tops:
        fits = allowed[0] <= top <= allowed[1]
        if fits and not any(start + 1 < top < end - 1 for start, end in barred):
            return top
    return None
