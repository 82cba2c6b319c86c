"""The title and formulas above the plots, for when the guide is put away."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from lossapp.lesson.guide import Formula
from lossapp.ui.formula import FormulaList
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import label, row

MOST_FORMULAS = 2


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label(kind="title", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.formulas = FormulaList()
        self.formulas.setLayout(row(spacing=28))
        layout = row(self.title, self.formulas)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def show_title(self, title: str, formulas: list[Formula], theme: Theme) -> None:
        if not self.isHidden():
            self.setFixedHeight(theme.px(54))
            self.title.setText(title)
            self.formulas.show_formulas(formulas[:MOST_FORMULAS], theme)
