"""The whole application: the window, and the parts that work on it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAction, QCloseEvent

from lossapp.catalogues import CatalogueError, catalogues, read
from lossapp.files import picture
from lossapp.files.lecture import SUFFIX
from lossapp.framework import Lesson
from lossapp.i18n import _
from lossapp.ui.data.importer import Importer
from lossapp.ui.data.texts import TextImporter
from lossapp.ui.dialogs import tell
from lossapp.ui.lectures.file import LectureFile
from lossapp.ui.lectures.presenter import Presenter
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.menubar import fill_menu_bar
from lossapp.ui.session import Session
from lossapp.ui.settings import LANGUAGES
from lossapp.ui.widgets import finish_typing
from lossapp.ui.window import Window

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
        self.texts = TextImporter(window)
        self.session = Session(window, self.lecture_file, self.presenter)
        self._may_close = False
        self.handed_over = False  # to a new process, in another language

        fill_menu_bar(self)
        self.commands: dict[str, QAction] = {each.objectName(): each for each in window.actions()}
        window.figure_actions += [self.commands[each] for each in FIGURE_COMMANDS]
        window.dropped.connect(self.take)
        window.closing.connect(self._closing)
        self.lecture_file.opened.connect(self._list_scenes)
        self.session.restore()

    def open(self, path: Path) -> None:
        """A lecture, a table, or a picture or a text for what is on show."""
        if self.window.on_text and path.suffix.lower() in picture.SUFFIXES:
            self.scenes.add_picture(path)
        elif path.suffix.lower() == SUFFIX:
            self.lecture_file.open(path)
        else:
            (self.texts if self.texts.wants_file(path) else self.importer).open(path)

    def take(self, content: QMimeData | None, cells: bool = False) -> None:
        """What was dropped or pasted: a file, the cells of a table, or a text."""
        paths = (
            [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        )
        if paths:
            self.open(Path(paths[0]))
        else:
            text = content.text() if content else ""
            prose = not cells and self.texts.wants_pasted(text)
            (self.texts if prose else self.importer).paste(text)

    def welcome(self) -> None:
        from lossapp.ui.welcome import Welcome

        Welcome(self).open()

    def change_language(self, code: str) -> None:
        """The window closes only once all its work is where the next one will find it."""
        window = self.window
        try:
            for path in catalogues(window.folder / LANGUAGES)[code]:
                read(path)
        except CatalogueError as error:
            tell(window, _("The language has not changed yet."), str(error))
            return
        self.presenter.stop()
        window.settings.setValue("language", code)
        if self.session.hand_over():
            self.handed_over = True
            window.close()
        else:
            advice = _("LossApp cannot keep your work while it starts again. Save it, and restart.")
            tell(window, _("The language has not changed yet."), advice)

    def _list_scenes(self) -> None:
        if self.presenter.panel:
            self.presenter.panel.fold_notes()
        if len(self.scenes.all) > 1 and not self.window.presenting:
            self.presenter.show_beside("scenes")

    def _closing(self, event: QCloseEvent) -> None:
        finish_typing()
        if self.handed_over:
            self.session.release()
        elif self.lecture_file.modified and not self._may_close:
            event.ignore()
            self.lecture_file.unless_unsaved(self._close_anyway)
        else:
            self.presenter.stop()
            self.session.close()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.window.close()
