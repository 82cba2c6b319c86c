"""How a page's controls and plots make edits. All the edits of one gesture undo together."""

from collections.abc import Callable

from PySide6.QtGui import QAction

from lossapp.framework.controls import Changes


class Gestures:
    def __init__(
        self, apply: Callable[[Changes, object], None], let_go: Callable[[], None]
    ) -> None:
        self.holding_axes = False
        self.figure_actions: list[QAction] = []  # for every plot's context menu
        self.last_slider = ""  # the key of the one that was touched last
        self.current = object()
        self._apply, self._let_go = apply, let_go

    def begin(self, hold_axes: bool = False) -> None:
        self.current = object()
        self.holding_axes = hold_axes

    def edit(self, changes: Changes) -> None:
        self._apply(changes, self.current)

    def edit_once(self, changes: Changes) -> None:
        self.begin()
        self.edit(changes)
        self.begin()

    def end(self) -> None:
        self.begin()
        self._let_go()
