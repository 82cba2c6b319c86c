"""Columns of numbers or text in a table view."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionRange,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from lossapp.lesson.numbers import exponent, number

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
DISPLAY, ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ColumnsModel(QAbstractTableModel):
    """Named columns of numbers or text. Only the rows in sight are ever formatted."""

    def __init__(self, parent: QWidget | None = None) -> None:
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

    def copied(self, row: int, column: int) -> str:
        """For a spreadsheet: every digit of a number, and text that stays text."""
        from lossapp.files.tables.cells import guarded

        value = self.columns[column][row]
        return guarded(value) if isinstance(value, str) else repr(float(value))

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


class TableView(QTableView):
    def __init__(self, model: ColumnsModel, name: str) -> None:
        super().__init__()
        self.setModel(model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def selected_ranges(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.count())]

    def event(self, event: QEvent) -> bool:
        """Copy takes the selected cells, where the window would take the figure."""
        model = self.model()
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy):
            assert isinstance(model, ColumnsModel)
            lines = (
                "\t".join(
                    model.copied(row, column) for column in range(part.left(), part.right() + 1)
                )
                for part in self.selected_ranges()
                for row in range(part.top(), part.bottom() + 1)
            )
            if event.type() == QEvent.Type.KeyPress:
                QGuiApplication.clipboard().setText("\n".join(lines))
            event.accept()
            return True
        return super().event(event)
