"""Paints marks. The same code draws on screen, into images and into vector files."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from msgspec import Struct
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from lossapp.compute.arrays import Array
from lossapp.lesson import marks
from lossapp.lesson.marks import Dash, Mark, Shape, Values
from lossapp.ui.plots.labels import paint_labels
from lossapp.ui.plots.scales import Scale, clipped
from lossapp.ui.theme import Theme, style_of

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


class Stage(Struct, frozen=True):
    """Where a plot's marks go."""

    x: Scale
    y: Scale
    theme: Theme

    @property
    def box(self) -> QRectF:
        return QRectF(QPointF(self.x.start, self.y.end), QPointF(self.x.end, self.y.start))

    def spot(self, x: float, y: float) -> QPointF:
        return QPointF(self.x.pixel(x), self.y.pixel(y))

    def spots(self, x: Values, y: Values) -> Array:
        both = np.empty((len(x), 2))
        with np.errstate(all="ignore"):
            both[:, 0], both[:, 1] = self.x.pixels(x), self.y.pixels(y)
        return both


class Brush:
    """Paints marks on a stage. On screen it may stamp cached pictures of the points."""

    def __init__(self, painter: QPainter, stage: Stage, vectors: bool) -> None:
        self.painter, self.stage, self.theme, self.vectors = painter, stage, stage.theme, vectors
        self.box = stage.box
        self.reach = (-50.0, max(self.box.right(), self.box.bottom()) + 50)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, shown: Iterable[Mark], clear_of: Iterable[Mark] = ()) -> None:
        """Labels go last, and keep clear of whatever can be dragged in `clear_of`."""
        labels = []
        inside = self.box.adjusted(-1, -2, 2, 2).toAlignedRect()
        for mark in shown:
            if isinstance(mark, marks.Label):
                labels.append(mark)
                continue
            if isinstance(mark, marks.Points | marks.Handle):
                self.painter.setClipping(False)
            else:
                self.painter.setClipRect(inside)
            with np.errstate(all="ignore"):
                getattr(self, type(mark).__name__.lower())(mark)
        self.painter.setClipping(False)
        placed = [(label, self.stage.spot(label.x, label.y)) for label in labels]
        taken = [
            QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(
                self.stage.spot(each.x, each.y)
            )
            for each in clear_of
            if isinstance(each, marks.Handle) and each.move
            for radius in [self.theme.px(each.size / 2)]
        ]
        paint_labels(self.painter, placed, self.box, taken, self.theme)

    def curve(self, mark: marks.Curve) -> None:
        spots = self.stage.spots(mark.x, mark.y)
        if len(spots) < 2:
            return
        dash = mark.dash or style_of(mark.role)[1]
        if self._within_reach(spots):
            path = pg.arrayToQPath(spots[:, 0], spots[:, 1], "finite")
        else:
            path = _path(*clipped(spots[:-1], spots[1:], *self.reach))
        self.painter.strokePath(path, _pen(self.theme, mark.role, mark.width, dash, mark.opacity))

    def segments(self, mark: marks.Segments) -> None:
        start, end = self.stage.spots(mark.x0, mark.y0), self.stage.spots(mark.x1, mark.y1)
        if not len(start):
            return
        if not (self._within_reach(start) and self._within_reach(end)):
            start, end = clipped(start, end, *self.reach)
        self.painter.setPen(_pen(self.theme, mark.role, mark.width, mark.dash, mark.opacity))
        # Separate lines rasterise far faster than one path that crosses itself.
        lines = pg.Qt.internals.PrimitiveArray(pg.QtCore.QLineF, 4)
        rows = np.hstack([start, end])
        rows = rows[np.isfinite(rows).all(axis=1)]
        lines.resize(len(rows))
        if len(rows):
            lines.ndarray()[:] = rows
            self.painter.drawLines(*lines.drawargs())
        if mark.arrows:
            self._arrow_heads(rows[:, :2], rows[:, 2:], mark)

    def area(self, mark: marks.Area) -> None:
        spots = np.clip(self.stage.spots(mark.x, mark.y), -1e5, 1e5)
        path = pg.arrayToQPath(spots[:, 0], spots[:, 1], "finite")
        self.painter.fillPath(path, _faded(self.theme, mark.role, mark.opacity))

    def boxes(self, mark: marks.Boxes) -> None:
        near = self.stage.spots(mark.x0, mark.y0)
        far = self.stage.spots(mark.x0 if mark.x1 is None else mark.x1, mark.y1)
        if mark.x1 is None:
            side = np.abs(far[:, 1] - near[:, 1])
            far[:, 0] += np.where(near[:, 0] + side > self.box.right(), -side, side)
        corners = np.clip(np.hstack([np.minimum(near, far), np.maximum(near, far)]), *self.reach)
        fill = _faded(self.theme, mark.role, mark.opacity)
        whole_pixels = max(round(self.theme.line(1)), 1)
        edge = (
            QPen(self.theme.colour(mark.role), whole_pixels) if mark.outline else Qt.PenStyle.NoPen
        )
        self.painter.setPen(edge)
        self.painter.setBrush(fill)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.drawRects(
            [
                QRectF(left, top, right - left, bottom - top)
                for left, top, right, bottom in corners[~np.isnan(corners).any(axis=1)].tolist()
            ]
        )
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def shading(self, mark: marks.Shading) -> None:
        paper = np.array(self.theme.colour("paper").getRgb())
        tints = np.array([self.theme.colour(role).getRgb() for role in mark.roles]) - paper
        pixels = np.clip(paper + np.nan_to_num(mark.weights[::-1]) @ tints, 0, 255).astype(np.uint8)
        image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_RGBX8888)
        (left, bottom), (right, top) = self.stage.spots(mark.x_span, mark.y_span).clip(-1e6, 1e6)
        # Each sample is the middle of its pixel, so the picture overhangs by half of one.
        across = (right - left) / (image.width() - 1) / 2
        down = (bottom - top) / (image.height() - 1) / 2
        target = QRectF(QPointF(left - across, top - down), QPointF(right + across, bottom + down))
        if self.vectors:  # viewers differ on smoothing, so do most of it here
            image = image.scaled(image.size() * 6, mode=Qt.TransformationMode.SmoothTransformation)
        self.painter.setClipRect(self.box.toRect())
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.drawImage(target, image.convertToFormat(QImage.Format.Format_RGB32))
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def points(self, mark: marks.Points) -> None:
        spots = self.stage.spots(mark.x, mark.y)
        low = self.box.left() - 1, self.box.top() - 1
        high = self.box.right() + 1, self.box.bottom() + 1
        seen = spots[((spots >= low) & (spots <= high)).all(axis=1)]
        self._stamp(seen, Glyph(mark.role, mark.shape, mark.size, hollow=mark.hollow))

    def handle(self, mark: marks.Handle) -> None:
        spot = np.array([self.stage.spot(mark.x, mark.y).toTuple()])
        self._stamp(spot, Glyph(mark.role, mark.shape, mark.size, halo=mark.move is not None))

    def _stamp(self, spots: Array, glyph: "Glyph") -> None:
        if self.vectors:
            for x, y in spots.tolist():
                glyph.paint(self.painter, x, y, self.theme)
            return
        sprite = _sprite(glyph, self.theme, self.painter.device().devicePixelRatioF())
        for x, y in (spots - sprite.deviceIndependentSize().width() / 2).tolist():
            self.painter.drawPixmap(QPointF(x, y), sprite)

    def _arrow_heads(self, start: Array, end: Array, mark: marks.Segments) -> None:
        length = np.hypot(*(end - start).T)[:, None]
        long_enough = length[:, 0] > 2
        along = (end - start) / length * np.minimum(self.theme.line(3 + 2.5 * mark.width), length)
        across = along[:, ::-1] * (0.55, -0.55)
        heads = np.stack([end + along / 4, end - along + across, end - along - across], axis=1)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(_faded(self.theme, mark.role, mark.opacity))
        for head in heads[long_enough].tolist():
            self.painter.drawConvexPolygon([QPointF(*corner) for corner in head])

    def _within_reach(self, spots: Array) -> bool:
        return not ((spots < self.reach[0]) | (spots > self.reach[1])).any()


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
            painter.setBrush(_faded(theme, self.role, 0.25))
            painter.drawEllipse(QPointF(x, y), 0.85 * size, 0.85 * size)
        rim = "paper" if not self.hollow else self.role
        painter.setPen(_pen(theme, rim, 2.2 if self.hollow or self.halo else 1, "solid", 1))
        if self.size < 7 and not self.hollow:
            painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if self.hollow else theme.colour(self.role))
        place = QTransform(size * stretch, 0, 0, size * stretch, x, y)
        painter.drawPath(place.map(Symbols[symbol]))


@lru_cache(maxsize=256)
def _sprite(glyph: Glyph, theme: Theme, pixel_ratio: float) -> QPixmap:
    half = theme.px(0.85 * glyph.size + 2)
    sprite = QPixmap(round(2 * half * pixel_ratio), round(2 * half * pixel_ratio))
    sprite.setDevicePixelRatio(pixel_ratio)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        glyph.paint(painter, half, half, theme)
    return sprite


@lru_cache(maxsize=256)
def _pen(theme: Theme, role: str, width: float, dash: Dash, opacity: float) -> QPen:
    pen = QPen(_faded(theme, role, opacity), theme.line(width))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dash != "solid":
        pen.setDashPattern(DASHES[dash])
    return pen


def _faded(theme: Theme, role: str, opacity: float) -> QColor:
    colour = QColor(theme.colour(role))
    colour.setAlphaF(opacity)
    return colour


def _path(start: Array, end: Array) -> QPainterPath:
    """Segments as a path, in one stroke wherever one begins at the end of the last."""
    spots = np.stack([start, end], axis=1)
    new_stroke = np.ones(len(start), dtype=bool)
    new_stroke[1:] = np.abs(start[1:] - end[:-1]).max(axis=1, initial=0) > 1e-6
    kept = np.column_stack([new_stroke, np.ones_like(new_stroke)])
    ends_stroke = np.column_stack([np.zeros_like(new_stroke), np.roll(new_stroke, -1)])
    path: QPainterPath = pg.arrayToQPath(*spots[kept].T, connect=~ends_stroke[kept])
    return path
