"""A question, and one try at it. Guided steps and a teacher's own questions are both these."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

LETTERS = "ABCDE"  # one for each answer


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    why: str = ""  # for whoever picks it
    correct: bool = False


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """With no answers to pick from, it is a task, or a question to talk about."""

    text: str
    answers: Annotated[tuple[Answer, ...], Meta(max_length=len(LETTERS))] = ()
    explanation: str = ""
    covers: tuple[str, ...] = ()  # the ids of whatever on the Screen would give the answer away


class Attempt(Struct, frozen=True):
    question: Question
    chosen: Answer | None = None
    revealed: bool = False  # the answer has been shown
    solved: bool = False  # a task's goal is met, as the screen stands now

    @property
    def covered(self) -> tuple[str, ...]:
        return () if self.revealed or self.solved else self.question.covers

    @property
    def earns_tick(self) -> bool:
        """A task that the app has solved for the learner earns none."""
        return self.chosen.correct if self.chosen else self.solved and not self.revealed

    @property
    def feedback(self) -> str:
        return (self.chosen.why if self.chosen else "") or self.question.explanation

    def answered(self, index: int) -> Self:
        return replace(self, chosen=self.question.answers[index], revealed=True)

    def shown_how(self) -> Self:
        return self if self.solved else replace(self, revealed=True)
