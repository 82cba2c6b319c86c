"""How every tab follows a pick of other columns or classes."""

import dataclasses
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from lossapp.compute.dataset import Dataset
from lossapp.compute.table import Edits
from lossapp.framework import Lesson
from lossapp.framework.state import State
from lossapp.ui.snapshot import Snapshot


def with_columns(now: Snapshot, lessons: Sequence[Lesson], data: Dataset) -> Snapshot:
    """Each tab keeps its own edits and predictors. One that has another table keeps that."""

    @cache  # equal data stays one object
    def version(edits: Edits, predictors: tuple[int, ...]) -> Dataset:
        if edits is data.edits and predictors in ((), data.predictors):
            return data
        own = dataclasses.replace(data, edits=edits, predictors=predictors).choosing()
        return own if len(own) else data

    def followed(lesson: Lesson) -> State:
        state = now.states.get(lesson.id, lesson.start)
        held = state.datasets().values()
        if same := [each for each in held if each.table is data.table]:
            many = (each for each in same if each.use == "many-features")
            chosen = next((each.choosing(y_column=data.y_column).predictors for each in many), ())
            return _rechosen(lesson, state, version(same[0].edits, chosen))
        return _rechosen(lesson, state, data) if all(each.simulated for each in held) else state

    own_data = now.own_data
    if own_data and own_data.table is data.table:
        own_data = version(own_data.edits, ())
    return replace(now, states={each.id: followed(each) for each in lessons}, own_data=own_data)


def _rechosen(lesson: Lesson, state: State, data: Dataset) -> State:
    """The view stays open, and so do the settings if the tab's points are the same."""

    def points(state: State) -> list[object]:
        return [(each.table, each.edits, each.in_use) for each in state.datasets().values()]

    after = state.with_data(data)
    if points(after) == points(state):
        return state.edited(after.datasets())
    kept = after.edited({"view": state.view})
    shown = lesson.data_shown(kept)
    cannot_show_it = shown is not None and shown is lesson.data_shown(state)
    return after if cannot_show_it else kept
