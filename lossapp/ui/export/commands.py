"""Exporting from the window."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from lossapp.files.lecture import SUFFIX, Lecture, encode
from lossapp.files.sharing import for_students, is_same_file
from lossapp.ui.dialogs import Wait, choose_file, tell
from lossapp.ui.export.formats import FORMATS, image, pdf_of
from lossapp.ui.export.slide import Slide, slide_of
from lossapp.ui.export.worksheet_dialog import WorksheetDialog
from lossapp.ui.lectures.desk import KINDS
from lossapp.ui.menus import shortcuts, spelled
from lossapp.ui.saving import save, save_as
from lossapp.ui.window import Window


def copy_figure(window: Window) -> None:
    if slide := _slide_on_screen(window):
        QGuiApplication.clipboard().setImage(image(slide, window.dark))
        window.toast.say("Figure copied")


def save_figure(window: Window, suffix: str) -> None:
    if slide := _slide_on_screen(window):
        make = partial(FORMATS[suffix], slide, window.dark)
        save_as(window, "Save the figure", window.lesson.name + suffix, make)


def save_lecture(window: Window, name: str) -> None:
    document = window.document
    if scenes := _scenes(window):
        Wait(
            window,
            "Computing the scenes …",
            lambda: [slide_of(document.lesson(s.tab), s.latest, s.title) for s in scenes],
            lambda job: save_as(
                window, "Export the lecture", f"{name}.pdf", partial(pdf_of, job.result(), name)
            ),
        )


def share(window: Window, name: str) -> None:
    def chosen(path: Path) -> None:
        if window.windowFilePath() and is_same_file(path, Path(window.windowFilePath())):
            tell(window, "That is your own lecture.", "Give the students' copy another name.")
        elif save(window, path, lambda: encode(for_students(scenes, window.document.lessons))):
            window.toast.say(f"Saved {path.name}, with no notes and only the data on show.")

    if scenes := _scenes(window):
        choose_file(window, "Share with students", KINDS, chosen, f"{name} for students{SUFFIX}")


def save_worksheet(window: Window) -> None:
    WorksheetDialog(window).show()


def _scenes(window: Window) -> Lecture:
    if not (scenes := window.document.now.lecture):
        key = spelled(shortcuts(["F9", "Ctrl+K"])[0])
        tell(window, "The lecture has no scenes yet.", f"Add what is on screen with {key}.")
    return scenes


def _slide_on_screen(window: Window) -> Slide | None:
    page = window.page
    if page.jobs.busy:
        window.toast.say("Some numbers are still being computed. Try again when they are.")
        return None
    return slide_of(page.lesson, page.state, screen=page.shown)
