"""Choosing a worksheet, and saving it or its key."""

import secrets
from functools import partial

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox

from lossapp.files import worksheet
from lossapp.files.worksheet import LARGEST_SEED
from lossapp.i18n import _
from lossapp.ui.dialogs import Dialog
from lossapp.ui.export.worksheet import worksheet_pdf
from lossapp.ui.saving import save_as
from lossapp.ui.widgets import PushButton, column, label, row
from lossapp.ui.window import Window

SETTING = "worksheets"  # the seeds that were saved, latest first, so that no key is out of reach
ABOUT = _(
    "Six problems to work by hand. The same seed always gives the same ones, and their"
    " answers, so keep it from your students. The list has those that you saved before."
)


class WorksheetDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Worksheet"))
        self._window = window
        digits = len(str(LARGEST_SEED))
        self.seed = QComboBox(editable=True, minimumContentsLength=digits + 2)
        self.seed.setAccessibleName(_("Seed"))
        self.seed.setValidator(
            QRegularExpressionValidator(QRegularExpression(f"[0-9]{{1,{digits}}}"), self)
        )
        self.seed.addItems([str(secrets.randbelow(LARGEST_SEED)), *self._earlier])
        self.name = label()
        self.sheet = PushButton(_("Save the worksheet …"), partial(self._save, False))
        self.key = PushButton(_("Save the answer key …"), partial(self._save, True))
        self.setLayout(
            column(
                label(ABOUT, wrap=True),
                row(label(_("Seed")), self.seed, self.name, None),
                row(None, self.sheet, self.key, PushButton(_("Close"), self.accept)),
                spacing=14,
            )
        )
        self.seed.currentTextChanged.connect(self._name_it)
        self._name_it()

    @property
    def _earlier(self) -> list[str]:
        return [s for s in str(self._window.settings.value(SETTING)).split() if s.isdecimal()]

    def _name_it(self) -> None:
        seed = self.seed.currentText()
        self.name.setText(
            _("Worksheet {worksheet}").format(worksheet=worksheet.label(int(seed))) if seed else ""
        )
        for button in (self.sheet, self.key):
            button.setEnabled(bool(seed))

    def _save(self, key: bool) -> None:
        seed = self.seed.currentText()
        self._window.settings.setValue(SETTING, " ".join(dict.fromkeys([seed, *self._earlier])))
        name = self.name.text()
        name = (_("{worksheet} answers").format(worksheet=name) if key else name) + ".pdf"
        save_as(self._window, _("Save the worksheet"), name, partial(worksheet_pdf, int(seed), key))
