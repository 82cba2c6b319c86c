"""Switching tabs, playback and export."""

import io
import time

from PySide6.QtTest import QTest

from benchmarks.timing import Matplotlib, median_ms, open_app, repaint, wait_until_drawn
from lossapp.files.builtin import load_builtin
from lossapp.files.lecture.scene import Scene
from lossapp.ui.controls.transport import TransportCell
from lossapp.ui.export.animation import Gif, frames, sweeps
from lossapp.ui.export.formats import FORMATS
from lossapp.ui.export.slide import slide_of
from lossapp.ui.window import Window


def tabs(window: Window, redraw: float) -> None:
    for visit in ("first", "later"):
        times = {}
        for lesson in [*window.document.lessons[1:], window.document.lessons[0]]:
            times[lesson.id] = median_ms(lambda _, name=lesson.id: window.open_tab(name), 1)
            wait_until_drawn(window)
        name = max(times, key=times.__getitem__)
        print(
            f"Slowest {visit} visit to a tab: {times[name]:.0f} ms, "
            f"{redraw / times[name]:.1f}× a redraw ({name})"
        )


def playback(window: Window) -> None:
    times: list[float] = []
    window.drawn.connect(lambda: times.append(time.perf_counter()))
    for lesson in window.document.lessons:
        for view in lesson.guide.views:
            window.open_tab(lesson.id)
            window.page.views[view].click()
            for cell in window.page.controls.cells.values():
                if isinstance(cell, TransportCell):
                    cell.set_value(0)
                    wait_until_drawn(window)
                    cell.speed.setText("10×")  # fast enough for every frame to be a new step
                    times.clear()
                    cell.toggle()
                    QTest.qWait(600)
                    cell.pause()
                    rate = (len(times) - 1) / (times[-1] - times[0])
                    print(f"Playback, {lesson.id}/{view}: {rate:.0f} frames a second")


def exports(window: Window, peer: Matplotlib) -> None:
    lesson = window.document.lesson("fitting")
    slide = slide_of(lesson, Scene(lesson.id, lesson.start))
    for suffix, write in FORMATS.items():
        ours = median_ms(lambda _, write=write: write(slide, False), 7)
        theirs = median_ms(
            lambda _, kind=suffix[1:]: peer.canvas.figure.savefig(
                io.BytesIO(), format=kind, dpi=215
            ),
            7,
        )
        print(f"Export {suffix}: {ours:.0f} ms, {theirs / ours:.1f}× matplotlib's {theirs:.0f} ms")


def animation(window: Window, redraw: float) -> None:
    lesson = window.document.lesson("descent")
    sweep = next(iter(sweeps(lesson.screen(lesson.start))))

    def export(_: int) -> None:
        gif = Gif(frames(lesson, Scene(lesson.id, lesson.start), sweep), dark=False)
        list(gif.paint())
        gif.content()

    took = median_ms(export, 3)
    print(f"A GIF of 100 frames: {took:.0f} ms, each {100 * redraw / took:.1f}× a redraw")


def column_picks(window: Window, redraw: float) -> None:
    lesson, data = window.document.lesson("fitting"), load_builtin("diabetes")
    window.document.use_data(data, lesson, own=True)
    window.open_tab(lesson.id)

    def pick(count: int) -> None:
        window.document.choose(lesson, data.choosing(x_column=data.table.numeric[count]))
        repaint()

    took = median_ms(pick, 9)
    print(f"Another column in every tab: {took:.0f} ms, {redraw / took:.1f}× a redraw")


def main() -> None:
    peer = Matplotlib()
    redraw = peer.redraw_ms()
    with open_app() as app:
        tabs(app.window, redraw)
        playback(app.window)
        exports(app.window, peer)
        animation(app.window, redraw)
        column_picks(app.window, redraw)


if __name__ == "__main__":
    main()
