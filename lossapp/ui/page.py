"""One tab: evaluates its lesson's State, and hands each part of the Screen to a widget."""

from functools import partial
from itertools import pairwise
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lossapp.files.lecture import Scene
from lossapp.framework import Lesson
from lossapp.framework.controls import Changes
from lossapp.framework.covers import veiled
from lossapp.framework.guide import Step
from lossapp.framework.jobs import Jobs
from lossapp.framework.overlays import own_pin_button, pinning
from lossapp.framework.questions import Attempt
from lossapp.framework.screen import Screen
from lossapp.framework.state import State
from lossapp.framework.tilt import opening_angle
from lossapp.i18n import _
from lossapp.ui.arithmetic import ArithmeticPanel
from lossapp.ui.asking import QuestionStrip
from lossapp.ui.banner import Banner
from lossapp.ui.busy import Busy
from lossapp.ui.controls.bar import ControlBar
from lossapp.ui.data.columns import ColumnPicker
from lossapp.ui.document import Document
from lossapp.ui.errors import reported
from lossapp.ui.gestures import Gestures
from lossapp.ui.guide import GuidePanel
from lossapp.ui.header import Header
from lossapp.ui.plots.figure import Figure
from lossapp.ui.progress import Progress
from lossapp.ui.theme import Theme
from lossapp.ui.threads import from_any_thread
from lossapp.ui.tween import Tween, part_way
from lossapp.ui.widgets import PushButton, column, row

ARITHMETIC_WIDTH = 470
BESIDE_QUESTION = 0.85  # in class the plots give up some of their larger type, to make room


class Page(QWidget):
    drawn = Signal()
    _postponed = Signal()

    def __init__(self, lesson: Lesson, document: Document, settings: QSettings) -> None:
        super().__init__()
        self.lesson, self.document = lesson, document
        self.theme = Theme()
        self.result: Any = None
        self.shown: Screen | None = None
        self.uncovered: Screen | None = None  # the same, with no question open
        self._passing: State | None = None  # on the way to the State that answers a question
        self._drawn: object = None

        columns = ColumnPicker(document, lesson)
        self.gestures = Gestures(self._edit, self.redraw, lambda: self.state, columns)
        self.gestures.toggle_tilt = self.toggle_tilt
        self.jobs = Jobs(from_any_thread(self._redraw_soon))
        self.tween = Tween(self._set_state, self)
        self.glide = Tween(self._pass_through, self)
        # Queued, it comes before Qt's next repaint. A timer would come after, and cause a second.
        self._postponed.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        self._stale = False
        document.changed.connect(self._document_changed)
        document.revisited.connect(self.interrupt)
        document.rechosen.connect(self.interrupt)

        self.guide = GuidePanel(lesson, Progress(settings))
        self.guide.show_step(document.step(lesson))
        self.guide.revealed.connect(self._reveal)
        self.guide.turned.connect(self.open_step)
        self.banner = Banner()
        self.question = QuestionStrip()
        self.question.resized.connect(self._show_question, Qt.ConnectionType.QueuedConnection)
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
            self.banner,
            self.toolbar,
            self.question,
            self.header,
            self._middle,
            self.controls,
            spacing=4,
        )
        self.setLayout(row(self.guide, self._main, spacing=0))
        for button in self.views.values():
            button.setVisible(len(self.views) > 1)

    @property
    def state(self) -> State:
        return self.document.state(self.lesson)

    @property
    def scene(self) -> Scene | None:
        """The lecture's current one, if this tab is showing it."""
        now = self.document.now
        scene, shows = now.current_scene, now.scene_on_show or self.document.presenting
        return scene if scene and scene.tab == self.lesson.id and shows else None

    @property
    def attempt(self) -> Attempt | None:
        """At the scene's question. A guided step has its own."""
        return self.document.now.attempt if self.scene and not self.guide.step else None

    def set_look(self, theme: Theme, guide: bool) -> None:
        self.theme, presenting = theme, self.document.presenting
        self.guide.setVisible(guide)
        self.toolbar.setVisible(guide or not presenting)
        under = 12 if presenting else 4  # the count of the scenes goes there
        self._main.setContentsMargins(theme.px(18), theme.px(8), theme.px(18), theme.px(under))
        self.redraw()

    def interrupt(self) -> None:
        """End whatever is playing or being dragged: the State is about to be replaced."""
        self.tween.stop()
        self._stop_gliding()
        self.gestures.begin()

    def glide_from(self, before: State) -> None:
        """Only the picture glides. The document is at the end already, and saves that."""
        if before != self.state and self.isVisible():
            self.glide.between(before, self.state)
            self._pass_through(part_way(before, self.state, 0))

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
        elif self.document.presenting and self.scene:
            self.document.set_state(self.lesson, self.scene.shown(self.document.now.revealed))
        else:
            self.document.reset(self.lesson)

    def toggle_arithmetic(self) -> None:
        self.gestures.edit_once({"arithmetic": not self.state.arithmetic})

    @property
    def can_pin(self) -> bool:
        return bool(self.shown and (self.shown.ghosts or own_pin_button(self.shown)))

    @property
    def is_pinned(self) -> bool:
        return bool(self.state.unpinning())

    def pin(self) -> None:
        if self.shown:
            self.gestures.edit_once(pinning(self.shown, self.state))

    def unpin(self) -> None:
        self.gestures.edit_once(self.state.unpinning())

    def toggle_tilt(self) -> None:
        if (canvas := self.figure.landscape) and canvas.plot and canvas.plot.surface:
            before = self._passing or self.state
            angle = None if self.gestures.angle else opening_angle(canvas.plot.surface.costs)
            self.gestures.edit_once(self.state.tilting(angle))
            self.glide_from(before)

    def step_view(self, steps: int) -> None:
        keys = list(self.views)
        self._open_view(keys[(keys.index(self.state.view) + steps) % len(keys)])

    @reported
    def redraw(self) -> None:
        self._stale = False
        if not self.isVisible():
            return
        state, theme, scene, attempt = self._drawn = self._wanted
        state = self._passing or state
        with self.jobs.watching():
            self.result = self.lesson.evaluate(state)
        screen = self.uncovered = self.lesson.draw(state, self.result)
        view = self.lesson.guide.views[state.view]
        formulas = [*view.formulas, *screen.formulas]
        self.guide.show_view(view, formulas, self.result, theme)  # a solved task covers nothing
        if covered := attempt.covered if attempt else self.guide.covered:
            screen = veiled(screen, covered)
        self.shown = screen

        for key, button in self.views.items():
            button.setChecked(key == state.view)
        self._show_question()
        self.banner.setVisible(self.document.presenting and self.guide.isHidden() and not attempt)
        if step := self.guide.step:  # the view's own title and formulas could answer it
            self.banner.show_title(step.title, [], theme)
        else:
            self.banner.show_title((scene and scene.title) or view.title, formulas, theme)
        self.busy.show_work(self.jobs.busy, self.jobs.stopped)
        self.header.show_header(screen.readouts, screen.note, theme, self.gestures.holding_axes)
        self.controls.show_controls(screen, state, theme)
        canvases = len(self.figure.canvases)
        self.figure.show_figure(
            screen.plots[screen.beside_arithmetic]
            if self._show_arithmetic(screen)
            else screen.figure,
            replace(theme, scale=BESIDE_QUESTION * theme.scale)
            if attempt and theme.bold
            else theme,
        )
        if len(self.figure.canvases) != canvases:
            self._order_focus()
        self.drawn.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.interrupt()
        self.jobs.clear()

    def _show_question(self) -> None:
        attempt, theme = self.attempt, self.theme
        spare = self.height() - self.controls.sizeHint().height() if attempt else 0
        self.question.show_above_plots(
            attempt, self.header.width(), spare, theme, offer=not self.document.presenting
        )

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

    @property
    def _wanted(self) -> tuple[State, Theme, Scene | None, Attempt | None]:
        return self.state, self.theme, self.scene, self.attempt

    def _pass_through(self, state: State) -> None:
        self._passing = None if state == self.state else state
        self.redraw()

    def _stop_gliding(self) -> None:
        self.glide.stop()
        if self._passing:
            self._passing = None
            self._redraw_soon()

    def _redraw_soon(self) -> None:
        self._stale = True
        self._postponed.emit()

    def _catch_up(self) -> None:
        if self._stale:
            self.redraw()

    def _document_changed(self) -> None:
        if (step := self.document.step(self.lesson)) is not self.guide.step:
            self.interrupt()
            self.guide.show_step(step)
            self._drawn = None
        if self._drawn != self._wanted:
            self._stop_gliding()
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
            *self.question.buttons,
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
