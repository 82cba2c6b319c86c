"""The one document: every tab's State and the lecture, under one undo stack."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from lossapp.compute.dataset import Dataset
from lossapp.compute.text import Text
from lossapp.files.lecture import Lecture
from lossapp.framework import Lesson
from lossapp.framework.controls import Changes
from lossapp.framework.guide import Step
from lossapp.framework.questions import Answer
from lossapp.framework.state import State
from lossapp.framework.texts import texts_in
from lossapp.ui.data.choosing import with_columns
from lossapp.ui.snapshot import Detour, Snapshot

UNDO_STEPS = 300


class Document(QObject):
    changed = Signal()
    revisited = Signal(str)  # undo or redo has changed this tab, or the lecture for ""
    rechosen = Signal()  # every tab is about to get other columns
    refused = Signal(str)

    def __init__(self, lessons: Sequence[Lesson], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lessons = lessons
        self.now = Snapshot()
        self._before_class: Snapshot | None = None
        # Presenting has a history of its own, so that undo cannot reach what the class cannot see.
        self._histories = [QUndoStack(self, undoLimit=UNDO_STEPS) for _ in range(2)]

    @property
    def presenting(self) -> bool:
        return self._before_class is not None

    @property
    def history(self) -> QUndoStack:
        return self._histories[self.presenting]

    @property
    def lasting(self) -> Snapshot:
        """Without what was done to a lecture's scenes for the class. New data stays."""
        before, now = self._before_class, self.now
        if before is None or now.current_scene is None:
            return now
        imported = now.own_data and now.own_data.table is not getattr(
            before.own_data, "table", None
        )
        kept = now if imported else before
        if now.own_text is not kept.own_text:
            reading = {tab: state for tab, state in now.own_states.items() if texts_in(state)}
            kept = kept.without_detours(*reading)
            kept = replace(kept, states={**kept.states, **reading}, own_text=now.own_text)
        return kept.showing(now.lecture, now.scene, now.revealed)

    def start_presenting(self) -> None:
        self._before_class = self.now
        self.history.clear()

    def stop_presenting(self) -> None:
        """One undo brings back what the class saw last, and a second what there was before."""
        if self._before_class:
            seen, lasting = self.now, self.lasting
            self.now, self._before_class = self._before_class, None
            for after in (seen, lasting):
                self._push(after, "")

    def lesson(self, tab: str) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.id == tab)

    def state(self, lesson: Lesson) -> State:
        return self.now.states.get(lesson.id) or lesson.start

    def step(self, lesson: Lesson) -> Step | None:
        detour = self.now.detours.get(lesson.id)
        return detour.step if detour else None

    def edit(self, lesson: Lesson, changes: Changes, gesture: object = None) -> None:
        """Change one tab. An edit to the user's own points reaches every tab that shows them."""
        before = self.state(lesson)
        others = {key: value for key, value in changes.items() if not isinstance(value, Dataset)}
        states = {**self.now.states, lesson.id: before.edited(others)}
        own_data, detours = self.now.own_data, self.now.detours
        for key in changes.keys() - others.keys():
            old, new = getattr(before, key), changes[key]
            if old.simulated:
                edited = states[lesson.id].edited({key: new})
                states[lesson.id] = edited.after_edit(old, new)
                continue
            follow = cache(partial(_following, old, new))  # equal data stays one object
            own_data = own_data and follow(own_data)
            states = {tab: _swapped(state, follow) for tab, state in states.items()}
            detours = {
                tab: replace(detour, aside=_swapped(detour.aside, follow))
                for tab, detour in detours.items()
            }
        if states[lesson.id] != before:
            after = replace(self.now, states=states, own_data=own_data, detours=detours)
            self._change(self.now, after, lesson, gesture)

    def set_state(self, lesson: Lesson, state: State, gesture: object = None) -> None:
        if state != self.state(lesson):
            states = {**self.now.states, lesson.id: state}
            self._change(self.now, replace(self.now, states=states), lesson, gesture)

    def reset(self, lesson: Lesson) -> None:
        """Back to the start of this view. The user's own data stays."""
        current = self.state(lesson)
        state = lesson.start
        # Classes first: they would also take the place of a later table that has none.
        held = list(current.datasets().values())[::-1]
        for data in sorted(held, key=lambda each: not each.has_y):
            if not data.simulated:
                state = state.adopt(data)
        self.set_state(lesson, state.edited({"view": current.view, **texts_in(current)}))

    def use_data(self, data: Dataset, shown_in: Lesson, own: bool) -> None:
        now = self.now.without_detours(*self.now.detours)
        states = {
            each.id: now.states.get(each.id, each.start).with_data(data) for each in self.lessons
        }
        after = replace(now, states=states, own_data=data if own else now.own_data)
        self._change(now, after, shown_in)

    def use_text(self, text: Text, lesson: Lesson) -> None:
        now = self.now.without_detours(lesson.id)
        state = lesson.with_text(now.states.get(lesson.id, lesson.start), text)
        after = replace(now, states={**now.states, lesson.id: state}, own_text=text)
        self._change(now, after, lesson)

    def choose(self, shown_in: Lesson, data: Dataset) -> None:
        """`data` is what this tab shows, with other columns or classes."""
        old = shown_in.data_shown(self.state(shown_in))
        classes = old is None or (old.label_column, old.pair) != (data.label_column, data.pair)
        self.rechosen.emit()
        now = self.now.without_detours(*self.now.detours)
        self._change(now, with_columns(now, self.lessons, data, classes), shown_in)

    def use_simulated_data(self, shown_in: Lesson) -> None:
        now = self.now.without_detours(*self.now.detours)
        states = {
            name: state
            if all(data.simulated for data in state.datasets().values())
            else self.lesson(name).start.edited({"view": state.view})
            for name, state in now.states.items()
        }
        if (shown := states.get(shown_in.id)) and shown_in.views[shown.view].reads:
            states[shown_in.id] = shown_in.with_text(shown, Text())
        self._change(now, replace(now, states=states), shown_in)

    def enter_step(self, lesson: Lesson, step: Step | None, gesture: object = None) -> None:
        """With no step, the tab returns to how it was before the first."""
        tab, after = lesson.id, self.now.without_detours(lesson.id)
        if step:
            detours = {**after.detours, tab: Detour(step, after.states.get(tab, lesson.start))}
            states = {**after.states, tab: lesson.play(lesson.start, step.scene)}
            after = replace(after, states=states, detours=detours)
        self._push(after, tab, gesture)

    def set_lecture(self, lecture: Lecture, scene: int, gesture: object = None) -> None:
        if lecture != self.now.lecture:
            self._push(replace(self.now, lecture=lecture, scene=scene, chosen=None), "", gesture)

    def capture(self, lecture: Lecture, index: int) -> None:
        """The scene at `index` has just been made from its tab, and follows that from now on."""
        now, scene = self.now, lecture[index]
        revealed = scene.after is not None and scene.after is now.states.get(scene.tab)
        states = {**now.states, scene.tab: scene.shown(revealed)}
        self._push(
            replace(
                now, states=states, lecture=lecture, scene=index, revealed=revealed, chosen=None
            ),
            "",
        )

    def enter_scene(self, lecture: Lecture, index: int, revealed: bool = False) -> None:
        self._push(self.now.showing(lecture, index, revealed), lecture[index].tab)

    def reveal(self, chosen: Answer | None) -> None:
        """In class, the answer starts from wherever the screen has been moved to."""
        now, scene = self.now, self.now.current_scene
        assert scene is not None
        after = replace(now.showing(now.lecture, now.scene, revealed=True), chosen=chosen)
        if scene.tab in now.states and (self.presenting or now.scene_on_show):
            state = now.states[scene.tab]
            state = state if now.revealed else scene.answered_from(state)
            after = replace(after, states={**after.states, scene.tab: state})
        self._push(after, scene.tab)

    def restart(self, snapshot: Snapshot) -> None:
        """Begin a new history here."""
        if self.presenting:
            self._before_class = replace(
                self.lasting, lecture=snapshot.lecture, scene=-1, revealed=False
            )
        for history in self._histories:
            history.clear()
        self.go_to(snapshot)

    def go_to(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        self.changed.emit()

    def _change(
        self, before: Snapshot, after: Snapshot, lesson: Lesson, gesture: object = None
    ) -> None:
        """What is changed in front of the class is no change to the scene."""
        self._push(after if self.presenting else after.followed(before), lesson.id, gesture)

    def _push(self, after: Snapshot, tab: str, gesture: object = None) -> None:
        latest = None if self.history.canRedo() else self.history.command(self.history.index() - 1)
        if after == self.now:
            self.now = after  # a scene knows its tab's State by identity
        elif isinstance(latest, _Change) and latest.is_part_of(gesture):
            latest.after = after  # Qt would merge them, but PySide never frees the merged one
            self.go_to(after)
        else:
            self.history.push(_Change(self, after, tab, gesture))


class _Change(QUndoCommand):
    """Snapshots share all that did not change, so no edit needs an inverse of its own."""

    def __init__(self, document: Document, after: Snapshot, tab: str, gesture: object) -> None:
        super().__init__()
        self.document, self.tab, self.gesture = document, tab, gesture
        self.before, self.after = document.now, after
        self._done_before = False

    def is_part_of(self, gesture: object) -> bool:
        return gesture is not None and gesture is self.gesture

    def redo(self) -> None:
        if self._done_before:
            self.document.revisited.emit(self.tab)
        self._done_before = True
        self.document.go_to(self.after)

    def undo(self) -> None:
        self.document.revisited.emit(self.tab)
        self.document.go_to(self.before)


def _following(old: Dataset, new: Dataset, data: Dataset) -> Dataset:
    if data is old:
        return new
    return data.following(old, new) if data.table is old.table else data


def _swapped(state: State, follow: Callable[[Dataset], Dataset]) -> State:
    held = state.datasets()
    for old in dict.fromkeys(held.values()):
        if (new := follow(old)) is not old:
            fields = [field for field, data in held.items() if data is old]
            state = state.edited(dict.fromkeys(fields, new)).after_edit(old, new)
    return state
