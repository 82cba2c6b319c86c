"""Editing a lecture's scenes, and moving through them."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lossapp.files.lecture import Lecture, Scene
from lossapp.lesson.state import State
from lossapp.ui.window import Window


class Scenes(QObject):
    changed = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.index = -1  # of the scene that was last shown or added
        self._known: Lecture = ()
        self._document.changed.connect(self._follow_document)

    @property
    def all(self) -> Lecture:
        return self._document.now.lecture

    @property
    def current(self) -> Scene | None:
        return self.all[self.index] if 0 <= self.index < len(self.all) else None

    @property
    def differs(self) -> bool:
        """Whether the screen has moved on from the current scene."""
        scene = self.current
        return scene is not None and (scene.tab, scene.state) != self._on_screen()

    def select(self, index: int) -> None:
        self.index = min(index, len(self.all) - 1)
        scene = self.current
        self._window.scene_titles = {scene.tab: scene.title} if scene else {}
        self.changed.emit()

    def show(self, index: int) -> None:
        """One undo step brings back what the scene replaced."""
        if 0 <= index < len(self.all):
            scene, window = self.all[index], self._window
            self.select(index)
            if page := window.pages.get(scene.tab):
                page.interrupt()
                page.guide.open_step(None)
            self._document.set_state(self._document.lesson(scene.tab), scene.state)
            window.open_tab(scene.tab)
            window.show_page()
            if window.presenting:
                window.page.controls.take_focus()

    def step(self, steps: int) -> None:
        """With no lecture, a clicker moves through the tabs."""
        if self.all:
            self.show(max(self.index + steps, 0))
        else:
            self._window.step_tab(steps)

    def add(self) -> None:
        tab, state = self._on_screen()
        scene = Scene(tab, state, self._window.lesson.guide.views[state.view].title)
        at = self.index + 1 if self.current else len(self.all)
        self._document.set_lecture((*self.all[:at], scene, *self.all[at:]))
        self.select(at)
        self._window.toast.say(f"Added as scene {at + 1} of {len(self.all)}")

    def update(self) -> None:
        tab, state = self._on_screen()
        self.rewrite(None, tab=tab, state=state)

    def catch_up(self) -> None:
        """Saving a lecture of no scene, or of just this one, means saving what is on screen."""
        if not self.all:
            self.add()
        elif len(self.all) == 1 and self.current and self.current.tab == self._window.lesson.name:
            self.update()

    def rewrite(self, gesture: object, **changes: object) -> None:
        if scene := self.current:
            before, after = self.all[: self.index], self.all[self.index + 1 :]
            self._document.set_lecture((*before, replace(scene, **changes), *after), gesture)

    def move(self, steps: int) -> None:
        to = self.index + steps
        if self.current and 0 <= to < len(self.all):
            scenes = list(self.all)
            scenes.insert(to, scenes.pop(self.index))
            self._document.set_lecture(tuple(scenes))
            self.select(to)

    def delete(self) -> None:
        if self.current:
            self._document.set_lecture((*self.all[: self.index], *self.all[self.index + 1 :]))

    def _on_screen(self) -> tuple[str, State]:
        return self._window.lesson.name, self._document.state(self._window.lesson)

    def _follow_document(self) -> None:
        if self.all is not self._known:
            self._known = self.all
            self.select(self.index)
