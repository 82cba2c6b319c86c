"""The menus from which a tab's columns and classes are picked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from lossapp.compute.dataset import Dataset
from lossapp.framework import Lesson
from lossapp.framework.columns import Option, Part, columns, offered, pairs
from lossapp.i18n import _
from lossapp.ui.document import Document
from lossapp.ui.widgets import literal

TITLES: dict[Part, str] = {"x": _("Across, &x"), "y": _("Up, &y"), "classes": _("&Classes")}
LONGEST = 60  # characters of a name


class ColumnPicker:
    def __init__(self, document: Document, lesson: Lesson) -> None:
        self._document, self._lesson = document, lesson

    @property
    def _data(self) -> Dataset | None:
        """A guided step keeps the data that it asks about."""
        document, lesson = self._document, self._lesson
        return None if document.step(lesson) else lesson.data_shown(document.state(lesson))

    @property
    def offered(self) -> frozenset[Part]:
        data = self._data
        return frozenset() if data is None else offered(data)

    def fill(self, menu: QMenu, part: Part) -> None:
        if (data := self._data) is not None:
            self._add(menu, columns(data, part))
            menu.addSeparator()
            self._add(menu, pairs(data) if part == "classes" else [])

    def fill_all(self, menu: QMenu) -> None:
        for part, title in TITLES.items():
            submenu = menu.addMenu(title)
            submenu.setEnabled(part in self.offered)
            self.fill(submenu, part)

    def _add(self, menu: QMenu, options: Sequence[Option]) -> None:
        for option in options:
            text = literal(" ".join(option.text.split())[:LONGEST])
            action = menu.addAction(text, partial(self._pick, option))
            action.setCheckable(True)
            action.setChecked(option.chosen)
            if option.chosen:
                menu.setActiveAction(action)

    def _pick(self, option: Option) -> None:
        if option.chosen or (data := self._data) is None:
            return
        data = data.choosing(**option.choices)
        if len(data):
            self._document.choose(self._lesson, data)
        else:
            self._document.refused.emit(_("Every row would have a gap in one of these columns."))
