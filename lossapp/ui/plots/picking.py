"""A canvas whose titles open menus of the table's other columns."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF
from PySide6.QtWidgets import QMenu, QWidget

from lossapp.framework.columns import Part
from lossapp.framework.screen import Plot
from lossapp.ui.errors import reported
from lossapp.ui.gestures import Gestures
from lossapp.ui.plots.zooming import ZoomingCanvas
from lossapp.ui.theme import Theme

ARROW_ROOM = 18


class PickingCanvas(ZoomingCanvas):
    """An arrow after a title says that it can be pressed. Exported figures have none."""

    def __init__(self, gestures: Gestures, parent: QWidget) -> None:
        super().__init__(gestures, parent)
        self._parts: dict[str, Part] = {}  # by the title that picks it

    def show_plot(self, plot: Plot, gutter: float, theme: Theme) -> None:
        wanted = {
            "bottom": plot.x.picks,
            "left": plot.y.picks,
            "top": plot.picks_classes and "classes",
        }
        offered = self._gestures.columns.offered if any(wanted.values()) else ()
        parts = {side: part for side, each in wanted.items() for part in offered if part == each}
        if parts != self._parts:
            self._parts = parts
            self.resetCachedContent()
            self.viewport().update()
        super().show_plot(plot, gutter, theme)

    def picker_box(self, part: Part) -> QRectF | None:
        """Around the title and its arrow."""
        side = next((side for side, each in self._parts.items() if each == part), None)
        if side is None or self.transform is None:
            return None
        box, room = self.title_box(side), self.transform.theme.px(ARROW_ROOM)
        return box.adjusted(0, -room, 0, 0) if side == "left" else box.adjusted(0, 0, room, 0)

    def picker_under(self, spot: QPointF) -> Part | None:
        boxes = ((part, self.picker_box(part)) for part in self._parts.values())
        return next((part for part, box in boxes if box and box.contains(spot)), None)

    def open_picker(self, part: Part) -> None:
        if (box := self.picker_box(part)) and self.transform:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            size = self.transform.theme.px(16)  # the class sees it
            menu.setStyleSheet(f"QMenu {{ font-size: {size}px; menu-scrollable: 1 }}")
            self._gestures.columns.fill(menu, part)
            menu.popup(self.mapToGlobal(box.bottomLeft().toPoint()))

    @reported
    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        super().drawBackground(painter, exposed)
        for side, part in self._parts.items():
            if (box := self.picker_box(part)) and self.transform:
                theme = self.transform.theme
                size = theme.px(5)
                middle = (
                    QPointF(box.center().x(), box.top() + 1.6 * size)
                    if side == "left"
                    else QPointF(box.right() - 1.4 * size, box.center().y())
                )
                corners = (QPointF(-1, -0.5), QPointF(1, -0.5), QPointF(0, 0.8))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.text("blue"))
                painter.drawPolygon(QPolygonF([middle + each * size for each in corners]))
