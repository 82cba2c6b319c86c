"""Exporting from the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from lossapp.files.lecture import SUFFIX, Lecture, encode
from lossapp.files.sharing import for_students, is_same_file
from lossapp.i18n import _
from lossapp.ui.dialogs import Wait, choose_file, tell
from lossapp.ui.export.formats import FORMATS, image, pdf_of
from lossapp.ui.export.slide import Slide, slide_of
from lossapp.ui.export.worksheet_dialog import WorksheetDialog
from lossapp.ui.lectures.file import KINDS, LectureFile
from lossapp.ui.menus import shortcuts, spelled
from lossapp.ui.saving import save, save_as
from lossapp.ui.window import Window


def copy_figure(window: Window) -> None:
    if slide := _slide_on_screen(window):
        QGuiApplication.clipboard().setImage(image(slide, window.dark))
        window.toast.say(_("Figure copied"))


def save_figure(window: Window, suffix: str) -> None:
    if slide := _slide_on_screen(window):
        make = partial(FORMATS[suffix], slide, window.dark)
        save_as(window, _("Save the figure"), window.lesson.title + suffix, make)


def save_lecture(window: Window, file: LectureFile) -> None:
    def export(scenes: Lecture) -> None:
        Wait(
            window,
            _("Computing the scenes …"),
            lambda: [slide_of(window.document.lesson(s.tab), s.state, s.title) for s in scenes],
            lambda job: save_as(
                window,
                _("Export the lecture"),
                f"{file.name}.pdf",
                partial(pdf_of, job.result(), file.name),
            ),
        )

    _with_scenes(window, file, export)


def share(window: Window, file: LectureFile) -> None:
    def write(scenes: Lecture, path: Path) -> None:
        if file.path and is_same_file(path, file.path):
            tell(window, _("That is your own lecture."), _("Give the students' copy another name."))
        elif save(window, path, lambda: encode(for_students(scenes, window.document.lessons))):
            window.toast.say(
                _("Saved {path}, with no notes and only the data on show.").format(path=path.name)
            )

    def choose(scenes: Lecture) -> None:
        name = _("{file} for students{suffix}").format(file=file.name, suffix=SUFFIX)
        choose_file(window, _("Share with students"), KINDS, partial(write, scenes), name)

    _with_scenes(window, file, choose)


def save_worksheet(window: Window) -> None:
    WorksheetDialog(window).show()


def _with_scenes(window: Window, file: LectureFile, go_on: Callable[[Lecture], None]) -> None:
    if scenes := window.document.now.lecture:
        file.ask_about_changes(lambda keep: go_on(tuple(each.settled(keep) for each in scenes)))
    else:
        key = spelled(shortcuts(["F9", "Ctrl+K"])[0])
        tell(
            window,
            _("The lecture has no scenes yet."),
            _("Add what is on screen with {key}.").format(key=key),
        )


def _slide_on_screen(window: Window) -> Slide | None:
    page = window.page
    if page.jobs.busy:
        window.toast.say(_("Some numbers are still being computed. Try again when they are."))
        return None
    return slide_of(page.lesson, page.state, screen=page.shown)
