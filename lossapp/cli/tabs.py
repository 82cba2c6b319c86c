"""The --tab option."""

import argparse

from lossapp.lesson import Lesson
from lossapp.lessons import LESSONS

NAMES = ", ".join(lesson.name for lesson in LESSONS)


def tab(name: str) -> Lesson:
    for lesson in LESSONS:
        if name.casefold() in (lesson.name.casefold(), lesson.slug):
            return lesson
    raise argparse.ArgumentTypeError(f"there is no tab {name!r}. There are: {NAMES}")
