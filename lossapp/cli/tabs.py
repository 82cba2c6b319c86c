"""The --tab option."""

import argparse

from lossapp.framework import Lesson
from lossapp.i18n import _
from lossapp.lessons import LESSONS

NAMES = ", ".join(lesson.title for lesson in LESSONS)


def tab(name: str) -> Lesson:
    """By its title, or by its id, which no translation changes."""
    for lesson in LESSONS:
        if (
            name.casefold() == lesson.title.casefold()
            or name.lower().replace("-", "_") == lesson.id
        ):
            return lesson
    raise argparse.ArgumentTypeError(
        _("there is no tab {name!r}. There are: {tabs}").format(name=name, tabs=NAMES)
    )
