"""A lecture is a row of scenes, and a scene is one tab's State."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lossapp.framework.state import State


class LectureError(ValueError):
    """A lecture that cannot be opened or saved. The message names the cause."""


class Scene(Struct, frozen=True):
    tab: str  # a lesson's id
    state: State
    title: str = ""
    notes: str = ""
    changed: State | None = None  # how it was left, until that is kept or dropped

    @property
    def latest(self) -> State:
        return self.changed or self.state

    def settled(self, keep: bool) -> Self:
        return replace(self, state=self.latest if keep else self.state, changed=None)


Lecture = tuple[Scene, ...]
