"""The whole application: the window, and everything on its menus."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from lossapp.files import picture
from lossapp.files.lecture import SUFFIX
from lossapp.framework import Lesson
from lossapp.i18n import _
from lossapp.ui import help as help_pages
from lossapp.ui.data.importer import Importer
from lossapp.ui.lectures.file import BUNDLED, LectureFile
from lossapp.ui.lectures.hiding import ControlsMenu
from lossapp.ui.lectures.presenter import Presenter
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.menus import Command, Entry, Submenu, fill_menu
from lossapp.ui.page import Page
from lossapp.ui.progress import Progress
from lossapp.ui.session import Session
from lossapp.ui.widgets import finish_typing, literal
from lossapp.ui.window import Window

Key = QKeySequence.StandardKey
FIGURE_COMMANDS = (
    "pin",
    "unpin",
    "whole-plot",
    "save-png",
    "save-svg",
    "save-pdf",
    "copy-figure",
    "copy-plot",
)  # on every plot's own menu


class App:
    def __init__(self, lessons: Sequence[Lesson], folder: Path) -> None:
        window = self.window = Window(lessons, folder)
        self.scenes = Scenes(window)
        self.lecture_file = LectureFile(window, self.scenes)
        self.presenter = Presenter(window, self.scenes)
        self.importer = Importer(window)
        self.session = Session(window, self.lecture_file, self.presenter)
        self._may_close = False

        for title, entries in {
            _("&File"): self._file_menu(),
            _("&Edit"): self._edit_menu(),
            _("&Data"): self._data_menu(),
            _("&Lecture"): self._lecture_menu(),
            _("&View"): self._view_menu(),
            _("&Help"): self._help_menu(),
        }.items():
            menu = QMenu(title, window)
            window.menuBar().addMenu(menu)
            fill_menu(menu, entries, window)
        self.commands: dict[str, QAction] = {each.objectName(): each for each in window.actions()}
        window.figure_actions += [self.commands[each] for each in FIGURE_COMMANDS]
        window.dropped.connect(self.take)
        window.closing.connect(self._closing)
        self.lecture_file.opened.connect(self._list_scenes)
        self.session.restore()

    def open(self, path: Path) -> None:
        """A lecture, a table, or a picture for the text scene on show."""
        if self.window.on_text and path.suffix.lower() in picture.SUFFIXES:
            self.scenes.add_picture(path)
        else:
            (self.lecture_file if path.suffix.lower() == SUFFIX else self.importer).open(path)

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
        lecture_file = self.lecture_file
        return [
            Command("new", _("&New lecture"), lecture_file.new, [Key.New]),
            Command("open", _("&Open a lecture …"), lecture_file.choose_and_open, [Key.Open]),
            Submenu(_("Open &recent"), self._fill_recent),
            Command(
                "open-bundled",
                _("Open the &lecture “Loss functions”"),
                partial(lecture_file.open, BUNDLED),
            ),
            None,
            Command("save", _("&Save"), lecture_file.save, [Key.Save]),
            Command("save-as", _("Save &as …"), lecture_file.save_as, [Key.SaveAs, "Ctrl+Shift+S"]),
            Command(
                "share", _("S&hare with students …"), lambda: self._export("share", lecture_file)
            ),
            None,
            Command(
                "save-png",
                _("Save the figure as &PNG …"),
                partial(self._export, "save_figure", ".png"),
            ),
            Command(
                "save-svg",
                _("Save the figure as S&VG …"),
                partial(self._export, "save_figure", ".svg"),
            ),
            Command(
                "save-pdf",
                _("Save the figure as P&DF …"),
                partial(self._export, "save_figure", ".pdf"),
            ),
            Command(
                "save-gif",
                _("Save an animation as &GIF …"),
                partial(self._export, "save_animation"),
                enabled=self._on_page,
            ),
            None,
            Command(
                "export-pdf",
                _("&Export the lecture as PDF …"),
                lambda: self._export("save_lecture", lecture_file),
            ),
            Command(
                "export-notes",
                _("Export it with my no&tes …"),
                lambda: self._export("save_lecture", lecture_file, True),
            ),
            Command(
                "export-png",
                _("Export the s&cenes as PNGs …"),
                lambda: self._export("save_scenes", lecture_file),
            ),
            Command("worksheet", _("&Worksheet …"), partial(self._export, "save_worksheet")),
            None,
            Command("quit", _("&Quit"), self.window.close, [Key.Quit, "Ctrl+Q"]),
        ]

    def _edit_menu(self) -> list[Entry]:
        window, document = self.window, self.window.document
        return [
            Command(
                "undo",
                _("&Undo"),
                lambda: document.history.undo(),
                [Key.Undo],
                enabled=lambda: document.history.canUndo(),
            ),
            Command(
                "redo",
                _("&Redo"),
                lambda: document.history.redo(),
                [Key.Redo, "Ctrl+Y"],
                enabled=lambda: document.history.canRedo(),
            ),
            Command(
                "reset",
                _("Reset this &view"),
                lambda: window.page.reset(),
                ["Ctrl+R"],
                enabled=self._on_page,
            ),
            None,
            Command(
                "copy-figure",
                _("&Copy the figure"),
                partial(self._export, "copy_figure"),
                [Key.Copy],
            ),
            Command(
                "copy-plot",
                _("Copy this plot a&lone"),
                partial(self._export, "copy_plot"),
                ["Ctrl+Shift+C"],
                enabled=self._on_page,
            ),
            Command("paste", _("&Paste a table …"), self._paste, [Key.Paste]),
        ]

    def _data_menu(self) -> list[Entry]:
        window, document = self.window, self.window.document
        return [
            Command(
                "open-table", _("&Open a table …"), self.importer.choose_and_open, ["Ctrl+Shift+O"]
            ),
            Command("paste-cells", _("&Paste cells …"), self._paste),
            Submenu(_("&Built-in data"), self.importer.fill_built_in),
            None,
            Command("edit-points", _("&Edit the points …"), self._edit_points, ["Ctrl+T"]),
            None,
            Command(
                "own-data",
                _("Use my data &again"),
                self.importer.use_again,
                enabled=lambda: document.now.own_data is not None,
            ),
            Submenu(_("Data from other &windows"), self._fill_other_data),
            Command(
                "simulated-data",
                _("Back to &simulated data"),
                lambda: document.use_simulated_data(window.lesson),
            ),
        ]

    def _lecture_menu(self) -> list[Entry]:
        scenes, presenter = self.scenes, self.presenter
        return [
            Command("add-scene", _("&Add this scene"), scenes.add, ["F9", "Ctrl+K"]),
            Command(
                "add-text",
                _("Add a &text scene"),
                scenes.add_text,
                ["Ctrl+Shift+K"],
                enabled=lambda: not self.window.presenting,
            ),
            Command(
                "question",
                _("Ask a &question …"),
                presenter.edit_question,
                ["Ctrl+U"],
                enabled=lambda: not self.window.presenting,
            ),
            Command(
                "revert-scene",
                _("&Drop this scene's changes"),
                scenes.revert,
                enabled=lambda: bool(scenes.current and scenes.current.is_changed),
            ),
            Command(
                "scenes",
                _("&List of scenes"),
                presenter.toggle_scenes,
                ["Ctrl+L"],
                checked=lambda: presenter.beside == "scenes",
            ),
            ControlsMenu(self.window),
            None,
            Command("present", _("&Present"), presenter.toggle, ["F5", "Ctrl+Return", "Shift+F5"]),
            Command(
                "stop-presenting",
                _("&Stop presenting"),
                presenter.stop,
                ["Esc"],
                enabled=lambda: self.window.presenting,
            ),
            Command(
                "next-scene",
                _("&Next scene"),
                partial(presenter.clicker.step, 1),
                ["PgDown", "Ctrl+Down"],
            ),
            Command(
                "previous-scene",
                _("P&revious scene"),
                partial(presenter.clicker.step, -1),
                ["PgUp", "Ctrl+Up"],
            ),
        ]

    def _view_menu(self) -> list[Entry]:
        window = self.window
        return [
            Command(
                "dark",
                _("&Dark theme"),
                self._switch_theme,
                ["Ctrl+D"],
                checked=lambda: window.dark,
            ),
            Command(
                "guide",
                _("&Guide"),
                self.presenter.toggle_guide,
                ["Ctrl+G"],
                checked=lambda: window.guide_shown,
            ),
            Command(
                "arithmetic",
                _("The &arithmetic"),
                lambda: window.page.toggle_arithmetic(),
                ["Ctrl+E"],
                checked=lambda: window.page.state.arithmetic,
                enabled=self._on_page,
            ),
            None,
            Command(
                "pin",
                _("P&in the fit"),
                lambda: window.page.pin(),
                ["Ctrl+P"],
                enabled=lambda: self._on_page() and window.page.can_pin,
            ),
            Command(
                "unpin",
                _("&Unpin it"),
                lambda: window.page.unpin(),
                enabled=lambda: self._on_page() and window.page.is_pinned,
            ),
            self._zoom_menu(),
            None,
            Command("larger", _("&Larger"), partial(window.step_zoom, 1), [Key.ZoomIn, "Ctrl+="]),
            Command("smaller", _("&Smaller"), partial(window.step_zoom, -1), [Key.ZoomOut]),
            Command("normal-size", _("&Normal size"), partial(window.step_zoom, 0), ["Ctrl+0"]),
            None,
            Command(
                "next-tab",
                _("Next &tab"),
                partial(window.step_tab, 1),
                [Key.NextChild, "Ctrl+PgDown"],
            ),
            Command(
                "previous-tab",
                _("&Previous tab"),
                partial(window.step_tab, -1),
                [Key.PreviousChild, "Ctrl+PgUp"],
            ),
            Command(
                "next-view",
                _("Next &view of this tab"),
                lambda: window.page.step_view(1),
                ["F6", "Ctrl+J"],
                enabled=self._on_page,
            ),
        ]

    def _zoom_menu(self) -> QMenu:
        window = self.window

        def can_zoom() -> bool:
            return window.page.figure.current(zoomable=True) is not None

        def command(name: str, text: str, run: Callable[[Page], None], *keys: str) -> Command:
            return Command(name, text, lambda: run(window.page), keys, enabled=can_zoom)

        menu = QMenu(_("&Zoom the plot"), window)
        commands = [
            command("zoom-in", _("Zoom &in"), partial(Page.zoom, notches=1), "+", "="),
            command("zoom-out", _("Zoom &out"), partial(Page.zoom, notches=-1), "-"),
            command("whole-plot", _("The &whole plot"), partial(Page.zoom, notches=0), "0"),
            command("pan-left", _("Look &left"), partial(Page.pan, right=-1, up=0), "Alt+Left"),
            command("pan-right", _("Look &right"), partial(Page.pan, right=1, up=0), "Alt+Right"),
            command("pan-up", _("Look &up"), partial(Page.pan, right=0, up=1), "Alt+Up"),
            command("pan-down", _("Look &down"), partial(Page.pan, right=0, up=-1), "Alt+Down"),
        ]
        fill_menu(menu, commands, window)
        return menu

    def _help_menu(self) -> list[Entry]:
        window = self.window
        return [
            Command(
                "shortcuts",
                _("&Keyboard shortcuts"),
                partial(help_pages.show_shortcuts, window),
                ["F1", "Ctrl+/"],
            ),
            Command("glossary", _("&Glossary"), partial(help_pages.show_glossary, window)),
            Command("clear-progress", _("&Clear my progress"), self._clear_progress),
            None,
            Command("about", _("&About LossApp"), partial(help_pages.show_about, window)),
        ]

    def _on_page(self) -> bool:
        return not self.window.on_text

    def _fill_recent(self, menu: QMenu) -> None:
        for path in self.lecture_file.recent:
            menu.addAction(
                literal(f"{path.stem}  ({path.parent})"), partial(self.lecture_file.open, path)
            )
        if menu.isEmpty():
            menu.addAction(_("None yet")).setEnabled(False)

    def _fill_other_data(self, menu: QMenu) -> None:
        for data in self.session.other_data():
            name = _("{title}: {y_name} against {x_name}, {count:,} points").format(
                title=data.title, y_name=data.y_name, x_name=data.x_name, count=len(data)
            )
            menu.addAction(literal(name), partial(self.importer.use, data))
        if menu.isEmpty():
            menu.addAction(_("None")).setEnabled(False)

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
        Progress(self.window.settings).clear()
        for page in self.window.pages.values():
            page.open_step(None)
        self.window.toast.say(_("Your progress through the guided steps is cleared."))

    def _closing(self, event: QCloseEvent) -> None:
        finish_typing()
        if self.lecture_file.modified and not self._may_close:
            event.ignore()
            self.lecture_file.unless_unsaved(self._close_anyway)
        else:
            self.presenter.stop()
            self.session.close()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.window.close()
