"""Text scenes and their pictures."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from driving import LEFT, answer, open_page, pick_file, pixels, press, settle
from lossapp.files import lecture
from lossapp.files.lecture import LectureError, Scene
from lossapp.files.picture import LARGEST_STORED, PictureError, read_picture, stored_picture
from lossapp.lessons import LESSONS
from lossapp.ui.formula import typed_picture


@pytest.fixture
def editor(app):
    press(app.window, "Ctrl+Shift+K")
    QTest.keyClicks(app.window.focusWidget(), "# Week 1")
    return app.presenter.panel.editor


def photograph(path, size=(300, 200)):
    """Red, taken on its side, with its owner's name in it."""
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Owner's name"
    Image.new("RGB", size, (250, 0, 0)).save(path, exif=exif)
    return path


def test_the_preview_follows_each_key_and_a_run_of_keys_undoes_as_one(app, editor):
    page = app.window.text_page
    before = pixels(page)
    QTest.keyClicks(editor.text, r" $\frc$")
    assert page.isVisible() and (pixels(page) != before).any()
    assert r"\frc" in editor.problem.text() and app.presenter.panel.list.item(0).text().startswith(
        "1. Week 1"
    )
    press(app.window, "Ctrl+Z")
    assert (editor.text.toPlainText(), app.scenes.current.text) == ("", "")
    press(app.window, "Ctrl+Z")
    assert not page.isVisible() and not editor.isVisible() and app.window.page.isVisible()


def test_too_much_text_is_kept_and_pointed_out(app, editor):
    editor.text.setPlainText("word " * 5000)
    assert "fits" in editor.problem.text() and len(app.scenes.current.text) == 25_000


def test_no_command_reaches_the_page_behind_a_text_scene(app):
    page = open_page(app.window, "fitting", slope=1.5)
    app.scenes.add_text()
    press(app.window, "F5")
    state = page.state
    for keys in ("Ctrl+R", "Ctrl+E", "F6", "Ctrl+P", "Up", "+"):
        press(app.window, keys)
    assert page.state is state and app.window.on_text


def test_a_click_on_the_tab_leaves_the_text_and_f5_returns_to_it(app, editor):
    tabs = app.window.tabs
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(tabs.currentIndex()).center())
    assert app.window.page.isVisible()
    press(app.window, "F5")
    assert app.window.text_page.isVisible()


def test_a_picture_is_stored_upright_with_nothing_but_its_pixels(
    open_app, app, editor, qtbot, tmp_path
):
    editor.picture.click()
    pick_file(qtbot, app.window, photograph(tmp_path / "holiday.jpg"))
    (tmp_path / "holiday.jpg").unlink()
    app.session.keep()
    app.session.release()
    again = open_app()
    settle()
    (scene,) = again.scenes.all
    assert (scene.text, stored_picture(scene.picture).size) == ("# Week 1", (200, 300))
    assert b"Owner" not in scene.picture and b"holiday" not in lecture.encode((scene,))
    again.commands["copy-figure"].trigger()
    for shown in (again.window.text_page.grab().toImage(), QGuiApplication.clipboard().image()):
        assert shown.pixelColor(shown.rect().center()).getRgb()[:3] == pytest.approx(
            (250, 0, 0), abs=4
        )


def test_a_large_noisy_picture_is_shrunk_to_the_limit(tmp_path):
    noise = np.random.RandomState(0).randint(256, size=(1620, 2880, 3), dtype=np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png", compress_level=0)
    content = read_picture(tmp_path / "noise.png")
    assert stored_picture(content).size == (1920, 1080) and len(content) <= LARGEST_STORED


def test_a_bad_picture_is_refused_with_its_cause(app, editor, qtbot, tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "vast.png")
    with pytest.raises(PictureError, match="50 million"):
        read_picture(tmp_path / "vast.png")
    (tmp_path / "cut.jpg").write_bytes(photograph(tmp_path / "whole.jpg").read_bytes()[:900])
    app.open(tmp_path / "cut.jpg")
    assert "damaged" in answer(qtbot, app, "OK") and not app.scenes.current.picture


@pytest.mark.parametrize(("size", "kind"), [((3000, 3000), "PNG"), ((9, 9), "TIFF")])
def test_a_lecture_with_a_picture_that_no_import_makes_is_refused(size, kind):
    content = io.BytesIO()
    Image.new("L", size).save(content, kind)
    with pytest.raises(LectureError, match="picture"):
        lecture.decode(lecture.encode((Scene(picture=content.getvalue()),)), LESSONS)


def test_a_text_scene_is_stored_as_its_text_alone():
    assert json.loads(lecture.encode((Scene(text="# A"),)))["scenes"] == [{"text": "# A"}]


@pytest.mark.parametrize("level", [r"\left(#\right)", r"\frac{1}{#}", "x^{#}"])
def test_a_formula_that_would_take_minutes_to_typeset_is_refused(qapp, level):
    latex = "a+b"
    for depth in range(1, 16):
        latex = level.replace("#", latex)
        if depth in (3, 15):
            assert (typed_picture(latex, True, "#000000") is None) == (depth == 15)
