"""The lecture that ships with the app, and the claims in its notes."""

import re

import numpy as np
import pytest

from driving import lesson_named, press, readouts
from lossapp.files import lecture
from lossapp.lessons import LESSONS
from lossapp.ui import header
from lossapp.ui.lectures.file import BUNDLED

SCENES = {scene.title: scene for scene in lecture.read(BUNDLED, LESSONS)}


def played(title, **move):
    lesson = lesson_named(SCENES[title].tab)
    state = lesson.play(SCENES[title].state, move)
    return state, lesson.evaluate(state), readouts(lesson.screen(state))


def test_it_takes_45_minutes_and_visits_every_tab():
    assert sum(int(re.match(r"\d+", scene.notes)[0]) for scene in SCENES.values()) == 45
    assert {scene.tab for scene in SCENES.values()} == {lesson.id for lesson in LESSONS}


def test_it_is_given_with_a_clicker_and_every_scene_fits(app, qtbot):
    app.commands["open-bundled"].trigger()
    qtbot.waitUntil(lambda: app.lecture_file.path == BUNDLED)
    window = app.window
    press(window, "F5")
    window.showNormal()
    window.resize(1280, 720)
    for title, scene in SCENES.items():
        page = window.page
        assert (page.banner.title.text(), page.state.view) == (title, scene.state.view)
        assert page.figure.height() >= 400, title
        room = header.note_room(page.header.rect(), page.header.widths, page.theme)
        assert header.note_size(page.header.note, room, page.theme) >= 14, title
        press(window, "PgDown")
    assert not app.lecture_file.modified


def test_the_richest_household_holds_mses_line_down():
    title = "Real data: what households spend on food"
    mse, mae = (played(title, loss=loss, press="best")[0] for loss in ("mse", "mae"))
    others = mse.data.x < mse.data.x.max()
    without = np.polyfit(mse.data.x[others], mse.data.y[others], 1)[0]
    assert mse.free_slope < without - 0.05
    assert mae.free_slope == pytest.approx(without, abs=0.02)


def test_the_shops_loss_drops_the_line_below_most_points():
    typed = "where(e > 0, 3*e, -e)"
    state, _, shown = played("Design your own", typed=typed, last_good=typed)
    line = float(shown["Slope θ"]) * state.points.x + float(shown["Intercept b"].replace("−", "-"))
    assert np.mean(state.points.y > line + 0.01) > 0.6
