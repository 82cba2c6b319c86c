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
from lossapp.lesson.state import State

UNDO_STEPS = 300


class Snapshot(Struct, frozen=True):
    states: Mapping[str, State] = {}  # by tab; a tab that is absent is at its start
    lecture: Lecture = ()
    scene: int = -1  # the one that was last shown or added
    own_data: Dataset | None = None  # the latest import, which outlives guided steps and scenes

    @property
    def current_scene(self) -> Scene | None:
        return self.lecture[self.scene] if self.scene >= 0 else None


class Document(QObject):
    changed = Signal()
    revisited = Signal(str)  # undo or redo has changed this tab, or the lecture for ""

    def __init__(self, lessons: Sequence[Lesson], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lessons = lessons
        self.now = Snapshot()
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_STEPS)

    def lesson(self, name: str) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.name == name)

    def state(self, lesson: Lesson) -> State:
        return self.now.states.get(lesson.name) or lesson.start

    def taker_of(self, data: Dataset) -> Lesson | None:
        """The first lesson that can use this data."""
        return next((each for each in self.lessons if each.start.adopt(data) != each.start), None)

    def edit(self, lesson: Lesson, changes: Changes, gesture: object = None) -> None:
        """Change one tab. An edit to the user's own points reaches every tab that shows them."""
        before = self.state(lesson)
        others = {key: value for key, value in changes.items() if not isinstance(value, Dataset)}
        states = {**self.now.states, lesson.name: before.edited(others)}
        own_data = self.now.own_data
        for key in changes.keys() - others.keys():
            old, new = getattr(before, key), changes[key]
            if old.simulated:
                states[lesson.name] = _swapped(states[lesson.name], [key], old, new)
                continue
            own_data = new if own_data is old else own_data
            for name, state in states.items():
                holders = [field for field, data in state.datasets().items() if data is old]
                states[name] = _swapped(state, holders, old, new)
        if states[lesson.name] != before:
            self._push(replace(self.now, states=states, own_data=own_data), lesson.name, gesture)

    def set_state(self, lesson: Lesson, state: State, gesture: object = None) -> None:
        if state != self.state(lesson):
            states = {**self.now.states, lesson.name: state}
            self._push(replace(self.now, states=states), lesson.name, gesture)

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
        states = {lesson.name: self.state(lesson).adopt(data) for lesson in self.lessons}
        own_data = data if own else self.now.own_data
        self._push(replace(self.now, states=states, own_data=own_data), shown_in.name)

    def use_simulated_data(self, shown_in: Lesson) -> None:
        states = {
            name: state
            if all(data.simulated for data in state.datasets().values())
            else self.lesson(name).start.edited({"view": state.view})
            for name, state in self.now.states.items()
        }
        self._push(replace(self.now, states=states), shown_in.name)

    def set_lecture(self, lecture: Lecture, scene: int, gesture: object = None) -> None:
        if lecture != self.now.lecture:
            self._push(replace(self.now, lecture=lecture, scene=scene), "", gesture)

    def enter_scene(self, lecture: Lecture, index: int) -> None:
        scene = lecture[index]
        states = {**self.now.states, scene.tab: scene.state}
        after = replace(self.now, states=states, lecture=lecture, scene=index)
        if after != self.now:
            self._push(after, scene.tab)

    def restart(self, snapshot: Snapshot) -> None:
        """Begin a new history here."""
        self.history.clear()
        self.go_to(snapshot)

    def go_to(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        self.changed.emit()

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


def _swapped(state: State, fields: list[str], old: Dataset, new: Dataset) -> State:
    return state.edited(dict.fromkeys(fields, new)).after_edit(old, new) if fields else state
