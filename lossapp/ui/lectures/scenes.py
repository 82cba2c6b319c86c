"""Editing a lecture's scenes, and moving through them."""

from msgspec.structs import replace

from lossapp.files.lecture import Lecture, Scene
from lossapp.ui.window import Window


class Scenes:
    """Which scene is current is part of the document, so that undo brings that back too."""

    def __init__(self, window: Window) -> None:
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
    def differs(self) -> bool:
        """Whether the screen has moved on from the current scene."""
        scene, shown = self.current, self._on_screen()
        return scene is not None and (scene.tab, scene.state) != (shown.tab, shown.state)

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
        at = self.index + 1 if self.current else len(self.all)
        self._document.set_lecture((*self.all[:at], self._on_screen(), *self.all[at:]), at)
        self._window.toast.say(f"Added as scene {at + 1} of {len(self.all)}")

    def update(self) -> None:
        shown = self._on_screen()
        self.rewrite(None, tab=shown.tab, state=shown.state)

    def rewrite(self, gesture: object, **changes: object) -> None:
        if scene := self.current:
            before, after = self.all[: self.index], self.all[self.index + 1 :]
            rewritten = (*before, replace(scene, **changes), *after)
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
            page.leave_step()
        self._document.enter_scene(lecture, index)
        window.open_tab(tab)
        if window.presenting:
            window.page.controls.take_focus()

    def _on_screen(self) -> Scene:
        lesson = self._window.lesson
        state = self._document.state(lesson)
        return Scene(lesson.name, state, lesson.guide.views[state.view].title)
