"""Every tab and scene refers to one table, and an edit costs no more than its own size."""

import gc
import tracemalloc

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from driving import lesson_named, open_page, press, settle, shown_dialog
from lossapp.compute.dataset import Dataset
from lossapp.files import lecture
from lossapp.files.sharing import for_students
from lossapp.lessons import LESSONS
from lossapp.ui.data.points import PointsModel, PointsTable

ROWS = 500_000


@pytest.fixture(scope="module")
def large():
    x, noise = np.random.RandomState(0).normal(size=(2, ROWS)).round(4)
    return Dataset.of(x, 2 * x + noise, title="large")


def edit(page, name, *arguments):
    page.gestures.edit_once(getattr(page.state.editor(), name)(*arguments))


def own_ys(app):
    states = app.window.document.now.own_states.values()
    return {tuple(each.data.y) for each in states if hasattr(each, "count")}


def test_a_correction_made_during_another_tabs_steps_reaches_it(app):
    app.importer.use(Dataset.of([1, 2, 3], [1, 2, 30]))
    open_page(app.window, "fitting").guide.next.click()
    edit(open_page(app.window, "outliers"), "move", 2, 3, 3)
    open_page(app.window, "fitting").open_step(None)
    assert own_ys(app) == {(1, 2, 3)}


def test_an_edit_in_a_revisited_scene_reaches_the_tabs_that_have_moved_on(app):
    app.importer.use(Dataset.of([1, 2, 3], [10, 2, 30]))
    open_page(app.window, "fitting")
    app.scenes.add()
    outliers = open_page(app.window, "outliers")
    app.scenes.add()
    edit(outliers, "move", 0, 1, 1)
    app.scenes.show(0)
    edit(app.window.page, "move", 2, 3, 3)
    assert app.window.page.state.data.y.tolist() == [10, 2, 3]  # a scene keeps its own version
    assert (
        outliers.state.data.y.tolist() == app.window.document.now.own_data.y.tolist() == [1, 2, 3]
    )


def test_300_edits_of_a_large_table_take_little_memory(app, large, qtbot):
    app.importer.use(large)
    page = open_page(app.window, "fitting")
    qtbot.waitUntil(lambda: not page.jobs.busy, timeout=60_000)
    tracemalloc.start()
    try:
        for row in range(100):
            edit(page, "move", row, 0.5, 0.5)
            edit(page, "remove", [row + 1])
            edit(page, "add", 0.1, 0.2, 0)
        qtbot.waitUntil(lambda: not page.jobs.busy, timeout=60_000)
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 100e6
    finally:
        tracemalloc.stop()
    app.window.document.history.setIndex(0)
    assert page.state.data is large


def test_scenes_one_point_apart_share_their_table_in_the_file_and_in_the_students_copy(large):
    start = lesson_named("fitting").start
    scenes = tuple(
        lecture.Scene("fitting", start.adopt(large.moved(row, 0, 0))) for row in range(8)
    )
    one = len(lecture.encode(scenes[:1]))
    assert len(lecture.encode(scenes)) < one + 10_000
    assert len(lecture.encode(for_students(scenes, LESSONS))) < one + 10_000


def test_a_recovery_copy_writes_a_large_table_once_and_forgets_it_when_it_is_gone(
    open_app, large, private_folder, qtbot
):
    def kept():
        app.session.keep()
        app.session._writer.submit(int).result()
        return {
            path: (path.stat().st_mtime_ns, path.stat().st_size)
            for path in private_folder.rglob("*.*")
        }

    app = open_app()
    app.importer.use(large)
    app.scenes.add()
    before = kept()
    app.scenes.rewrite(None, notes="typed")
    edit(app.window.page, "move", 0, 1.25, 2.5)
    assert (
        sum(size for path, (time, size) in kept().items() if before.get(path) != (time, size))
        < 100_000
    )
    app.session.release()

    app = open_app()
    data = app.scenes.all[0].latest.data
    assert (app.scenes.all[0].notes, len(data), data.x[0], data.y[-1]) == (
        "typed",
        ROWS,
        1.25,
        large.y[-1],
    )
    app.scenes.delete()
    app.importer.use(Dataset.of([1, 2], [3, 4]))
    assert sum(size for _, size in kept().values()) < 200_000


def test_selecting_and_copying_a_large_table_asks_only_about_the_cells_in_sight(
    app, large, qtbot, monkeypatch
):
    asked, flags = [], PointsModel.flags
    monkeypatch.setattr(PointsModel, "flags", lambda *both: asked.append(1) or flags(*both))
    app.importer.use(large)
    press(app.window, "Ctrl+T")
    table = shown_dialog(qtbot, app.window, PointsTable)
    table.view.setFocus()
    QGuiApplication.clipboard().clear()
    for keys in ("Ctrl+A", "Ctrl+C"):
        press(table, keys)
    table.grab()
    settle()
    assert 0 < len(asked) < 2000
    qtbot.waitUntil(lambda: bool(QGuiApplication.clipboard().text()), timeout=60_000)
    copied = np.loadtxt(QGuiApplication.clipboard().text().splitlines())
    assert (copied == large.features).all()
