"""Pens for lines, and glyphs for points."""

from functools import lru_cache

from msgspec import Struct
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QTransform

from lossapp.framework.marks import Dash, Shape
from lossapp.ui.theme import Theme

DASHES: dict[Dash, list[float]] = {
    "dashed": [3.5, 1.6],
    "dotted": [1, 1.2],
    "dash-dot": [4, 1.3, 1, 1.3],
    "long": [7, 1.8],
}
SYMBOLS: dict[Shape, tuple[str, float]] = {  # pyqtgraph's name, and a size that looks equal
    "circle": ("o", 1.0),
    "square": ("s", 0.9),
    "triangle": ("t1", 1.15),
    "diamond": ("d", 1.35),
    "star": ("star", 1.45),
    "cross": ("x", 1.2),
}


@lru_cache(maxsize=256)
def pen(theme: Theme, role: str, width: float, dash: Dash, opacity: float) -> QPen:
    made = QPen(faded(theme, role, opacity), theme.line(width))
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dash != "solid":
        made.setDashPattern(DASHES[dash])
    return made


@lru_cache(maxsize=256)
def faded(theme: Theme, role: str, opacity: float) -> QColor:
    colour = QColor(theme.colour(role))
    colour.setAlphaF(opacity)
    return colour


class Glyph(Struct, frozen=True):
    """The look of one point. A halo says that it can be dragged."""

    role: str
    shape: Shape
    size: float
    hollow: bool = False
    halo: bool = False

    def paint(self, painter: QPainter, x: float, y: float, theme: Theme) -> None:
        symbol, stretch = SYMBOLS[self.shape]
        size = self.size * theme.scale
        if self.halo:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme, self.role, 0.25))
            painter.drawEllipse(QPointF(x, y), 0.85 * size, 0.85 * size)
        rim = "paper" if not self.hollow else self.role
        painter.setPen(pen(theme, rim, 2.2 if self.hollow or self.halo else 1, "solid", 1))
        if self.size < 7 and not self.hollow:
            painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if self.hollow else theme.colour(self.role))
        place = QTransform(size * stretch, 0, 0, size * stretch, x, y)
        painter.drawPath(place.map(Symbols[symbol]))


@lru_cache(maxsize=256)
def sprite(glyph: Glyph, theme: Theme, pixel_ratio: float) -> tuple[QPixmap, int]:
    """The glyph as a picture, and the way from its corner to its centre."""
    half = theme.px(0.85 * glyph.size + 2)
    picture = QPixmap(round(2 * half * pixel_ratio), round(2 * half * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        glyph.paint(painter, half, half, theme)
    return picture, half
