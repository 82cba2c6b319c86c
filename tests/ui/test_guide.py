"""The guide's panel: definitions in place, and the view's explanation under a step."""

import re
from types import SimpleNamespace

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser, QWidget

from driving import LEFT, lesson_named, open_page, press, settle, shown_dialog
from fitting_in import assert_fits
from lossapp.framework.glossary import Linker, glossary
from lossapp.ui.prose import rich
from lossapp.ui.theme import Theme


def read(label):
    text = QTextDocumentFragment.fromHtml(label.text()).toPlainText()
    return " ".join(text.split()) if label.isVisible() else ""


def links(html):
    return re.findall(r'<a href="([\w-]+)"[^>]*>(.+?)</a>', html)


def at_step(window, tab, step_id):
    page = open_page(window, tab)
    page.open_step(next(each for each in lesson_named(tab).guide.steps if each.id == step_id))
    settle()
    return page


def test_only_the_first_use_of_a_term_is_linked_and_the_longest_spelling_wins():
    text = "The **Mean squared\nerror** (MSE) & [cross-entropy](mse) < an outlier's MSEs, or MSE."
    html = rich(text, Theme(), Linker("fitting"))
    assert links(html) == [
        ("mse", "Mean squared error"),
        ("cross-entropy", "cross-entropy"),
        ("outlier", "outlier"),
    ]
    assert "&amp;" in html and "&lt;" in html


def test_a_word_is_a_term_only_in_its_own_tabs():
    assert links(rich("A bit more", Theme(), Linker("cross_entropy"))) == [("bit", "bit")]
    assert links(rich("A bit more", Theme(), Linker("fitting"))) == []


def test_a_click_defines_a_term_and_the_step_stays(window):
    page = at_step(window, "outliers", "higher")
    guide, state, hovered = page.guide, page.state, []
    guide.text.linkHovered.connect(hovered.append)
    for spot in (QPoint(x, y) for y in range(8, 200, 15) for x in range(5, 250, 15)):
        QTest.mouseMove(guide.text, spot)
        if "outlier" in hovered:
            break
    QTest.mouseClick(guide.text, LEFT, pos=spot)
    assert read(guide.definition.text) == glossary()["outlier"].text
    assert (guide.step.id, page.state, guide.attempt.revealed) == ("higher", state, False)
    assert not guide.text.hasFocus()
    QTest.mouseClick(guide.text, LEFT, pos=spot)
    assert not guide.definition.isVisible()


def test_the_keyboard_reaches_each_term_and_the_next_step_closes_the_definition(window):
    guide = at_step(window, "outliers", "higher").guide
    terms, opened = [key for key, _ in links(guide.text.text())], []
    guide.scroller.setFocus()
    for _ in terms:
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)
        opened.append(guide.definition.term)
    assert opened == terms != []
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
    assert guide.answers[0].hasFocus()
    guide.next.click()
    assert not guide.definition.isVisible()


def test_the_explanation_unfolds_under_a_step_and_its_conclusions_wait(window):
    page = at_step(window, "descent", "higher-rate")
    guide = page.guide
    assert not read(guide.about_text)
    assert page.controls.cells["rate"].knob.control.mark is None
    guide.about.click()
    assert "takes a step downhill" in read(guide.about_text)
    assert guide.about_formulas.isVisible()
    assert "overshoots" not in read(guide.about_after) + guide.scroller.accessibleDescription()
    guide.answers[0].click()
    assert "overshoots" in read(guide.about_after)
    assert page.controls.cells["rate"].knob.control.mark[1] == "limit"
    page.open_step(None)
    assert not (guide.about.isVisible() or read(guide.about_text) or read(guide.about_after))


def test_a_step_can_cover_the_formulas_the_arithmetic_and_a_tasks_hint(window):
    page = at_step(window, "fitting", "pull")
    guide = page.guide
    guide.about.click()
    assert not (guide.about_formulas.isVisible() or page.arithmetic.isEnabled())
    guide.answers[0].click()
    assert guide.about_formulas.isVisible() and page.arithmetic.isEnabled()
    page = at_step(window, "descent", "settle-mae")
    assert (page.shown.note, "Decay" in page.uncovered.note) == ("", True)


def test_the_help_page_has_every_term_and_finds_one_by_any_spelling(app, qtbot):
    app.commands["glossary"].trigger()
    page = shown_dialog(qtbot, app.window, QTextBrowser)
    assert all(each.text in page.toPlainText() for each in glossary().values())
    QTest.keyClicks(page.window().focusWidget(), "Pinball")
    assert page.toPlainText() == f"Quantile. {glossary()['quantile'].text}"
    QTest.keyClicks(page.window().focusWidget(), "s")
    assert page.toPlainText() == "No term has that name."


def test_presenting_a_step_without_the_guide_keeps_the_views_title_and_formula_back(app):
    page = at_step(app.window, "outliers", "sideways")
    press(app.window, "F5")
    assert page.guide.isHidden() and page.banner.isVisible()
    assert page.banner.title.text() == "Far to the side"
    assert not any(each.isVisible() for each in page.banner.formulas.findChildren(QWidget))


def test_a_wrong_pick_marks_the_right_answer_too_and_earns_no_tick(window):
    guide = at_step(window, "distance", "squaring").guide
    buttons = {each.text(): each for each in guide.answers if each.isVisible()}
    buttons["Neither"].click()
    assert {each.text() for each in buttons.values()} == {"✗  Neither", "✓  Green", "Purple"}
    assert "✓" not in guide.caption.text()


def test_a_long_answer_wraps_and_long_text_shrinks_before_it_scrolls(window):
    page = open_page(window, "outliers")
    guide = page.guide
    step = next(each for each in page.lesson.guide.steps if each.answers)
    long = "La del error absoluto medio, porque no eleva nada al cuadrado"
    answers = (replace(step.answers[0], text=long), *step.answers[1:])
    sizes = []
    for words in range(20, 140, 5):
        longer = replace(step, text="palabra " * words, answers=answers)
        guide._lesson = SimpleNamespace(id="outliers", guide=SimpleNamespace(steps=(longer,)))
        guide.show_step(longer)
        sizes.append(guide.prose_size)
        guide._go_on(guide.attempt.answered(0))
        settle()
        assert guide.prose_size == sizes[-1], "the answers stay where they were"
        assert guide.prose_size == 15 or guide.scroller.verticalScrollBar().maximum() == 0
    assert sizes == sorted(sizes, reverse=True) and (sizes[0], sizes[-1]) == (18, 15)
    button = guide.answers[0]
    lines = button.text().split("\n")
    assert len(lines) > 1 and " ".join(lines).endswith(long)
    assert max(map(button.fontMetrics().horizontalAdvance, lines)) < button.width()
    assert button.height() >= len(lines) * button.fontMetrics().height()
    assert_fits(page)


def test_a_task_that_is_solved_by_hand_shows_the_optimum_at_once(window):
    page = open_page(window, "fitting")
    page.open_step(next(step for step in page.lesson.guide.steps if step.goal))

    def shows_optimum():
        plot = next(each for each in page.shown.plots if each.id == "cost-curve")
        return any(mark.optimum for mark in plot.marks)

    assert not shows_optimum()
    x, y = page.state.points.x, page.state.points.y
    page.gestures.edit_once({"slope": float(x @ y / (x @ x))})
    assert shows_optimum()
