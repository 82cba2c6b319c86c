"""Exports, read back by renderers that are not Qt's."""

import io
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication

from driving import open_page, pick_file, readouts
from lossapp.files.worksheet import problems
from lossapp.lessons import LESSONS
from lossapp.ui.export import formats
from lossapp.ui.export.slide import slide_of
from lossapp.ui.export.worksheet import worksheet_pdf

renderers = pytest.mark.skipif(
    not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")),
    reason="needs librsvg and poppler",
)


def through(content, *command):
    return subprocess.run(command, input=content, capture_output=True, check=True).stdout


def thumbnail(content):
    return np.asarray(
        Image.open(io.BytesIO(content)).convert("RGB").resize((128, 72), Image.BOX), float
    )


@renderers
@pytest.mark.parametrize("lesson", LESSONS, ids=str)
def test_svg_and_pdf_are_vectors_that_look_like_the_png(qapp, lesson):
    slide = slide_of(lesson, lesson.start)
    png, svg, pdf = formats.png(slide), formats.svg(slide), formats.pdf(slide)
    assert Image.open(io.BytesIO(png)).size == (1920, 1080)
    assert len(ElementTree.fromstring(svg).findall(".//{*}path")) > 10
    assert slide.screen.readouts[0].label in through(pdf, "pdftotext", "-", "-").decode()
    for other in (through(svg, "rsvg-convert"), through(pdf, "pdftoppm", "-png", "-r", "144")):
        assert np.abs(thumbnail(other) - thumbnail(png)).mean() < 3


def test_a_title_with_markup_stays_text_in_svg(qapp):
    lesson = LESSONS[1]
    svg = ElementTree.fromstring(formats.svg(slide_of(lesson, lesson.start, "<script>&")))
    assert "<script>&" in [each.text for each in svg.findall(".//{*}text")]


def test_the_figure_goes_to_the_clipboard_and_to_a_file(app, qtbot, tmp_path):
    app.commands["copy-figure"].trigger()
    assert QGuiApplication.clipboard().image().width() == 1920
    page = open_page(app.window, "fitting", slope=1.9)
    app.commands["save-svg"].trigger()
    pick_file(qtbot, app.window, tmp_path / "figure")
    assert readouts(page.shown)["MSE"] in (tmp_path / "figure.svg").read_text(encoding="utf-8")


@renderers
def test_a_lecture_is_a_page_a_scene_without_the_private_notes(app, qtbot, tmp_path):
    for tab in ("outliers", "distance"):
        app.window.open_tab(tab)
        app.scenes.add()
        app.scenes.rewrite(None, title=f"On {tab}", notes="secret")
    app.commands["export-pdf"].trigger()
    pick_file(qtbot, app.window, tmp_path / "talk.pdf")
    text = through((tmp_path / "talk.pdf").read_bytes(), "pdftotext", "-", "-").decode()
    first, second, _ = text.split("\f")
    assert ("On outliers" in first, "On distance" in second, "secret" in text) == (
        True,
        True,
        False,
    )


@renderers
def test_only_the_key_has_the_answers(qapp):
    sheet, key = (
        through(worksheet_pdf(7, key), "pdftotext", "-", "-").decode() for key in (False, True)
    )
    assert all(problem.title in sheet and problem.title in key for problem in problems(7))
    assert ("The errors are" in sheet, "The errors are" in key) == (False, True)


@pytest.mark.parametrize("seed", range(25))
def test_worksheet_answers_by_hand(seed):
    costs, constant, slope, step, entropy, hinge = (problem.numbers for problem in problems(seed))
    errors = [int(a - b) for a, b in zip(costs["prediction"], costs["y"], strict=True)]
    assert costs["mae"] == Fraction(sum(map(abs, errors)), 4)
    assert costs["mse"] == Fraction(sum(error**2 for error in errors), 4)
    assert constant["median"] == sorted(constant["y"])[2]
    assert slope["slope"] == pytest.approx(sum(slope["x"] * slope["y"]) / 25)
    gradient = sum((step["theta"] * x - y) * x for x, y in zip(step["x"], step["y"], strict=True))
    assert step["after"] == pytest.approx(step["theta"] - step["rate"] * gradient)
    assert np.prod(entropy["p"]) == 2 ** (-4 * entropy["bits"])
    assert hinge["cost"] == sum(max(0, 1 - margin) for margin in hinge["margins"]) / 4
    assert hinge["accuracy"] == 25 * sum(hinge["margins"] > 0)


def test_a_seed_fixes_a_worksheet():
    tables = [[problem.table for problem in problems(seed)] for seed in (1, 1, 2)]
    assert tables[0] == tables[1] != tables[2]


def test_the_arithmetic_is_exported_when_it_is_open(qapp):
    lesson = LESSONS[2]
    svg = formats.svg(slide_of(lesson, lesson.start.edited({"arithmetic": True, "count": 30})))
    assert b"sum of the losses" in svg
    assert b"more rows" in svg
