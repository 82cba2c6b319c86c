"""Show the arithmetic: a row for each example, down to the number on screen."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from lossapp.lesson.numbers import exponent, number
from lossapp.lesson.screen import Sheet
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import PushButton, column, label, literal, row

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
DISPLAY, ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ColumnsModel(QAbstractTableModel):
    """Named columns of numbers or text. Only the rows in sight are ever formatted."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.columns: list[Any] = []
        self._decimals: list[int | None] = []

    def set_columns(self, names: Sequence[str], columns: Sequence[Any]) -> None:
        reshaped = list(names) != self.names or len(columns[0]) != self.rowCount()
        if reshaped:
            self.beginResetModel()
        self.names, self.columns = list(names), list(columns)
        self._decimals = [_decimals(values) for values in columns]
        if reshaped:
            self.endResetModel()
        elif self.rowCount():
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, len(names) - 1))

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.columns[0]) if self.columns and not parent.isValid() else 0

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.names)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            value = self.columns[index.column()][index.row()]
            return (
                str(value) if isinstance(value, str) else self.spell(float(value), index.column())
            )
        return RIGHT if role == ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.names[section] if orientation == Qt.Orientation.Horizontal else section + 1
        return RIGHT if role == ALIGNMENT else None

    def longest(self) -> str:
        """The longest of the numbers as it is spelled."""
        ends = (
            self.spell(float(end), column)
            for column, values in enumerate(self.columns)
            if len(values) and not isinstance(values[0], str)
            for end in (np.min(values), np.max(values))
        )
        return max(ends, key=len, default="")

    def spell(self, value: float, column: int) -> str:
        decimals = self._decimals[column]
        if decimals is None or not math.isfinite(value):
            return number(value, 4)
        return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def _decimals(values: Any) -> int | None:
    """One count of decimals for a whole column, so that its points line up. None for 1.2×10⁹."""
    if not len(values) or isinstance(values[0], str):
        return None
    sample = np.asarray(values, dtype=float)
    sample = sample[np.isfinite(sample)]
    largest = float(np.abs(sample).max(initial=0))
    if largest >= 1e11 or 0 < largest < 1e-3:
        return None
    most = max(3 - exponent(largest or 1), 2 if largest < 1000 else 1)
    exact = (n for n in range(most) if np.allclose(sample, sample.round(n), rtol=1e-12, atol=0))
    return next(exact, most)


def table_view(model: ColumnsModel, name: str) -> QTableView:
    view = QTableView()
    view.setModel(model)
    view.setAccessibleName(name)
    view.setTabKeyNavigation(False)
    view.setWordWrap(False)
    view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    return view


class SheetPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sheet")
        self._shown: tuple[Sequence[Sheet], Theme] = (), Theme()
        self._index = 0
        self.tabs: list[PushButton] = []
        self.model = ColumnsModel(self)
        self.table = table_view(self.model, "The arithmetic, one row for each example")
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
