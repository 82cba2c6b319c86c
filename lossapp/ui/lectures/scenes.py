"""Editing a lecture's scenes, and moving through them."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lossapp.files.lecture import Lecture, Scene
from lossapp.files.picture import PictureError, read_picture
from lossapp.framework.questions import Answer
from lossapp.i18n import _
from lossapp.ui.dialogs import tell
from lossapp.ui.window import Window


class Scenes(QObject):
    """Which scene is current is part of the document, so that undo brings that back too."""

    shown = Signal()
    text_added = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        window.answered.connect(self.reveal)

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
        return self._document.now.scene_on_show

    @property
    def changed(self) -> list[int]:
        """The numbers of the scenes whose changes have been neither kept nor dropped."""
        return [number for number, scene in enumerate(self.all, 1) if scene.is_changed]

    def show(self, index: int, revealed: bool = False) -> None:
        """One undo step brings back what the scene replaced."""
        if 0 <= index < len(self.all):
            self._show(self.all, index, revealed)

    def step(self, steps: int) -> None:
        """Ask, reveal, next, and the same way back. With no lecture, through the tabs."""
        attempt = self._document.now.attempt
        if not self.all:
            self._window.step_tab(steps)
        elif attempt and steps > 0 and not attempt.revealed:
            window = self._window
            is_asked = (window.text_page if window.on_text else window.page.attempt) is not None
            self.reveal() if is_asked else self.show(self.index)
        elif attempt and steps < 0 and attempt.revealed:
            self.show(self.index)
        else:
            self.show(max(self.index + steps, 0), revealed=steps < 0 < self.index)

    def reveal(self, chosen: Answer | None = None) -> None:
        if not (scene := self.current):
            return
        self._window.open_tab(scene.tab)
        page = self._window.page
        page.interrupt()
        before = page.state
        self._document.reveal(chosen)
        page.glide_from(before)
        self.shown.emit()

    def add(self) -> None:
        if self._window.on_text:
            self.add_text()
            return
        scenes, new = list(self.all), self._on_screen()
        if (last := self.current) and last.is_changed:
            revealed = self._document.now.revealed
            made = last.settled(keep=False).shown(revealed)
            loaded = (made.with_data(data) for data in new.state.datasets().values())
            if last.shown(revealed) in (new.state, *loaded):  # those changes were for the new scene
                scenes[self.index] = (
                    replace(last, changed_after=None) if revealed else last.settled(keep=False)
                )
        at = self._next_place
        self._document.capture((*scenes[:at], new, *scenes[at:]), at)
        self._window.toast.say(
            _("Added as scene {at} of {count}").format(at=at + 1, count=len(self.all))
        )

    def add_text(self) -> None:
        at = self._next_place
        self._show((*self.all[:at], Scene(), *self.all[at:]), at)
        self.text_added.emit()

    def update(self) -> None:
        """Keep the scene's changes. With none, it becomes what is on screen."""
        if not (scene := self.current) or not scene.tab or self._window.on_text:
            return
        if scene.is_changed:
            self._document.set_lecture(self._with(scene.settled(keep=True)), self.index)
        elif not (self.on_show and scene.tab == self._window.lesson.id):
            shown = self._on_screen()
            question = shown.question or scene.question
            self._document.capture(
                self._with(replace(shown, title=scene.title, notes=scene.notes, question=question)),
                self.index,
            )

    def add_picture(self, path: Path) -> None:
        try:
            self.rewrite(None, picture=read_picture(path))
        except PictureError as error:
            tell(self._window, _("“{name}” was not added.").format(name=path.name), str(error))

    def remove_question(self) -> None:
        if self.current:
            bare = replace(self.current, question=None, after=None, changed_after=None)
            self._show(self._with(bare), self.index)

    def revert(self) -> None:
        if self.current:
            self._show(self._with(self.current.settled(keep=False)), self.index)

    def settle(self, keep: bool) -> None:
        """Keep the changes to every scene, or drop them."""
        settled = tuple(each.settled(keep) for each in self.all)
        if self.on_show and not keep:
            self._document.enter_scene(settled, self.index, self._document.now.revealed)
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

    @property
    def _next_place(self) -> int:
        return self.index + 1 if self.current else len(self.all)

    def _with(self, scene: Scene) -> Lecture:
        """The lecture with this in the current scene's place."""
        return (*self.all[: self.index], scene, *self.all[self.index + 1 :])

    def _show(self, lecture: Lecture, index: int, revealed: bool = False) -> None:
        window, tab = self._window, lecture[index].tab
        if page := window.pages.get(tab):
            page.interrupt()
        self._document.enter_scene(lecture, index, revealed)
        window.open_tab(tab)
        self.shown.emit()

    def _on_screen(self) -> Scene:
        """A guided step brings its question, and the screen that answers it."""
        page = self._window.page
        page.tween.finish()
        lesson, state, step, attempt = page.lesson, page.state, page.guide.step, page.guide.attempt
        if not (step and attempt):
            return Scene(lesson.id, state, lesson.guide.views[state.view].title)
        scene = Scene(lesson.id, state, step.title, question=step.lecture_question)
        start = lesson.play(lesson.start, step.scene)
        if attempt.revealed or attempt.solved:
            return replace(scene, state=start, after=state)
        answered = replace(scene, state=start, after=lesson.play(start, step.reveal))
        return replace(scene, after=answered.answered_from(state))
