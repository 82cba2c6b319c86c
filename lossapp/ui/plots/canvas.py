"""One plot as a pyqtgraph view: the axes and still marks are cached, and the rest painted live."""

import re
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from msgspec.structs import astuple
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QWidget

from lossapp.framework.marks import Label, Mark
from lossapp.framework.screen import Plot
from lossapp.ui.errors import reported
from lossapp.ui.lines import one_line
from lossapp.ui.plots.axes import TITLE_ROOM, PlotAxis
from lossapp.ui.plots.painting import MarkPainter
from lossapp.ui.plots.transform import Transform, view_range
from lossapp.ui.theme import Theme


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Marks are painted in two passes: a scene item for each would cost more than the painting."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, background=None)
        self.plot: Plot | None = None
        self.transform: Transform | None = None
        self._setting: object = None
        self._shapes: Sequence[Mark] = ()
        self._labels: Sequence[Mark] = ()
        self._still = 0  # so many of the shapes are in the cached background
        self._live_title = False  # it changes, as an equation does, and so is not in there
        self.view = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self._axes = PlotAxis("left", self.view), PlotAxis("bottom", self.view)
        self._background = QPixmap()
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        for widget in (self, self.viewport()):
            widget.setAcceptDrops(False)  # a dropped file is for the window
        for item in (self.view, *self._axes):
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
            self.addItem(item)

    def show_plot(self, plot: Plot, gutter: float, theme: Theme) -> None:
        retitled = self.plot is not None and plot.title != self.plot.title
        self.plot = plot
        shapes = [mark for mark in plot.marks if not isinstance(mark, Label)]
        labels = [mark for mark in plot.marks if isinstance(mark, Label)]
        still = _unchanged(shapes, self._shapes)
        moved = not still == len(shapes) == len(self._shapes)
        relabelled = not _unchanged(labels, self._labels) == len(labels) == len(self._labels)
        self._shapes, self._labels = shapes, labels

        # With a picker's arrow after it, or in 3D, a title is always part of the background.
        title = plot.title if plot.picks_classes or plot.angle else bool(plot.title)
        setting = (plot.x, plot.y, title, plot.equal, plot.square, gutter, theme, self.size())
        if setting != self._setting:
            self._setting, self._live_title = setting, False
            self._lay_out(plot, gutter, theme)
            self._cache(still)
        elif (moved and still != self._still) or (retitled and not self._live_title):
            self._live_title |= retitled
            self._cache(still)
        elif moved or relabelled or retitled:
            self.viewport().update()

    def export(self, painter: QPainter) -> None:
        """Paint all of it as vectors, with its top left corner at the painter's origin."""
        if self.transform:
            self._paint_axes(painter)
            self._paint_title(painter)
            marks = [mark for mark in (*self._shapes, *self._labels) if not mark.button]
            MarkPainter(painter, self.transform, vectors=True).paint(marks, self._shapes)

    @reported
    def paintEvent(self, event: QPaintEvent) -> None:
        """No item has anything to paint, so this goes round the scene."""
        whole, ratio = QRectF(self.rect()), self.devicePixelRatioF()
        if self._background.isNull() or self._background.devicePixelRatio() != ratio:
            self._background = QPixmap(self.size() * ratio)
            self._background.setDevicePixelRatio(ratio)
            with QPainter(self._background) as painter:
                self.drawBackground(painter, whole)
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self._background)
            self.drawForeground(painter, whole)

    def resetCachedContent(self) -> None:
        self._background = QPixmap()

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        if self.transform:
            painter.fillRect(exposed, self.transform.theme.colour("paper"))
            self._paint_axes(painter)
            if not self._live_title:
                self._paint_title(painter)
            MarkPainter(painter, self.transform, vectors=False).paint(self._shapes[: self._still])

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if self.transform:
            if self._live_title:
                self._paint_title(painter)
            live = [*self._shapes[self._still :], *self._labels]
            MarkPainter(painter, self.transform, vectors=False).paint(live, self._shapes)

    def _cache(self, still: int) -> None:
        self._still = still
        self.resetCachedContent()
        self.viewport().update()

    def _paint_axes(self, painter: QPainter) -> None:
        assert self.plot is not None
        for item, axis in zip(self._axes, (self.plot.y, self.plot.x), strict=True):
            if not axis.hidden:
                painter.save()
                painter.translate(item.pos())
                item.paint(painter)
                painter.restore()

    def _paint_title(self, painter: QPainter) -> None:
        assert self.transform is not None
        theme, box = self.transform.theme, self.transform.box
        title, font = self.fitting_title()
        painter.setFont(font)
        painter.setPen(theme.text("ink"))
        painter.drawText(QPointF(box.left(), box.top() - theme.px(11)), title)

    def title_box(self, side: str) -> QRectF:
        """Of the plot's own title at the "top", or of the "left" or the "bottom" axis."""
        assert self.transform is not None
        if side != "top":
            return self._axes[side == "bottom"].title_box()
        theme, box = self.transform.theme, self.transform.box
        title, font = self.fitting_title()
        width = QFontMetricsF(font).horizontalAdvance(title)
        return QRectF(box.left(), box.top() - theme.px(27), width, theme.px(TITLE_ROOM))

    def fitting_title(self) -> tuple[str, QFont]:
        assert self.plot is not None and self.transform is not None
        theme = self.transform.theme
        room = self.width() - self.transform.box.left() - theme.px(20) * self.plot.picks_classes
        title, font = one_line(self.plot.title, 15, True, room, theme)
        if title == self.plot.title:
            return title, font
        return re.sub(r" [-=+−·\d. ]+…$", " …", title), font  # half a number would be a wrong one

    def _lay_out(self, plot: Plot, gutter: float, theme: Theme) -> None:
        over = theme.px(32 if plot.title else 14)
        under = theme.px(8 if plot.x.hidden else 28 + (TITLE_ROOM if plot.x.label else 0))
        box = QRectF(self.rect()).adjusted(round(gutter), over, -theme.px(20), -under)
        box.setSize(box.size().expandedTo(QRectF(0, 0, 10, 10).size()))
        if plot.equal or plot.square:  # the box gives way, where the ViewBox would widen a range
            spans = (plot.x.span, plot.y.span) if plot.equal else ((0, 1), (0, 1))
            width, height = (high - low for low, high in spans)
            unit = min(box.width() / width, box.height() / height)
            across, down = (box.width() - unit * width) // 2, (box.height() - unit * height) // 2
            box = QRectF(box.left() + across, box.top() + down, unit * width, unit * height)
        self.view.setAspectLocked(False)
        self.view.setGeometry(box)
        self.view.setRange(xRange=view_range(plot.x), yRange=view_range(plot.y), padding=0)
        self.view.setAspectLocked(plot.equal)
        self.transform = Transform(self.view, (plot.x.log, plot.y.log), theme)
        left, bottom = self._axes
        left.show_axis(plot.y, QRectF(box.left() - gutter, box.top(), gutter, box.height()), theme)
        bottom.show_axis(plot.x, QRectF(box.left(), box.bottom(), box.width(), under), theme)


def _unchanged(now: Sequence[Mark], before: Sequence[Mark]) -> int:
    """How many marks at the start look as they did."""
    pairs = enumerate(zip(now, before, strict=False))
    return next((at for at, pair in pairs if not _look_alike(*pair)), min(len(now), len(before)))


def _look_alike(one: Mark, other: Mark) -> bool:
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    for mine, theirs in zip(astuple(one), astuple(other), strict=True):
        if mine is theirs or callable(mine):
            continue
        if isinstance(mine, np.ndarray) or isinstance(theirs, np.ndarray):
            if np.asarray(mine).tobytes() != np.asarray(theirs).tobytes():
                return False
        elif mine != theirs:
            return False
    return True
