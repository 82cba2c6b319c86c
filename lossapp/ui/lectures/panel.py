"""The list of scenes, with the current one's title and notes. It takes the guide's place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget, QMenu, QWidget

from lossapp.i18n import _
from lossapp.ui.guide import WIDTH
from lossapp.ui.lectures.editors import NEW_QUESTION, QuestionEditor, SceneEditor, TextEditor
from lossapp.ui.lectures.hiding import ControlsMenu
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.widgets import LineEdit, PushButton, TextEdit, column, label, on_delete_key, row
from lossapp.ui.window import Window

TEXT_WIDTH = 400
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
        self.list.itemDoubleClicked.connect(self.edit_text)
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
        self.edit = button(_("Edit"), _("The scene's question, text and controls"), lambda: None)
        self.edit.setMenu(self._edit_menu())
        self._editors: dict[type[SceneEditor], SceneEditor] = {}
        self._edited = -1  # the scene that an editor is open for
        layout = column(
            label(_("LECTURE"), "caption"),
            self.list,
            row(self.add, self.up, self.down, self.delete, spacing=3),
            self.title,
            self.notes,
            row(self.retake, self.unfold, self.edit, spacing=3),
            spacing=6,
        )
        layout.setStretchFactor(self.list, 5)
        layout.setStretchFactor(self.notes, 4)
        self.overview = QWidget()
        self.overview.setLayout(layout)
        self._layout = column(self.overview)
        self.setLayout(self._layout)
        window.document.changed.connect(self._follow_document)
        window.drawn.connect(self._follow_tab, Qt.ConnectionType.QueuedConnection)
        window.restyled.connect(self.refresh)

    @property
    def editor(self) -> SceneEditor | None:
        return next((each for each in self._editors.values() if not each.isHidden()), None)

    def edit_question(self) -> None:
        """With no scene on show, what is on screen becomes one."""
        window, scenes = self._window, self._scenes
        if not (window.on_text or window.page.scene) or (
            not window.on_text and window.page.guide.step
        ):
            scenes.add()
        if scenes.current and not scenes.current.question:
            scenes.rewrite(None, question=NEW_QUESTION)
        scenes.show(scenes.index)
        self._open(QuestionEditor)

    def edit_text(self) -> None:
        if self._scenes.current and not self._scenes.current.tab:
            self._window.open_tab("")
            self._open(TextEditor)

    def showEvent(self, event: QShowEvent) -> None:
        self.fold_notes()

    def fold_notes(self) -> None:
        """This window may be on the projector, so the notes wait until they are asked for."""
        self.unfold.setChecked(False)
        self._finish_editing()

    def _open(self, kind: type[SceneEditor] | None) -> None:
        if kind and kind not in self._editors:
            self._editors[kind] = kind(self._window, self._scenes)
            self._editors[kind].done.connect(self._close_editor)
            self._layout.addWidget(self._editors[kind])
        self._edited = self._scenes.index
        self.overview.setVisible(kind is None)
        for each, editor in self._editors.items():
            editor.setVisible(each is kind)
        self.refresh()
        if kind:
            self._editors[kind].setFocus()

    def _close_editor(self) -> None:
        self._finish_editing()
        self.list.setFocus()

    def _finish_editing(self) -> None:
        """The screens that were set for a question are kept, as its words are."""
        was_asking, scene = isinstance(self.editor, QuestionEditor), self._scenes.current
        self._open(None)
        if was_asking and scene and scene.question == NEW_QUESTION and not scene.changed_after:
            self._scenes.remove_question()
        elif was_asking and scene and scene.question and scene.is_changed:
            self._scenes.update()

    def _edit_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(_("&Question …"), self.edit_question)
        text = menu.addAction(_("&Text …"), self.edit_text)
        menu.aboutToShow.connect(lambda: text.setEnabled(self._window.on_text))
        menu.addMenu(ControlsMenu(self._window))
        menu.addSeparator()
        menu.addAction(_("Add a te&xt scene"), self._scenes.add_text)
        return menu

    def _fold_or_unfold(self) -> None:
        self.refresh()
        self.notes.setFocus()

    def _entries(self) -> tuple[int, list[tuple[str, str, str, bool]]]:
        return self._scenes.index, [
            (s.name, s.title, s.notes, s.is_changed) for s in self._scenes.all
        ]

    def _follow_document(self) -> None:
        scene = self._scenes.current
        is_stale = isinstance(self.editor, TextEditor) and scene is not None and bool(scene.tab)
        if self.editor and (self._scenes.index != self._edited or is_stale):
            self._open(None)
        elif self._listed != self._entries():
            self.refresh()

    def _follow_tab(self) -> None:
        """A form is for the screen beside it. What is done on another tab is not for the scene."""
        window, scene = self._window, self._scenes.current
        if self.editor and scene and scene.tab != ("" if window.on_text else window.lesson.id):
            self._finish_editing()

    def refresh(self) -> None:
        scenes, scene, theme = self._scenes, self._scenes.current, self._window.theme
        if theme is None or self.isHidden():
            return
        self._listed = self._entries()
        self.setFixedWidth(theme.px(TEXT_WIDTH if isinstance(self.editor, TextEditor) else WIDTH))
        self.setContentsMargins(*[theme.px(12)] * 4)
        titles = [
            f"{n}. {each.name[:200]}" + f"  {CHANGED}" * each.is_changed
            for n, each in enumerate(scenes.all, 1)
        ]
        with QSignalBlocker(self.list), QSignalBlocker(self.notes):
            if len(titles) != self.list.count():
                self.list.clear()
                self.list.addItems(titles)
            for place, title in enumerate(titles):
                self.list.item(place).setText(title)
            self.list.setCurrentRow(scenes.index)
            title, notes = (
                (scene.title if scene.tab else scene.name, scene.notes) if scene else ("", "")
            )
            if self.title.text() != title:
                self.title.setText(title)
                self.title.setCursorPosition(0)
            if self.notes.toPlainText() != notes:
                self.notes.setPlainText(notes)
        for widget in (self.notes, self.up, self.down, self.delete):
            widget.setEnabled(scene is not None)
        for for_a_tab in (self.title, self.retake):
            for_a_tab.setEnabled(bool(scene and scene.tab))
        for private in (self.title, *self.overview.findChildren(PushButton)):
            private.setVisible(not self._window.presenting)  # the class sees the list alone
        self.notes.setVisible(self.unfold.isChecked() and not self._window.presenting)
        self.retake.set_primary(bool(scene and scene.is_changed))

    def _typed(self, field: str, text: str) -> None:
        self.title.setModified(False)  # the document has it now, and undoes it
        gesture = self._typing.setdefault((field, self._scenes.index), object())
        self._scenes.rewrite(gesture, **{field: text})
