"""The menu with which a teacher puts controls away."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lossapp.i18n import _
from lossapp.ui.controls.bar import knob_groups
from lossapp.ui.widgets import literal
from lossapp.ui.window import Window


class ControlsMenu(QMenu):
    def __init__(self, window: Window) -> None:
        super().__init__(_("&Controls on show"), window)
        self._window = window
        self.aboutToShow.connect(self.refill)

    def refill(self) -> None:
        self.clear()
        page = self._window.page
        main, more = (
            knob_groups(page.shown, page.state)
            if page.shown and not self._window.on_text
            else ([], [])
        )
        for knob in (*main, *more):
            action = self.addAction(literal(knob.control.label), partial(self._toggle, knob.id))
            action.setCheckable(True)
            action.setChecked(knob.id not in page.state.hidden_controls)

    def _toggle(self, key: str) -> None:
        page = self._window.page
        page.gestures.edit_once(
            {"hidden_controls": tuple(sorted({key} ^ set(page.state.hidden_controls)))}
        )
