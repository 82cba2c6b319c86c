"""Show the arithmetic: a row for each example, down to the number on screen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QWidget

from lossapp.lesson.screen import Sheet
from lossapp.ui.tables import RIGHT, ColumnsModel, TableView
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import PushButton, column, label, literal, row


class SheetPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sheet")
        self._shown: tuple[Sequence[Sheet], Theme] = (), Theme()
        self._index = 0
        self.tabs: list[PushButton] = []
        self.model = ColumnsModel(self)
        self.table = TableView(self.model, "The arithmetic, one row for each example")
        self.steps, self.total = label(wrap=True), label(kind="total", wrap=True)
        for text in (self.steps, self.total):
            text.setAlignment(RIGHT)
        self.copy = PushButton("Copy as NumPy", self._copy, "option")
        self._top = row(None, self.copy, spacing=3)
        self.setLayout(column(self._top, self.table, self.steps, self.total, spacing=5))

    def show_sheets(self, sheets: Sequence[Sheet], theme: Theme) -> None:
        self._shown = sheets, theme
        self._index = min(self._index, len(sheets) - 1)
        while len(self.tabs) < len(sheets):
            tab = PushButton("", partial(self._choose, len(self.tabs)), "option")
            tab.setCheckable(True)
            self._top.insertWidget(len(self.tabs), tab)
            self.tabs.append(tab)
        for index, tab in enumerate(self.tabs):
            tab.setVisible(index < len(sheets))
            tab.setChecked(index == self._index)
            tab.setText(literal(sheets[index].title) if index < len(sheets) else "")
        sheet = sheets[self._index]
        self.setContentsMargins(*[theme.px(10)] * 4)
        self.table.verticalHeader().setMinimumSectionSize(0)
        self.table.verticalHeader().setDefaultSectionSize(theme.px(23))
        self.model.set_columns(list(sheet.columns), list(sheet.columns.values()))
        # Columns share the width, but scroll rather than cut a number short.
        widest = self.table.fontMetrics().horizontalAdvance(self.model.longest())
        self.table.horizontalHeader().setMinimumSectionSize(widest + theme.px(10))
        *steps, total = (f"{name} = {value}" for name, value in sheet.totals)
        self.steps.setText("\n".join(steps))
        self.steps.setVisible(bool(steps))
        self.total.setText(total)
        self.copy.setText("Copy as NumPy")

    def focus_chain(self) -> list[QWidget]:
        return [*self.tabs, self.copy, self.table]

    def _choose(self, index: int) -> None:
        self._index = index
        self.show_sheets(*self._shown)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._shown[0][self._index].snippet())
        self.copy.setText("Copied ✓")
