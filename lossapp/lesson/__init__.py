"""What a lesson is, with no Qt in sight.

    edit → State → evaluate → Result → draw → Screen

The window turns a Screen into widgets, and turns each gesture back into an edit.
"""

from functools import cached_property
from importlib import import_module
from typing import Any

from lossapp.compute import FitError
from lossapp.lesson.guide import Guide, Move, load_guide
from lossapp.lesson.screen import Axis, Plot, Screen
from lossapp.lesson.state import State


class Lesson:
    """A package with `model.State`, `model.evaluate` and `view.draw`, imported on first use."""

    def __init__(self, name: str, package: str) -> None:
        self.name = name
        self.package = package
        self.slug = package.rpartition(".")[2]

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def start(self) -> State:
        state: State = self._model.State()
        return state

    @property
    def guide(self) -> Guide:
        return load_guide(self.slug)

    def evaluate(self, state: State) -> Any:
        """The lesson's Result, or the FitError that says why this data has none."""
        try:
            return self._model.evaluate(state)
        except FitError as refusal:
            return refusal

    def draw(self, state: State, result: Any) -> Screen:
        if isinstance(result, FitError):
            blank = Axis("", (0, 1), hidden=True)
            note = f"{result} Undo goes back."
            return Screen(readouts=(), note=note, figure=Plot("No plot", note, blank, blank, ()))
        screen: Screen = self._view.draw(state, result)
        return screen

    def screen(self, state: State) -> Screen:
        return self.draw(state, self.evaluate(state))

    def play(self, state: State, move: Move) -> State:
        """Do what a guided step says: set its fields, then press its button."""
        state = state.with_written({key: value for key, value in move.items() if key != "press"})
        if "press" in move:
            buttons = {button.label: button for button in self.screen(state).buttons}
            state = state.edited(buttons[move["press"]].press())
        return state

    @cached_property
    def _model(self) -> Any:
        return import_module(f"{self.package}.model")

    @cached_property
    def _view(self) -> Any:
        return import_module(f"{self.package}.view")
