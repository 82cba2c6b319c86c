"""A lesson's prose, read from resources/lessons/. docs/extending.md describes the file."""

import re
from functools import cache
from typing import Any

from msgspec import Struct

from lossapp.framework.covers import NOTE
from lossapp.framework.markup import as_typed, one_line
from lossapp.framework.prose import read_prose
from lossapp.framework.questions import Answer, Question
from lossapp.framework.screen import Formula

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
        explanation = next((each.why for each in self.answers if each.correct), self.done)
        return Question(self.text, self.answers, explanation, covers)

    @property
    def lecture_question(self) -> Question:
        """The same, as a teacher would have typed it: without the guide's bold and colours."""

        def typed(text: str) -> str:
            return as_typed(one_line(re.sub(r"\*\*|\[([^\[\]]+)\]\([\w-]+\)", r"\1", text)))

        question = self.question
        answers = tuple(
            Answer(typed(each.text), typed(each.why), each.correct) for each in self.answers
        )
        return Question(typed(question.text), answers, typed(question.explanation), question.covers)


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    views: dict[str, Explanation]
    notes: dict[str, str] = {}
    steps: tuple[Step, ...] = ()

    def say(self, note: str, /, **values: object) -> str:
        return self.notes[note].format(**values)


@cache
def load_guide(lesson_id: str) -> Guide:
    return read_prose(f"lessons/{lesson_id}.toml", Guide)
