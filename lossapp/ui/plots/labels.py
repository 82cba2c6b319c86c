"""Text on a plot: inside it, clear of other text and of points, and readable over lines."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lossapp.compute.arrays import Span
from lossapp.lesson.marks import Label
from lossapp.ui.theme import Theme

LONGEST = 420  # pixels; a user's label can be any length
FARTHEST = 2.2  # line heights; any farther from its spot, a label would mislead

Edges = tuple[float, float, float, float]  # left, top, right, bottom


def paint_labels(
    painter: QPainter,
    labels: list[tuple[Label, float, float]],
    inside: Edges,
    obstacles: list[Edges],
    theme: Theme,
) -> None:
    backing = QColor(theme.colour("paper"))
    backing.setAlphaF(0.72)
    written: list[Edges] = []
    for label, x, y in labels:
        text, width, height, ascent = _measure(label.text, label.size, label.bold, theme)
        across = ("right" in label.side) - ("left" in label.side)
        down = ("below" in label.side) - ("above" in label.side)
        gap = label.gap * theme.scale * (0.7 if across and down else 1)
        left = x - width / 2 + across * (width / 2 + gap)
        top = y - height / 2 + down * (height / 2 + gap)
        if label.dodges:
            left = max(min(left, inside[2] - width), inside[0] + 4)
            top = max(min(top, inside[3] - height), inside[1])
            box = left, top, left + width, top + height
            top = _clear_top(box, down, written, obstacles, inside)
            painter.fillRect(QRectF(left - 2, top + 1, width + 4, height - 2), backing)
        written.append((left - 4, top, left + width + 4, top + height))
        painter.setFont(theme.font(label.size, label.bold))
        painter.setPen(theme.text(label.role))
        painter.drawText(QPointF(left, top + ascent), text)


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
