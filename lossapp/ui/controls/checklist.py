"""One button for many options: its menu stays open while they are ticked."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from lossapp.framework.controls import Checklist
from lossapp.i18n import _
from lossapp.ui.controls.cell import Cell
from lossapp.ui.gestures import Gestures
from lossapp.ui.widgets import PushButton, column, label, literal, row

WIDEST = 220  # of an option's title


class ChecklistCell(Cell):
    def __init__(self, gestures: Gestures, parent: QWidget) -> None:
        super().__init__(gestures, parent)
        self._title = label()
        self.menu = _TickingMenu(self)
        self.every = self.menu.addAction(_("All"), lambda: self._choose(tuple(self.ticks)))
        self.only = self.menu.addMenu(_("Only one"))
        self.menu.addSeparator()
        self.ticks: dict[Any, QAction] = {}
        self.button = PushButton("", lambda: None, "option")
        self.button.setMenu(self.menu)
        self.setLayout(column(self._title, row(self.button, None), None, spacing=0))

    def show_control(self) -> None:
        control = self.knob.control
        assert isinstance(control, Checklist)
        self._title.setText(control.label)
        self._title.setFixedHeight(self.theme.px(27))
        for action in (*self.ticks.values(), *self.only.actions()):
            self.menu.removeAction(action)
            self.only.removeAction(action)
            action.deleteLater()
        self.ticks = {}
        for option, title in control.options.items():
            text = self.fontMetrics().elidedText(
                " ".join(title.split()), Qt.TextElideMode.ElideMiddle, self.theme.px(WIDEST)
            )
            self.only.addAction(literal(text), partial(self._choose, (option,)))
            self.ticks[option] = self.menu.addAction(literal(text), partial(self._toggle, option))
            self.ticks[option].setCheckable(True)

    def show_value(self) -> None:
        for option, action in self.ticks.items():
            action.setChecked(option in self.knob.value)
        text = _("{chosen} of {count}").format(chosen=len(self.knob.value), count=len(self.ticks))
        self.button.setText(f"{text} ▼")
        self.button.setAccessibleName(f"{self.knob.control.label}: {text}")

    def focus_chain(self) -> list[QWidget]:
        return [self.button]

    def least_width(self) -> int:
        return max(self.button.sizeHint().width() + 3, self._title.sizeHint().width())

    def _toggle(self, option: Any) -> None:
        self._choose(
            tuple(each for each in self.ticks if (each in self.knob.value) != (each == option))
        )

    def _choose(self, options: tuple[Any, ...]) -> None:
        if set(options) != set(self.knob.value):
            self.set_value(options)
        if set(options) != set(self.knob.value):  # it was refused
            why = self.knob.control.help if options else _("At least one must stay ticked.")
            QToolTip.showText(self.mapToGlobal(self.rect().topRight()), why, self)
        self.show_value()  # a press toggles its tick even when the State does not change


class _TickingMenu(QMenu):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        under = self.actionAt(event.position().toPoint())
        if not (under is self.activeAction() and self._ticked()):
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() == Qt.Key.Key_Space and self._ticked()):
            super().keyPressEvent(event)

    def _ticked(self) -> bool:
        action = self.activeAction()
        if not (action and action.isCheckable()):
            return False
        action.trigger()
        return True
