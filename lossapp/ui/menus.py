"""Menus from a plain description."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from lossapp.ui.widgets import after_typing

Keys = str | QKeySequence.StandardKey


class Command(Struct, frozen=True):
    text: str
    run: Callable[[], object]
    keys: Sequence[Keys] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None


class Submenu(Struct, frozen=True):
    """Filled afresh each time that it opens."""

    text: str
    fill: Callable[[QMenu], object]


Entry = Command | Submenu | QMenu | None  # None is a separator


def fill_menu(menu: QMenu, entries: Sequence[Entry], window: QWidget) -> None:
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, QMenu):
            menu.addMenu(entry)
        elif isinstance(entry, Submenu):
            _add_submenu(menu, entry)
        else:
            _add_command(menu, entry, window)


def _add_submenu(parent: QMenu, entry: Submenu) -> None:
    menu = QMenu(entry.text, parent)
    parent.addMenu(menu)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: entry.fill(menu))


def _add_command(menu: QMenu, command: Command, window: QWidget) -> None:
    action = QAction(command.text, window, checkable=command.checked is not None)
    action.setObjectName(command.text.replace("&", "").rstrip(" …"))
    bindings = (
        [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for key in command.keys
    )
    # Qt ignores a key that is bound twice, even to one action.
    action.setShortcuts(list({key.toString(): key for keys in bindings for key in keys}.values()))
    action.triggered.connect(after_typing(command.run))
    menu.addAction(action)
    window.addAction(action)  # its keys work while the menu bar is hidden

    def refresh() -> None:
        action.setChecked(bool(command.checked and command.checked()))
        action.setEnabled(command.enabled is None or command.enabled())

    menu.aboutToShow.connect(refresh)
    menu.aboutToHide.connect(lambda: action.setEnabled(True))
