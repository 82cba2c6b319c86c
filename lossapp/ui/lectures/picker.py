"""Choosing what a question covers, by clicking on it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, QTimer
from PySide6.QtWidgets import QWidget

from lossapp.framework.covers import NOTE, optimum_of, spelled_out, toggled
from lossapp.framework.marks import Handle, Label, Points
from lossapp.framework.screen import Screen
from lossapp.i18n import _
from lossapp.ui.lectures.scenes import Scenes
from lossapp.ui.page import Page
from lossapp.ui.widgets import PushButton
from lossapp.ui.window import Window

AIR = 8  # between a text and the outline around it


class CoverPicker(QWidget):
    """A sheet over a page, with a button on each thing that can be covered."""

    def __init__(self, window: Window, scenes: Scenes) -> None:
        super().__init__(window.stack)
        self._window, self._scenes = window, scenes
        self._targets: list[str] = []
        self._buttons: list[PushButton] = []
        self._active = False
        self._soon = QTimer(self, singleShot=True, interval=0)  # once the page has been laid out
        self._soon.timeout.connect(self._place)
        window.drawn.connect(self._soon.start)
        window.stack.installEventFilter(self)
        self.hide()

    @property
    def buttons(self) -> dict[str, PushButton]:
        return dict(zip(self._targets, self._buttons, strict=False))

    def set_active(self, active: bool) -> None:
        self._active = active
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._soon.start()
        return False

    def _place(self) -> None:
        page = self._window.page
        attempt = page.attempt if self._active and not self._window.on_text else None
        self.setVisible(bool(attempt and not attempt.revealed))
        if self.isHidden() or not (attempt and page.uncovered):
            return
        self.setGeometry(
            page.header.geometry().united(page.figure.geometry()).adjusted(-AIR, 0, 0, 0)
        )
        self.raise_()
        targets = list(self._places(page, page.uncovered))
        self._targets = [each[0] for each in targets]
        while len(self._buttons) < len(targets):
            self._buttons.append(PushButton("", partial(self._toggle, len(self._buttons)), "cover"))
            self._buttons[-1].setParent(self)
            self._buttons[-1].setCheckable(True)
        for button in self._buttons[len(targets) :]:
            button.hide()
        covered = spelled_out(attempt.covered, page.uncovered)
        for button, (target, name, box) in zip(self._buttons, targets, strict=False):
            button.setGeometry(box.translated(-self.pos()))
            button.setChecked(target in covered)
            button.setAccessibleName(_("Cover: {name}").format(name=name))
            button.show()

    def _places(self, page: Page, screen: Screen) -> Iterator[tuple[str, str, QRect]]:
        """Each one's id, its name, and where it is on the page."""
        header = page.header.geometry()
        left = header.left()
        for readout, width in zip(screen.readouts, page.header.widths, strict=True):
            yield (
                readout.id,
                readout.label,
                QRect(left - AIR, header.top(), width - AIR, header.height()),
            )
            left += width
        yield NOTE, _("the live sentence"), header.adjusted(left - header.left(), 0, 0, 0)
        plots = {plot.id: plot for plot in screen.plots}
        for canvas in page.figure.canvases:
            if not (canvas.isVisible() and canvas.plot and canvas.transform):
                continue
            plot, box = plots[canvas.plot.id], canvas.geometry().translated(page.figure.pos())
            yield plot.id, plot.name, box.adjusted(-AIR // 2, 2, -AIR, 0)
            spots = (
                mark
                for mark in plot.marks
                if mark.optimum and isinstance(mark, Handle | Points | Label)
            )
            if (mark := next(spots, None)) and not canvas.plot.x.hidden:
                spot = canvas.transform.spot(np.ravel(mark.x)[0], np.ravel(mark.y)[0]).toPoint()
                reach = page.theme.px(26)
                star = QRect(
                    box.topLeft() + spot - QPoint(reach, reach), QSize(2 * reach, 2 * reach)
                )
                yield optimum_of(plot), _("the best point of {plot}").format(plot=plot.name), star

    def _toggle(self, index: int) -> None:
        page = self._window.page
        if page.attempt and page.uncovered:
            question = page.attempt.question
            covers = toggled(question.covers, self._targets[index], page.uncovered)
            self._scenes.rewrite(None, question=replace(question, covers=covers))
