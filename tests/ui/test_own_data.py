"""The user's own table, from the clipboard or a file to the plots and back."""

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QLabel, QMenu

from driving import drag_on_plot, open_page, pick_file, readouts, shown_dialog
from lossapp.compute.dataset import Dataset
from lossapp.files import tables
from lossapp.lessons import LESSONS
from lossapp.ui.data.points import PointsTable
from lossapp.ui.data.preview import Preview

CLASS = "height\tshoe\n170\t41\n165\t38\n181\t44\nNA\t40\n158\t37\n"


def paste(app, qtbot, text):
    QGuiApplication.clipboard().setText(text)
    app.commands["paste"].trigger()
    return shown_dialog(qtbot, app.window, Preview)


def test_a_pasted_table_reaches_every_tab_in_one_undo_step(app, qtbot):
    preview = paste(app, qtbot, CLASS)
    assert "4 rows will be used" in preview.report.toPlainText()
    assert "1 row left out" in preview.report.toPlainText()
    preview.use.click()
    document = app.window.document
    assert app.window.lesson.id == "fitting"
    for name in ("fitting", "outliers", "descent", "regularisation", "likelihood", "designer"):
        axes = [(plot.x.label, plot.y.label) for plot in open_page(app.window, name).shown.plots]
        assert ("height", "shoe") in axes, name
    document.history.undo()
    assert all(document.state(lesson) == lesson.start for lesson in LESSONS)


def test_an_edit_is_carried_from_tab_to_tab_and_outlives_reset_and_a_guided_step(app, qtbot):
    paste(app, qtbot, CLASS).use.click()
    page = open_page(app.window, "fitting")
    drag_on_plot(page.figure.canvases[0], (181, 44), (181, 42))
    edited = page.state.data
    assert edited.y[2] == pytest.approx(42, abs=0.1)
    assert open_page(app.window, "outliers").state.data is edited
    app.window.page.reset()
    assert app.window.page.state.data is edited
    app.window.page.guide.next.click()
    assert app.window.page.state.data.simulated
    app.commands["own-data"].trigger()
    assert app.window.page.state.data is edited


def test_an_ambiguous_table_asks(app, qtbot):
    preview = paste(app, qtbot, "a\tb\n1,234\t5\n2,345\t6\n3,456\t8\n")
    assert not preview.use.isEnabled()
    assert preview.problem.text()
    readings = set()
    for index in range(2):
        preview.choices[index].click()
        qtbot.waitUntil(preview.use.isEnabled)
        readings.add(preview.data.x[0])
        preview.reject()
        preview = paste(app, qtbot, "a\tb\n1,234\t5\n2,345\t6\n3,456\t8\n")
    assert readings == {1.234, 1234}


def test_a_dropped_workbook_offers_its_sheets(app, qtbot, tmp_path):
    book = openpyxl.Workbook()
    for sheet, factor in ((book.active, 1), (book.create_sheet("Tuesday"), 10)):
        for row in [("a", "b"), (1, factor), (2, 3 * factor)]:
            sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(tmp_path / "class.xlsx"))])
    app.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            content,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    preview = shown_dialog(qtbot, app.window, Preview)
    preview.boxes["sheet"].setCurrentIndex(1)
    preview.boxes["sheet"].activated.emit(1)
    qtbot.waitUntil(lambda: preview.data.y.tolist() == [10, 30])


def test_an_unusable_file_names_the_cause_and_changes_nothing(app, qtbot, tmp_path):
    before = app.window.document.now
    (tmp_path / "empty.csv").write_bytes(b"")
    app.open(tmp_path / "empty.csv")
    preview = shown_dialog(qtbot, app.window, Preview)
    assert "empty" in preview.problem.text()
    preview.reject()
    preview = paste(app, qtbot, "pet,colour\ncat,grey\ndog,brown\n")
    assert "numeric columns" in preview.problem.text()
    assert not preview.use.isEnabled()
    assert app.window.document.now is before


def test_a_refusal_leaves_the_reading_options_within_reach(app, qtbot, tmp_path):
    (tmp_path / "wide.csv").write_text("Größe,y\n1,2\n3,5", "utf-16-be")
    app.open(tmp_path / "wide.csv")
    preview = shown_dialog(qtbot, app.window, Preview)
    assert "not a table" in preview.problem.text()
    box = preview.boxes["encoding"]
    box.setCurrentIndex(box.findData("utf-16-be"))
    box.activated.emit(box.currentIndex())
    qtbot.waitUntil(preview.use.isEnabled)
    assert preview.data.x_name == "Größe"


def test_an_identifier_can_be_chosen_and_a_missing_code_is_asked_about(app, qtbot):
    preview = paste(app, qtbot, "ID,score\n1,52\n2,9999\n3,60\n4,9999\n5,66")
    assert "identifier" in preview.problem.text()
    preview.boxes["x"].activated.emit(0)
    assert "9999" in preview.problem.text()
    preview.choices[0].click()
    qtbot.waitUntil(preview.use.isEnabled)
    assert preview.data.y.tolist() == [52, 60, 66]


def test_the_table_edits_points_and_saves_them(app, qtbot, tmp_path):
    paste(app, qtbot, CLASS).use.click()
    app.commands["edit-points"].trigger()
    table = shown_dialog(qtbot, app.window, PointsTable)
    table.model.setData(table.model.index(0, 1), "41,5")
    table.model.setData(table.model.index(1, 0), "tall")
    assert "not a number" in table.problem.text()
    table.view.setCurrentIndex(table.model.index(4, 0))
    table.remove.click()
    table.add.click()
    table.model.setData(table.view.currentIndex(), "250")
    assert app.window.page.shown.plots[0].x.span[1] > 250
    table.save.click()
    pick_file(qtbot, app.window, tmp_path / "out.csv")
    saved = tables.select(tables.read_table(tmp_path / "out.csv"), ["height", "shoe"]).values
    assert saved[:, 0].tolist() == [170, 165, 181, 250]
    assert saved[0, 1] == 41.5


def test_built_in_data_comes_with_its_credit(app):
    menu = QMenu()
    app.importer.fill_built_in(menu)
    assert len(menu.actions()) >= 6
    for action in menu.actions():
        action.trigger()
        credit = app.window.page.state.data.credit
        assert credit
        assert credit in app.window.toast.text()


def test_names_stay_text(app):
    name = "<img src=x> & {y}\nraise SystemExit #"
    data = Dataset.of([1, 2, 3, 4, 5], [2, 3, 5, 4, 1], [0, 1, 0, 1, 1], classes=(name, "b"))
    app.importer.use(data.copy(x_name=name, y_name=name, title=name))
    for lesson in LESSONS:
        for view in lesson.guide.views:
            page = open_page(app.window, lesson.id, view, arithmetic=True)
            for sheet in page.shown.arithmetic() if page.shown.arithmetic else ():
                assert "\nraise" not in sheet.snippet()
    for label in app.window.findChildren(QLabel):
        assert "<img" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText


def test_a_large_table_is_thinned_on_screen_yet_every_row_counts(app, qtbot):
    rng = np.random.default_rng(1)
    x = rng.uniform(0, 10, 100_000)
    y = 3 * x + rng.normal(size=len(x))
    y[77_777] = 90
    app.importer.use(Dataset.of(x, y))
    page = open_page(app.window, "fitting")
    plot = page.shown.plots[0]
    assert "of 100,000 points drawn" in plot.title
    assert 90 in plot.marks[0].y, "a lone point is always drawn"
    assert float(readouts(page.shown)["MSE"]) == pytest.approx(
        np.mean((page.state.intercept - y) ** 2), abs=0.01
    )

    page.gestures.edit_once({"loss": "cauchy"})
    assert page.busy.isVisible()
    page.busy.button.click()
    assert page.busy.button.text() == "Resume computing"
    page.gestures.edit_once({"loss": "mae"})
    qtbot.waitUntil(lambda: not page.jobs.busy, timeout=60000)
    page.controls.cells["best"].button.click()
    assert page.result.fit.line.slope == pytest.approx(3, abs=0.01)


def test_edits_reach_every_tab_after_a_restart(open_app, qtbot, tmp_path):
    first = open_app()
    paste(first, qtbot, CLASS).use.click()
    first.scenes.add()
    first.lecture_file.save_to(tmp_path / "talk.lossapp")
    first.window.close()
    app = open_app()
    app.scenes.show(0)
    app.window.page.gestures.edit_once(app.window.page.shown.editor.move(0, 170, 40))
    assert open_page(app.window, "descent").state.data.y[0] == 40


def test_a_slip_in_the_table_moves_neither_the_line_nor_the_frame_for_good(app, qtbot):
    paste(app, qtbot, CLASS).use.click()
    page = app.window.page
    page.controls.cells["best"].button.click()
    x = np.array([160.0, 180.0])
    line, start, frame = (
        page.result.fit.line(x),
        open_page(app.window, "descent").state.start(x),
        page.state.data.x_span,
    )
    open_page(app.window, "fitting")
    app.commands["edit-points"].trigger()
    table = shown_dialog(qtbot, app.window, PointsTable)
    for typed in ("140", "1700", "1,700", "170"):
        table.model.setData(table.model.index(0, 0), typed)
        assert page.result.fit.line(x) == pytest.approx(line)
        assert page.state.data.x[0] > 100, "1,700 is refused, not read as 1.7"
    assert page.state.data.x_span == frame
    assert open_page(app.window, "descent").state.start(x) == pytest.approx(start)


def test_own_data_returns_after_the_guided_steps_and_after_a_built_in_set(app, qtbot):
    paste(app, qtbot, CLASS).use.click()
    page = app.window.page
    own = page.state.data
    page.guide.next.click()
    page.guide.back.click()
    assert page.state.data is own
    app.importer.use_built_in("engel")
    app.commands["own-data"].trigger()
    assert page.state.data is own


def test_reset_keeps_each_of_two_imports_in_its_own_view(app):
    classes = Dataset.of([1, 2, 3, 4], [1, 3, 2, 4], [0, 0, 1, 1], classes=("a", "b"))
    plain = Dataset.of([5, 6, 7], [2, 4, 3])
    app.importer.use(classes)
    app.importer.use(plain)
    for name in ("regularisation", "likelihood", "designer"):
        page = open_page(app.window, name)
        page.reset()
        assert list(page.state.datasets().values())[:2] == [plain, classes]
