"""One plot as a pyqtgraph view: two axes, a cached layer of still marks and a live one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from msgspec.structs import astuple
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView, QWidget

from lossapp.lesson.marks import Label, Mark
from lossapp.lesson.screen import Plot
from lossapp.ui.plots.painting import Brush, Stage
from lossapp.ui.plots.rulers import TITLE_ROOM, Ruler
from lossapp.ui.plots.scales import Scale
from lossapp.ui.theme import Theme


class Layer(pg.GraphicsObject):  # type: ignore[misc]
    """Many marks in one item: an item for each costs more than the painting does."""

    def __init__(self, vectors: bool) -> None:
        super().__init__()
        self.vectors = vectors
        self.marks: Sequence[Mark] = ()
        self.stage: Stage | None = None
        self.title = ""
        self._box = QRectF()

    def set_stage(self, stage: Stage, box: QRectF) -> None:
        self.prepareGeometryChange()
        self.stage, self._box = stage, box
        self.update()

    def set_marks(self, marks: Sequence[Mark]) -> None:
        if len(marks) != len(self.marks) or not all(map(look_alike, marks, self.marks)):
            self.update()
        self.marks = marks

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self.stage is None:
            return
        if self.title:
            theme, left = self.stage.theme, self.stage.box.left()
            font = theme.font(15, bold=True)
            room = self._box.width() - left
            painter.setFont(font)
            painter.setPen(theme.text("ink"))
            title = QFontMetricsF(font).elidedText(self.title, Qt.TextElideMode.ElideRight, room)
            painter.drawText(round(left), round(self.stage.box.top()) - theme.px(11), title)
        Brush(painter, self.stage, self.vectors).paint(self.marks)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """With `vectors`, nothing is cached as pixels, and `export` gives true vector output."""

    def __init__(self, parent: QWidget | None = None, vectors: bool = False) -> None:
        super().__init__(parent, background=None)
        self.plot: Plot | None = None
        self.stage: Stage | None = None
        self._setting: object = None
        self._before: Sequence[Mark] = ()
        self._left, self._bottom = Ruler("left"), Ruler("bottom")
        self._still, self._live = Layer(vectors), Layer(vectors)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAcceptDrops(False)
        for item in (self._left, self._bottom, self._still, self._live):
            self.addItem(item)
            if not vectors and item is not self._live:
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_plot(self, plot: Plot, gutter: float, theme: Theme) -> None:
        self.plot = plot
        setting = (plot.x, plot.y, plot.title, plot.equal, gutter, theme, self.size())
        if setting != self._setting:
            self._setting = setting
            self._lay_out(plot, gutter, theme)

        shapes = [mark for mark in plot.marks if not isinstance(mark, Label)]
        labels = [mark for mark in plot.marks if isinstance(mark, Label)]
        still = 0
        for now, before in zip(shapes, self._before, strict=False):
            if not look_alike(now, before):
                break
            still += 1
        if still == len(shapes):  # a pause in a drag is no reason to rebuild the cache
            still = min(still, len(self._still.marks))
        self._before = shapes
        self._still.set_marks(shapes[:still])
        self._live.set_marks([*shapes[still:], *labels])

    def export(self, painter: QPainter, target: QRectF) -> None:
        self.scene().render(painter, target, QRectF(self.rect()))

    def _lay_out(self, plot: Plot, gutter: float, theme: Theme) -> None:
        whole = QRectF(self.rect())
        under = theme.px(8 if plot.x.hidden else 28 + (TITLE_ROOM if plot.x.label else 0))
        box = whole.adjusted(
            round(gutter), theme.px(32 if plot.title else 14), -theme.px(20), -under
        )
        box.setSize(box.size().expandedTo(QRectF(0, 0, 10, 10).size()))
        if plot.equal:
            width, height = (high - low for low, high in (plot.x.span, plot.y.span))
            unit = min(box.width() / width, box.height() / height)
            across, down = (box.width() - unit * width) // 2, (box.height() - unit * height) // 2
            box.adjust(across, down, -across, -down)
        x, y = Scale.of(plot.x, box.left(), box.right()), Scale.of(plot.y, box.bottom(), box.top())
        self.stage = Stage(x, y, theme)
        self.setBackground(theme.colour("paper"))
        self._left.show_axis(
            plot.y, y, QRectF(box.left() - gutter, box.top(), gutter, box.height()), theme
        )
        self._bottom.show_axis(
            plot.x, x, QRectF(box.left(), box.bottom(), box.width(), under), theme
        )
        self._still.title = plot.title
        self._still.set_stage(self.stage, whole)
        self._live.set_stage(self.stage, whole)


def look_alike(one: Mark, other: Mark) -> bool:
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
