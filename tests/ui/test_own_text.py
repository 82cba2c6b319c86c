"""The user's own text: how it gets in, is kept, and stays out of the students' copy."""

import json

import pytest
from PySide6.QtCore import QMimeData, QRectF, Qt, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from driving import LEFT, answer, lesson_named, open_page, pick_file, readouts, shown_dialog
from lossapp.cli import main
from lossapp.compute.text import MOST_CHARACTERS, Text
from lossapp.files import lecture
from lossapp.files.lecture import LectureError, Scene
from lossapp.files.sharing import copy_notice, for_students
from lossapp.files.texts import pasted_text, read_text
from lossapp.lessons import LESSONS
from lossapp.ui.data.preview import Preview
from lossapp.ui.plots import words

LESSON = lesson_named("cross_entropy")
DIARY = "".join(f"On day {n} Zoë’s café was\r\nclosed, confidentially. " for n in range(30))
HERS = LESSON.with_text(LESSON.start, Text(DIARY))


@pytest.fixture
def page(window):
    return open_page(window, "cross_entropy", "next-word")


def paste(app, text, command="paste"):
    QGuiApplication.clipboard().setText(text)
    app.commands[command].trigger()


def drop(app, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    app.window.dropped.emit(content)


def has_diary(page):
    return "confidentially" in page.result.words


@pytest.mark.parametrize("way", ["paste", "drop", "button", "menu"])
def test_each_way_in_is_one_undo_step(qtbot, app, page, tmp_path, way):
    path = tmp_path / "diary.txt"
    path.write_bytes(DIARY.encode("cp1252"))
    page.gestures.edit_once({"unfolded": True})
    before = page.state
    if way == "paste":
        paste(app, DIARY)
    elif way == "drop":
        drop(app, path)
    elif way == "button":
        page.controls.cells["open-text"].button.click()
        pick_file(qtbot, app.window, path)
    else:
        app.window.open_tab("distance")
        app.commands["open-text"].trigger()
        pick_file(qtbot, app.window, path)
    qtbot.waitUntil(lambda: has_diary(page))
    assert app.window.page is page and "Zoë's" in page.result.words
    app.commands["undo"].trigger()
    assert page.state == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_in_its_own_encoding(tmp_path, encoding):
    (path := tmp_path / "text").write_bytes(DIARY.encode(encoding))
    text, notice = read_text(path)
    assert (text.content, bool(notice)) == (DIARY, encoding == "cp1252")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "too short"),
        (b"Only this. And that.", "too short"),
        (b"a" * (MOST_CHARACTERS + 1), "limit of 500,000"),
        (b"a b. " * MOST_CHARACTERS, "limit of 500,000"),
        (b"PK\x03\x04 a Word document", "not plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not plain text"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause_and_changes_nothing(qtbot, app, page, tmp_path, content, cause):
    (path := tmp_path / "text.txt").write_bytes(content)
    before = app.window.document.now
    drop(app, path)
    assert cause in answer(qtbot, app, "OK")
    assert app.window.document.now is before


def test_a_text_at_the_limit_is_taken_and_half_an_emoji_can_be_saved():
    text = pasted_text(("\ud83d" + DIARY * 400)[:MOST_CHARACTERS])
    scenes = (Scene(LESSON.id, LESSON.with_text(LESSON.start, text)),)
    assert lecture.decode(lecture.encode(scenes), LESSONS) == scenes


@pytest.mark.parametrize("way", ["cells", "command", "file"])
def test_a_table_is_still_a_table(qtbot, app, page, tmp_path, way):
    table = "x,y\n" + "".join(f"{n},{n * n}\n" for n in range(40))
    if way == "file":
        (path := tmp_path / "table.csv").write_text(table)
        drop(app, path)
    elif way == "cells":
        paste(app, table.replace(",", "\t"))
    else:
        paste(app, table, "paste-cells")
    shown_dialog(qtbot, app.window, Preview).reject()
    assert page.state.text == Text()


def test_it_outlives_reset_steps_the_way_back_and_a_restart(qtbot, open_app):
    app = open_app()
    page = open_page(app.window, "cross_entropy", "next-word")
    page.open_step(LESSON.guide.steps[-1])
    paste(app, DIARY)
    qtbot.waitUntil(lambda: has_diary(page))
    page.reset()
    page.open_step(LESSON.guide.steps[-1])
    assert not has_diary(page)
    page.open_step(None)
    assert has_diary(page)
    app.commands["simulated-data"].trigger()
    assert not has_diary(page)
    app.commands["own-text"].trigger()
    app.session.close()

    app = open_app()
    page = open_page(app.window, "cross_entropy", unfolded=True)
    assert has_diary(page)
    page.controls.cells["default-text"].button.click()
    assert "serpent" in page.result.words
    app.session.close()

    app = open_app()
    app.commands["own-text"].trigger()
    assert has_diary(app.window.page)


def test_a_text_pasted_in_class_stays_afterwards(qtbot, app, page):
    app.scenes.add()
    app.presenter.toggle()
    paste(app, DIARY)
    qtbot.waitUntil(lambda: has_diary(page))
    app.presenter.stop()
    assert app.window.document.now.own_text == Text(DIARY)


def test_a_lecture_holds_it_once_and_shows_the_same():
    scenes = tuple(Scene(LESSON.id, HERS.edited({"context": n})) for n in range(5))
    content = lecture.encode(scenes)
    assert content.count(b"On day 7 ") == 1
    assert lecture.decode(content, LESSONS) == scenes
    assert "texts" not in json.loads(lecture.encode((Scene(LESSON.id, LESSON.start),)))


@pytest.mark.parametrize("texts", [[], ["Too short."], ["a " * MOST_CHARACTERS]], ids=range(3))
def test_a_lecture_with_an_impossible_text_is_refused(texts):
    saved = json.loads(lecture.encode((Scene(LESSON.id, HERS),))) | {"texts": texts}
    with pytest.raises(LectureError, match="text"):
        lecture.decode(json.dumps(saved).encode(), LESSONS)


def test_students_get_it_only_from_a_scene_that_shows_it():
    aside = HERS.edited({"view": "batch", "typed": "confidentially typed"})
    default = LESSON.start.edited({"view": "next-word"})
    hidden = (Scene(LESSON.id, aside, after=aside), Scene(LESSON.id, default, changed=HERS))
    assert b"confidentially" not in lecture.encode(for_students(hidden, LESSONS))
    assert copy_notice(hidden, LESSONS) == ""

    scenes = (*hidden, Scene(LESSON.id, HERS))
    copy = lecture.decode(lecture.encode(for_students(scenes, LESSONS)), LESSONS)
    assert readouts(LESSON.screen(copy[2].state)) == readouts(LESSON.screen(HERS))
    assert copy_notice(scenes, LESSONS).endswith(": 3.")


def test_she_is_told_that_the_copy_holds_all_of_it(qtbot, app, page, tmp_path, capsys):
    app.texts.use(Text(DIARY))
    app.scenes.add()
    app.commands["share"].trigger()
    pick_file(qtbot, app.window, copy := tmp_path / "copy.lossapp")
    assert "the whole of your own text" in answer(qtbot, app, "OK")
    assert main(["export", str(copy), "-o", str(tmp_path / "again.lossapp")]) == 0
    assert "the whole of your own text" in capsys.readouterr().out


def layout_on(page):
    transform = page.figure.canvases[0].transform
    return words._layout(page.result.words, transform.edges, transform.theme)


def test_a_word_is_picked_by_a_click_or_by_the_keys(page):
    canvas = page.figure.canvases[0]
    for at, chip in enumerate(layout_on(page).chips):
        QTest.mouseClick(canvas.viewport(), LEFT, pos=chip.center().toPoint())
        assert page.result.chosen == at
    for key, at in (Qt.Key.Key_Right, 0), (Qt.Key.Key_Space, 1), (Qt.Key.Key_Left, 0):
        QTest.keyClick(canvas, key)
        assert page.result.chosen == at
        assert f"“{page.result.words[at]}” is picked" in canvas.accessibleDescription()


def test_every_held_out_sentence_wraps_inside_its_plot_in_large_type(page):
    transform = page.figure.canvases[0].transform
    for sentence in page.result.corpus.held_out:
        layout = words._layout(sentence, transform.edges, transform.theme)
        assert layout.size >= 20 and layout.texts == sentence
        assert all(map(QRectF(transform.box).contains, layout.chips))
        assert not any(a.intersects(b) for a in layout.chips for b in layout.chips if a is not b)


def test_the_words_are_exported_as_text(qapp, tmp_path):
    path = tmp_path / "figure.svg"
    assert main(["export", "--tab", "cross_entropy", "--view", "next-word", "-o", str(path)]) == 0
    assert "serpent" in path.read_text(encoding="utf-8")


def test_a_long_text_in_a_reopened_scene_is_counted_in_the_background(qtbot, page):
    book = Text("".join(f"Chapter {n} of the ledger was reopened. " for n in range(3000)))
    page.document.set_state(LESSON, LESSON.with_text(LESSON.start, book))
    assert page.result is None and page.jobs.busy
    assert page.shown.note == "Counting the words …"
    qtbot.waitUntil(lambda: page.result is not None, timeout=20_000)
    assert "ledger" in page.result.words and not page.jobs.busy
