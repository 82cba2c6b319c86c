"""A box for typed text."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lossapp.framework.controls import TextBox
from lossapp.ui.controls.cell import Cell
from lossapp.ui.gestures import Gestures
from lossapp.ui.widgets import LineEdit, column, label, set_style_flag


class TextCell(Cell):
    stretches = True

    def __init__(self, gestures: Gestures, parent: QWidget) -> None:
        super().__init__(gestures, parent)
        self._title = label()
        self.box = _UnderlinedEdit(self)
        self.box.setObjectName("code")
        self.box.textEdited.connect(self._typed)
        self.setLayout(column(self._title, self.box, None, spacing=0))

    def show_control(self) -> None:
        control = self.knob.control
        assert isinstance(control, TextBox)
        self._title.setText(control.label)
        self._title.setFixedHeight(self.theme.px(27))
        self.box.setAccessibleName(control.label)
        self.box.setMaxLength(control.longest)
        set_style_flag(self.box, "wrong", control.mistake is not None)
        self.box.update()

    def show_value(self) -> None:
        if self.box.text() != self.knob.value:
            self.box.setText(self.knob.value)

    def focus_chain(self) -> list[QWidget]:
        return [self.box]

    def least_width(self) -> int:
        return self.theme.px(280)

    def _typed(self, text: str) -> None:
        self.box.setModified(False)  # the document has it now, and undoes it
        self.gestures.edit(self.knob.edit(text))


class _UnderlinedEdit(LineEdit):
    def __init__(self, cell: TextCell) -> None:
        super().__init__()
        self._cell = cell

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._cell.gestures.begin()
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        control, theme = self._cell.knob.control, self._cell.theme
        if not isinstance(control, TextBox) or control.mistake is None:
            return
        # The caret is the one character whose place is known, however far the text has scrolled.
        advance = self.fontMetrics().horizontalAdvance
        origin = self.cursorRect().center().x() - advance(self.text()[: self.cursorPosition()])
        start, end = (origin + advance(self.text()[:index]) for index in control.mistake)
        bottom = self.height() - theme.px(4)
        line = QRect(
            QPoint(start, bottom - theme.px(2)), QPoint(max(end, start + theme.px(9)), bottom)
        )
        with QPainter(self) as painter:
            painter.fillRect(line, theme.text("vermilion"))
