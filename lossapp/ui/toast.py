"""A short confirmation that needs no answer."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        window = self.window()
        self.setText(text)
        self.setWordWrap(len(text) > 80)
        self.adjustSize()
        self.move((window.width() - self.width()) // 2, window.height() * 3 // 4 - self.height())
        self.show()
        self.raise_()
        self._timer.start(1500 + 40 * len(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
