"""The title and formulas above the plots, for when the guide is put away."""

import math

from PySide6.QtCore import QPointF, QRect, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lossapp.framework.markup import line, plain_title
from lossapp.framework.screen import Formula
from lossapp.ui.formula import FormulaList
from lossapp.ui.richtext import fitting, rich_text
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import row

MOST_FORMULAS = 2
TITLE_SIZE, LEAST_SIZE = 22, 13
HEIGHT, TALLEST = 54, 66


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
            self.setAccessibleName(plain_title(text))
            self._take_room()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._take_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_title(painter, self._text, self.rect(), TITLE_SIZE, self._theme)

    def _take_room(self) -> None:
        theme = self._theme
        needed = math.ceil(
            rich_text(line(self._text, bold=True), TITLE_SIZE, self.width(), theme).height
        )
        self.setFixedHeight(min(max(needed, theme.px(HEIGHT)), theme.px(TALLEST)))


def paint_title(painter: QPainter, title: str, box: QRect, size: int, theme: Theme) -> None:
    """Wrapped, in the largest type that fits. Only a title of several hundred letters is cut."""
    while True:
        text = fitting(
            line(title, bold=True), QSizeF(box.size()), range(size, LEAST_SIZE - 1, -1), theme
        )
        if text.height <= box.height() or len(title) <= 10:
            break
        title = title[: min(len(title), 1000) * 9 // 10].rstrip() + "…"
    text.paint(painter, QPointF(box.left(), box.top() + max(box.height() - text.height, 0) / 2))
