"""Columns of numbers or text in a table view."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from lossapp.compute.cancel import checkpoint
from lossapp.framework.numbers import exponent, number
from lossapp.i18n import _
from lossapp.ui.dialogs import Wait

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
BLOCK = 5000  # rows; more are copied in the background
DISPLAY, ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ColumnsModel(QAbstractTableModel):
    """Named columns of numbers or text. Only the rows in sight are ever formatted."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.columns: list[Any] = []
        self._decimals: dict[int, int | None] = {}

    def set_columns(self, names: Sequence[str], columns: Sequence[Any]) -> None:
        reshaped = list(names) != self.names or len(columns[0]) != self.rowCount()
        if reshaped:
            self.beginResetModel()
        self.names, self.columns = list(names), list(columns)
        self._decimals = {}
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
        if column not in self._decimals:
            self._decimals[column] = _decimals(self.columns[column])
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
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # To highlight a section, a header would ask each of its 500,000 cells about itself.
            header.setSelectionModel(QItemSelectionModel(model, self))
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
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy):
            if event.type() == QEvent.Type.KeyPress:
                self._copy()
            event.accept()
            return True
        return super().event(event)

    def _copy(self) -> None:
        model, clipboard = self.model(), QGuiApplication.clipboard()
        assert isinstance(model, ColumnsModel)
        blocks = [
            [
                values[top : min(top + BLOCK, part.bottom() + 1)]
                for values in model.columns[part.left() : part.right() + 1]
            ]
            for part in self.selected_ranges()
            for top in range(part.top(), part.bottom() + 1, BLOCK)
        ]
        if sum(len(block[0]) for block in blocks) <= BLOCK:
            clipboard.setText(_for_a_spreadsheet(blocks))
        else:
            Wait(
                self,
                _("Copying …"),
                partial(_for_a_spreadsheet, blocks),
                lambda job: clipboard.setText(job.result()),
            )


def _for_a_spreadsheet(blocks: list[list[Any]]) -> str:
    """Every digit of a number, and text that stays text."""
    from lossapp.files.tables.cells import guarded

    parts = []
    for block in blocks:
        checkpoint()
        columns = [
            [guarded(each) if isinstance(each, str) else repr(float(each)) for each in values]
            for values in block
        ]
        parts.append("\n".join(map("\t".join, zip(*columns, strict=True))))
    return "\n".join(parts)
