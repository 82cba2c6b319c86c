"""The list of scenes, with the current one's title and notes. It takes the guide's place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget

from lossapp.ui.guide import WIDTH
from lossapp.ui.lectures.hiding import ControlsMenu
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.widgets import LineEdit, PushButton, TextEdit, column, label, row
from lossapp.ui.window import Window


class LecturePanel(QFrame):
    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__()
        self.setObjectName("lecture")
        self._window, self._scenes = window, scenes
        self._listed: object = None
        self._typing: dict[tuple[str, int], object] = {}  # a run of keystrokes undoes as one

        self.list = QListWidget()
        self.list.setAccessibleName("Scenes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(scenes.show)
        self.list.itemClicked.connect(lambda item: scenes.show(self.list.row(item)))
        QShortcut(QKeySequence.StandardKey.Delete, self.list, scenes.delete).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        self.title = LineEdit(placeholderText="Title", maxLength=10**6)
        self.title.setAccessibleName("Scene title")
        self.title.textEdited.connect(lambda text: self._typed("title", text))
        self.notes = TextEdit(
            placeholderText="Notes, not shown on the projector",
            tabChangesFocus=True,
            undoRedoEnabled=False,
        )
        self.notes.setAccessibleName("Scene notes")
        self.notes.textChanged.connect(lambda: self._typed("notes", self.notes.toPlainText()))

        def button(text: str, name: str, pressed: Callable[[], None]) -> PushButton:
            made = PushButton(text, pressed, "option")
            made.setAccessibleName(name)
            made.setToolTip(name)
            return made

        self.add = button("Add scene", "Add what is on screen as a scene", scenes.add)
        self.up = button("↑", "Move the scene up", partial(scenes.move, -1))
        self.down = button("↓", "Move the scene down", partial(scenes.move, 1))
        self.delete = button("Delete", "Delete the scene", scenes.delete)
        self.retake = button("Update scene", "Make the scene what is on screen", scenes.update)
        self.controls = button("Controls …", "Choose which controls show", lambda: None)
        self.controls.setMenu(ControlsMenu(window))
        layout = column(
            label("LECTURE", "caption"),
            self.list,
            row(self.add, self.up, self.down, self.delete, spacing=3),
            self.title,
            self.notes,
            row(self.retake, self.controls, spacing=3),
            spacing=6,
        )
        layout.setStretchFactor(self.list, 5)
        layout.setStretchFactor(self.notes, 4)
        self.setLayout(layout)
        window.document.changed.connect(self._follow_document)
        window.restyled.connect(self.refresh)
        window.drawn.connect(self._flag_difference)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow_document(self) -> None:
        if self._listed != (self._scenes.all, self._scenes.index):
            self.refresh()

    def refresh(self) -> None:
        scenes, scene, theme = self._scenes, self._scenes.current, self._window.theme
        if theme is None or self.isHidden():
            return
        self._listed = scenes.all, scenes.index
        self.setFixedWidth(theme.px(WIDTH))
        self.setContentsMargins(*[theme.px(12)] * 4)
        titles = [
            f"{n}. {' '.join(each.title.split())[:200]}" for n, each in enumerate(scenes.all, 1)
        ]
        with QSignalBlocker(self.list), QSignalBlocker(self.notes):
            if len(titles) != self.list.count():
                self.list.clear()
                self.list.addItems(titles)
            for place, title in enumerate(titles):
                self.list.item(place).setText(title)
            self.list.setCurrentRow(scenes.index)
            title, notes = (scene.title, scene.notes) if scene else ("", "")
            if self.title.text() != title:
                self.title.setText(title)
                self.title.setCursorPosition(0)
            if self.notes.toPlainText() != notes:
                self.notes.setPlainText(notes)
        for widget in (self.title, self.notes, self.up, self.down, self.delete, self.retake):
            widget.setEnabled(scene is not None)
        for private in (self.notes, self.title, *self.findChildren(PushButton)):
            private.setVisible(not self._window.presenting)  # the class sees the list alone
        self._flag_difference()

    def _flag_difference(self) -> None:
        self.retake.set_primary(self._scenes.differs)

    def _typed(self, field: str, text: str) -> None:
        self.title.setModified(False)  # the document has it now, and undoes it
        gesture = self._typing.setdefault((field, self._scenes.index), object())
        self._scenes.rewrite(gesture, **{field: text})
