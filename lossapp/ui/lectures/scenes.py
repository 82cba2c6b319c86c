"""Editing a lecture's scenes, and moving through them."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lossapp.files.lecture import Lecture, Scene
from lossapp.i18n import _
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
    def on_show(self) -> bool:
        """Whether the current scene's tab shows it."""
        scene = self.current
        return bool(scene and self._document.now.states.get(scene.tab) is scene.latest)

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
        if (last := self.current) and last.changed:
            loaded = (last.state.adopt(data) for data in new.state.datasets().values())
            if last.changed in (new.state, *loaded):  # those changes were for the new scene
                scenes[self.index] = last.settled(keep=False)
        at = self.index + 1 if self.current else len(scenes)
        self._document.capture((*scenes[:at], new, *scenes[at:]), at)
        self._window.toast.say(
            _("Added as scene {at} of {count}").format(at=at + 1, count=len(self.all))
        )

    def update(self) -> None:
        """Keep the scene's changes. With none, it becomes what is on screen."""
        if scene := self.current:
            if scene.changed:
                self._document.set_lecture(self._with(scene.settled(keep=True)), self.index)
            else:
                shown = replace(self._on_screen(), title=scene.title, notes=scene.notes)
                self._document.capture(self._with(shown), self.index)

    def revert(self) -> None:
        if self.current:
            self._show(self._with(self.current.settled(keep=False)), self.index)

    def settle(self, keep: bool) -> None:
        """Keep the changes to every scene, or drop them."""
        settled = tuple(each.settled(keep) for each in self.all)
        if self.on_show and not keep:
            self._document.enter_scene(settled, self.index)
        else:
            self._document.set_lecture(settled, self.index)

    def rewrite(self, gesture: object, **changes: object) -> None:
        if self.current:
            rewritten = self._with(replace(self.current, **changes))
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

    def _with(self, scene: Scene) -> Lecture:
        """The lecture with this in the current scene's place."""
        return (*self.all[: self.index], scene, *self.all[self.index + 1 :])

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
        return Scene(lesson.id, state, lesson.guide.views[state.view].title)
