"""The notes, on the screen that only the lecturer sees."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSizePolicy

from lossapp.framework.markup import plain_title
from lossapp.framework.questions import LETTERS
from lossapp.i18n import _
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.widgets import column, label
from lossapp.ui.window import Window

HINT = _("P pen · L pointer · E erase · B blank · S swap the screens · Esc stop")


class NotesWindow(QDialog):
    """It has no parent, since Wayland keeps a child on its parent's screen, and it is full screen,
    since only then may it ask Wayland for a screen at all."""

    def __init__(self, window: Window, scenes: Scenes, screen: QScreen) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self._window, self._scenes, self._own_screen = window, scenes, screen
        self.setWindowTitle(_("Notes – LossApp"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.addActions(window.actions())  # the keys work whichever window has them
        self.title, self.upcoming = label(kind="title", wrap=True), label(kind="title", wrap=True)
        for line in (self.title, self.upcoming):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName(_("Notes"))
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = column(self.title, self.notes, self.upcoming, label(HINT, "caption"), spacing=16)
        layout.setStretchFactor(self.notes, 1)
        self.setLayout(layout)
        self.setContentsMargins(24, 24, 24, 24)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.winId()  # makes the handle
        for each in (self, window):
            each.windowHandle().screenChanged.connect(self._refresh)
        window.document.changed.connect(self._refresh)
        window.restyled.connect(self._dress)
        window.destroyed.connect(self.deleteLater)
        self._dress()
        self._refresh()

    def _dress(self) -> None:
        size = self._own_screen.geometry().height() // 30
        larger = f"QPlainTextEdit, QLabel#title {{ font-size: {size}px; }}"
        self.setStyleSheet(self._window.styleSheet() + larger)

    def _refresh(self) -> None:
        """Blank while it shares the class's screen: it is the system that places windows."""
        scenes, scene = self._scenes, self._scenes.current
        private = self.screen() is self._own_screen is not self._window.screen()
        following = scenes.all[scenes.index + 1 :]
        place = _("{index} of {count}").format(index=scenes.index + 1, count=len(scenes.all))
        upcoming = (
            _("Next: {title}").format(title=following[0].name[:300])
            if following
            else _("This is the last scene.")
        )
        if (attempt := self._window.document.now.attempt) and not attempt.revealed:
            right = (
                letter
                for letter, each in zip(LETTERS, attempt.question.answers, strict=False)
                if each.correct
            )
            upcoming = " ".join(
                [_("Next: the answer."), *right, plain_title(attempt.question.explanation)[:300]]
            )
        self.title.setText(f"{place}: {scene.name[:300]}" if scene else "")
        self.upcoming.setText(upcoming if private else "")
        if self.notes.toPlainText() != (notes := scene.notes if scene and private else ""):
            self.notes.setPlainText(notes)
