"""What every tab gets from the window."""

import gc
import sys
import threading

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from driving import (
    drag_slider,
    lesson_named,
    open_page,
    press,
    readouts,
    settle,
    type_number,
    words_on,
)
from lossapp.compute.cancel import Cancelled, checkpoint
from lossapp.compute.dataset import Dataset
from lossapp.framework import Lesson
from lossapp.framework.jobs import Jobs, costly, draft
from lossapp.framework.marks import Curve
from lossapp.ui.errors import ErrorNotice
from lossapp.ui.threads import from_any_thread
from lossapp.ui.window import Window


def test_tabs_are_built_when_first_shown(window):
    assert len(window.pages) == 1
    window.open_tab("outliers")
    assert len(window.pages) == 2


def test_a_drag_is_one_undo_step_and_undo_shows_its_tab(window):
    page = open_page(window, "fitting")
    start = page.state
    drag_slider(page.controls.cells["slope"], 0.5, 0.6, 0.7, 0.8)
    dragged = page.state
    window.open_tab("distance")
    press(window, "Ctrl+Z")
    assert (window.page, page.state) == (page, start)
    press(window, "Ctrl+Y")
    assert page.state == dragged
    press(window, "Ctrl+R")
    assert page.state == start
    press(window, "Ctrl+Z")
    assert page.state == dragged


@pytest.mark.parametrize(
    ("typed", "slope"),
    [("1.2345", 1.2345), (" 1,5 ", 1.5), ("5e-1", 0.5), ("abc", 0.6), ("nan", 0.6), ("", 0.6)],
)
def test_a_number_box_takes_exact_numbers_and_refuses_the_rest(window, typed, slope):
    page = open_page(window, "fitting")
    cell = page.controls.cells["slope"]
    type_number(cell, typed)
    assert page.state.slope == slope
    assert float(cell.box.text()) == pytest.approx(slope, abs=1e-3)
    press(window, "Ctrl+Z")
    assert page.state.slope == 0.6, "undo works from inside the box"


def test_axes_wait_for_the_end_of_a_drag(window):
    page = open_page(window, "fitting")
    slider, curve = page.controls.cells["count"].slider, page.figure.canvases[1]
    before = curve.plot.y
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=QPoint(1, 9))
    settle()
    assert (page.state.count, curve.plot.y) == (1, before)
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton)
    assert curve.plot.y != before


def test_the_arithmetic_follows_the_sliders_and_copies_as_numpy(window, capsys):
    page = open_page(window, "fitting")
    page.arithmetic.click()
    type_number(page.controls.cells["slope"], "2")
    sheet, points = page.working, page.state.points
    assert sheet.model.names == ["x", "y", "ŷ", "δ = ŷ − y", "loss"]
    assert float(sheet.model.index(0, 2).data()) == 2 * points.x[0]
    assert sheet.total.text().endswith(readouts(page.shown)["MSE"])
    sheet.copy.click()
    exec(QGuiApplication.clipboard().text(), {})
    errors = 2 * points.x - points.y
    printed = list(map(float, capsys.readouterr().out.split()))
    assert printed == pytest.approx([np.mean(errors**2), np.mean(2 * errors * points.x)])


def test_the_interface_grows_with_the_window_and_with_zoom(window):
    page = open_page(window, "outliers")
    normal = page.guide.width()
    press(window, "Ctrl+=")
    assert page.guide.width() == pytest.approx(1.1 * normal, abs=1)
    press(window, "Ctrl+0")
    window.resize(3840, 2160)
    settle()
    assert page.guide.width() == 3 * normal
    assert page.guide.text.font().pixelSize() == 54


def test_nothing_runs_or_paints_while_idle(window, qtbot):
    page = open_page(window, "fitting")
    drag_slider(page.controls.cells["slope"], 0.2, 0.8)
    qtbot.waitUntil(lambda: all(view.drawing for view in page.guide.formulas.views), timeout=30000)
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in window.findChildren(QTimer)))
    settle()
    seen = []

    class Spy(QObject):
        def eventFilter(self, watched, event):
            ours = type(watched) is not QObject  # Qt's own caches tidy themselves on a timer
            if ours and event.type() in (QEvent.Type.Paint, QEvent.Type.Timer):
                seen.append(watched)
            return False

    spy = Spy()
    QGuiApplication.instance().installEventFilter(spy)
    QTest.qWait(300)
    QGuiApplication.instance().removeEventFilter(spy)
    assert seen == []


def test_an_unexpected_error_is_logged_and_shown_once(window, private_folder, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", ErrorNotice(window, private_folder).report)
    page = open_page(window, "fitting")
    page.reset_button.clicked.connect(lambda: 1 / 0)
    for _ in range(3):
        page.reset_button.click()
        settle()
    assert len(window.findChildren(QMessageBox)) == 1
    assert (private_folder / "errors.log").read_text().count("ZeroDivisionError") == 1
    type_number(page.controls.cells["slope"], "1")
    assert page.state.slope == 1


def test_slow_work_is_pending_then_arrives_and_stale_work_is_dropped():
    release, news, dropped = threading.Event(), threading.Semaphore(0), threading.Event()

    @costly
    def total(data, factor):
        draft("rough")
        try:
            while not release.wait(0.005):
                checkpoint()
        except Cancelled:
            dropped.set()
            raise
        return factor * data.x.sum()

    data, jobs = Dataset.of(np.ones(1000), np.ones(1000)), Jobs(news.release)

    def evaluate(factor):
        with jobs.watching():
            return total(data, factor)

    for factor in (1, 2):
        assert evaluate(factor) in (None, "rough")
        assert news.acquire(timeout=10)
        assert evaluate(factor) == "rough"
    assert dropped.wait(10)
    release.set()
    assert news.acquire(timeout=10)
    assert (evaluate(2), jobs.busy) == (2000, False)
    assert total(Dataset.of([3], [3]), 2) == 6


def test_a_question_is_not_given_away_and_a_step_follows_undo_and_reset(window):
    page = open_page(window, "distance", measure="l2")
    page.guide.turn(2)
    assert "3rd" not in " ".join(words_on(page.shown))
    scene = page.state
    page.guide.answers[0].click()
    page.tween.setCurrentTime(page.tween.duration())
    assert "3rd" in " ".join(words_on(page.shown))
    page.reset()
    assert (page.state, page.guide.step.id) == (scene, "squaring")
    for _ in range(3):
        press(window, "Ctrl+Z")
    assert (page.state.measure, page.guide.step) == ("l2", None)


def test_zoomed_far_in_the_page_scrolls_and_keeps_its_plots(window):
    page = open_page(window, "fitting", arithmetic=True)
    for _ in range(6):
        press(window, "Ctrl+=")
    assert (window.width(), window.zoom) == (1280, 2)
    assert min(page.figure.width(), page.figure.height()) > 400


@pytest.mark.parametrize("part", ["draw", "paint"])
def test_a_lesson_that_breaks_on_showing_or_painting_does_not_end_the_app(qtbot, tmp_path, part):
    class Broken(Lesson):
        def draw(self, state, result):
            screen = super().draw(state, result)
            uneven = Curve([0, 1, 2], [0, 1])
            return (
                1 / 0
                if part == "draw"
                else replace(screen, figure=replace(screen.plots[0], marks=[uneven]))
            )

    window = Window(
        [Broken("Broken", "lossapp.lessons.distance"), lesson_named("fitting")], tmp_path
    )
    with qtbot.captureExceptions() as caught:
        window.show()
        window.grab()
        window.open_tab("fitting")
    shown = readouts(window.page.shown)
    window.deleteLater()  # left to the collector, it could go in the middle of a paint
    QGuiApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert {kind for kind, _, _ in caught} == {ZeroDivisionError if part == "draw" else ValueError}
    assert "MSE" in shown


def test_word_from_a_worker_reaches_a_living_widget_on_its_own_thread_and_no_other(qtbot):
    heard = []

    class Listener(QObject):
        def hear(self, word):
            heard.append((word, threading.current_thread()))

    living, deleted = Listener(), Listener()
    calls = [(from_any_thread(deleted.hear), "late"), (from_any_thread(living.hear), "done")]
    deleted.deleteLater()
    QGuiApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    worker = threading.Thread(target=lambda: [call(word) for call, word in calls])
    worker.start()
    worker.join()
    settle()
    assert heard == [("done", threading.main_thread())]


def test_a_drag_stops_waiting_for_work_that_is_never_ready_in_time(monkeypatch):
    monkeypatch.setattr("lossapp.framework.jobs.PAUSE", 60)  # every move is part of one drag
    release, started = threading.Event(), threading.Semaphore(0)

    @costly
    def slow(data, move):
        started.release()
        while not release.wait(0.005):
            checkpoint()

    data, jobs = Dataset.of(np.ones(1000), np.ones(1000)), Jobs(lambda: None)
    tried = []
    for move in range(4):
        with jobs.watching():
            slow(data, move)
        tried.append(started.acquire(timeout=5 if move < 2 else 0.2))
    jobs.clear()
    assert tried == [True, True, False, False]


def test_a_move_of_a_slider_repaints_the_window_once(window):
    class Repaints(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.UpdateRequest
            return False

    page, repaints = open_page(window, "fitting", "slope"), Repaints()
    slider = page.controls.cells["slope"].slider
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=QPoint(20, 10))
    settle()
    before = readouts(page.shown)
    window.installEventFilter(repaints)
    QTest.mouseMove(slider, QPoint(90, 10))
    settle()
    window.removeEventFilter(repaints)
    assert repaints.count == 1
    assert readouts(page.shown) != before
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=QPoint(90, 10))


def test_a_drag_is_one_undo_step_and_keeps_none_of_the_states_on_its_way(window):
    page = open_page(window, "fitting")
    start = page.state
    page.gestures.begin(hold_axes=True)
    for slope in (slopes := np.linspace(1.000123, 1.2, 200).tolist()):
        page.gestures.edit({"slope": slope})
    page.gestures.end()
    gc.collect()
    kept = [each for each in gc.get_objects() if type(each) is type(start)]
    assert not {each.slope for each in kept} & set(slopes[1:-1])
    window.document.history.undo()
    assert page.state == start
    window.document.history.redo()
    assert page.state.slope == 1.2
