"""An import keeps the whole table, and a plot's titles pick from it."""

import random

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from driving import (
    LEFT,
    VIEWS,
    lesson_named,
    open_page,
    pick_file,
    press,
    readouts,
    settle,
    shown_dialog,
)
from lossapp.files import lecture, tables
from lossapp.files.sharing import for_students
from lossapp.framework.columns import columns, offered, pairs
from lossapp.lessons import LESSONS
from lossapp.ui.data.points import PointsTable
from lossapp.ui.data.preview import Preview

CLASS = """Name,E-mail,Student no.,hours,score,sleep,group,Comment,passed
Ann,ann@uni.example,1001,1,52,7.5,red,fine,0
Bo,bo@uni.example,1002,2,55,,red,late,0
Cy,cy@uni.example,1003,3,61,6.25,green,fine,1
Di,di@uni.example,1004,4,60,8.125,green,late,0
Ed,ed@uni.example,1005,5,72,5.5,blue,fine,1
Flo,flo@uni.example,1006,6,80,9.75,blue,late,1
Gus,gus@uni.example,1007,7,77,6.5,,fine,1
Hal,hal@uni.example,1008,8,,4.5,red,fine,1
"""


def imported(text):
    table = tables.paste_table(text)
    x, y, label = tables.default_choice(table)
    return tables.stored(tables.select(table, [x, y] if y else [x], label))


def names(data):
    return [data.table.columns[at].name for at in data.table.distinct]


def pick(app, part, text):
    canvas = next(each for each in app.window.page.figure.canvases if each.picker_box(part))
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.picker_box(part).center().toPoint())
    menu = [each for each in canvas.findChildren(QMenu) if each.isVisible()][-1]
    next(action for action in menu.actions() if action.text() == text).trigger()
    menu.close()
    settle()


def state_of(app, tab):
    return app.window.document.state(lesson_named(tab))


@pytest.fixture
def page(app, qtbot):
    QGuiApplication.clipboard().setText(CLASS)
    app.commands["paste"].trigger()
    preview = shown_dialog(qtbot, app.window, Preview)
    assert "Not kept" in preview.report.toPlainText()
    preview.use.click()
    app.window.activateWindow()
    qtbot.waitUntil(app.window.isActiveWindow)
    return open_page(app.window, "fitting")


def test_numbers_and_classes_are_kept_and_people_are_not(app, page):
    assert names(page.state.data) == ["hours", "score", "sleep", "group", "passed"]
    app.scenes.add()
    saved = lecture.encode(app.scenes.all).decode()
    assert not [each for each in ("Flo", "@", "1006", "late") if each in saved]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Student", "Ann Ann Bo Bo"),
        ("First name", "Ann Ann Bo Bo"),
        ("who", "a@b.example a@b.example c@d.example c@d.example"),
        ("who", "Ann Bo Cy Di"),
        ("Mobile", "5550101 5550102 5550101 5550102"),
        ("Student number", "20231187 20231187 20239913 20239913"),
        ("Reg No", "481516 234200 108108 774411"),
        ("Born", "2004-03-14 2003-11-30 2004-07-21 2005-01-19"),
        ("Tutor", "Ann Ann Bo Bo"),
        ("key", "20231187 20230452 20239913 20236601"),
    ],
)
def test_a_person_is_not_kept_even_where_she_repeats(heading, cells):
    rows = [f"{at},{at * at},{'ab'[at % 2]},{cell}" for at, cell in enumerate(cells.split())]
    assert names(imported("\n".join([f"x,y,kind,{heading}", *rows])).data) == ["x", "y", "kind"]


def test_a_column_in_doubt_is_named_and_not_misread():
    data, notices = imported("x,y,age\n1,2,30\n2,3,9999\n3,5,41\n4,4,9999\n5,7,28")
    assert names(data) == ["x", "y"] and "in doubt" in notices[0] and "age" in notices[0]


def test_a_hundred_columns_are_kept_and_the_chosen_are_among_them():
    rows = [",".join(f"{row * at + 0.5}" for at in range(1, 121)) for row in range(1, 4)]
    table = tables.paste_table("\n".join([",".join(f"c{at}" for at in range(120)), *rows]))
    data, notices = tables.stored(tables.select(table, ["c0", "c119"]))
    assert len(names(data)) == 100 and data.y.tolist() == [120.5, 240.5, 360.5]
    assert "100 columns" in notices[-1]


@pytest.mark.parametrize("outcomes", [("fail", "pass"), ("0", "1"), ("1", "2")])
def test_hours_and_pass_or_fail_are_one_feature_and_a_class(outcomes):
    rows = [f"{hours},{outcomes[passed]}" for hours, passed in enumerate([0, 0, 1, 0, 1, 1])]
    data = imported("\n".join(["hours,result", *rows])).data
    assert not data.has_y and data.for_one_feature().y.tolist() == [0, 0, 1, 0, 1, 1]
    assert lesson_named("designer").start.with_data(data).classes.simulated
    assert lesson_named("regularisation").start.with_data(data).svm_data.simulated


@pytest.mark.parametrize("presenting", [False, True])
def test_an_axis_title_picks_a_column_for_every_tab_in_one_step(app, page, presenting):
    if presenting:
        press(app.window, "F5")
    view = page.state.view
    pick(app, "x", "sleep")
    for tab in ("fitting", "descent", "outliers"):
        assert state_of(app, tab).points.x.tolist() == [7.5, 6.25, 8.125, 5.5, 9.75, 6.5]
    assert state_of(app, "classifier").softmax_data.x_name == "sleep"
    assert page.state.view == view
    app.commands["undo"].trigger()
    assert {state_of(app, tab).data.x_name for tab in ("fitting", "descent")} == {"hours"}


def test_a_gap_costs_its_row_only_where_its_column_is_in_use(app, page):
    assert page.state.points.x.tolist() == [1, 2, 3, 4, 5, 6, 7]  # the seventh has no group
    assert "1 row left out" in page.shown.plots[0].title
    assert state_of(app, "classifier").softmax_data.x.tolist() == [1, 2, 3, 4, 5, 6]
    pick(app, "y", "sleep")
    assert page.state.points.x.tolist() == [1, 3, 4, 5, 6, 7, 8]


def test_to_pick_the_other_axis_swaps_them_and_a_correction_stays(app, page):
    page.gestures.edit_once(page.state.editor().move(0, 1, 50))
    pick(app, "x", "score")
    assert (page.state.points.x[0], page.state.points.y[0]) == (50, 1)
    assert app.window.document.now.own_data.x[0] == 50


def test_a_pair_of_classes_or_one_against_the_rest(app, page):
    page.gestures.edit_once({"free_slope": 1.5})
    designer = open_page(app.window, "designer", "classification")
    assert designer.state.classes.x.tolist() == [3, 4, 5, 6]
    pick(app, "classes", "green against the rest")
    data = state_of(app, "likelihood").classes
    assert (data.classes, data.labels.tolist()) == (("the rest", "green"), [0, 0, 1, 1, 0, 0])
    assert state_of(app, "fitting").free_slope == 1.5  # its points are the same
    pick(app, "classes", "blue against red")
    designer.gestures.edit_once(designer.shown.editor.relabel(0, 0))
    assert state_of(app, "classifier").softmax_data.labels.tolist() == [0, 2, 1, 1, 0, 0]
    pick(app, "classes", "passed")
    assert designer.state.classes.labels.tolist() == [0, 0, 1, 0, 1, 1, 1]


def test_the_choices_are_saved_and_outlive_a_restart(open_app, app, page):
    open_page(app.window, "designer", "classification")
    pick(app, "classes", "red against the rest")
    app.window.close()
    again = open_app()
    again.importer.use_again()
    assert state_of(again, "designer").classes.classes == ("the rest", "red")


def test_the_students_copy_holds_only_the_columns_and_classes_on_show(app, page):
    pick(app, "x", "sleep")
    app.scenes.add()
    copy = lecture.encode(for_students(app.scenes.all, LESSONS)).decode()
    assert "8.125" in copy and not [each for each in ("hours", "group", "passed") if each in copy]
    designer = open_page(app.window, "designer", "classification")
    pick(app, "classes", "green against the rest")
    app.scenes.add()
    copy = lecture.encode(for_students(app.scenes.all[1:], LESSONS))
    assert b"blue" not in copy and b'"red"' not in copy
    shared = lecture.decode(copy, LESSONS)[0].state.classes
    assert len(np.unique(shared.table.columns[shared.label_column].values)) == 2
    assert shared.labels.tolist() == designer.state.classes.labels.tolist()


def test_the_whole_table_is_shown_mended_and_saved(app, page, qtbot, tmp_path):
    press(app.window, "Ctrl+T")
    table = shown_dialog(qtbot, app.window, PointsTable)
    model = table.model
    assert [model.data(model.index(7, at)) for at in range(5)] == ["8", "", "4.5", "red", "1"]
    model.setData(model.index(7, 1), "91")
    model.setData(model.index(0, 4), "1")
    assert page.state.points.y[-1] == 91
    table.save.click()
    pick_file(qtbot, app.window, tmp_path / "out.csv")
    back = imported((tmp_path / "out.csv").read_text("utf-8-sig")).data
    assert names(back) == names(page.state.data)
    assert np.isnan(back.table.columns[2].values).tolist() == [False, True, *[False] * 6]
    table.close()
    designer = open_page(app.window, "designer", "classification")
    pick(app, "classes", "passed")
    assert designer.state.classes.labels[0] == 1


def test_another_x_leaves_the_chosen_predictors(app, page):
    many = open_page(app.window, "regularisation", "many-features")
    many.gestures.edit_once({"many_data": many.state.many_data.for_many_features([0, 2])})
    open_page(app.window, "fitting")
    pick(app, "x", "sleep")
    assert many.state.many_data.predictors == (0, 2)
    pick(app, "y", "hours")
    assert many.state.many_data.predictors == (1, 2)  # the old y takes its place


@pytest.mark.parametrize("seed", range(6))
def test_after_any_picks_and_edits_a_scene_is_saved_and_shared_with_its_numbers(app, page, seed):
    dice, document = random.Random(seed), app.window.document
    for _ in range(12):
        lesson, view = dice.choice([(each, view) for each, view in VIEWS if each.views[view].shows])
        document.edit(lesson, {"view": view})
        data = lesson.data_shown(document.state(lesson))
        options = [each for part in offered(data) for each in columns(data, part)] + pairs(data)
        if options and len(chosen := data.choosing(**dice.choice(options).choices)):
            document.choose(lesson, chosen)
        if editor := lesson.screen(document.state(lesson)).editor:
            x, y = (dice.uniform(*span) for span in editor.data.spans)
            document.edit(lesson, dice.choice([editor.move(0, x, y), editor.add(x, y, 0)]))
        scenes = (lecture.Scene(lesson.id, document.state(lesson)),)
        for kept in (scenes, for_students(scenes, LESSONS)):
            (back,) = lecture.decode(lecture.encode(kept), LESSONS)
            assert readouts(lesson.screen(back.state)) == readouts(lesson.screen(scenes[0].state))


def test_no_default_column_is_a_person_or_a_comment():
    rows = [
        f"{['Ann', 'Bo'][at % 2]},{20231187 + at % 2},{at},{at * at},{['resit', 'ill'][at % 2]}"
        for at in range(8)
    ]
    data = imported("\n".join(["Student name,Student number,hours,score,Comment", *rows])).data
    assert (names(data), data.classes) == (["hours", "score"], ())


def test_answers_and_large_measurements_are_kept():
    rows = [f"{at},{at * at},{['yes', 'no'][at % 2]},{1234567 * (at + 1)}" for at in range(6)]
    data = imported("\n".join(["x,y,Takes notes,Price", *rows])).data
    assert names(data) == ["x", "y", "Takes notes", "Price"]


def test_softmax_follows_the_axes_and_leaves_the_other_views_their_class(app, page):
    classifier = open_page(app.window, "classifier", "one-feature")
    pick(app, "classes", "passed")
    pick(app, "x", "sleep")
    assert classifier.state.softmax_data.x_name == "sleep"
    classifier.gestures.edit_once({"slope": 0.123, "view": "softmax"})
    pick(app, "y", "hours")
    state = classifier.state
    assert (state.view, state.softmax_data.label_name, state.slope) == ("softmax", "group", 0.123)
    assert (state.data.x_name, state.data.y_name, state.data.label_name) == (
        "sleep",
        "hours",
        "passed",
    )
    assert state_of(app, "designer").classes.label_name == "passed"


def test_a_point_that_leaves_the_rest_and_returns_has_its_class_back():
    data = imported(CLASS).data.choosing(pair=(-1, 1)).for_two_classes()
    back = data.relabelled(0, 1).relabelled(0, 0).as_chosen()
    assert back.classes[back.labels[0]] == "red"


def test_a_code_that_is_no_class_is_refused_in_the_table(app, page, qtbot):
    open_page(app.window, "classifier", "one-feature")
    pick(app, "classes", "passed")
    app.commands["edit-points"].trigger()
    table = shown_dialog(qtbot, app.window, PointsTable)
    table.model.setData(table.model.index(0, 4), "11")
    assert "one of: 0, 1" in table.problem.text()
    assert table.model.data(table.model.index(0, 4)) == "0"


def test_a_pair_counts_no_gap_of_another_class():
    data = imported(CLASS).data  # a red row has no score, and one row has no group
    assert data.choosing(pair=(0, 1)).for_two_classes().left_out == 1
    assert data.choosing(pair=(0, 2)).for_two_classes().left_out == 2


@pytest.mark.parametrize("cells", [("1e-200", "3e-200", "2e-200"), ("1e-320",) * 3])
def test_numbers_too_small_to_square_are_refused_by_name_and_not_kept_unchosen(cells):
    rows = [f"{at}.5,{at * at}.25,{cell}" for at, cell in enumerate(cells)]
    table = tables.paste_table("\n".join(["x,y,p", *rows]))
    with pytest.raises(tables.TableError, match=r"in .p. are too small"):
        tables.stored(tables.select(table, ["x", "p"]))
    data, notices = tables.stored(tables.select(table, ["x", "y"]))
    assert names(data) == ["x", "y"] and "in doubt" in notices[-1]
