"""The name, colour and shape that tell a run from its rivals in every plot."""

from msgspec import Struct

from lossapp.compute.descent import Method
from lossapp.lesson.marks import Dash, Shape
from lossapp.lessons.descent.model import Runner
from lossapp.lessons.descent.state import METHODS, State

METHOD_LOOKS: dict[Method, tuple[str, Shape, Dash]] = {
    "plain": ("ink", "circle", "solid"),
    "mini-batch": ("orange", "triangle", "dotted"),
    "momentum": ("green", "square", "dashed"),
    "adam": ("wine", "diamond", "dash-dot"),
}


class Look(Struct, frozen=True):
    name: str
    role: str
    shape: Shape = "circle"
    dash: Dash | None = None


def look(state: State, runner: Runner) -> Look:
    loss, method = runner.entry.loss, runner.entry.optimiser.method
    if state.view == "methods":
        return Look(METHODS[method], *METHOD_LOOKS[method])
    return Look(loss.title, loss.name if state.view == "costs" else "ink")
