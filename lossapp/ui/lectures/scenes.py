"""Editing a lecture's scenes, and moving through them."""

from PySide6.QtCore import QObject, Signal

from lossapp.files.lecture import Lecture, Scene
from lossapp.ui.window import Window


class Scenes(QObject):
    """Which scene is current is part of the document, so that undo brings that back too."""

    shown = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document

    @property
    def all(self) -> Lecture:
        return self._document.now.lecture

    @property
    def index(self) -> int:
        return self._document.now.scene

    @property
    def current(self) -> Scene | None:
        return self._document.now.current_scene

    @property
    def changed(self) -> list[int]:
        """The numbers of the scenes whose changes have been neither kept nor dropped."""
        return [number for number, scene in enumerate(self.all, 1) if scene.changed]

    @property
    def latest(self) -> Lecture:
        """As the class would see it now."""
        return tuple(scene.settled(keep=True) for scene in self.all)

    def show(self, index: int) -> None:
        """One undo step brings back what the scene replaced."""
        if 0 <= index < len(self.all):
            self._show(self.all, index)

    def step(self, steps: int) -> None:
        """With no lecture, a clicker moves through the tabs."""
        if self.all:
            self.show(max(self.index + steps, 0))
        else:
            self._window.step_tab(steps)

    def add(self) -> None:
        scenes, new = list(self.all), self._on_screen()
        if self.current and self.current.changed == new.state:  # those changes were for this one
            scenes[self.index] = self.current.settled(keep=False)
        at = self.index + 1 if self.current else len(scenes)
        self._document.capture((*scenes[:at], new, *scenes[at:]), at)
        self._window.toast.say(f"Added as scene {at + 1} of {len(self.all)}")

    def update(self) -> None:
        if self.current:
            shown = self._on_screen()
            after = self._document.now.with_scene(tab=shown.tab, state=shown.state, changed=None)
            self._document.capture(after.lecture, self.index)

    def revert(self) -> None:
        if self.current:
            self._show(self._document.now.with_scene(changed=None).lecture, self.index)

    def settle(self, keep: bool) -> None:
        """Keep the changes to every scene, or drop them. The screen stays as it is."""
        self._document.set_lecture(tuple(each.settled(keep) for each in self.all), self.index)

    def rewrite(self, gesture: object, **changes: object) -> None:
        if self.current:
            rewritten = self._document.now.with_scene(**changes).lecture
            self._document.set_lecture(rewritten, self.index, gesture)

    def move(self, steps: int) -> None:
        to = self.index + steps
        if self.current and 0 <= to < len(self.all):
            scenes = list(self.all)
            scenes.insert(to, scenes.pop(self.index))
            self._document.set_lecture(tuple(scenes), to)

    def delete(self) -> None:
        if self.current:
            rest = (*self.all[: self.index], *self.all[self.index + 1 :])
            if rest:
                self._show(rest, min(self.index, len(rest) - 1))
            else:
                self._document.set_lecture((), -1)

    def _show(self, lecture: Lecture, index: int) -> None:
        window, tab = self._window, lecture[index].tab
        if page := window.pages.get(tab):
            page.interrupt()
        self._document.enter_scene(lecture, index)
        window.open_tab(tab)
        self.shown.emit()

    def _on_screen(self) -> Scene:
        lesson = self._window.lesson
        state = self._document.state(lesson)
        return Scene(lesson.name, state, lesson.guide.views[state.view].title)
