"""The lecture as a file: new, open, save, and the prompt about unsaved changes."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox

from lossapp.files import lecture
from lossapp.files.lecture import SUFFIX, Lecture, LectureError
from lossapp.lesson.work import Job
from lossapp.ui.dialogs import Wait, choose_file, message, tell
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.saving import save
from lossapp.ui.window import Window

KINDS = f"LossApp lectures (*{SUFFIX})"
BUNDLED = Path(str(files("lossapp.resources"))) / "lectures" / f"Loss functions{SUFFIX}"
MOST_RECENT = 8
Answer = QMessageBox.StandardButton


class Desk(QObject):
    changed = Signal()
    opened = Signal()

    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window)
        self._window, self._scenes, self._document = window, scenes, window.document
        self.path: Path | None = None
        self._saved: Lecture | None = ()  # None for recovered work, which no file holds
        self._document.changed.connect(self._retitle)
        self.changed.connect(self._retitle)
        self._retitle()

    @property
    def modified(self) -> bool:
        return self._document.now.lecture != self._saved

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Untitled"

    @property
    def recent(self) -> list[Path]:
        stored = (self._window.settings.value(f"recent/{n}") for n in range(MOST_RECENT))
        return [Path(each) for each in stored if isinstance(each, str) and each]

    def new(self) -> None:
        self.unless_unsaved(partial(self._begin, None, ()))

    def choose_and_open(self) -> None:
        choose_file(self._window, "Open a lecture", KINDS, self.open)

    def open(self, path: Path) -> None:
        """What is open stays as it is until the whole file has been read."""

        def was_read(job: Job) -> None:
            try:
                scenes = job.result()
            except LectureError as error:
                tell(self._window, f"“{path.name}” was not opened.", str(error))
            else:
                self.unless_unsaved(partial(self.start, path, scenes))

        read = partial(lecture.read, path, self._document.lessons)
        Wait(self._window, f"Opening {path.name} …", read, was_read)

    def start(self, path: Path, scenes: Lecture) -> None:
        self._begin(path.absolute(), scenes)
        self._remember()
        self._scenes.show(0)
        self.opened.emit()

    def resume(self, path: Path | None, unsaved: Lecture | None) -> None:
        """Pick up the last session's lecture, leaving the tabs as they are."""
        if unsaved is not None:
            self._begin(path, unsaved)
            self._saved = None
            self.changed.emit()
            self.opened.emit()
            self._window.toast.say("Your unsaved lecture has been recovered.")
        elif path:
            try:
                self._begin(path, lecture.read(path, self._document.lessons))
            except LectureError:
                return  # it has moved, and is still among the recent files

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path is None or self.path == BUNDLED:
            self.save_as(then)
        else:
            self.save_to(self.path, then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        chosen = partial(self.save_to, then=then)
        choose_file(self._window, "Save the lecture", KINDS, chosen, self.name + SUFFIX)

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        self._scenes.catch_up()
        scenes = self._document.now.lecture
        if save(self._window, path, partial(lecture.encode, scenes)):
            self.path, self._saved = path, scenes
            self._remember()
            self.changed.emit()
            then()

    def unless_unsaved(self, go_on: Callable[[], object]) -> None:
        if not self.modified:
            go_on()
            return
        box = message(
            self._window, f"Save the changes to “{self.name}”?", "Otherwise they are lost."
        )
        box.setStandardButtons(Answer.Save | Answer.Discard | Answer.Cancel)
        box.setDefaultButton(Answer.Save)
        answers: dict[int, Callable[[], object]] = {
            Answer.Save: partial(self.save, go_on),
            Answer.Discard: go_on,
        }
        box.finished.connect(lambda code: answers.get(code, lambda: None)())
        box.open()

    def _begin(self, path: Path | None, scenes: Lecture) -> None:
        self.path, self._saved = path, scenes
        self._document.restart(replace(self._document.now, lecture=scenes))
        self._scenes.select(-1)
        self.changed.emit()

    def _remember(self) -> None:
        if self.path and self.path != BUNDLED:
            for place, path in enumerate(
                list(dict.fromkeys([self.path, *self.recent]))[:MOST_RECENT]
            ):
                self._window.settings.setValue(f"recent/{place}", str(path))

    def _retitle(self) -> None:
        named = self.path or self._document.now.lecture
        title = f"{self.name}[*] – LossApp" if named else "LossApp[*]"
        if (title, self.modified) != (self._window.windowTitle(), self._window.isWindowModified()):
            self._window.setWindowTitle(title)
            self._window.setWindowModified(self.modified)
