"""A lesson's prose, read from resources/lessons/. docs/extending.md describes the file."""

from functools import cache
from typing import Any

from msgspec import Struct

from lossapp.framework.prose import read_prose
from lossapp.framework.questions import Answer, Question
from lossapp.framework.screen import NOTE, Formula

Move = dict[str, Any]  # fields of the State to set and, under "press", a button to press


class Explanation(Struct, frozen=True, forbid_unknown_fields=True):
    """What the guide says about a view."""

    tab: str
    title: str
    text: str
    formulas: tuple[Formula, ...] = ()
    after: str = ""


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """A question if it has answers, and otherwise a task."""

    id: str
    title: str
    text: str
    scene: Move  # from the lesson's start
    reveal: Move  # from the scene: what answers the question, or solves the task
    answers: tuple[Answer, ...] = ()
    veil: tuple[str, ...] = ()  # plots and read-outs, by id, that would give the answer away
    goal: str = ""  # the attribute of the view's Result that is true once the task is done
    done: str = ""

    @property
    def question(self) -> Question:
        covers = (*self.veil, NOTE) if self.answers else ()
        return Question(self.text, self.answers, self.done, covers)


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    views: dict[str, Explanation]
    notes: dict[str, str] = {}
    steps: tuple[Step, ...] = ()

    def say(self, note: str, /, **values: object) -> str:
        return self.notes[note].format(**values)


@cache
def load_guide(lesson_id: str) -> Guide:
    return read_prose(f"lessons/{lesson_id}.toml", Guide)
