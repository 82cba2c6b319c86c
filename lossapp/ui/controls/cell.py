"""What every control has in common."""

from PySide6.QtWidgets import QWidget

from lossapp.framework.controls import Control, Knob
from lossapp.ui.errors import reported
from lossapp.ui.gestures import Gestures
from lossapp.ui.theme import Theme
from lossapp.ui.widgets import tooltip

HEIGHT = 62


class Cell(QWidget):
    """One knob's place in the bar. It shows the State's value and keeps none of its own."""

    half_height = False
    stretches = False

    def __init__(self, gestures: Gestures, parent: QWidget) -> None:
        super().__init__(parent)
        self.gestures = gestures
        self.theme = Theme()
        self.knob = Knob("", Control("", ""), None, lambda _: {})

    def show_knob(self, knob: Knob, theme: Theme) -> None:
        before, restyled = self.knob, theme != self.theme
        self.knob, self.theme = knob, theme
        reshaped = restyled or knob.control != before.control
        if reshaped:
            self.setToolTip(tooltip(knob.control.help))
            self.setAccessibleName(knob.control.label)
            self.show_control()
        if reshaped or knob.value != before.value:
            self.show_value()

    def show_control(self) -> None:
        raise NotImplementedError

    def show_value(self) -> None:
        raise NotImplementedError

    def focus_chain(self) -> list[QWidget]:
        raise NotImplementedError

    def least_width(self) -> int:
        return self.sizeHint().width()

    @reported
    def set_value(self, value: object) -> None:
        self.gestures.edit_once(self.knob.edit(value))
