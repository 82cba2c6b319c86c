"""The sign of slow work, with a way to stop it."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from lossapp.i18n import _
from lossapp.ui.widgets import PushButton, row


class Busy(QWidget):
    def __init__(self, pressed: Callable[[], None]) -> None:
        super().__init__()
        self.bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.bar.setAccessibleName(_("Still computing"))
        self.bar.setFixedWidth(70)
        self.button = PushButton(_("Stop"), pressed, "option")
        self.setLayout(row(self.bar, self.button))
        self.hide()

    def show_work(self, busy: bool, stopped: bool) -> None:
        self.bar.setVisible(not stopped)
        self.button.setText(_("Resume computing") if stopped else _("Stop"))
        self.setVisible(busy)
