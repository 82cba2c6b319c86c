"""The students' copy of a lecture: no notes, no file names, and only the data on show."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict, replace

from lossapp.compute.dataset import Dataset
from lossapp.compute.excerpt import excerpt
from lossapp.files.lecture import Lecture
from lossapp.framework import Lesson
from lossapp.framework.state import State


def for_students(lecture: Lecture, lessons: Sequence[Lesson]) -> Lecture:
    by_id = {lesson.id: lesson for lesson in lessons}
    states = [_with_shown_data(scene.state, by_id[scene.tab]) for scene in lecture]
    own = [data for state in states for data in state.datasets().values() if _is_own(data)]
    cut_down: dict[Dataset, Dataset] = {}
    for table in dict.fromkeys(data.table for data in own):
        versions = [data for data in own if data.table is table]
        cut_down.update(zip(versions, excerpt(versions), strict=True))
    return tuple(
        replace(
            scene,
            state=state.edited(
                {key: cut_down.get(data, data) for key, data in state.datasets().items()}
            ),
            notes="",
            changed=None,
        )
        for scene, state in zip(lecture, states, strict=True)
    )


def is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _is_own(data: Dataset) -> bool:
    return not (data.simulated or data.credit)  # those come with the app


def _with_shown_data(state: State, lesson: Lesson) -> State:
    start = lesson.start
    for field, data in state.datasets().items():
        if not _is_own(data):
            continue
        if field == lesson.views[state.view].shows:
            state = state.edited({field: state.on_show(field)})
        else:
            fitted = _fitted_to(data, field, start)
            state = state.edited({key: getattr(start, key) for key in {field, *fitted} - {"view"}})
    return state


def _fitted_to(data: Dataset, field: str, start: State) -> set[str]:
    """The settings that follow the data in this field, and would not suit the lesson's own."""
    plain = start.adopt(data.without_classes())
    needs_classes = getattr(plain, field) is getattr(start, field)
    before, after = (plain, start.adopt(data)) if needs_classes else (start, plain)
    held = set(start.datasets())
    return {key for key, value in asdict(after).items() if value != getattr(before, key)} - held
