"""Which guided steps the learner has done, kept in the settings."""

from PySide6.QtCore import QSettings

from lossapp.framework import Lesson
from lossapp.framework.guide import Step

GROUP = "progress"


class Progress:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def is_done(self, lesson: Lesson, step: Step) -> bool:
        return self._settings.contains(f"{GROUP}/{lesson.id}/{step.id}")

    def tick(self, lesson: Lesson, step: Step) -> None:
        self._settings.setValue(f"{GROUP}/{lesson.id}/{step.id}", True)

    def clear(self) -> None:
        self._settings.remove(GROUP)
