"""Play, pause, step and speed, above a slider that scrubs."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from lossapp.framework.controls import Knob, Playback, Slider
from lossapp.i18n import _
from lossapp.ui.controls.slider import SliderCell
from lossapp.ui.gestures import Gestures
from lossapp.ui.widgets import PushButton, label, row

FRAME_MS = 16
SPEEDS = {"1×": 1.0, "3×": 3.0, "10×": 10.0, "¼×": 0.25}


class Transport(Slider, frozen=True):
    per_second: float = 20.0


def playback_knob(playback: Playback) -> Knob:
    control = Transport(
        _("Step"), _("Scrub through the run."), (0, playback.last), whole=True,
        per_second=playback.per_second,
    )  # fmt: skip
    return Knob(playback.field, control, playback.position, lambda step: {playback.field: step})


class TransportCell(SliderCell):
    def __init__(self, gestures: Gestures, parent: QWidget) -> None:
        super().__init__(gestures, parent)
        self.timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._advance)
        self._position = self._then = 0.0
        self._gesture: object = None

    def make_title(self) -> QWidget:
        self.play = PushButton(_("Play"), self.toggle, "option")
        self.play.set_primary(True)
        self.back = PushButton("‹", lambda: self._step(-1), "option")
        self.forward = PushButton("›", lambda: self._step(1), "option")
        self.speed = PushButton("1×", self._next_speed, "option")
        for button, name in (
            (self.back, _("Step back")),
            (self.forward, _("Step forward")),
            (self.speed, _("Speed")),
        ):
            button.setAccessibleName(name)
            button.setToolTip(name)
        title = QWidget()
        title.setLayout(
            row(self.play, self.back, self.forward, self.speed, None, label(_("step")), spacing=3)
        )
        return title

    def show_title(self, text: str) -> None:
        self.play.setFixedWidth(self.theme.px(66))
        self.speed.setFixedWidth(self.theme.px(48))

    def focus_chain(self) -> list[QWidget]:
        return [self.play, self.back, self.forward, self.speed, *super().focus_chain()]

    def toggle(self) -> None:
        if self.timer.isActive():
            self.pause()
            return
        self.gestures.begin()
        self._gesture = self.gestures.current
        self._position = self.knob.value if self.knob.value < self.track.span[1] else 0
        self._then = time.monotonic()
        self.play.setText(_("Pause"))
        self.timer.start()

    def pause(self) -> None:
        self.timer.stop()
        self.play.setText(_("Play"))

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _advance(self) -> None:
        control = self.knob.control
        assert isinstance(control, Transport)
        if self.gestures.current is not self._gesture:  # the user has taken over
            self.pause()
            return
        now = time.monotonic()
        self._position += (now - self._then) * control.per_second * SPEEDS[self.speed.text()]
        self._then = now
        if self._position >= self.track.span[1]:
            self.pause()
        self.slide_to(self.track.nearest(int(self._position)))

    def _step(self, steps: int) -> None:
        self.set_value(self.track.nearest(self.knob.value + steps))

    def _next_speed(self) -> None:
        names = list(SPEEDS)
        self.speed.setText(names[(names.index(self.speed.text()) + 1) % len(names)])
        self.speed.setAccessibleDescription(self.speed.text())
