"""The bar of controls under the plots. It wraps into rows as the width requires."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from lossapp.framework.controls import (
    Button,
    Checklist,
    Choice,
    Control,
    Knob,
    Slider,
    Switch,
    TextBox,
    Ticks,
)
from lossapp.framework.screen import Screen
from lossapp.framework.state import State
from lossapp.i18n import _
from lossapp.ui.controls.cell import HEIGHT, Cell
from lossapp.ui.controls.checklist import ChecklistCell
from lossapp.ui.controls.choices import ButtonCell, ChoiceCell, Press, SwitchCell, button_knob
from lossapp.ui.controls.slider import SliderCell
from lossapp.ui.controls.text import TextCell
from lossapp.ui.controls.transport import Transport, TransportCell, playback_knob
from lossapp.ui.gestures import Gestures
from lossapp.ui.theme import Theme

CELLS: dict[type[Control], type[Cell]] = {
    Slider: SliderCell,
    Transport: TransportCell,
    Choice: ChoiceCell,
    Ticks: ChoiceCell,
    Checklist: ChecklistCell,
    Switch: SwitchCell,
    TextBox: TextCell,
    Press: ButtonCell,
}
UNFOLD = "more"  # the id of the button for the further controls
GAP = 18
WIDEST = 400

Stack = list[Cell]  # one cell, or two of half the height


def knob_groups(screen: Screen, state: State) -> tuple[list[Knob], list[Knob]]:
    """The main controls and the further ones, hidden or not."""
    main = [*screen.knobs]
    if screen.playback:
        main.append(playback_knob(screen.playback))
    main += map(button_knob, screen.buttons)
    more = [button_knob(each) if isinstance(each, Button) else each for each in screen.more]
    if more:
        unfold = Button(
            UNFOLD,
            _("Less") if state.unfolded else _("More …"),
            _("Show or hide the further controls."),
            lambda: {"unfolded": not state.unfolded},
        )
        main.append(button_knob(unfold))
    return main, more if state.unfolded and UNFOLD not in state.hidden_controls else []


class ControlBar(QWidget):
    rearranged = Signal()

    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self._gestures = gestures
        self._made: dict[tuple[str, type[Control]], Cell] = {}
        self._groups: list[list[Cell]] = []
        self._look: object = None
        self._theme = Theme()

    @property
    def cells(self) -> dict[str, Cell]:
        """The controls on show, by id."""
        return {cell.knob.id: cell for group in self._groups for cell in group}

    def show_controls(self, screen: Screen, state: State, theme: Theme) -> None:
        self._theme = theme
        self._groups = [
            [self._cell(knob, theme) for knob in group if knob.id not in state.hidden_controls]
            for group in knob_groups(screen, state)
        ]
        # Nothing moves under the pointer during a drag.
        widths = (
            [cell.least_width() for cell in self.cells.values()]
            if not self._gestures.holding_axes
            else None
        )
        look = (self._groups, theme)
        if widths is not None and (look, widths) != self._look:
            self._look = (look, widths)
            self._arrange()
            self.rearranged.emit()

    @property
    def last_slider(self) -> SliderCell | None:
        """The one on show that was touched last, or else the first."""
        sliders = {key: cell for key, cell in self.cells.items() if isinstance(cell, SliderCell)}
        return sliders.get(self._gestures.last_slider) or next(iter(sliders.values()), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _cell(self, knob: Knob, theme: Theme) -> Cell:
        identity = (knob.id, type(knob.control))
        if identity not in self._made:
            self._made[identity] = CELLS[type(knob.control)](self._gestures, self)
            self._made[identity].ensurePolished()
        self._made[identity].show_knob(knob, theme)
        return self._made[identity]

    def _arrange(self) -> None:
        shown = self.cells.values()
        for cell in self._made.values():
            cell.setVisible(cell in shown)
        rows = [line for group in self._groups for line in self._wrap(_stacks(group))]
        height = self._theme.px(HEIGHT)
        pitch = height + self._theme.px(4)
        for index, line in enumerate(rows):
            self._place(line, index * pitch, height)
        self.setFixedHeight(len(rows) * pitch)

    def _wrap(self, stacks: list[Stack]) -> list[list[Stack]]:
        rows: list[list[Stack]] = []
        for stack in stacks:
            if rows and self._spare([*rows[-1], stack]) >= 0:
                rows[-1].append(stack)
            else:
                rows.append([stack])
        return rows

    def _spare(self, line: Sequence[Stack]) -> int:
        return self.width() - sum(map(_width, line)) - self._theme.px(GAP) * (len(line) - 1)

    def _place(self, line: list[Stack], top: int, height: int) -> None:
        spare = max(self._spare(line), 0)
        stretching = sum(stack[0].stretches for stack in line)
        left = 0
        for stack in line:
            width = _width(stack)
            if stack[0].stretches:
                extra = min(spare // stretching, max(self._theme.px(WIDEST) - width, 0))
                width, spare, stretching = width + extra, spare - extra, stretching - 1
            elif isinstance(stack[0], ButtonCell) and not stretching:
                left, spare = left + spare, 0  # buttons keep to the right
            if stack[0].half_height:
                first = top + (height // 4 if len(stack) == 1 else 0)
                for index, cell in enumerate(stack):
                    cell.setGeometry(left, first + index * (height // 2), width, height // 2)
            else:
                stack[0].setGeometry(left, top, width, height)
            left += width + self._theme.px(GAP)


def _stacks(cells: list[Cell]) -> list[Stack]:
    stacks: list[Stack] = []
    for cell in cells:
        last = stacks[-1] if stacks else []
        if cell.half_height and len(last) == 1 and type(last[0]) is type(cell):
            last.append(cell)
        else:
            stacks.append([cell])
    return stacks


def _width(stack: Stack) -> int:
    return max(cell.least_width() for cell in stack)
