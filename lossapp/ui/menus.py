"""Menus from a plain description."""

import re
import sys
from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from lossapp.ui.widgets import after_typing

Key = QKeySequence.StandardKey
Keys = str | Key

# Qt also binds keys that few keyboards have, such as F14 and Save.
COMMON_KEY = re.compile(
    r"((Ctrl|Shift|Alt|Meta)\+)*(.|F\d|Tab|Esc|Return|Up|Down|Left|Right|PgUp|PgDown)"
)
FN = re.compile(r"F\d|Pg")


class Command(Struct, frozen=True):
    id: str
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


def shortcuts(keys: Sequence[Keys]) -> list[QKeySequence]:
    """First the one that a menu should show: one that this keyboard has, and without fn."""
    bindings = (
        [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for key in keys
    )
    # Qt ignores a key that is bound twice, even to one action. It calls Shift+Tab "Backtab".
    names = dict.fromkeys(k.toString().replace("Backtab", "Tab") for each in bindings for k in each)

    def awkward(name: str) -> tuple[bool, bool]:
        return not COMMON_KEY.fullmatch(name), sys.platform == "darwin" and bool(FN.search(name))

    return [QKeySequence(name) for name in sorted(names, key=awkward)]


def spelled(key: str | QKeySequence) -> str:
    """As the platform writes it: ⌘K on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def _add_submenu(parent: QMenu, entry: Submenu) -> None:
    menu = QMenu(entry.text, parent)
    parent.addMenu(menu)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(after_typing(lambda: entry.fill(menu)))


def _add_command(menu: QMenu, command: Command, window: QWidget) -> None:
    def is_enabled() -> bool:
        return command.enabled is None or command.enabled()

    action = QAction(command.text, window, checkable=command.checked is not None)
    action.setObjectName(command.id)
    action.setShortcuts(shortcuts(command.keys))
    action.triggered.connect(after_typing(lambda: is_enabled() and command.run()))
    menu.addAction(action)
    window.addAction(action)  # its keys work while the menu bar is hidden

    def refresh() -> None:
        action.setChecked(bool(command.checked and command.checked()))
        action.setEnabled(is_enabled())

    menu.aboutToShow.connect(refresh)
    menu.aboutToHide.connect(lambda: action.setEnabled(True))
