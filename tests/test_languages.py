"""Choosing a language, and a teacher's own .po file."""

import os
import subprocess
import sys

import polib
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from driving import answer, lesson_named, open_page, type_number
from lossapp import catalogues
from lossapp.compute.dataset import Dataset
from lossapp.files import lecture
from lossapp.files.lecture import Scene
from lossapp.framework.glossary import Linker
from lossapp.framework.numbers import parse
from lossapp.lessons import LESSONS
from lossapp.ui.formula import typeset
from lossapp.ui.settings import nearest
from lossapp.ui.slots import WANTED_SLOT

PLURAL = "nplurals=2; plural=(n > 1);"
ABOUT = "Interactive lessons on loss functions."


def write_po(path, *entries):
    po = polib.POFile()
    po.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": PLURAL}
    po.extend(polib.POEntry(**each) for each in entries)
    path.parent.mkdir(parents=True, exist_ok=True)
    po.save(path)
    return path


def lossapp(*arguments, **environment):
    command = [sys.executable, "-X", "utf8", "-m", "lossapp", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=60
    )


@pytest.fixture
def french(private_folder):
    return write_po(private_folder / "languages" / "fr.po", {"msgid": ABOUT, "msgstr": "Leçons."})


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (["es-MX", "es"], "es"),
        (["es-419"], "es"),
        (["zh-Hans-SG"], "zh_CN"),
        (["zh-TW", "zh-Hant"], "en"),
        (["en-GB", "es"], "en"),
        (["ca-ES", "es-ES", "en"], "es"),
        (["pt-PT"], "pt_PT"),
        (["pt-BR"], "pt_BR"),
        (["C"], "en"),
        ([], "en"),
    ],
)
def test_the_systems_wishes_are_met_in_order(wanted, found):
    assert nearest(wanted, ["en", "es", "pt_BR", "pt_PT", "zh_CN"]) == found


@pytest.mark.parametrize(
    ("english", "text", "kept"),
    [
        ("{a} of {b}", "{b}: {a}", True),
        ("{count:,} rows", "{count} filas", True),
        ("{name} rows", "{name:,} filas", False),
        ("{a} of {b}", "{a} de", False),
        ("{a} of {b}", "{a} de {c}", False),
        ("{a}", "{a} {", False),
        ("{a:,.0f}", "{a:,:,.0f}", False),
        ("{a}", "{a} {}", False),
        ("{a}", "{a.__class__}", False),
        ("{a:.0%}", "{a:d}", False),
        ("Rows", "{Filas}", False),
        (r"Say $\frac{1}{N}$", r"Di $\frac{1}{N}$", True),
    ],
)
def test_a_broken_placeholder_falls_back_to_english(tmp_path, english, text, kept):
    path = write_po(tmp_path / "xx.po", {"msgid": english, "msgstr": text})
    assert catalogues.read(path).gettext(english) == (text if kept else english)


def test_missing_and_outdated_messages_fall_back_and_plurals_follow_the_files_rule(tmp_path):
    path = write_po(
        tmp_path / "fr.po",
        {"msgid": "Empty", "msgstr": ""},
        {"msgid": "Old", "msgstr": "Vieux", "flags": ["fuzzy"]},
        {"msgid": "A row", "msgid_plural": "{n} rows", "msgstr_plural": {0: "{n} l", 1: "{n} ls"}},
    )
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))  # from Notepad
    read = catalogues.read(path)
    assert [*map(read.gettext, ["Empty", "Old", "Absent"])] == ["Empty", "Old", "Absent"]
    assert [read.ngettext("A row", "{n} rows", n) for n in (0, 2)] == ["{n} l", "{n} ls"]


def test_an_outdated_plural_or_a_rule_that_divides_by_zero_stops_nothing(tmp_path):
    forms = {0: "{n} l", 1: "{n} ls de {old}"}
    entry = {"msgid": "{n} row", "msgid_plural": "{n} rows of {old}", "msgstr_plural": forms}
    path = write_po(tmp_path / "fr.po", entry)
    sound = path.read_text("utf-8")
    assert catalogues.read(path).ngettext("{n} row", "{n} rows", 2) == "{n} rows"
    path.write_text(sound.replace("plural=", "plural=0/n+"), "utf-8")
    assert catalogues.read(path).ngettext("{n} row", "{n} rows", 0) == "{n} rows"
    for faulty in ("plural=0/(n-1)+", "plural=n>!"):
        path.write_text(sound.replace("plural=", faulty), "utf-8")
        with pytest.raises(catalogues.CatalogueError, match=r"fr\.po"):
            catalogues.read(path)


def test_plural_forms_for_a_message_that_has_no_plural_do_not_blank_it(tmp_path):
    (tmp_path / "fr.po").write_text('msgid "Close"\nmsgstr[0] "Fermer"\n')
    assert catalogues.read(tmp_path / "fr.po").gettext("Close") == "Close"


def test_her_own_file_is_used_with_no_build(french):
    assert "Leçons." in lossapp("--lang", "FR", "--help").stdout
    assert ABOUT in lossapp("--lang=en", "--help").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere no variable sets the language")
def test_the_menus_choice_comes_before_the_systems(french, private_folder):
    assert "Leçons." in lossapp("--help", LANGUAGE="fr_CA:en", LANG="fr_CA.UTF-8").stdout
    (private_folder / "settings.ini").write_text("[General]\nlanguage=en\n")
    assert ABOUT in lossapp("--help", LANGUAGE="fr_CA:en", LANG="fr_CA.UTF-8").stdout


def test_an_unknown_language_is_refused_and_a_damaged_file_is_named(french):
    refused = lossapp("export", "--lang", "tlh")
    assert refused.returncode == 2 and "'tlh'" in refused.stderr and "en, fr" in refused.stderr
    french.write_text('msgid "a"\nnonsense\n')
    damaged = lossapp("--lang", "fr", "--help")
    assert ABOUT in damaged.stdout and "fr.po" in damaged.stderr and "line 2" in damaged.stderr


def test_a_change_of_language_hands_all_the_work_to_the_next_window(french, open_app, monkeypatch):
    other, app = open_app(), open_app()
    other.scenes.add()
    other.session.keep().result()
    other.session.release()  # as after a crash, which a new window would see to first
    open_page(app.window, "fitting", slope=1.25)
    app.scenes.add()
    open_page(app.window, "distance")
    app.change_language("fr")
    assert app.handed_over and not app.window.isVisible()

    monkeypatch.setenv(WANTED_SLOT, str(app.session.slot_number))
    again = open_app()
    assert again.window.settings.value("language") == "fr"
    assert again.window.lesson.id == "distance" and again.lecture_file.modified
    assert [scene.state.slope for scene in again.scenes.all] == [1.25]


def test_the_window_stays_if_its_work_or_the_language_cannot_be_taken_up(french, app, qtbot):
    app.scenes.add()
    (app.window.folder / "unsaved-0.lossapp").mkdir()
    app.change_language("fr")
    assert "has not changed" in answer(qtbot, app, "OK")
    french.write_text("nonsense")
    app.change_language("fr")
    assert "fr.po" in answer(qtbot, app, "OK")
    assert app.window.isVisible() and not app.handed_over


def test_a_number_box_takes_the_locales_decimal_mark(window):
    page = open_page(window, "fitting", slope=0.5)
    type_number(page.controls.cells["slope"], "1,250")
    assert page.state.slope == 0.5
    window.setLocale(QLocale("es_ES"))
    type_number(page.controls.cells["slope"], "1,250")
    assert page.state.slope == 1.25
    assert parse("－１。５") == -1.5


def test_a_formula_can_hold_chinese_words():
    strokes = [typeset(rf"\text{{{word}}}").count("Q") for word in ("一", "损", "\U00020000")]
    assert strokes[1] > 10 > max(strokes[0], strokes[2])  # the last is no font's, and is a box


def test_a_term_is_linked_as_a_whole_word_or_within_chinese():
    linker = Linker("fitting")
    linker._spellings = {"损失": "loss", "mse": "mse"}
    pieces = [piece for piece in linker.split("RMSE和MSE都是损失函数") if piece[1]]
    assert pieces == [("MSE", "mse"), ("损失", "loss")]


def test_a_spelling_marked_with_an_exclamation_is_no_link():
    pieces = Linker("network").split("The hyperbolic tangent has a tangent.")
    assert [each for each in pieces if each[1]] == [("tangent", "tangent")]


def test_argparses_own_words_are_translated():
    assert lossapp("fit", "--lang", "es", "--help").stdout.startswith("uso: lossapp fit")
    assert "无法识别的参数：--x%s" in lossapp("--lang", "zh_CN", "--x%s").stderr


def test_a_lecture_opens_in_another_language_with_her_own_words_untouched(tmp_path, private_folder):
    words = {"cat": "chat", "height (cm)": "taille (cm)"}
    entries = ({"msgid": key, "msgstr": text} for key, text in words.items())
    write_po(private_folder / "languages" / "fr.po", *entries)
    own = Dataset.of([1, 2], [3, 4], [0, 1], x_name="height (cm)", classes=("cat", "chat"))
    start = lesson_named("classifier").start
    scenes = tuple(Scene("classifier", each, "cat") for each in (start, start.adopt(own)))
    (tmp_path / "a.lossapp").write_bytes(lecture.encode(scenes))

    lossapp("export", tmp_path / "a.lossapp", "-o", tmp_path / "b.lossapp", "--lang", "fr")
    for scene, before in zip(lecture.read(tmp_path / "b.lossapp", LESSONS), scenes, strict=True):
        data = scene.state.data
        assert (scene.title, data.x_name) == ("cat", "height (cm)")
        assert data.classes == before.state.data.classes

    script = (
        "import sys, pathlib; from lossapp.cli import language; language.speak(['--lang=fr'], True)"
        "\nfrom lossapp.files import lecture; from lossapp.lessons import LESSONS"
        "\nfor each in lecture.read(pathlib.Path(sys.argv[1]), LESSONS):"
        "\n    print(each.title, each.state.data.x_name, *each.state.data.classes)"
    )
    command = [sys.executable, "-c", script, tmp_path / "a.lossapp"]
    said = subprocess.check_output(command, text=True)
    assert said.splitlines() == ["cat taille (cm) chat dog", "cat height (cm) cat chat"]


def test_a_number_that_is_still_being_typed_is_handed_over_too(open_app):
    app = open_app()
    box = open_page(app.window, "fitting").controls.cells["slope"].box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "1.75")
    menu = next(each for each in app.window.findChildren(QMenu) if each.title() == "Languag&e")
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if "Español" in each.text()).trigger()
    assert open_app().window.page.state.slope == 1.75
