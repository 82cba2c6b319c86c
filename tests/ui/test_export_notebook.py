"""Export as a notebook, from the File menu."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from driving import open_page, pick_file, readouts, shown_dialog
from lossapp.files.builtin import FOLDER
from lossapp.framework.numbers import number
from lossapp.ui.data.preview import Preview
from notebook_runner import disagreements, run


def exported(qtbot, app, path):
    app.commands["export-notebook"].trigger()
    pick_file(qtbot, app.window, path)
    qtbot.waitUntil(path.exists)
    return run(path, "numpy", "scikit-learn")[0]


def test_the_notebook_prints_the_cost_on_screen(qtbot, app, tmp_path):
    page = open_page(app.window, "fitting", "intercept", free_slope=0.9, loss="mae")
    printed = exported(qtbot, app, tmp_path / "lab.ipynb")
    costs = [number(value) for __, label, value, __ in printed if label == "Cost on screen"]
    assert costs == [page.shown.readouts[0].text] * 2
    assert disagreements(printed) == []


def test_the_lasso_on_a_pasted_diabetes_table(qtbot, app, tmp_path):
    QGuiApplication.clipboard().setText((FOLDER / "diabetes.csv").read_text(encoding="utf-8"))
    app.commands["paste-cells"].trigger()
    shown_dialog(qtbot, app.window, Preview).use.click()
    page = open_page(app.window, "regularisation", "many-features")
    qtbot.waitUntil(lambda: not page.jobs.busy)
    printed = exported(qtbot, app, tmp_path / "lab.ipynb")
    assert disagreements(printed) == []
    found = {label: number(value) for library, label, value, __ in printed if library != "numpy"}
    for label in ("Training MSE", "Cross-validated MSE"):
        assert found[label] == readouts(page.shown)[label]


def test_a_view_with_no_model_says_so(qtbot, app):
    open_page(app.window, "distance")
    app.commands["export-notebook"].trigger()
    assert "fits no model" in shown_dialog(qtbot, app.window, QMessageBox).text()


def test_a_text_scene_exports_nothing(app):
    app.commands["add-text"].trigger()
    assert app.window.on_text
    app.commands["export-notebook"].trigger()
    assert not app.window.findChildren(QMessageBox)
