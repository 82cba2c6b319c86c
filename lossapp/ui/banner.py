"""The title and formulas above the plots, for when the guide is put away."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lossapp.framework.screen import Formula
from lossapp.ui.formula import FormulaList
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import row

MOST_FORMULAS = 2
TITLE_SIZE, LEAST_SIZE = 22, 13
HEIGHT, TALLEST = 54, 66
WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = Title()
        self.formulas = FormulaList()
        self.formulas.setLayout(row(spacing=28))
        layout = row(self.title, self.formulas, spacing=20)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_title(self, title: str, formulas: list[Formula], theme: Theme) -> None:
        if not self.isHidden():
            self.formulas.show_formulas(formulas[:MOST_FORMULAS], theme)
            self.formulas.setFixedHeight(theme.px(HEIGHT))
            self.title.show_text(title, theme)


class Title(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._text, self._theme = "", Theme()

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, theme: Theme) -> None:
        if (text, theme) != (self._text, self._theme):
            self._text, self._theme = text, theme
            self.setAccessibleName(text)
            self._take_room()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._take_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_title(painter, self._text, self.rect(), TITLE_SIZE, self._theme)

    def _take_room(self) -> None:
        theme = self._theme
        needed = _extent(self._text, self.width(), TITLE_SIZE, theme).height()
        self.setFixedHeight(min(max(needed, theme.px(HEIGHT)), theme.px(TALLEST)))


def paint_title(painter: QPainter, title: str, box: QRect, size: int, theme: Theme) -> None:
    """Wrapped, in the largest type that fits. Only a title of several hundred letters is cut."""

    def fits(text: str) -> bool:
        extent = _extent(text, box.width(), size, theme)
        return extent.boundedTo(box.size()) == extent

    text = " ".join(title[:2000].split())
    while size > LEAST_SIZE and not fits(text):
        size -= 1
    while len(text) > 10 and not fits(text):
        text = text[: len(text) * 9 // 10].rstrip() + "…"
    painter.setFont(theme.font(size, bold=True))
    painter.setPen(theme.text("ink"))
    painter.drawText(box, WRAPPED, text)


@lru_cache(maxsize=64)
def _extent(text: str, width: int, size: int, theme: Theme) -> QSize:
    metrics = QFontMetrics(theme.font(size, bold=True))
    return metrics.boundingRect(QRect(0, 0, width, 0), WRAPPED, text[:2000]).size()
