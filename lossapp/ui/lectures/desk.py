"""The lecture as a file: new, open, save, and the questions that keep work from being lost."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from lossapp.files import lecture
from lossapp.files.lecture import SUFFIX, Lecture, LectureError
from lossapp.lesson.work import Job
from lossapp.ui.dialogs import Wait, ask, choose_file, tell
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.saving import save
from lossapp.ui.window import Window

KINDS = f"LossApp lectures (*{SUFFIX})"
BUNDLED = Path(str(files("lossapp.resources"))) / "lectures" / f"Loss functions{SUFFIX}"
MOST_RECENT = 8

Then = Callable[[], object]


def _nothing() -> None:
    return


class Desk(QObject):
    changed = Signal()
    opened = Signal()

    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window)
        self._window, self._scenes, self._document = window, scenes, window.document
        self.path: Path | None = None
        self._saved: Lecture | None = ()  # None for recovered work, which no file holds
        self._stamp: object = None  # of the file, as it was read or written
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
                self.start(path, job.result())
            except LectureError as error:
                tell(self._window, f"“{path.name}” was not opened.", str(error))

        # The question comes first: its answer may be to save this very file.
        read = partial(lecture.read, path, self._document.lessons)
        self.unless_unsaved(lambda: Wait(self._window, f"Opening {path.name} …", read, was_read))

    def start(self, path: Path, scenes: Lecture) -> None:
        self._begin(path.absolute(), scenes)
        self._remember()
        self._scenes.show(0)
        self.opened.emit()

    def resume(self, path: Path | None, unsaved: Lecture | None, scene: int) -> None:
        """Pick up the last session's lecture, leaving the tabs as they are."""
        news = ""
        if unsaved is not None:
            self._begin(path, unsaved, scene)
            self._saved, news = None, "Your unsaved lecture has been recovered."
            self.changed.emit()
        elif path:
            try:
                self._begin(path, lecture.read(path, self._document.lessons), scene)
            except LectureError as error:
                news = f"“{path.name}” was not reopened. {error}"
        if news:
            QTimer.singleShot(0, self, partial(self._window.toast.say, news))

    def save(self, then: Then = _nothing) -> None:
        path = self.path
        if path is None or path == BUNDLED:
            self.save_as(then)
        elif _stamp(path) in (self._stamp, None):
            self._catch_up(partial(self.save_to, path, then))
        else:
            ask(
                self._window,
                f"“{path.name}” has changed since it was opened.",
                "Another window or program has written to it.",
                {
                    "Save under another name": partial(self.save_as, then),
                    "Replace it": partial(self._catch_up, partial(self.save_to, path, then)),
                },
            )

    def save_as(self, then: Then = _nothing) -> None:
        chosen, name = partial(self.save_to, then=then), self.name + SUFFIX
        self._catch_up(lambda: choose_file(self._window, "Save the lecture", KINDS, chosen, name))

    def save_to(self, path: Path, then: Then = _nothing) -> None:
        scenes = self._document.now.lecture
        if save(self._window, path, partial(lecture.encode, scenes)):
            self.path, self._saved, self._stamp = path, scenes, _stamp(path)
            self._remember()
            self.changed.emit()
            then()

    def unless_unsaved(self, go_on: Then) -> None:
        if self.modified:
            answers: dict[str, Then] = {"Save": partial(self.save, go_on), "Discard": go_on}
            ask(
                self._window,
                f"Save the changes to “{self.name}”?",
                "Otherwise they are lost.",
                answers,
            )
        else:
            go_on()

    def _catch_up(self, go_on: Then) -> None:
        """Someone who saves may well mean what is on screen."""
        scenes = self._scenes

        def update() -> None:
            scenes.update()
            go_on()

        if not scenes.all:
            scenes.add()
        if scenes.current and scenes.current.tab == self._window.lesson.name and scenes.differs:
            ask(
                self._window,
                f"The screen has changed since scene {scenes.index + 1} was made.",
                "Which should be saved?",
                {"The scene as it was": go_on, "What is on screen": update},
            )
        else:
            go_on()

    def _begin(self, path: Path | None, scenes: Lecture, scene: int = -1) -> None:
        self.path, self._saved, self._stamp = path, scenes, path and _stamp(path)
        now = self._document.now
        held = (data for each in scenes for data in each.state.datasets().values())
        own_data = now.own_data or next((data for data in held if not data.simulated), None)
        scene = scene if 0 <= scene < len(scenes) else -1
        self._document.restart(replace(now, lecture=scenes, scene=scene, own_data=own_data))
        self.changed.emit()

    def _remember(self) -> None:
        if self.path and self.path != BUNDLED:
            paths = list(dict.fromkeys([self.path, *self.recent]))
            for place, path in enumerate(paths[:MOST_RECENT]):
                self._window.settings.setValue(f"recent/{place}", str(path))

    def _retitle(self) -> None:
        named = self.path or self._document.now.lecture
        title = f"{self.name}[*] – LossApp" if named else "LossApp[*]"
        if (title, self.modified) != (self._window.windowTitle(), self._window.isWindowModified()):
            self._window.setWindowTitle(title)
            self._window.setWindowModified(self.modified)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
