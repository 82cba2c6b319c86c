"""Small makers of widgets and layouts."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

Part = QWidget | QLayout | None  # None is empty space that stretches


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Plain text always: Qt would otherwise take a column named <b> for markup."""
    made = QLabel(text)
    made.setObjectName(kind)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    return made


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


def finish_typing() -> None:
    """Let a number that was typed without Enter take effect."""
    for window in QApplication.topLevelWidgets():
        box = window.focusWidget()
        if isinstance(box, QLineEdit) and box.isModified():
            box.editingFinished.emit()
            box.clearFocus()  # for a table's cell


def after_typing(command: Callable[[], object]) -> Callable[[], None]:
    def run() -> None:
        finish_typing()
        command()

    return run


def on_delete_key(widget: QWidget, delete: Callable[[], None]) -> None:
    """Not Qt's standard key: that has Ctrl+D on X11, and lacks the key that a Mac calls delete."""
    shortcut = QShortcut(widget)
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setKeys([QKeySequence("Del"), QKeySequence("Backspace")])
    shortcut.activated.connect(delete)


def takes_window_key(event: QEvent) -> bool:
    """Whether a text box is about to take Undo or Redo away from the window.

    Under X11 it would take Ctrl+U and Ctrl+K as well, and erase its text with them.
    """
    keys = QKeySequence.StandardKey
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and any(
            map(
                event.matches, (keys.Undo, keys.Redo, keys.DeleteCompleteLine, keys.DeleteEndOfLine)
            )
        )
    )


class LineEdit(QLineEdit):
    """Leaves Undo and Redo to the window, unless there is unfinished typing to undo."""

    def event(self, event: QEvent) -> bool:
        undoes = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        left = takes_window_key(event) and not (undoes and self.isModified())
        return not left and super().event(event)


class TextEdit(QPlainTextEdit):
    """Each keystroke goes to the document, so Undo and Redo are always the window's."""

    def event(self, event: QEvent) -> bool:
        return not takes_window_key(event) and super().event(event)


class PushButton(QPushButton):
    """Takes the focus from the keyboard only, so that a click leaves no ring behind."""

    def __init__(self, text: str, pressed: Callable[[], object], kind: str = "") -> None:
        super().__init__(literal(text))
        self.setObjectName(kind)
        self.setAutoDefault(True)  # Enter presses it, as Space does
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(after_typing(pressed))

    def set_primary(self, primary: bool) -> None:
        set_style_flag(self, "primary", primary)


def set_style_flag(widget: QWidget, name: str, value: bool) -> None:
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def row(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, spacing)


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
