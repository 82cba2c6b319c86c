"""The panel beside the plots: the view's explanation, then the guided steps."""

import html
import re
from functools import partial
from typing import Any

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from lossapp.lesson import Lesson
from lossapp.lesson.guide import Formula, Step, View
from lossapp.ui.formula import FormulaList
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import PushButton, column, label, literal, row

WIDTH = 292
MOST_ANSWERS = 4
PROGRESS = "progress"  # the group of settings that remembers finished steps


def rich(text: str, theme: Theme) -> str:
    """The guide's markup as HTML: paragraphs, **bold** and [words](role)."""
    text = re.sub(
        r" ([=+−]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", html.escape(text.strip())
    )
    text = re.sub(r"\*\*(.+?)\*\*", r"[\1](ink)", text, flags=re.DOTALL)
    text = re.sub(
        r"\[([^\[\]]+)\]\(([\w-]+)\)",
        lambda part: (
            f'<span style="font-weight:600; color:{theme.text(part[2]).name()}">{part[1]}</span>'
        ),
        text,
    )
    first, *rest = text.split("\n\n")
    return "".join(
        [
            f"<div>{first}</div>",
            *(f'<div style="margin-top:{theme.px(9)}px">{each}</div>' for each in rest),
        ]
    )


class GuidePanel(QFrame):
    turned = Signal(object)  # the reader wants this Step, or None to leave the steps
    revealed = Signal(object)  # and now its answer

    def __init__(self, lesson: Lesson, settings: QSettings) -> None:
        super().__init__()
        self.setObjectName("guide")
        self.step: Step | None = None
        self._lesson, self._settings = lesson, settings
        self._chosen: int | None = None
        self._reached = self._shown_how = False
        self._shown: tuple[View, list[Formula], Theme] | None = None

        self.caption, self.title = label(kind="caption"), label(kind="title", wrap=True)
        self.text, self.after = _prose(), _prose()
        self.formulas = FormulaList()
        self.formulas.setLayout(column())
        self.answers = [
            PushButton("", partial(self._answer, index), "answer") for index in range(MOST_ANSWERS)
        ]
        self.show_me = PushButton("Show me", self._show_how)
        self.back = PushButton("‹ Back", partial(self.turn, -1))
        self.next = PushButton("", partial(self.turn, 1))

        content = QWidget()
        answers = column(*self.answers, self.show_me, spacing=5)
        parts = (self.caption, self.title, self.text, self.formulas, answers, self.after, None)
        self._column = column(*parts)
        content.setLayout(self._column)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setWidget(content)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName("Guide")
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.viewport().setAutoFillBackground(False)
        content.setAutoFillBackground(False)
        self.setLayout(column(self.scroller, row(self.back, self.next)))

    @property
    def open_question(self) -> Step | None:
        return self.step if self.step and self.step.answers and self._chosen is None else None

    def show_view(self, view: View, formulas: list[Formula], result: Any, theme: Theme) -> None:
        reached = bool(self.step and self.step.goal and getattr(result, self.step.goal, False))
        if (view, formulas, theme) != self._shown or reached != self._reached:
            self._shown, self._reached = (view, formulas, theme), reached
            if reached and not self._shown_how:
                self._remember()
            self.refresh()

    def turn(self, pages: int) -> None:
        """Page 0 is the explanation, and the steps follow it in a ring."""
        ring = [None, *self._lesson.guide.steps]
        self.turned.emit(ring[(ring.index(self.step) + pages) % len(ring)])

    def show_step(self, step: Step | None) -> None:
        """Unanswered, even if it was on show already."""
        self.step, self._chosen = step, None
        self._reached = self._shown_how = False
        self.refresh()

    def focus_chain(self) -> list[QWidget]:
        return [self.scroller, *self.answers, self.show_me, self.back, self.next]

    def refresh(self) -> None:
        if self._shown is None:
            return
        view, formulas, theme = self._shown
        step, steps = self.step, self._lesson.guide.steps
        self.setFixedWidth(theme.px(WIDTH))
        self.setContentsMargins(theme.px(18), theme.px(16), theme.px(14), theme.px(14))
        self._column.setSpacing(theme.px(10))
        self.title.setText((step or view).title)
        self.text.setText(rich((step or view).text, theme))
        self.formulas.show_formulas(formulas, theme)
        self.formulas.setVisible(step is None and bool(formulas))
        after = self._verdict(step) if step else view.after
        self.after.setText(rich(after, theme))
        self.after.setVisible(bool(after))
        spoken = f"{self.title.text()} {self.text.text()} {self.after.text()}"
        self.scroller.setAccessibleDescription(QTextDocumentFragment.fromHtml(spoken).toPlainText())
        self.caption.setVisible(step is not None)
        self.back.setVisible(step is not None)
        self.show_me.setVisible(bool(step and step.goal))
        self.next.setVisible(bool(steps))
        self.next.set_primary(step is None or self._reached or self._is_done(step))
        for index, button in enumerate(self.answers):
            button.setVisible(step is not None and index < len(step.answers))
            if step and index < len(step.answers):
                answer = step.answers[index]
                sign = "" if index != self._chosen else "✓  " if answer.correct else "✗  "
                button.setText(sign + literal(answer.text))
        if step:
            done = "  ✓" if self._is_done(step) else ""
            kind = "PREDICT" if step.answers else "TRY IT"
            self.caption.setText(f"{kind} · {steps.index(step) + 1} OF {len(steps)}{done}")
            self.next.setText("Finish" if step is steps[-1] else "Next ›")
        else:
            finished = sum(map(self._is_done, steps))
            count = f"{finished} of {len(steps)} done" if finished else f"{len(steps)} steps"
            self.next.setText(f"Try it: {count} ›")

    def _verdict(self, step: Step) -> str:
        if self._reached:
            return f"{'**Like this.**' if self._shown_how else '[✓ Done.](green)'} {step.done}"
        if self._chosen is None:
            return ""
        answer = step.answers[self._chosen]
        return ("[Right.](green) " if answer.correct else "[Not so.](vermilion) ") + answer.why

    def _show_how(self) -> None:
        """That earns no tick, until Reset or a new visit gives the task afresh."""
        self._shown_how = not self._reached or self._shown_how
        self.revealed.emit(self.step)

    def _answer(self, index: int) -> None:
        if self.step:
            self._chosen = index
            if self.step.answers[index].correct:
                self._remember()
            self.refresh()
            self.revealed.emit(self.step)

    def _key(self, step: Step) -> str:
        return f"{PROGRESS}/{self._lesson.slug}/{step.id}"

    def _is_done(self, step: Step) -> bool:
        return self._settings.contains(self._key(step))

    def _remember(self) -> None:
        if self.step:
            self._settings.setValue(self._key(self.step), True)


def _prose() -> QLabel:
    made = label(kind="prose", wrap=True)
    made.setTextFormat(Qt.TextFormat.RichText)  # only ever given the lesson's own text
    return made
