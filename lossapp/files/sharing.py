"""The students' copy of a lecture: no notes, no file names, and only the data on show."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec.structs import asdict

from lossapp.compute.dataset import Dataset
from lossapp.files.lecture import Lecture, Scene
from lossapp.lesson import Lesson
from lossapp.lesson.state import State


def for_students(lecture: Lecture, lessons: Sequence[Lesson]) -> Lecture:
    starts = {lesson.name: lesson.start for lesson in lessons}
    return tuple(
        Scene(scene.tab, _shared(scene.state, starts[scene.tab]), scene.title) for scene in lecture
    )


def is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _shared(state: State, start: State) -> State:
    shown = state.data_on_show()
    for field, data in state.datasets().items():
        if data.simulated or data.credit:  # these come with the app
            continue
        if field in shown:
            state = state.edited({field: replace(shown[field], title="")})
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
