"""Text on a plot: inside it, clear of other text, and readable over lines."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lossapp.lesson.marks import Label
from lossapp.ui.theme import Theme

LONGEST = 420  # pixels; a user's label can be any length


def paint_labels(
    painter: QPainter,
    labels: list[tuple[Label, QPointF]],
    inside: QRectF,
    taken: list[QRectF],
    theme: Theme,
) -> None:
    backing = QColor(theme.colour("paper"))
    backing.setAlphaF(0.72)
    for label, spot in labels:
        text, width, height, ascent = _measure(label.text, label.size, label.bold, theme)
        box = _beside(spot, width, height, label, theme)
        if label.dodges:
            box = _free_place(box, taken, inside)
            painter.fillRect(box.adjusted(-2, 1, 2, -1), backing)
        taken.append(box)
        painter.setFont(theme.font(label.size, label.bold))
        painter.setPen(theme.text(label.role))
        painter.drawText(QPointF(box.left(), box.top() + ascent), text)


@lru_cache(maxsize=512)
def _measure(text: str, size: float, bold: bool, theme: Theme) -> tuple[str, float, float, float]:
    metrics = QFontMetricsF(theme.font(size, bold))
    if len(text) > 30:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, theme.px(LONGEST))
    return text, metrics.horizontalAdvance(text), metrics.height(), metrics.ascent()


def _beside(spot: QPointF, width: float, height: float, label: Label, theme: Theme) -> QRectF:
    across = ("right" in label.side) - ("left" in label.side)
    down = ("below" in label.side) - ("above" in label.side)
    gap = label.gap * theme.scale * (0.7 if across and down else 1)
    left = spot.x() - width / 2 + across * (width / 2 + gap)
    return QRectF(left, spot.y() - height / 2 + down * (height / 2 + gap), width, height)


def _free_place(box: QRectF, taken: list[QRectF], inside: QRectF) -> QRectF:
    left = max(min(box.left(), inside.right() - box.width()), inside.left() + 4)
    highest, lowest = inside.top(), inside.bottom() - box.height()
    wanted = max(min(box.top(), lowest), highest)
    neighbours = [
        other
        for other in taken
        if left - 6 < other.right() and other.left() - 6 < left + box.width()
    ]
    tops = [wanted]
    for other in neighbours:
        tops += [other.bottom(), other.top() - box.height()]
    free = (
        top
        for top in sorted(tops, key=lambda top: abs(top - wanted))
        if highest <= top <= lowest
        and all(
            top > other.bottom() - 1 or top + box.height() < other.top() + 1 for other in neighbours
        )
    )
    return QRectF(left, next(free, wanted), box.width(), box.height())
