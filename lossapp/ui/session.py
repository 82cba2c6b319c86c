"""Reopening as it was left, and keeping unsaved work through a crash."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QLockFile, QObject, Qt, QTimer

from lossapp.files import lecture
from lossapp.files.lecture import Lecture, LectureError, Scene
from lossapp.ui.document import Snapshot
from lossapp.ui.lectures.desk import Desk
from lossapp.ui.lectures.presenter import Presenter
from lossapp.ui.saving import write_file
from lossapp.ui.threads import from_any_thread
from lossapp.ui.window import ZOOMS, Window

PAUSE_MS = 1000
SLOTS = 8
OWN_DATA = "own data"


class Session(QObject):
    """Each running window locks a slot, and keeps two lecture files there.

    One has a scene for each tab. The other exists only while the lecture has unsaved changes.
    """

    def __init__(self, window: Window, desk: Desk, presenter: Presenter) -> None:
        super().__init__(window)
        self._window, self._desk, self._presenter = window, desk, presenter
        self._slot, self._lock = self._claim_slot()
        self._writer = ThreadPoolExecutor(max_workers=1)  # in order, and off the GUI thread
        self._warned = False
        self._failed = from_any_thread(self._warn)
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self.keep)

    def restore(self) -> None:
        window, settings = self._window, self._window.settings
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        window.dark = {"dark": True, "light": False}.get(str(settings.value("theme")), window.dark)
        window.zoom = {str(zoom): zoom for zoom in ZOOMS}.get(str(settings.value("zoom")), 1.0)
        if (tab := settings.value("tab")) in [lesson.name for lesson in window.document.lessons]:
            window.open_tab(str(tab))

        scenes = self._read("tabs") or ()
        own = [data for scene in scenes if scene.title for data in scene.state.datasets().values()]
        states = {scene.tab: scene.state for scene in scenes if not scene.title}
        window.document.restart(
            Snapshot(states, own_data=next((d for d in own if not d.simulated), None))
        )
        path = str(settings.value(f"lecture-{self._slot}") or "")
        scene = str(settings.value(f"scene-{self._slot}"))
        self._desk.resume(
            Path(path) if path else None,
            self._read("unsaved"),
            int(scene) if scene.isdecimal() else -1,
        )
        if self._desk.modified or settings.value("beside") == "scenes":
            self._presenter.show_beside("scenes")
        window.document.changed.connect(self._keep_soon)
        self._desk.changed.connect(self._keep_soon)

    def keep(self, closing: bool = False) -> None:
        self._timer.stop()
        window, now = self._window, self._window.document.now
        for key, value in {
            "theme": "dark" if window.dark else "light",
            "zoom": str(window.zoom),
            "tab": window.lesson.name,
            "beside": self._presenter.beside,
            f"scene-{self._slot}": str(now.scene),
            "geometry": window.saveGeometry(),
            f"lecture-{self._slot}": str(self._desk.path or ""),
        }.items():
            window.settings.setValue(key, value)
        tabs = [Scene(name, state) for name, state in now.states.items()]
        if now.own_data and (lesson := window.document.taker_of(now.own_data)):
            tabs.append(Scene(lesson.name, lesson.start.adopt(now.own_data), OWN_DATA))
        unsaved = now.lecture if self._desk.modified and not closing else None
        self._writer.submit(self._write, tuple(tabs), unsaved)

    def close(self) -> None:
        """The user has saved the lecture by now, or has chosen not to."""
        self.keep(closing=True)
        self.release()

    def release(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._writer.shutdown()
        self._window.settings.sync()
        if self._lock:
            self._lock.unlock()

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _path(self, name: str, slot: int) -> Path:
        return self._window.folder / f"{name}-{slot}{lecture.SUFFIX}"

    def _claim_slot(self) -> tuple[int, QLockFile | None]:
        with suppress(OSError):
            self._window.folder.mkdir(parents=True, exist_ok=True)
            # A slot that a crash left work in comes first.
            for slot in sorted(range(SLOTS), key=lambda n: not self._path("unsaved", n).exists()):
                lock = QLockFile(str(self._window.folder / f"lock-{slot}"))
                lock.setStaleLockTime(0)  # stale only once its process has gone
                if lock.tryLock(0):
                    return slot, lock
        return SLOTS, None

    def _read(self, name: str) -> Lecture | None:
        path = self._path(name, self._slot)
        try:
            return lecture.read(path, self._window.document.lessons)
        except LectureError:
            with suppress(OSError):
                path.replace(path.with_suffix(".unreadable"))  # set aside, never overwritten
            return None

    def _write(self, tabs: Lecture, unsaved: Lecture | None) -> None:
        try:
            if unsaved is None:
                self._path("unsaved", self._slot).unlink(missing_ok=True)
            else:
                write_file(self._path("unsaved", self._slot), lecture.encode(unsaved))
            write_file(self._path("tabs", self._slot), lecture.encode(tabs))
        except (OSError, LectureError) as error:
            if unsaved is not None:
                self._failed(str(error))

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._warned = True
            self._window.toast.say(f"No recovery copy can be kept, so save often. {cause}")
