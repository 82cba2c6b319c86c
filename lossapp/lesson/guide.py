"""A lesson's prose, read from resources/lessons/. docs/extending.md describes the file."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

Move = dict[str, Any]  # fields of the State to set and, under "press", a button to press


class Formula(Struct, frozen=True, forbid_unknown_fields=True):
    latex: str
    spoken: str
    role: str = "ink"


class View(Struct, frozen=True, forbid_unknown_fields=True):
    tab: str
    title: str
    text: str
    formulas: tuple[Formula, ...] = ()
    after: str = ""


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    why: str
    correct: bool = False


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """A question if it has answers, and otherwise a task."""

    id: str
    title: str
    text: str
    scene: Move  # from the lesson's start
    reveal: Move  # from the scene: what answers the question, or solves the task
    answers: tuple[Answer, ...] = ()
    veil: tuple[str, ...] = ()  # plots and read-outs, by name, that would give the answer away
    goal: str = ""  # the attribute of the lesson's Result that is true once the task is done
    done: str = ""


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    views: dict[str, View]
    notes: dict[str, str] = {}
    steps: tuple[Step, ...] = ()

    def say(self, note: str, /, **values: object) -> str:
        return self.notes[note].format(**values)


@cache
def load_guide(slug: str) -> Guide:
    text = (files("lossapp.resources") / "lessons" / f"{slug}.toml").read_bytes()
    return msgspec.toml.decode(text, type=Guide)
