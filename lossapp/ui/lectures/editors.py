"""The forms for a scene's question and for its text. The page beside them is the live preview."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from lossapp.files import picture
from lossapp.files.lecture.scene import Scene
from lossapp.framework.covers import NOTE, READOUTS
from lossapp.framework.questions import LETTERS, Answer, Question
from lossapp.i18n import _
from lossapp.ui.dialogs import choose_file
from lossapp.ui.lectures.picker import CoverPicker
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.widgets import LineEdit, PushButton, TextEdit, column, label, row
from lossapp.ui.window import Window

NEW_QUESTION = Question("", covers=(NOTE, READOUTS))


class SceneEditor(QWidget):
    """Each keystroke goes to the document, and a run of them in one box undoes as one."""

    done = Signal()

    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__()
        self._window, self._scenes = window, scenes
        self._typing: tuple[QWidget | None, object] = None, None
        self.problem = label(kind="problem", wrap=True)
        self.problem.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.finish = PushButton(_("Done"), self.done.emit, "option")
        self.finish.set_primary(True)
        window.drawn.connect(self.refresh)

    def refresh(self) -> None:
        if self.isVisible() and (scene := self._scenes.current):
            self.show_scene(scene)

    def showEvent(self, event: QShowEvent) -> None:
        self._typing = None, None
        self.refresh()

    def show_scene(self, scene: Scene) -> None:
        raise NotImplementedError

    def _rewrite(self, box: QWidget, **changes: object) -> None:
        if self._typing[0] is not box:
            self._typing = box, object()
        self._scenes.rewrite(self._typing[1], **changes)

    def _complain(self, mistakes: Sequence[str], fits: bool) -> None:
        problems = [
            _("This formula cannot be typeset: ${formula:.60}$").format(formula=each)
            for each in mistakes[:2]
        ]
        problems += [] if fits else [_("That is more than fits on the screen.")]
        self.problem.setText("\n".join(problems))
        self.problem.setVisible(bool(problems))


class TextEditor(SceneEditor):
    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window, scenes)
        self.text = _text_box(
            _("The scene's text"),
            _(
                "# A heading\n\nA paragraph, with **bold** and $\\hat y = \\theta x$."
                "\n\n- A bullet\n- Another"
            ),
        )
        self.text.textChanged.connect(
            lambda: self._rewrite(self.text, text=self.text.toPlainText())
        )
        self.picture = PushButton("", self._add_or_remove_picture, "option")
        self.setFocusProxy(self.text)
        self.setLayout(
            column(
                label(_("TEXT"), "caption"),
                self.text,
                self.problem,
                row(self.picture, None, self.finish),
                spacing=6,
            )
        )

    def show_scene(self, scene: Scene) -> None:
        _fill(self.text, scene.text)
        self.picture.setText(_("Remove the picture") if scene.picture else _("Add a picture …"))
        if laid := self._window.text_page and self._window.text_page.laid:
            self._complain(laid.mistakes, laid.fits)

    def _add_or_remove_picture(self) -> None:
        if self._scenes.current and self._scenes.current.picture:
            self._scenes.rewrite(None, picture=b"")
        else:
            kinds = _("Pictures ({patterns})").format(
                patterns=" ".join(f"*{each}" for each in picture.SUFFIXES)
            )
            choose_file(self._window, _("Add a picture"), kinds, self._scenes.add_picture)


class QuestionEditor(SceneEditor):
    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window, scenes)
        self.picker = CoverPicker(window, scenes)
        self._whys = [""] * len(LETTERS)  # a guided step's, for each row
        self.text = _text_box(_("The question"), _("Your question. It may hold $LaTeX$"))
        self.explanation = _text_box(_("The explanation"), _("Why. It is shown with the answer"))
        self.text.textChanged.connect(partial(self._typed, self.text))
        self.explanation.textChanged.connect(self._explained)
        self.rights, self.choices, rows = [], [], []
        for at, letter in enumerate(LETTERS):
            right = PushButton(letter, partial(self._mark_right, at), "option")
            right.setCheckable(True)
            right.setAccessibleName(_("{letter} is right").format(letter=letter))
            right.setToolTip(right.accessibleName())
            choice = LineEdit(maxLength=10**6)
            choice.setAccessibleName(_("Choice {letter}").format(letter=letter))
            choice.textEdited.connect(lambda __, box=choice: self._typed(box))
            self.rights.append(right)
            self.choices.append(choice)
            rows.append(row(right, choice, spacing=4))
        self.covers = PushButton(_("Covers"), partial(self._enter, False, True), "option")
        self.before = PushButton(_("Asked"), partial(self._enter, False, False), "option")
        self.after = PushButton(_("Answered"), partial(self._enter, True, False), "option")
        for button in (self.covers, self.before, self.after):
            button.setCheckable(True)
        self.hint = label(kind="hint", wrap=True)
        self.remove = PushButton(_("Remove the question"), scenes.remove_question, "option")
        self._picking = True
        self.setFocusProxy(self.text)
        self.setLayout(
            column(
                label(_("QUESTION"), "caption"),
                self.text,
                label(_("Choices, if any. Press the right one's letter."), "hint", wrap=True),
                *rows,
                self.explanation,
                self.problem,
                row(self.covers, self.before, self.after, spacing=3),
                self.hint,
                row(self.remove, None, self.finish),
                spacing=4,
            )
        )

    def show_scene(self, scene: Scene) -> None:
        question, revealed = scene.question, self._window.document.now.revealed
        if question is None:
            self.done.emit()
            return
        _fill(self.text, question.text)
        _fill(self.explanation, question.explanation)
        if question.answers != self._answers():  # the boxes may have gaps between them
            answers = (*question.answers, *[Answer("")] * len(LETTERS))[: len(LETTERS)]
            self._whys = [each.why for each in answers]
            for answer, right, choice in zip(answers, self.rights, self.choices, strict=True):
                right.setChecked(answer.correct)
                choice.setText(answer.text)
                choice.setCursorPosition(0)
        picking = self._picking and not revealed and bool(scene.tab)
        self.covers.setVisible(bool(scene.tab))
        for button, checked in (
            (self.covers, picking),
            (self.before, not (picking or revealed)),
            (self.after, revealed),
        ):
            button.setChecked(checked)
        hint = (
            _("Set the screen as it should stand after the answer.")
            if revealed
            else _("Set the screen as the class should find it.")
        )
        self.hint.setText(_("Click whatever would give the answer away.") if picking else hint)
        self.hint.setVisible(bool(scene.tab))
        self.picker.set_active(picking)
        page = self._window.text_page if self._window.on_text else self._window.page
        if page and (laid := page.question.laid):
            self._complain(laid.mistakes, laid.fits)

    def showEvent(self, event: QShowEvent) -> None:
        self._picking = True
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.picker.set_active(False)

    def _answers(self) -> tuple[Answer, ...]:
        rows = zip(self.choices, self._whys, self.rights, strict=True)
        return tuple(
            Answer(box.text(), why, right.isChecked())
            for box, why, right in rows
            if box.text().strip()
        )

    def _typed(self, box: QWidget) -> None:
        if isinstance(box, QLineEdit):
            box.setModified(False)  # the document has it now, and undoes it
        if (scene := self._scenes.current) and scene.question:
            texts = {"text": self.text.toPlainText(), "explanation": self.explanation.toPlainText()}
            self._rewrite(box, question=replace(scene.question, answers=self._answers(), **texts))

    def _explained(self) -> None:
        self._whys = [""] * len(LETTERS)  # her own words take their place
        self._typed(self.explanation)

    def _mark_right(self, index: int) -> None:
        for at, right in enumerate(self.rights):
            right.setChecked(at == index and right.isChecked())
        self._typed(self.rights[index])

    def _enter(self, revealed: bool, picking: bool) -> None:
        self._picking = picking
        if revealed:
            self._scenes.reveal()
        else:
            self._scenes.show(self._scenes.index)
        self.refresh()


def _text_box(name: str, placeholder: str) -> TextEdit:
    box = TextEdit(placeholderText=placeholder, tabChangesFocus=True, undoRedoEnabled=False)
    box.setAccessibleName(name)
    box.setMinimumHeight(1)
    return box


def _fill(box: TextEdit, text: str) -> None:
    if box.toPlainText() != text:
        with QSignalBlocker(box):
            box.setPlainText(text)
            box.moveCursor(QTextCursor.MoveOperation.End)
