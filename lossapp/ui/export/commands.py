"""Exporting from the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from lossapp.files.lecture import SUFFIX, Lecture, encode
from lossapp.files.sharing import for_students, is_same_file
from lossapp.ui.dialogs import Wait, choose_file, tell
from lossapp.ui.export.formats import FORMATS, image, pdf_of
from lossapp.ui.export.slide import Slide, slide_of
from lossapp.ui.export.worksheet_dialog import WorksheetDialog
from lossapp.ui.lectures.desk import KINDS, Desk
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


def save_lecture(window: Window, desk: Desk) -> None:
    def export(scenes: Lecture) -> None:
        Wait(
            window,
            "Computing the scenes …",
            lambda: [slide_of(window.document.lesson(s.tab), s.state, s.title) for s in scenes],
            lambda job: save_as(
                window,
                "Export the lecture",
                f"{desk.name}.pdf",
                partial(pdf_of, job.result(), desk.name),
            ),
        )

    _with_scenes(window, desk, export)


def share(window: Window, desk: Desk) -> None:
    def write(scenes: Lecture, path: Path) -> None:
        if desk.path and is_same_file(path, desk.path):
            tell(window, "That is your own lecture.", "Give the students' copy another name.")
        elif save(window, path, lambda: encode(for_students(scenes, window.document.lessons))):
            window.toast.say(f"Saved {path.name}, with no notes and only the data on show.")

    def choose(scenes: Lecture) -> None:
        name = f"{desk.name} for students{SUFFIX}"
        choose_file(window, "Share with students", KINDS, partial(write, scenes), name)

    _with_scenes(window, desk, choose)


def save_worksheet(window: Window) -> None:
    WorksheetDialog(window).show()


def _with_scenes(window: Window, desk: Desk, go_on: Callable[[Lecture], None]) -> None:
    if scenes := window.document.now.lecture:
        desk.ask_about_changes(lambda keep: go_on(tuple(each.settled(keep) for each in scenes)))
    else:
        key = spelled(shortcuts(["F9", "Ctrl+K"])[0])
        tell(window, "The lecture has no scenes yet.", f"Add what is on screen with {key}.")


def _slide_on_screen(window: Window) -> Slide | None:
    page = window.page
    if page.jobs.busy:
        window.toast.say("Some numbers are still being computed. Try again when they are.")
        return None
    return slide_of(page.lesson, page.state, screen=page.shown)
