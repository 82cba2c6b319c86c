"""What stands beside the plots, and going full screen."""

import sys

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from lossapp.ui.lectures import screens
from lossapp.ui.lectures.board import Board
from lossapp.ui.lectures.clicker import Clicker
from lossapp.ui.lectures.notes import NotesWindow
from lossapp.ui.lectures.panel import LecturePanel
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.window import Window

# Until a window has left full screen, Qt drops a request to enter it again. A Mac animates that.
LEAVING_MS = 1000 if sys.platform == "darwin" else 300


class Presenter(QObject):
    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window)
        self._window, self._scenes = window, scenes
        self.board = Board(window, scenes)
        self.clicker = Clicker(window, scenes, self.board, self.swap_screens)
        self.panel: LecturePanel | None = None
        self.notes: NotesWindow | None = None
        self.beside = "guide"  # or "scenes", or "" for nothing
        self._before = self.beside, QByteArray()
        scenes.text_added.connect(self.edit_text)
        qt = QGuiApplication.instance()
        assert isinstance(qt, QGuiApplication)
        # A projector may be plugged in or pulled out at any time. The notes go at once.
        qt.screenRemoved.connect(self._close_notes)
        for changed in (qt.screenAdded, qt.screenRemoved):
            changed.connect(self._take_screens, Qt.ConnectionType.QueuedConnection)

    def usual_geometry(self) -> QByteArray:
        return self._before[1] if self._window.presenting else self._window.saveGeometry()

    def show_beside(self, what: str) -> None:
        window, self.beside = self._window, what
        if what == "scenes" and self.panel is None:
            self.panel = LecturePanel(window, self._scenes)
            window.body.insertWidget(0, self.panel)
        if self.panel:
            self.panel.setVisible(what == "scenes")
            self.panel.fold_notes()
        window.guide_shown = what == "guide"
        window.side_taken = bool(what)
        window.show_page()

    def toggle_guide(self) -> None:
        self.show_beside("" if self.beside == "guide" else "guide")

    def toggle_scenes(self) -> None:
        otherwise = "" if self._window.presenting else "guide"
        self.show_beside(otherwise if self.beside == "scenes" else "scenes")
        if self.panel and self.beside == "scenes":
            self.panel.list.setFocus()

    def edit_question(self) -> None:
        if panel := self._editing_panel():
            panel.edit_question()

    def edit_text(self) -> None:
        if panel := self._editing_panel():
            panel.edit_text()

    def toggle(self) -> None:
        if self._window.presenting:
            self.stop()
        else:
            self.start()

    def start(self) -> None:
        window, scenes = self._window, self._scenes
        self._before = self.beside, window.saveGeometry()
        if self.panel:
            self.panel.fold_notes()
        afresh = window.document.now.revealed or (scenes.current and not scenes.current.tab)
        if afresh or window.page.guide.step or not scenes.on_show:
            scenes.show(max(scenes.index, 0))  # a question starts unanswered
        window.document.start_presenting()
        window.menuBar().hide()
        window.tabs.setVisible(not scenes.all)
        self.show_beside("")
        self.clicker.switch(True)
        self._take_screens()
        self.board.refresh()

    def swap_screens(self) -> None:
        _, own = screens.assign(self._window.screen(), self._window.settings)
        if own:
            screens.remember(own, self._window.settings)
            self._take_screens()

    def stop(self) -> None:
        window = self._window
        if not window.presenting:
            return
        self._close_notes()
        self.clicker.switch(False)
        self.board.clear()
        window.page.interrupt()
        window.document.stop_presenting()
        window.menuBar().show()
        window.tabs.show()
        self.show_beside(self._before[0])
        window.showNormal()
        window.restoreGeometry(self._before[1])
        window.activateWindow()

    def _editing_panel(self) -> LecturePanel | None:
        if self._window.presenting:
            return None
        self.show_beside("scenes")
        return self.panel

    def _take_screens(self) -> None:
        window = self._window
        if not window.presenting:
            return
        self._close_notes()
        audience, own = screens.assign(window.screen(), window.settings)
        if audience is not window.screen():
            was_full = window.isFullScreen()
            window.showNormal()  # no window manager moves a window that fills its screen
            if was_full:
                QTimer.singleShot(LEAVING_MS, self, self._take_screens)
                return
            window.move(audience.geometry().topLeft())
            window.windowHandle().setScreen(audience)  # Wayland has no positions, only screens
        window.showFullScreen()
        if own and self._scenes.all:
            self.notes = NotesWindow(window, self._scenes, own)
            self.notes.showFullScreen()
        window.activateWindow()

    def _close_notes(self) -> None:
        if self.notes:
            self.notes.hide()
            self.notes.deleteLater()
            self.notes = None
