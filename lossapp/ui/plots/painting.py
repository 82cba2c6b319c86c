"""Paints marks. The same code draws on screen, into images and into vector files."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import isnan

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF

from lossapp.compute.arrays import Array
from lossapp.compute.clipping import clipped, joined
from lossapp.framework import marks
from lossapp.framework.marks import Dash, Mark, Values
from lossapp.ui.plots.labels import Edges, paint_labels
from lossapp.ui.plots.passage import paint_passage
from lossapp.ui.plots.pens import Glyph, faded, pen, sprite
from lossapp.ui.plots.transform import Transform
from lossapp.ui.plots.words import paint_words
from lossapp.ui.theme import Theme, style_of

FEW = 40  # labels dodge a scatter of up to this many points
CROWD = 120  # over more points than this, a label needs a stronger backing
PIECE = 40  # segments; Qt's time for a thick line grows faster than its length
FAR = 5000  # pixels off the plot, for which a solid line is sooner painted than cut


class MarkPainter:
    """On screen it may stamp cached pictures of the points."""

    def __init__(self, painter: QPainter, transform: Transform, vectors: bool) -> None:
        self.painter, self.transform, self.theme, self.vectors = (
            painter,
            transform,
            transform.theme,
            vectors,
        )
        self.box = transform.box
        self._density = painter.device().devicePixelRatioF()
        self._clip = self.box.adjusted(-1, -2, 2, 2).toAlignedRect()
        self.reach = (-50.0, max(transform.edges[2:]) + 50)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, shown: Iterable[Mark], clear_of: Sequence[Mark] = ()) -> None:
        """Labels go last, and keep clear of the handles, stars and data in `clear_of`."""
        labels, clipping = [], False
        with np.errstate(all="ignore"):
            for mark in shown:
                if isinstance(mark, marks.Label):
                    labels.append((mark, *self.transform.pixel(mark.x, mark.y)))
                    continue
                if clipping == isinstance(mark, marks.Points | marks.Handle):
                    clipping = not clipping  # a point on the edge is shown whole
                    self.painter.setClipRect(self._clip)
                    self.painter.setClipping(clipping)
                getattr(self, type(mark).__name__.lower())(mark)
            self.painter.setClipping(False)
            if labels:
                obstacles = [edges for mark in clear_of for edges in self._obstacles(mark)]
                anchored = any(label.anchored for label, _, _ in labels)
                curves = self._along_curves(clear_of if anchored else ())
                crowded = any(isinstance(m, marks.Points) and len(m.x) > CROWD for m in clear_of)
                edges = self.transform.edges
                paint_labels(self.painter, labels, edges, obstacles, curves, crowded, self.theme)

    def _along_curves(self, shown: Iterable[Mark]) -> Array:
        """Spots on the bold curves. Contours are everywhere, and a tangent is never still."""
        spots = [np.empty((0, 2))]
        for mark in shown:
            if isinstance(mark, marks.Curve) and mark.width > 1 and len(mark.x) > 2:
                ends = self.transform.spots(mark.x, mark.y)
                spots += [ends, (ends[1:] + ends[:-1]) / 2]
        return np.concatenate(spots)

    def _obstacles(self, mark: Mark) -> list[Edges]:
        if isinstance(mark, marks.Handle):
            spots = [self.transform.pixel(mark.x, mark.y)]
        elif (
            isinstance(mark, marks.Points)
            and len(mark.x) <= FEW
            and (mark.rows is not None or mark.shape == "star")
        ):
            spots = self.transform.spots(mark.x, mark.y).tolist()
        else:
            return []
        reach = self.theme.scale * mark.size / 2
        return [(x - reach, y - reach, x + reach, y + reach) for x, y in spots]

    def curve(self, mark: marks.Curve) -> None:
        spots = self.transform.spots(mark.x, mark.y)
        if len(spots) < 2:
            return
        dash = mark.dash or style_of(mark.role)[1]
        self.painter.setPen(pen(self.theme, mark.role, mark.width, dash, mark.opacity))
        plain = dash == "solid" and not self.vectors
        in_pieces = plain and mark.opacity == 1 and mark.width > 1
        if self._within_reach(spots, dash):
            self._polyline(spots, in_pieces)
            return
        if (np.abs(spots) > self.reach[1]).any():
            spots = joined(*clipped(spots[:-1], spots[1:], *self.reach))
        if plain and mark.width <= 1 < self.theme.line(mark.width) * self._density:
            # Past one pixel, a path of contours is slow. They are too thin for joints to show.
            rows = np.hstack([spots[:-1], spots[1:]])
            self._lines(rows[~np.isnan(rows).any(axis=1)])
            return
        gaps = [-1, *np.flatnonzero(np.isnan(spots[:, 0] + spots[:, 1])).tolist(), len(spots)]
        for gap, next_gap in pairwise(gaps):
            if next_gap - gap > 2:
                self._polyline(spots[gap + 1 : next_gap], in_pieces)

    def _polyline(self, spots: Array, in_pieces: bool) -> None:
        """Pieces overlap by a segment, which would show in a dashed or a faded line."""
        if len(spots) == 2:  # as a line it is painted several times sooner than as a path
            self.painter.drawLine(QLineF(*spots.ravel().tolist()))
            return
        size = PIECE if in_pieces else len(spots)
        for first in range(0, len(spots) - 2, size):
            self.painter.drawPolyline(_polygon(spots[first : first + size + 2]))

    def _lines(self, rows: Array) -> None:
        """Separate lines rasterise far faster than one path that crosses itself."""
        if len(rows):
            ends = _polygon(rows.reshape(-1, 2))
            self.painter.drawLines(ends.data(), len(rows))

    def segments(self, mark: marks.Segments) -> None:
        if not len(mark.x0):
            return
        rows = self._ends(mark.x0, mark.y0, mark.x1, mark.y1)
        if not self._within_reach(rows, mark.dash):
            rows = np.hstack(clipped(rows[:, :2], rows[:, 2:], *self.reach))
        if not len(rows):
            return
        self.painter.setPen(pen(self.theme, mark.role, mark.width, mark.dash, mark.opacity))
        self._lines(rows)
        if mark.arrows:
            self._arrow_heads(rows[:, :2], rows[:, 2:], mark)

    def area(self, mark: marks.Area) -> None:
        spots = np.clip(self.transform.spots(mark.x, mark.y), -1e5, 1e5)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(faded(self.theme, mark.role, mark.opacity))
        self.painter.drawPolygon(_polygon(spots[~np.isnan(spots).any(axis=1)]))

    def boxes(self, mark: marks.Boxes) -> None:
        corners = self._ends(mark.x0, mark.y0, mark.x0 if mark.x1 is None else mark.x1, mark.y1)
        if mark.x1 is None:
            side = np.abs(corners[:, 3] - corners[:, 1])
            corners[:, 2] += np.where(corners[:, 0] + side > self.box.right(), -side, side)
        corners = np.minimum(np.maximum(corners, self.reach[0]), self.reach[1])
        fill = faded(self.theme, mark.role, mark.opacity)
        whole_pixels = max(round(self.theme.line(1)), 1)
        edge = (
            QPen(self.theme.colour(mark.role), whole_pixels) if mark.outline else Qt.PenStyle.NoPen
        )
        self.painter.setPen(edge)
        self.painter.setBrush(fill)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.drawRects(
            [
                QRectF(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))
                for x0, y0, x1, y1 in corners.tolist()
                if not isnan(x0 + y0 + x1 + y1)
            ]
        )
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def shading(self, mark: marks.Shading) -> None:
        paper, tints = _tints(self.theme, mark.roles)
        weights = mark.weights[::-1].reshape(-1, len(mark.roles))
        pixels = np.fmax(np.fmin(paper + weights.dot(tints), 255), 0).astype(np.uint8)
        pixels = pixels.reshape(*mark.weights.shape[:2], 4)
        image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_RGBX8888)
        (left, bottom), (right, top) = self.transform.spots(mark.x_span, mark.y_span).clip(
            -1e6, 1e6
        )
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
        self.painter.setClipRect(self._clip)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def points(self, mark: marks.Points) -> None:
        spots = self.transform.spots(mark.x, mark.y)
        left, top, right, bottom = self.transform.edges
        inside = (spots >= (left - 1, top - 1)) & (spots <= (right + 1, bottom + 1))
        seen = spots[inside[:, 0] & inside[:, 1]]
        self._stamp(seen, Glyph(mark.role, mark.shape, mark.size, hollow=mark.hollow))

    def handle(self, mark: marks.Handle) -> None:
        if not mark.size:
            return
        spot = np.array([self.transform.pixel(mark.x, mark.y)])
        self._stamp(spot, Glyph(mark.role, mark.shape, mark.size, halo=mark.move is not None))

    def passage(self, mark: marks.Passage) -> None:
        paint_passage(self.painter, mark, self.transform)

    def words(self, mark: marks.Words) -> None:
        paint_words(self.painter, mark, self.transform)

    def _stamp(self, spots: Array, glyph: Glyph) -> None:
        if self.vectors:
            for x, y in spots.tolist():
                glyph.paint(self.painter, x, y, self.theme)
            return
        picture, half = sprite(glyph, self.theme, self._density)
        stamp = self.painter.drawPixmap
        for x, y in zip(*np.rint(spots - half).astype(int).T.tolist(), strict=True):
            stamp(x, y, picture)

    def _arrow_heads(self, start: Array, end: Array, mark: marks.Segments) -> None:
        length = np.hypot(*(end - start).T)[:, None]
        long_enough = length[:, 0] > 2
        along = (end - start) / length * np.minimum(self.theme.line(3 + 2.5 * mark.width), length)
        across = along[:, ::-1] * (0.55, -0.55)
        heads = np.stack([end + along / 4, end - along + across, end - along - across], axis=1)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(faded(self.theme, mark.role, mark.opacity))
        for head in heads[long_enough].tolist():
            self.painter.drawConvexPolygon([QPointF(*corner) for corner in head])

    def _ends(self, x0: Values, y0: Values, x1: Values, y1: Values) -> Array:
        """A row of four pixels for each pair of points."""
        return np.concatenate([self.transform.spots(x0, y0), self.transform.spots(x1, y1)], axis=1)

    def _within_reach(self, spots: Array, dash: Dash) -> bool:
        """False for NaN too."""
        spare = FAR if dash == "solid" and not self.vectors else 0
        return bool(np.abs(spots).max() <= self.reach[1] + spare)


@lru_cache(maxsize=32)
def _tints(theme: Theme, roles: tuple[str, ...]) -> tuple[Array, Array]:
    """The paper's colour, and how far each role's is from it."""
    paper = np.array(theme.colour("paper").getRgb(), dtype=float)
    return paper, np.array([theme.colour(role).getRgb() for role in roles]) - paper


def _polygon(spots: Array) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(len(spots))
    if len(spots):
        pg.functions.ndarray_from_qpolygonf(polygon)[:] = spots
    return polygon
