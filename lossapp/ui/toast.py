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
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), window.width() * 2 // 3)
        self.setWordWrap(width < self.sizeHint().width())
        self.resize(width, max(self.heightForWidth(width), 0) or self.sizeHint().height())
        self.move(window.width() - self.width() - 8, 4)  # clear of the plots
        self.show()
        self.raise_()
        self._timer.start(1500 + 40 * len(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
