"""Exporting from the window."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSpinBox

from lossapp.files.worksheet import LARGEST_SEED
from lossapp.ui.dialogs import Dialog, Wait, tell
from lossapp.ui.export.formats import FORMATS, image, pdf_of
from lossapp.ui.export.slide import Slide, slide_of
from lossapp.ui.export.worksheet import worksheet_pdf
from lossapp.ui.saving import save_as
from lossapp.ui.widgets import PushButton, column, label, row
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
    document, scenes = window.document, window.document.now.lecture
    if not scenes:
        tell(window, "The lecture has no scenes yet.", "Add what is on screen with F9.")
        return
    Wait(
        window,
        "Computing the scenes …",
        lambda: [slide_of(document.lesson(each.tab), each.state, each.title) for each in scenes],
        lambda job: save_as(
            window, "Export the lecture", f"{name}.pdf", partial(pdf_of, job.result(), name)
        ),
    )


def save_worksheet(window: Window) -> None:
    dialog = Dialog(window, "Worksheet")
    seed = QSpinBox(minimum=0, maximum=LARGEST_SEED, value=1)
    seed.setAccessibleName("Worksheet number")

    def save(key: bool) -> None:
        name = f"Worksheet {seed.value()}{' answers' if key else ''}.pdf"
        save_as(window, "Save the worksheet", name, partial(worksheet_pdf, seed.value(), key))

    dialog.setLayout(
        column(
            label("Six problems to work by hand. The same number always gives the same ones."),
            row(label("Worksheet number"), seed, None),
            row(
                None,
                PushButton("Save the worksheet …", partial(save, False)),
                PushButton("Save the answer key …", partial(save, True)),
                PushButton("Close", dialog.accept),
            ),
            spacing=14,
        )
    )
    dialog.show()


def _slide_on_screen(window: Window) -> Slide | None:
    page = window.page
    if page.jobs.busy:
        window.toast.say("Some numbers are still being computed. Try again when they are.")
        return None
    return slide_of(page.lesson, page.state, screen=page.shown)
