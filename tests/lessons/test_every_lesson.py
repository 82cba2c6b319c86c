"""What every registered lesson inherits. A new one is tested here with no change."""

import contextlib
import io
import json
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from driving import VIEWS, assert_no_nan, drag, open_page, pixels, settle, words_on
from fitting_in import assert_fits, assert_guide_fits
from lossapp.compute.dataset import Dataset
from lossapp.files import lecture
from lossapp.framework import covers
from lossapp.framework.controls import Button, Choice, Slider, Switch, Ticks
from lossapp.framework.numbers import number, plain
from lossapp.lessons import LESSONS
from lossapp.ui.controls.choices import ButtonCell, ChoiceCell, SwitchCell
from lossapp.ui.controls.slider import SliderCell
from lossapp.ui.formula import typeset
from lossapp.ui.plots import grips

every_view = pytest.mark.parametrize(("lesson", "view"), VIEWS, ids=str)
WITH_DATA = [(lesson, view) for lesson, view in VIEWS if lesson.start.datasets()]
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=str)

DEGENERATE = {
    "one point": ([2], [3]),
    "one x": ([0.1, 0.1, 0.1, 0.1], [1, 2, 6, 4]),
    "all at the origin": ([0, 0, 0], [0, 0, 0]),
    "constant y": ([1, 2, 3, 4], [5, 5, 5, 5]),
    "two distinct x": ([1, 1, 2, 2, 2, 1], [1, 2, 3, 4, 4, 1]),
    "huge": (np.array([1, 2, 3, 4, 5, 6]) * 1e149, np.array([2, 1, 5, 4, 9, 7]) * 1e149),
    "tiny": (np.array([1, 2, 3, 4, 5, 6]) * 1e-150, np.array([2, 1, 5, 4, 9, 7]) * 1e-150),
    "years": (np.arange(2019, 2026), [-27, -8, -1, 0, 1, 8, 27]),
    "timestamps": (1.7e9 + 60 * np.arange(8), np.array([3, 1, 4, 1, 5, 9, 2, 6]) * 1e-6),
}


def neighbours(lesson, state):
    """The states that one use of one control leads to."""
    screen = lesson.screen(state)
    for each in [*screen.knobs, *screen.more, *screen.buttons]:
        if isinstance(each, Button):
            if each.enabled:
                yield state.edited(each.press())
            continue
        control, values = each.control, []
        if isinstance(control, Slider):
            values = [round(end) if control.whole else float(end) for end in control.span]
            values += control.beyond
        elif isinstance(control, Ticks):
            values = [(), *((option,) for option in [*control.options, *control.more])]
        elif isinstance(control, Choice):
            values = [*control.options, *control.more]
        elif isinstance(control, Switch):
            values = [not each.value]
        yield from (state.edited(each.edit(value)) for value in values)


@every_view
@pytest.mark.parametrize("dark", [False, True])
def test_it_paints_and_fits(window, lesson, view, dark):
    for formula in (
        *lesson.guide.views[view].formulas,
        *lesson.screen(lesson.start.edited({"view": view})).formulas,
    ):
        assert "<path" in typeset(formula.latex)
        assert formula.spoken
    window.dark = dark
    window.show_page()
    page = open_page(window, lesson.id, view)
    assert_fits(page)
    assert_guide_fits(page)
    for canvas in page.figure.canvases[: len(page.shown.plots)]:
        assert len(np.unique(pixels(canvas))) > 10
        assert canvas.accessibleName()
        assert canvas.accessibleDescription()


@every_view
def test_each_control_to_its_extremes_then_undo_to_the_start(window, lesson, view):
    page = open_page(window, lesson.id, view, unfolded=True)
    history = window.document.history
    start, steps, picture = page.state, history.index(), pixels(page.figure)

    def check():
        settle()
        assert_no_nan(page.shown)
        assert_fits(page)
        page.state.check()

    for key in list(page.controls.cells):
        cell = page.controls.cells.get(key)
        if isinstance(cell, SliderCell):
            assert cell.slider.accessibleName()
            for end in (Qt.Key.Key_Home, Qt.Key.Key_End):
                QTest.keyClick(cell.slider, end)
                check()
        elif isinstance(cell, ChoiceCell):
            for index in range(len(cell.knob.control.options)):
                cell.buttons[index].click()
                check()
        elif isinstance(cell, SwitchCell):
            cell.box.click()
            check()
        elif isinstance(cell, ButtonCell) and key != "More":
            cell.button.click()
            check()

    history.setIndex(steps)
    settle()
    assert page.state == start
    assert np.abs(pixels(page.figure) - picture).max() <= 8  # a cached layer rounds differently


@every_view
def test_whatever_can_be_dragged_goes_anywhere_and_has_a_keyboard_twin(window, lesson, view):
    page = open_page(window, lesson.id, view)
    history = window.document.history
    start, steps = page.state, history.index()
    for canvas in page.figure.canvases[: len(page.shown.plots)]:
        keys = grips.keys(canvas.plot)
        for place, key in list(enumerate(keys))[:5]:
            handle = grips.grip(canvas.plot, key).handle
            if handle.move is None:
                continue
            spot = canvas.transform.spot(handle.x, handle.y).toPoint()
            drag(canvas.viewport(), spot, QPoint(-900, -900), QPoint(3000, 3000))
            assert history.index() <= steps + 1, "a drag is one undo step"
            assert_no_nan(page.shown)
            page.state.check()
            history.setIndex(steps)
            settle()

            canvas.choose(None)
            for _ in range(place + 1):
                QTest.keyClick(canvas, Qt.Key.Key_Space)
            seen = []
            for arrow in (Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left):
                QTest.keyClick(canvas, arrow, Qt.KeyboardModifier.ShiftModifier)
                seen.append(page.state != start)
            assert any(seen), f"the arrow keys do not move {key}"
            history.setIndex(steps)
            settle()


@every_view
def test_the_arithmetic_ends_in_a_number_on_screen_and_numpy_agrees(lesson, view):
    start = lesson.start.edited({"view": view})
    for state in (start, *neighbours(lesson, start)):
        screen = lesson.screen(state)
        for sheet in screen.arithmetic() if screen.arithmetic else ():
            total = sheet.totals[-1][1]
            assert any(total in text for text in words_on(screen)), (sheet.title, total)
            assert len({len(column) for column in sheet.columns.values()}) == 1
            variables = {}
            with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
                exec(sheet.snippet(), variables)
            cost = float(variables["cost"])
            assert total in (number(cost), plain(cost)) or (total == "0" and abs(cost) < 1e-12), (
                sheet.title
            )
            assert "gradient" in variables


@every_view
def test_every_setting_survives_a_file(lesson, view):
    start = lesson.start.edited({"view": view})
    states = [start, *neighbours(lesson, start)]
    saved = lecture.encode(tuple(lecture.Scene(lesson.id, state) for state in states))
    reopened = lecture.decode(saved, LESSONS)
    assert json.loads(lecture.encode(reopened)) == json.loads(saved)
    for state, scene in zip(states, reopened, strict=True):
        assert words_on(lesson.screen(scene.state)) == words_on(lesson.screen(state))


@pytest.mark.parametrize(("lesson", "view"), WITH_DATA, ids=str)
def test_degenerate_data_gives_an_answer_or_an_explanation(window, lesson, view):
    page = open_page(window, lesson.id)
    for (x, y), classes in product(DEGENERATE.values(), ["", "a", "ab", "abc"]):
        labels = np.arange(len(x)) % max(len(classes), 1)
        data = Dataset.of(x, y, labels, classes=tuple(classes[: len(x)]))
        state = lesson.start.adopt(data).edited({"view": view})
        state.check()
        window.document.set_state(lesson, state)
        settle()
        assert page.shown.readouts or page.shown.note
        assert_no_nan(page.shown)
        if len(classes) == 2:
            for each in neighbours(lesson, state):
                assert_no_nan(lesson.screen(each))


@every_lesson
@pytest.mark.parametrize("classes", ["", "ab", "abc"])
def test_each_setting_that_follows_own_data_is_declared(lesson, classes):
    """The students' copy resets only those that `fitted_to` names."""
    x, y = np.random.default_rng(0).normal([[2000], [-5e4]], [[9], [700]], (2, 60))
    labels = np.arange(60) % max(len(classes), 1)
    start = lesson.start
    changes = start.changes_to(start.with_data(Dataset.of(x, y, labels, classes=tuple(classes))))
    declared = {key for field in start.datasets() for key in (field, *start.fitted_to(field))}
    revealing = {key for key, value in changes.items() if not isinstance(value, bool)}
    assert revealing - {"view"} <= declared


@every_lesson
def test_each_guided_step_plays_in_the_window(window, lesson, qtbot):
    page = open_page(window, lesson.id)
    guide = page.guide
    assert 3 <= len(lesson.guide.steps) <= 10
    for step in lesson.guide.steps:
        guide.next.click()
        scene = page.state
        scene.check()
        assert guide.step is step
        plain_screen = lesson.screen(scene)
        names = [each.id for each in (*plain_screen.plots, *plain_screen.readouts)]
        names += map(covers.optimum_of, plain_screen.plots)
        names += [covers.READOUTS, covers.HINT, covers.SLIDER_MARKS, covers.FORMULAS]
        names += [covers.ARITHMETIC]
        assert set(step.veil) <= set(names)
        assert bool(step.answers) != bool(step.goal)
        assert sum(answer.correct for answer in step.answers) == bool(step.answers)
        assert not (step.goal and "best" in page.controls.cells), "a button must not earn the tick"
        assert not guide.after.isVisible(), "a task must not start solved"
        for button in guide.answers[: len(step.answers)] or [guide.show_me]:
            button.click()
            page.tween.setCurrentTime(page.tween.duration() // 2)
            assert_no_nan(page.shown)
            page.tween.setCurrentTime(page.tween.duration())
            qtbot.waitUntil(lambda: not page.jobs.busy, timeout=60_000)
            assert page.state != scene, "the answer must happen on the plots"
            assert guide.after.isVisible()
            assert_guide_fits(page)
            assert_fits(page)
    guide.next.click()
    answered = sum(bool(step.answers) for step in lesson.guide.steps)  # Show me earns no tick
    assert f"{answered} of {len(lesson.guide.steps)} done" in guide.next.text()
