"""The keys while presenting: a clicker's arrows step through the scenes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QListWidget, QWidget

from lossapp.ui.lectures.board import Board
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.menus import shortcuts
from lossapp.ui.widgets import after_typing
from lossapp.ui.window import Window


class Clicker(QObject):
    """Its keys are shortcuts, which come before any control but a text box. Tab suspends them."""

    def __init__(
        self, window: Window, scenes: Scenes, board: Board, swap: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._window, self._board, self._on = window, board, False
        self._scenes = scenes
        self._arrows = [
            self._action(partial(self.step, 1), "Right", "Space"),
            self._action(partial(self.step, -1), "Left"),
            self._action(partial(self._slide, 1), "Up"),
            self._action(partial(self._slide, -1), "Down"),
            self._action(partial(self._slide, 10), "Shift+Up"),
            self._action(partial(self._slide, -10), "Shift+Down"),
        ]
        self.actions = [
            *self._arrows,
            self._action(partial(self._tab, True), "Tab"),
            self._action(partial(self._tab, False), "Shift+Tab"),
            self._action(swap, "S"),
            self._action(partial(board.take, "pen"), "P"),
            self._action(partial(board.take, "pointer"), "L"),
            self._action(board.erase, "E"),
            self._action(lambda: board.set_blank(not board.blank), "B", "."),
        ]
        scenes.shown.connect(self._take_keys)

    def switch(self, on: bool) -> None:
        qt = QApplication.instance()
        assert isinstance(qt, QApplication)
        self._on = on
        if on:
            self._window.addActions(self.actions)
            qt.focusChanged.connect(self._focus_changed)
            self._take_keys()
        else:
            qt.focusChanged.disconnect(self._focus_changed)
            for action in self.actions:
                self._window.removeAction(action)

    def step(self, steps: int) -> None:
        """A blank screen first comes back as it was."""
        if self._board.blank:
            self._board.set_blank(False)
        else:
            self._scenes.step(steps)

    def _action(self, run: Callable[[], None], *keys: str) -> QAction:
        action = QAction(self)
        action.setShortcuts(shortcuts(keys))
        action.triggered.connect(after_typing(run))
        return action

    def _take_keys(self) -> None:
        """The focus shows which slider Up and Down will move."""
        if self._on and not isinstance(self._window.focusWidget(), QListWidget):
            controls = self._window.page.controls
            slider = controls.last_slider.slider if controls.last_slider else controls
            (self._window.stack if self._window.on_text else slider).setFocus()
        self._enable_arrows(True)

    def _focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        self._enable_arrows(True)

    def _enable_arrows(self, enabled: bool) -> None:
        for action in self._arrows:
            action.setEnabled(enabled)

    def _slide(self, presses: int) -> None:
        if isinstance(scenes := self._window.focusWidget(), QListWidget):
            scenes.setCurrentRow(min(max(scenes.currentRow() - presses, 0), scenes.count() - 1))
        elif (cell := self._window.page.controls.last_slider) and cell.isVisible():
            cell.step(presses)

    def _tab(self, forwards: bool) -> None:
        self._window.focusNextPrevChild(forwards)
        self._enable_arrows(False)
