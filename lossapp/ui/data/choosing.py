"""How every tab follows a pick of other columns or classes."""

import dataclasses
from collections.abc import Sequence
from functools import cache, reduce

from msgspec.structs import replace

from lossapp.compute.dataset import Dataset
from lossapp.compute.table import Edits
from lossapp.framework import Lesson
from lossapp.framework.state import State
from lossapp.ui.snapshot import Snapshot


def with_columns(
    now: Snapshot, lessons: Sequence[Lesson], data: Dataset, classes_picked: bool
) -> Snapshot:
    """Every tab takes the x and y of `data`, and keeps its own edits and whatever was not picked.

    A tab that has another table keeps that.
    """

    @cache  # equal data stays one object
    def version(
        edits: Edits, label: int | None, pair: tuple[int, int], predictors: tuple[int, ...]
    ) -> Dataset:
        if (edits, label, pair) == (data.edits, data.label_column, data.pair) and not predictors:
            return data
        own = dataclasses.replace(data, edits=edits, predictors=predictors)
        own = own.choosing(label_column=label).choosing(pair=pair)
        return own if len(own) else data

    def version_of(old: Dataset, predictors: tuple[int, ...] = ()) -> Dataset:
        classes = data if classes_picked or old.label_column is None else old
        return version(old.edits, classes.label_column, classes.pair, predictors)

    def followed(lesson: Lesson) -> State:
        state = now.states.get(lesson.id, lesson.start)
        held = state.datasets().values()
        same = [each for each in held if each.table is data.table]
        if not same:
            return (
                _rechosen(lesson, state, [data]) if all(each.simulated for each in held) else state
            )
        many = (each for each in same if each.use == "many-features")
        chosen = next((each.choosing(y_column=data.y_column).predictors for each in many), ())
        versions = list(dict.fromkeys(version_of(each, chosen) for each in same))
        # Softmax may be on another class column. It goes first, as it would fill every view.
        return _rechosen(lesson, state, sorted(versions, key=lambda each: -len(each.every_class)))

    own_data = now.own_data
    if own_data and own_data.table is data.table:
        own_data = version_of(own_data)
    return replace(now, states={each.id: followed(each) for each in lessons}, own_data=own_data)


def _rechosen(lesson: Lesson, state: State, versions: Sequence[Dataset]) -> State:
    """The view stays open, and so do the settings for any points that are the same."""

    def points(data: Dataset) -> object:
        return data.table, data.edits, data.in_use

    after = reduce(State.with_data, versions, state)
    old, new = state.datasets(), after.datasets()
    same = [field for field in old if points(old[field]) == points(new[field])]
    if len(same) == len(old):
        return state.edited(new)
    after = after.edited(
        {key: getattr(state, key) for field in same for key in state.fitted_to(field)}
    )
    kept = after.edited({"view": state.view})
    shown = lesson.data_shown(kept)
    cannot_show_it = shown is not None and shown is lesson.data_shown(state)
    return after if cannot_show_it else kept
