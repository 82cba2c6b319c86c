"""Lectures, and their file format. docs/lecture-format.md is its description."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec
import numpy as np
from msgspec import Meta, Struct

from lossapp.compute.dataset import PER_POINT, Dataset
from lossapp.lesson import Lesson
from lossapp.lesson.state import State

FORMAT = "lossapp-lecture"
VERSION = 1
SUFFIX = ".lossapp"
LARGEST = 200 * 10**6


class LectureError(ValueError):
    """A lecture that cannot be opened or saved. The message names the cause."""


class Scene(Struct, frozen=True):
    tab: str
    state: State
    title: str = ""
    notes: str = ""
    changed: State | None = None  # how it was left, until that is kept or dropped; never saved

    @property
    def latest(self) -> State:
        return self.changed or self.state

    def settled(self, keep: bool) -> "Scene":
        return Scene(self.tab, self.latest if keep else self.state, self.title, self.notes)


Lecture = tuple[Scene, ...]


class _Heading(Struct):
    format: str = ""
    version: int = 0


class _SavedScene(Struct, forbid_unknown_fields=True):
    tab: str
    title: str
    notes: str
    state: dict[str, Any]


class _SavedData(Struct, forbid_unknown_fields=True):
    x: Annotated[list[float], Meta(min_length=1)]
    y: list[float]
    labels: list[Annotated[int, Meta(ge=0, le=10**6)]]
    wobble: list[Annotated[float, Meta(ge=-100, le=100)]]
    lot: list[Annotated[float, Meta(ge=0, lt=1)]]
    x_span: tuple[float, float]
    y_span: tuple[float, float]
    x_name: str
    y_name: str
    label_name: str
    classes: tuple[str, ...]
    title: str
    credit: str
    simulated: bool


class _File(_Heading, kw_only=True, forbid_unknown_fields=True):
    scenes: list[_SavedScene]
    datasets: list[_SavedData]


def encode(lecture: Lecture) -> bytes:
    places: dict[Dataset, int] = {}

    def written(value: Any) -> Any:
        if isinstance(value, Dataset):
            return places.setdefault(_shared(value), len(places))
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else str(value)  # JSON has no infinity
        if isinstance(value, tuple):
            return [written(each) for each in value]
        if isinstance(value, Struct):
            return written(msgspec.structs.asdict(value))
        if isinstance(value, dict):
            return {key: written(each) for key, each in value.items()}
        return value

    scenes = [_SavedScene(s.tab, s.title, s.notes, written(s.state)) for s in lecture]
    try:  # never replace a good file with one that would be refused
        for data in places:
            data.check()
        for scene in lecture:
            scene.state.check()
    except ValueError as error:
        raise LectureError(f"A scene could not be reopened: {error}.") from error
    datasets = [{each.name: getattr(data, each.name) for each in fields(data)} for data in places]
    content = msgspec.json.encode(
        {"format": FORMAT, "version": VERSION, "scenes": scenes, "datasets": datasets},
        enc_hook=lambda array: array.tolist(),
    )
    _check_size(len(content))
    return content


def read(path: Path, lessons: Sequence[Lesson]) -> Lecture:
    try:
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            return decode(file.read(LARGEST + 1), lessons)
    except OSError as error:
        raise LectureError(f"It cannot be read: {error.strerror}.") from error


def decode(content: bytes, lessons: Sequence[Lesson]) -> Lecture:
    try:
        text = content.decode("utf-8-sig")  # Notepad may add a byte-order mark
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != FORMAT or heading.version < 1:
            raise LectureError("It is not a LossApp lecture.")
        if heading.version > VERSION:
            raise LectureError("It was saved by a newer LossApp. Update LossApp to open it.")
        saved = msgspec.json.decode(text, type=_File)
        datasets = dict(enumerate(map(_dataset, saved.datasets)))
        by_name = {lesson.name: lesson for lesson in lessons}
        return tuple(_scene(scene, by_name, datasets) for scene in saved.scenes)
    except LectureError:
        raise
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise LectureError(f"It is damaged, or not a lecture: {error!s:.200}.") from error


def _check_size(size: int) -> None:
    if size > LARGEST:
        raise LectureError(f"It takes {size / 1e6:,.0f} MB, and a lecture holds 200 MB at most.")


def _dataset(saved: _SavedData) -> Dataset:
    values = msgspec.structs.asdict(saved)
    for name in PER_POINT:
        values[name] = np.array(values[name], dtype=np.intp if name == "labels" else float)
    data = Dataset(**values)
    data.check()
    return _shared(data)


_by_content: WeakValueDictionary[bytes, Dataset] = WeakValueDictionary()
_fingerprints: WeakKeyDictionary[Dataset, bytes] = WeakKeyDictionary()


def _shared(data: Dataset) -> Dataset:
    """One object for equal data, whichever file it came from, so that an edit reaches every tab."""
    if data not in _fingerprints:
        digest = hashlib.sha256()
        for name, value in ((each.name, getattr(data, each.name)) for each in fields(data)):
            if name in PER_POINT or name.endswith("_span"):
                digest.update(np.asarray(value, dtype=float).tobytes())
            else:
                digest.update(ascii(value).encode())
        _fingerprints[data] = digest.digest()
    return _by_content.setdefault(_fingerprints[data], data)


def _scene(saved: _SavedScene, lessons: dict[str, Lesson], datasets: dict[int, Dataset]) -> Scene:
    if saved.tab not in lessons:
        raise ValueError(f"there is no tab named {saved.tab!r}")
    lesson, values = lessons[saved.tab], dict(saved.state)
    if unknown := values.keys() - set(lesson.start.__struct_fields__):
        raise ValueError(f"{saved.tab} has no setting named {min(unknown)!r}")
    own = {}
    for key in values.keys() & lesson.start.datasets():
        place = values.pop(key)
        if not isinstance(place, int) or place not in datasets:
            raise ValueError(f"a scene needs data set {place!r}, which is missing")
        own[key] = datasets[place]
    state = lesson.start.edited(own).with_written(values)
    if state.view not in lesson.guide.views:
        raise ValueError(f"{saved.tab} has no view named {state.view!r}")
    state.check()
    return Scene(saved.tab, state, saved.title, saved.notes)
