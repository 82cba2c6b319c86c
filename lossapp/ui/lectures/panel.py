"""The list of scenes, with the current one's title and notes. It takes the guide's place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget

from lossapp.i18n import _
from lossapp.ui.guide import WIDTH
from lossapp.ui.lectures.hiding import ControlsMenu
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.widgets import LineEdit, PushButton, TextEdit, column, label, on_delete_key, row
from lossapp.ui.window import Window

CHANGED = _("(changed)")


class LecturePanel(QFrame):
    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__()
        self.setObjectName("lecture")
        self._window, self._scenes = window, scenes
        self._listed: object = None
        self._typing: dict[tuple[str, int], object] = {}  # a run of keystrokes undoes as one

        self.list = QListWidget()
        self.list.setAccessibleName(_("Scenes"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(scenes.show)
        self.list.itemClicked.connect(lambda item: scenes.show(self.list.row(item)))
        self.list.setWordWrap(True)
        on_delete_key(self.list, lambda: self.delete.click() if self.delete.isVisible() else None)
        self.title = LineEdit(placeholderText=_("Title"), maxLength=10**6)
        self.title.setAccessibleName(_("Scene title"))
        self.title.textEdited.connect(lambda text: self._typed("title", text))
        self.notes = TextEdit(
            placeholderText=_("Notes. The class and the students' copy do not get them"),
            tabChangesFocus=True,
            undoRedoEnabled=False,
        )
        self.notes.setAccessibleName(_("Scene notes"))
        self.notes.textChanged.connect(lambda: self._typed("notes", self.notes.toPlainText()))

        def button(text: str, name: str, pressed: Callable[[], None]) -> PushButton:
            made = PushButton(text, pressed, "option")
            made.setAccessibleName(name)
            made.setToolTip(name)
            return made

        self.add = button(_("Add scene"), _("Add what is on screen as a scene"), scenes.add)
        self.up = button("↑", _("Move the scene up"), partial(scenes.move, -1))
        self.down = button("↓", _("Move the scene down"), partial(scenes.move, 1))
        self.delete = button(_("Delete"), _("Delete the scene"), scenes.delete)
        self.retake = button(
            _("Update scene"), _("Make the scene what is on screen"), scenes.update
        )
        self.unfold = button(_("Notes"), _("Show or hide the scene's notes"), self._fold_or_unfold)
        self.unfold.setCheckable(True)
        self.controls = button(_("Controls"), _("Choose which controls show"), lambda: None)
        self.controls.setMenu(ControlsMenu(window))
        layout = column(
            label(_("LECTURE"), "caption"),
            self.list,
            row(self.add, self.up, self.down, self.delete, spacing=3),
            self.title,
            self.notes,
            row(self.retake, self.unfold, self.controls, spacing=3),
            spacing=6,
        )
        layout.setStretchFactor(self.list, 5)
        layout.setStretchFactor(self.notes, 4)
        self.setLayout(layout)
        window.document.changed.connect(self._follow_document)
        window.restyled.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.fold_notes()

    def fold_notes(self) -> None:
        """This window may be on the projector, so the notes wait until they are asked for."""
        self.unfold.setChecked(False)
        self.refresh()

    def _fold_or_unfold(self) -> None:
        self.refresh()
        self.notes.setFocus()

    def _entries(self) -> tuple[int, list[tuple[str, str, bool]]]:
        return self._scenes.index, [(s.title, s.notes, bool(s.changed)) for s in self._scenes.all]

    def _follow_document(self) -> None:
        if self._listed != self._entries():
            self.refresh()

    def refresh(self) -> None:
        scenes, scene, theme = self._scenes, self._scenes.current, self._window.theme
        if theme is None or self.isHidden():
            return
        self._listed = self._entries()
        self.setFixedWidth(theme.px(WIDTH))
        self.setContentsMargins(*[theme.px(12)] * 4)
        titles = [
            f"{n}. {' '.join(each.title.split())[:200]}" + f"  {CHANGED}" * bool(each.changed)
            for n, each in enumerate(scenes.all, 1)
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
        for private in (self.title, *self.findChildren(PushButton)):
            private.setVisible(not self._window.presenting)  # the class sees the list alone
        self.notes.setVisible(self.unfold.isChecked() and not self._window.presenting)
        self.retake.set_primary(bool(scene and scene.changed))

    def _typed(self, field: str, text: str) -> None:
        self.title.setModified(False)  # the document has it now, and undoes it
        gesture = self._typing.setdefault((field, self._scenes.index), object())
        self._scenes.rewrite(gesture, **{field: text})
