"""The one document: every tab's State and the lecture, under one undo stack."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from lossapp.compute.dataset import Dataset
from lossapp.files.lecture import Lecture, Scene
from lossapp.lesson import Lesson
from lossapp.lesson.controls import Changes
from lossapp.lesson.guide import Step
from lossapp.lesson.state import State

UNDO_STEPS = 300


class Detour(Struct, frozen=True):
    """A tab's time in its guided steps, which bring data and settings of their own."""

    step: Step
    aside: State  # what the tab returns to
    is_scene: bool = False  # whether this step has been made the current scene


class Snapshot(Struct, frozen=True):
    states: Mapping[str, State] = {}  # by tab; a tab that is absent is at its start
    lecture: Lecture = ()
    scene: int = -1  # the one that was last shown or added
    own_data: Dataset | None = None  # the latest import, which outlives guided steps and scenes
    detours: Mapping[str, Detour] = {}  # by tab

    @property
    def own_states(self) -> dict[str, State]:
        """Each tab as the user left it, whatever guided step is on show."""
        return {**self.states, **{tab: detour.aside for tab, detour in self.detours.items()}}

    @property
    def current_scene(self) -> Scene | None:
        return self.lecture[self.scene] if self.scene >= 0 else None

    def without_detours(self, *tabs: str) -> "Snapshot":
        """With these tabs back from their guided steps."""
        ended = {tab: detour for tab, detour in self.detours.items() if tab in tabs}
        # A scene that was made from a step must not take on what the tab returns to.
        scene = self.current_scene
        left = scene and scene.tab in ended and ended[scene.tab].is_scene
        return replace(
            self,
            states={**self.states, **{tab: detour.aside for tab, detour in ended.items()}},
            detours={tab: detour for tab, detour in self.detours.items() if tab not in ended},
            scene=-1 if left else self.scene,
        )

    def with_scene(self, **changes: object) -> "Snapshot":
        """With these changes to the current scene."""
        scenes = list(self.lecture)
        scenes[self.scene] = replace(scenes[self.scene], **changes)
        return replace(self, lecture=tuple(scenes))


class Document(QObject):
    changed = Signal()
    revisited = Signal(str)  # undo or redo has changed this tab, or the lecture for ""

    def __init__(self, lessons: Sequence[Lesson], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lessons = lessons
        self.now = Snapshot()
        self.presenting = False  # what is changed in front of the class is no change to the scene
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)

    def lesson(self, name: str) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.name == name)

    def state(self, lesson: Lesson) -> State:
        return self.now.states.get(lesson.name) or lesson.start

    def step(self, lesson: Lesson) -> Step | None:
        detour = self.now.detours.get(lesson.name)
        return detour.step if detour else None

    def taker_of(self, data: Dataset) -> Lesson | None:
        """The first lesson that can use this data."""
        return next((each for each in self.lessons if each.start.adopt(data) != each.start), None)

    def edit(self, lesson: Lesson, changes: Changes, gesture: object = None) -> None:
        """Change one tab. An edit to the user's own points reaches every tab that shows them."""
        before = self.state(lesson)
        others = {key: value for key, value in changes.items() if not isinstance(value, Dataset)}
        states = {**self.now.states, lesson.name: before.edited(others)}
        own_data, detours = self.now.own_data, self.now.detours
        for key in changes.keys() - others.keys():
            old, new = getattr(before, key), changes[key]
            if old.simulated:
                edited = states[lesson.name].edited({key: new})
                states[lesson.name] = edited.after_edit(old, new)
                continue
            own_data = new if own_data is old and not self.presenting else own_data
            states = {tab: _swapped(state, old, new) for tab, state in states.items()}
            detours = {
                tab: replace(detour, aside=_swapped(detour.aside, old, new))
                for tab, detour in detours.items()
            }
        if states[lesson.name] != before:
            after = replace(self.now, states=states, own_data=own_data, detours=detours)
            self._push(self._remembered(after), lesson.name, gesture)

    def set_state(self, lesson: Lesson, state: State, gesture: object = None) -> None:
        if state != self.state(lesson):
            states = {**self.now.states, lesson.name: state}
            self._push(self._remembered(replace(self.now, states=states)), lesson.name, gesture)

    def reset(self, lesson: Lesson) -> None:
        """Back to the start of this view. The user's own data stays."""
        current = self.state(lesson)
        state = lesson.start
        # Classes first: they would also take the place of a later table that has none.
        for data in reversed(current.datasets().values()):
            if not data.simulated:
                state = state.adopt(data)
        self.set_state(lesson, state.edited({"view": current.view}))

    def use_data(self, data: Dataset, shown_in: Lesson, own: bool) -> None:
        now = self.now.without_detours(*self.now.detours)
        states = {
            each.name: now.states.get(each.name, each.start).adopt(data) for each in self.lessons
        }
        after = replace(now, states=states, own_data=data if own else now.own_data)
        self._push(self._remembered(after, now), shown_in.name)

    def use_simulated_data(self, shown_in: Lesson) -> None:
        now = self.now.without_detours(*self.now.detours)
        states = {
            name: state
            if all(data.simulated for data in state.datasets().values())
            else self.lesson(name).start.edited({"view": state.view})
            for name, state in now.states.items()
        }
        self._push(self._remembered(replace(now, states=states), now), shown_in.name)

    def enter_step(self, lesson: Lesson, step: Step | None, gesture: object = None) -> None:
        """With no step, the tab returns to how it was before the first."""
        tab, after = lesson.name, self.now.without_detours(lesson.name)
        if step:
            detours = {**after.detours, tab: Detour(step, after.states.get(tab, lesson.start))}
            states = {**after.states, tab: lesson.play(lesson.start, step.scene)}
            after = replace(after, states=states, detours=detours)
        if after != self.now:
            self._push(after, tab, gesture)

    def set_lecture(self, lecture: Lecture, scene: int, gesture: object = None) -> None:
        if lecture != self.now.lecture:
            self._push(replace(self.now, lecture=lecture, scene=scene), "", gesture)

    def capture(self, lecture: Lecture, index: int) -> None:
        """The scene at `index` has just been made from its tab, and follows that from now on."""
        tab, detours = lecture[index].tab, dict(self.now.detours)
        if tab in detours:
            detours[tab] = replace(detours[tab], is_scene=True)
        after = replace(self.now, lecture=lecture, scene=index, detours=detours)
        if after != self.now:
            self._push(after, "")

    def enter_scene(self, lecture: Lecture, index: int) -> None:
        scene, now = lecture[index], self.now.without_detours(lecture[index].tab)
        states = {**now.states, scene.tab: scene.latest}
        after = replace(now, states=states, lecture=lecture, scene=index)
        if after != self.now:
            self._push(after, scene.tab)

    def restart(self, snapshot: Snapshot) -> None:
        """Begin a new history here."""
        self.history.clear()
        self.go_to(snapshot)

    def go_to(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        self.changed.emit()

    def _remembered(self, after: Snapshot, before: Snapshot | None = None) -> Snapshot:
        """With the current scene holding whatever has just changed in its tab."""
        scene = after.current_scene
        if scene is None or self.presenting:
            return after
        state, detour = after.states.get(scene.tab), after.detours.get(scene.tab)
        if state == (before or self.now).states.get(scene.tab) or (detour and not detour.is_scene):
            return after
        return after.with_scene(changed=None if state == scene.state else state)

    def _push(self, after: Snapshot, tab: str, gesture: object = None) -> None:
        self.history.push(_Change(self, after, tab, gesture))


class _Change(QUndoCommand):
    """Snapshots share all that did not change, so no edit needs an inverse of its own."""

    def __init__(self, document: Document, after: Snapshot, tab: str, gesture: object) -> None:
        super().__init__(f"change to {tab or 'the lecture'}")
        self.document, self.tab, self.gesture = document, tab, gesture
        self.before, self.after = document.now, after
        self._done_before = False

    def id(self) -> int:
        return 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        assert isinstance(later, _Change)
        if self.gesture is None or later.gesture is not self.gesture:
            return False
        self.after = later.after
        return True

    def redo(self) -> None:
        if self._done_before:
            self.document.revisited.emit(self.tab)
        self._done_before = True
        self.document.go_to(self.after)

    def undo(self) -> None:
        self.document.revisited.emit(self.tab)
        self.document.go_to(self.before)


def _swapped(state: State, old: Dataset, new: Dataset) -> State:
    fields = [field for field, data in state.datasets().items() if data is old]
    return state.edited(dict.fromkeys(fields, new)).after_edit(old, new) if fields else state
