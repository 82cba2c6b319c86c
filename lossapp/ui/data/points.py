"""The points of the current tab, as a table that can be edited and saved."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lossapp.compute.dataset import Dataset
from lossapp.compute.table import LARGEST
from lossapp.files.tables import to_csv
from lossapp.framework.controls import Changes, Editor
from lossapp.framework.numbers import parse, plain
from lossapp.i18n import _
from lossapp.ui.dialogs import Dialog
from lossapp.ui.saving import save_as
from lossapp.ui.tables import DISPLAY, ColumnsModel, Index, TableView
from lossapp.ui.widgets import PushButton, column, label, on_delete_key, row
from lossapp.ui.window import Window

EDIT = Qt.ItemDataRole.EditRole
SHARED_COMMANDS = ("undo", "redo", "save", "add-scene", "dark")


class PointsModel(ColumnsModel):
    def __init__(self, parent: QWidget, typed: Callable[[int, int, str], None]) -> None:
        super().__init__(parent)
        self._typed = typed
        self.editable = 2

    def spell(self, value: float, column: int) -> str:
        return plain(value, 15)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return super().data(index, DISPLAY if role == EDIT else role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() < self.editable else flags

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if value != self.data(index):
            self._typed(index.row(), index.column(), value)
        return True


class PointsTable(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Points"))
        self._window = window
        self.editor: Editor | None = None
        self.model = PointsModel(self, self._typed)
        self.view = TableView(self.model, _("The points"))
        self.credit, self.problem = label(wrap=True), label(kind="problem", wrap=True)
        self.add = PushButton(_("Add"), self._add)
        self.remove = PushButton(_("Remove"), self._remove)
        self.save = PushButton(_("Save as CSV …"), self._save)
        for button in (self.add, self.remove, self.save):
            button.setAutoDefault(False)  # Enter belongs to the cell being edited
        on_delete_key(self.view, self._remove)
        buttons = row(self.add, self.remove, None, self.save)
        self.setLayout(column(self.credit, self.view, self.problem, buttons))
        self.resize(window.width() * 2 // 5, window.height() * 3 // 4)
        self.addActions([each for each in window.actions() if each.objectName() in SHARED_COMMANDS])
        window.drawn.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        shown = None if self._window.on_text else self._window.page.shown
        before, editor = self.editor, shown.editor if shown else None
        self.editor = editor
        for widget in (self.view, self.add, self.remove, self.save):
            widget.setEnabled(editor is not None)
        if editor is None:
            self.credit.setText(_("This view has no points to edit."))
            self.model.set_columns([""], [()])
        elif before is None or before.data is not editor.data:
            data = editor.data
            names, columns = [data.x_name, data.y_name], [data.x, data.y]
            if data.classes:
                names.append(data.label_name)
                columns.append(np.array(data.classes, dtype=object)[data.labels])
            self.model.editable = 3 if editor.relabel else 2
            self.model.set_columns(names, columns)
            source = data.title or _("Simulated points")
            self.credit.setText(
                _("{source}: the {count:,} points on show. {credit}").format(
                    source=source, count=len(data), credit=data.credit
                )
            )
            self.remove.setEnabled(len(data) > 1)
            self.problem.clear()

    def _edit(self, changes: Changes) -> None:
        """A corrected typing slip must not leave the points in a corner of their plot."""
        framed = {
            key: value.reframed() if isinstance(value, Dataset) else value
            for key, value in changes.items()
        }
        self._window.page.gestures.edit(framed)

    def _typed(self, index: int, field: int, text: str) -> None:
        if self.editor is None:
            return
        self._window.page.gestures.begin()
        data = self.editor.data
        if field == 2:
            names = [name.casefold() for name in data.classes]
            if self.editor.relabel and text.strip().casefold() in names:
                self._edit(self.editor.relabel(index, names.index(text.strip().casefold())))
            else:
                self.problem.setText(
                    _("The class must be one of: {items}.").format(items=", ".join(data.classes))
                )
            return
        point = [float(data.x[index]), float(data.y[index])]
        try:
            point[field] = parse(text)
        except ValueError:
            self.problem.setText(
                _("“{text}” is not a number that reads one way. Type it like 1500 or 1.5.").format(
                    text=text[:40]
                )
            )
            return
        if abs(point[field]) > LARGEST:
            self.problem.setText(_("Numbers beyond ±10¹⁵⁰ are too large to square."))
        else:
            self._edit(self.editor.move(index, point[0], point[1]))

    def _add(self) -> None:
        if self.editor:
            data = self.editor.data
            self._window.page.gestures.begin()
            self._edit(self.editor.add(sum(data.x_span) / 2, sum(data.y_span) / 2, 0))
            self.view.setCurrentIndex(self.model.index(len(data), 0))
            self.view.setFocus()

    def _remove(self) -> None:
        selected = self.view.selected_ranges()
        rows = {row for part in selected for row in range(part.top(), part.bottom() + 1)}
        if not (self.editor and rows):
            return
        if len(rows) == len(self.editor.data):
            self.problem.setText(_("At least one point must stay."))
            return
        self._window.page.gestures.begin()
        self._edit(self.editor.remove(sorted(rows)))
        self.view.setCurrentIndex(self.model.index(min(*rows, self.model.rowCount() - 1), 0))

    def _save(self) -> None:
        if self.editor:
            save_as(
                self._window,
                _("Save the points"),
                _("points") + ".csv",
                partial(to_csv, self.editor.data),
            )
