"""What stands beside the plots, and going full screen."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSizePolicy

from lossapp.ui.lectures.panel import LecturePanel
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.widgets import column, label
from lossapp.ui.window import Window


class NotesWindow(QDialog):
    """For the screen that only the lecturer sees. The keys stay with the main window."""

    def __init__(self, window: Window, scenes: Scenes, screen: QScreen) -> None:
        super().__init__(window, Qt.WindowType.Tool | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._scenes = scenes
        self.setWindowTitle("Notes – LossApp")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.addActions(window.actions())
        self.title, self.upcoming = label(kind="title"), label(kind="title")
        for line in (self.title, self.upcoming):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Notes")
        self.setLayout(column(self.title, self.notes, self.upcoming, spacing=16))
        self.setContentsMargins(24, 24, 24, 24)
        room = screen.availableGeometry()
        self.setStyleSheet(
            f"QPlainTextEdit, QLabel#title {{ font-size: {room.height() // 30}px; }}"
        )
        self.setScreen(screen)
        self.setGeometry(room.adjusted(40, 60, -40, -40))
        window.document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scenes, scene = self._scenes, self._scenes.current
        following = scenes.all[scenes.index + 1 :]
        place = f"{scenes.index + 1} of {len(scenes.all)}"
        self.title.setText(f"{place}: {scene.title}" if scene else "")
        if self.notes.toPlainText() != (notes := scene.notes if scene else ""):
            self.notes.setPlainText(notes)
        self.upcoming.setText(
            f"Next: {following[0].title}" if following else "This is the last scene."
        )


class Presenter(QObject):
    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window)
        self._window, self._scenes = window, scenes
        self.panel: LecturePanel | None = None
        self.notes: NotesWindow | None = None
        self.beside = "guide"  # or "scenes", or "" for nothing
        self._before = self.beside, window.windowState()

    def show_beside(self, what: str) -> None:
        window, self.beside = self._window, what
        if what == "scenes" and self.panel is None:
            self.panel = LecturePanel(window, self._scenes)
            window.body.insertWidget(0, self.panel)
        if self.panel:
            self.panel.setVisible(what == "scenes")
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

    def toggle(self) -> None:
        if self._window.presenting:
            self.stop()
        else:
            self.start()

    def start(self) -> None:
        window, scenes = self._window, self._scenes
        self._before = self.beside, window.windowState()
        window.presenting = True
        window.menuBar().hide()
        window.tabs.setVisible(not scenes.all)
        self.show_beside("")
        if scenes.current is None or window.page.guide.step:
            scenes.show(max(scenes.index, 0))
        window.showFullScreen()
        window.page.controls.take_focus()
        others = [screen for screen in QGuiApplication.screens() if screen is not window.screen()]
        if others and scenes.all:
            self.notes = NotesWindow(window, scenes, others[0])
            self.notes.show()

    def stop(self) -> None:
        window = self._window
        if not window.presenting:
            return
        if self.notes:
            self.notes.hide()
            self.notes.deleteLater()
            self.notes = None
        window.presenting = False
        window.menuBar().show()
        window.tabs.show()
        self.show_beside(self._before[0])
        window.setWindowState(self._before[1])
