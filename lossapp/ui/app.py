"""The whole application: the window, and everything on its menus."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from lossapp.files.lecture import SUFFIX
from lossapp.lesson import Lesson
from lossapp.ui import help as help_pages
from lossapp.ui.data.importer import Importer
from lossapp.ui.guide import PROGRESS
from lossapp.ui.lectures.desk import BUNDLED, Desk
from lossapp.ui.lectures.hiding import ControlsMenu
from lossapp.ui.lectures.presenter import Presenter
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.menus import Command, Entry, Submenu, fill_menu
from lossapp.ui.session import Session
from lossapp.ui.widgets import finish_typing, literal
from lossapp.ui.window import Window

Key = QKeySequence.StandardKey


class App:
    def __init__(self, lessons: Sequence[Lesson], folder: Path) -> None:
        window = self.window = Window(lessons, folder)
        self.scenes = Scenes(window)
        self.desk = Desk(window, self.scenes)
        self.presenter = Presenter(window, self.scenes)
        self.importer = Importer(window)
        self.session = Session(window, self.desk, self.presenter)
        self._may_close = False

        for title, entries in {
            "&File": self._file_menu(),
            "&Edit": self._edit_menu(),
            "&Data": self._data_menu(),
            "&Lecture": self._lecture_menu(),
            "&View": self._view_menu(),
            "&Help": self._help_menu(),
        }.items():
            menu = QMenu(title, window)
            window.menuBar().addMenu(menu)
            fill_menu(menu, entries, window)
        self.commands: dict[str, QAction] = {each.objectName(): each for each in window.actions()}
        window.figure_actions += [each for name, each in self.commands.items() if "figure" in name]
        window.dropped.connect(self.take)
        window.closing.connect(self._closing)
        self.desk.opened.connect(self._list_scenes)
        self.session.restore()

    def open(self, path: Path) -> None:
        """A lecture or a table."""
        (self.desk if path.suffix.lower() == SUFFIX else self.importer).open(path)

    def take(self, content: QMimeData | None) -> None:
        """What was dropped or pasted: a file, or the cells of a table."""
        paths = (
            [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        )
        if paths:
            self.open(Path(paths[0]))
        else:
            self.importer.paste(content.text() if content else "")

    def _file_menu(self) -> list[Entry]:
        desk = self.desk
        return [
            Command("&New lecture", desk.new, [Key.New]),
            Command("&Open a lecture …", desk.choose_and_open, [Key.Open]),
            Submenu("Open &recent", self._fill_recent),
            Command("Open the &lecture “Loss functions”", partial(desk.open, BUNDLED)),
            None,
            Command("&Save", desk.save, [Key.Save]),
            Command("Save &as …", desk.save_as, [Key.SaveAs, "Ctrl+Shift+S"]),
            Command("S&hare with students …", lambda: self._export("share", desk)),
            None,
            Command("Save the figure as &PNG …", partial(self._export, "save_figure", ".png")),
            Command("Save the figure as S&VG …", partial(self._export, "save_figure", ".svg")),
            Command("Save the figure as P&DF …", partial(self._export, "save_figure", ".pdf")),
            Command("&Export the lecture as PDF …", lambda: self._export("save_lecture", desk)),
            Command("&Worksheet …", partial(self._export, "save_worksheet")),
            None,
            Command("&Quit", self.window.close, [Key.Quit, "Ctrl+Q"]),
        ]

    def _edit_menu(self) -> list[Entry]:
        window, document = self.window, self.window.document
        return [
            Command(
                "&Undo",
                lambda: document.history.undo(),
                [Key.Undo],
                enabled=lambda: document.history.canUndo(),
            ),
            Command(
                "&Redo",
                lambda: document.history.redo(),
                [Key.Redo, "Ctrl+Y"],
                enabled=lambda: document.history.canRedo(),
            ),
            Command("Reset this &view", lambda: window.page.reset(), ["Ctrl+R"]),
            None,
            Command("&Copy the figure", partial(self._export, "copy_figure"), [Key.Copy]),
            Command("&Paste a table …", self._paste, [Key.Paste]),
        ]

    def _data_menu(self) -> list[Entry]:
        window, document = self.window, self.window.document
        return [
            Command("&Open a table …", self.importer.choose_and_open, ["Ctrl+Shift+O"]),
            Command("&Paste cells …", self._paste),
            Submenu("&Built-in data", self.importer.fill_built_in),
            None,
            Command("&Edit the points …", self._edit_points, ["Ctrl+T"]),
            None,
            Command(
                "Use my data &again",
                self.importer.use_again,
                enabled=lambda: document.now.own_data is not None,
            ),
            Submenu("Data from other &windows", self._fill_other_data),
            Command("Back to &simulated data", lambda: document.use_simulated_data(window.lesson)),
        ]

    def _lecture_menu(self) -> list[Entry]:
        scenes, presenter = self.scenes, self.presenter
        return [
            Command("&Add this scene", scenes.add, ["F9", "Ctrl+K"]),
            Command(
                "&Drop this scene's changes",
                scenes.revert,
                enabled=lambda: bool(scenes.current and scenes.current.changed),
            ),
            Command(
                "&List of scenes",
                presenter.toggle_scenes,
                ["Ctrl+L"],
                checked=lambda: presenter.beside == "scenes",
            ),
            ControlsMenu(self.window),
            None,
            Command("&Present", presenter.toggle, ["F5", "Ctrl+Return", "Shift+F5"]),
            Command(
                "&Stop presenting", presenter.stop, ["Esc"], enabled=lambda: self.window.presenting
            ),
            Command("&Next scene", partial(scenes.step, 1), ["PgDown", "Ctrl+Down"]),
            Command("P&revious scene", partial(scenes.step, -1), ["PgUp", "Ctrl+Up"]),
        ]

    def _view_menu(self) -> list[Entry]:
        window = self.window
        return [
            Command("&Dark theme", self._switch_theme, ["Ctrl+D"], checked=lambda: window.dark),
            Command(
                "&Guide",
                self.presenter.toggle_guide,
                ["Ctrl+G"],
                checked=lambda: window.guide_shown,
            ),
            Command(
                "The &arithmetic",
                lambda: window.page.toggle_arithmetic(),
                ["Ctrl+E"],
                checked=lambda: window.page.state.arithmetic,
            ),
            None,
            Command("&Larger", partial(window.step_zoom, 1), [Key.ZoomIn, "Ctrl+="]),
            Command("&Smaller", partial(window.step_zoom, -1), [Key.ZoomOut]),
            Command("&Normal size", partial(window.step_zoom, 0), ["Ctrl+0"]),
            None,
            Command("Next &tab", partial(window.step_tab, 1), [Key.NextChild, "Ctrl+PgDown"]),
            Command(
                "&Previous tab", partial(window.step_tab, -1), [Key.PreviousChild, "Ctrl+PgUp"]
            ),
            Command("Next &view of this tab", lambda: window.page.step_view(1), ["F6", "Ctrl+J"]),
        ]

    def _help_menu(self) -> list[Entry]:
        window = self.window
        return [
            Command(
                "&Keyboard shortcuts", partial(help_pages.show_shortcuts, window), ["F1", "Ctrl+/"]
            ),
            Command("&Glossary", partial(help_pages.show_glossary, window)),
            Command("&Clear my progress", self._clear_progress),
            None,
            Command("&About LossApp", partial(help_pages.show_about, window)),
        ]

    def _fill_recent(self, menu: QMenu) -> None:
        for path in self.desk.recent:
            menu.addAction(literal(f"{path.stem}  ({path.parent})"), partial(self.desk.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _fill_other_data(self, menu: QMenu) -> None:
        for data in self.session.other_data():
            name = f"{data.title}: {data.y_name} against {data.x_name}, {len(data):,} points"
            menu.addAction(literal(name), partial(self.importer.use, data))
        if menu.isEmpty():
            menu.addAction("None").setEnabled(False)

    def _export(self, command: str, *arguments: object) -> None:
        getattr(import_module("lossapp.ui.export.commands"), command)(self.window, *arguments)

    def _paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def _edit_points(self) -> None:
        from lossapp.ui.data.points import PointsTable

        table = self.window.findChild(PointsTable) or PointsTable(self.window)
        table.show()
        table.activateWindow()

    def _list_scenes(self) -> None:
        if self.presenter.panel:
            self.presenter.panel.fold_notes()
        if len(self.scenes.all) > 1 and not self.window.presenting:
            self.presenter.show_beside("scenes")

    def _switch_theme(self) -> None:
        self.window.dark = not self.window.dark
        self.window.show_page()

    def _clear_progress(self) -> None:
        self.window.settings.remove(PROGRESS)
        for page in self.window.pages.values():
            page.open_step(None)
        self.window.toast.say("Your progress through the guided steps is cleared.")

    def _closing(self, event: QCloseEvent) -> None:
        finish_typing()
        if self.desk.modified and not self._may_close:
            event.ignore()
            self.desk.unless_unsaved(self._close_anyway)
        else:
            self.presenter.stop()
            self.session.close()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.window.close()
