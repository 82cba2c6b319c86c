"""One tab: evaluates its lesson's State, and hands each part of the Screen to a widget."""

from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSettings, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lossapp.files.lecture import Scene
from lossapp.framework import Lesson
from lossapp.framework.controls import Changes
from lossapp.framework.guide import Step
from lossapp.framework.jobs import Jobs
from lossapp.framework.screen import Screen, veiled
from lossapp.framework.state import State
from lossapp.i18n import _
from lossapp.ui.arithmetic import ArithmeticPanel
from lossapp.ui.banner import Banner
from lossapp.ui.busy import Busy
from lossapp.ui.controls.bar import ControlBar
from lossapp.ui.document import Document
from lossapp.ui.errors import reported
from lossapp.ui.gestures import Gestures
from lossapp.ui.guide import GuidePanel
from lossapp.ui.header import Header
from lossapp.ui.plots.figure import Figure
from lossapp.ui.progress import Progress
from lossapp.ui.theme import Theme
from lossapp.ui.threads import from_any_thread
from lossapp.ui.tween import Tween
from lossapp.ui.widgets import PushButton, column, row

ARITHMETIC_WIDTH = 470


class Page(QWidget):
    drawn = Signal()

    def __init__(self, lesson: Lesson, document: Document, settings: QSettings) -> None:
        super().__init__()
        self.lesson, self.document = lesson, document
        self.theme = Theme()
        self.result: Any = None
        self.shown: Screen | None = None
        self._drawn: object = None

        self.gestures = Gestures(self._edit, self.redraw)
        self.jobs = Jobs(from_any_thread(self._redraw_soon))
        self.tween = Tween(self._set_state, self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.redraw)
        document.changed.connect(self._document_changed)
        document.revisited.connect(self.interrupt)

        self.guide = GuidePanel(lesson, Progress(settings))
        self.guide.show_step(document.step(lesson))
        self.guide.revealed.connect(self._reveal)
        self.guide.turned.connect(self.open_step)
        self.banner = Banner()
        self.views = {
            key: PushButton(lesson.guide.views[key].tab, partial(self._open_view, key), "view")
            for key in lesson.views
        }
        self.busy = Busy(self._stop_or_resume)
        self.arithmetic = PushButton(_("Show the arithmetic"), self.toggle_arithmetic, "option")
        self.reset_button = PushButton(_("Reset"), self.reset, "option")
        for button in (*self.views.values(), self.arithmetic):
            button.setCheckable(True)
        self.header = Header()
        self.figure = Figure(self.gestures)
        self.working: ArithmeticPanel | None = None
        self.controls = ControlBar(self.gestures)
        self.controls.rearranged.connect(self._order_focus)

        self.toolbar = QWidget()
        self.toolbar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tools = (*self.views.values(), None, self.busy, self.arithmetic, self.reset_button)
        self.toolbar.setLayout(row(*tools, spacing=6))
        self._middle = row(self.figure)
        self._middle.setContentsMargins(0, 0, 0, 6)
        self._main = column(
            self.banner, self.toolbar, self.header, self._middle, self.controls, spacing=4
        )
        self.setLayout(row(self.guide, self._main, spacing=0))
        for button in self.views.values():
            button.setVisible(len(self.views) > 1)

    @property
    def state(self) -> State:
        return self.document.state(self.lesson)

    @property
    def _scene(self) -> Scene | None:
        scene = self.document.now.current_scene
        return scene if scene and scene.tab == self.lesson.id else None

    def set_look(self, theme: Theme, guide: bool) -> None:
        self.theme, presenting = theme, self.document.presenting
        self.guide.setVisible(guide)
        self.banner.setVisible(presenting and not guide)
        self.toolbar.setVisible(guide or not presenting)
        self._main.setContentsMargins(theme.px(18), theme.px(8), theme.px(18), theme.px(4))
        self.redraw()

    def interrupt(self) -> None:
        """End whatever is playing or being dragged: the State is about to be replaced."""
        self.tween.stop()
        self.gestures.begin()

    def open_step(self, step: Step | None) -> None:
        self.interrupt()
        self.document.enter_step(self.lesson, step)
        self.guide.show_step(step)
        self.redraw()

    def reset(self) -> None:
        """Back to the start of the guided step, of the scene being presented, or of the view."""
        self.interrupt()
        if self.guide.step:
            self.open_step(self.guide.step)
        elif self.document.presenting and self._scene:
            self.document.set_state(self.lesson, self._scene.latest)
        else:
            self.document.reset(self.lesson)

    def toggle_arithmetic(self) -> None:
        self.gestures.edit_once({"arithmetic": not self.state.arithmetic})

    def step_view(self, steps: int) -> None:
        keys = list(self.views)
        self._open_view(keys[(keys.index(self.state.view) + steps) % len(keys)])

    @reported
    def redraw(self) -> None:
        self._soon.stop()
        if not self.isVisible():
            return
        state, theme, scene = self._drawn = self.state, self.theme, self._scene
        with self.jobs.watching():
            self.result = self.lesson.evaluate(state)
        screen = self.lesson.draw(state, self.result)
        if covered := self.guide.covered:
            screen = veiled(screen, covered)
        self.shown = screen
        view = self.lesson.guide.views[state.view]
        formulas = [*view.formulas, *screen.formulas]

        for key, button in self.views.items():
            button.setChecked(key == state.view)
        self.guide.show_view(view, formulas, self.result, theme)
        self.banner.show_title((scene and scene.title) or view.title, formulas, theme)
        self.busy.show_work(self.jobs.busy, self.jobs.stopped)
        self.header.show_header(screen.readouts, screen.note, theme, self.gestures.holding_axes)
        self.controls.show_controls(screen, state, theme)
        canvases = len(self.figure.canvases)
        self.figure.show_figure(
            screen.plots[screen.beside_arithmetic]
            if self._show_arithmetic(screen)
            else screen.figure,
            theme,
        )
        if len(self.figure.canvases) != canvases:
            self._order_focus()
        self.drawn.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.interrupt()
        self.jobs.clear()

    def _show_arithmetic(self, screen: Screen) -> bool:
        self.arithmetic.setEnabled(screen.arithmetic is not None)
        self.arithmetic.setChecked(self.state.arithmetic)
        tables = screen.arithmetic() if screen.arithmetic and self.state.arithmetic else ()
        if tables and self.working is None:
            self.working = ArithmeticPanel()
            self._middle.addWidget(self.working)
        if self.working:
            if tables:
                tabs = len(self.working.tabs)
                self.working.setFixedWidth(self.theme.px(ARITHMETIC_WIDTH))
                self.working.show_tables(tables, self.theme)
                if len(self.working.tabs) != tabs:
                    self._order_focus()
            self.working.setVisible(bool(tables))
        return bool(tables)

    def _redraw_soon(self) -> None:
        self._soon.start()

    def _document_changed(self) -> None:
        if (step := self.document.step(self.lesson)) is not self.guide.step:
            self.interrupt()
            self.guide.show_step(step)
            self._drawn = None
        if self._drawn != (self.state, self.theme, self._scene):
            if self.gestures.holding_axes:
                self._redraw_soon()  # a drag's moves may outrun the screen: draw once a turn
            else:
                self.redraw()

    def _edit(self, changes: Changes, gesture: object) -> None:
        self.tween.stop()
        self.document.edit(self.lesson, changes, gesture)

    def _set_state(self, state: State) -> None:
        self.document.set_state(self.lesson, state, self.gestures.current)

    def _open_view(self, key: str) -> None:
        self.interrupt()
        self.document.enter_step(self.lesson, None, self.gestures.current)
        self.gestures.edit({"view": key})
        self.gestures.begin()
        self.views[key].setChecked(True)

    def _reveal(self, step: Step) -> None:
        self.interrupt()
        scene = self.lesson.play(self.lesson.start, step.scene)
        self.tween.between(scene, self.lesson.play(scene, step.reveal))
        self.redraw()

    def _stop_or_resume(self) -> None:
        if self.jobs.stopped:
            self.jobs.clear()
        else:
            self.jobs.stop()
        self.redraw()

    def _order_focus(self) -> None:
        chain: list[QWidget] = [
            *(part for cell in self.controls.cells.values() for part in cell.focus_chain()),
            *self.figure.canvases,
            *(self.working.focus_chain() if self.working else ()),
            *self.views.values(),
            self.busy.button,
            self.arithmetic,
            self.reset_button,
            *self.guide.focus_chain(),
        ]
        for earlier, later in pairwise(chain):
            QWidget.setTabOrder(earlier, later)
