"""One entry of the catalogue: its curves, when to use it, and what the libraries call it."""

import textwrap
from functools import cache

from lossapp.compute.losses import CATALOGUE, DISTRIBUTION, REGRESSION, Loss
from lossapp.compute.losses.base import LIBRARIES
from lossapp.lesson.marks import Curve, Label, Mark
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import aliases, error_plots, margin_plots, say
from lossapp.lessons.shared.dials import dial_knobs
from lossapp.lessons.shared.loss_curves import derivative_formula, loss_formula

LINES = 16
COLUMNS = 52


def draw(state: State, result: Result) -> Screen:
    entry = CATALOGUE[state.entry]
    loss: Loss
    if entry.name in REGRESSION:
        loss = state.loss_named(entry.name)
        curves, dials = error_plots((loss,), state.reach), state.dial_knobs([loss])
    else:
        loss = state.margin_loss(entry.name)
        curves, dials = margin_plots(((entry, loss),)), dial_knobs([loss], state.dials)
    remarks = [say("drawn_for_two")] if entry.name in DISTRIBUTION else []
    return Screen(
        readouts=[
            Readout("Convex", "yes" if loss.is_convex() else "no", entry.name),
            Readout("Smooth", "no" if loss.kinks else "yes", entry.name),
        ],
        note=" ".join([entry.symbols, *remarks, *aliases(entry)]),
        formulas=[loss_formula(entry()), derivative_formula(entry())],
        figure=Row([Column(curves), _card(entry)]),
        knobs=[state.knob("entry"), *dials],
    )


@cache
def _card(entry: type[Loss]) -> Plot:
    """Text, drawn like a plot so that it exports with the figure."""
    marks: list[Mark] = []
    said: list[str] = []
    top = float(LINES)

    def write(text: str, role: str, size: float = 16, bold: bool = False) -> None:
        nonlocal top
        said.append(text)
        for line in textwrap.wrap(text, COLUMNS, break_on_hyphens=False):
            marks.append(Label(0, top - 0.5, line, role, "right", size, bold, dodges=False))
            top -= 1

    write(entry.title, entry.name, 21, bold=True)
    top -= 0.2
    write(entry.use, "ink")
    namesakes = {each.library: each for each in entry.namesakes}
    for library in LIBRARIES:
        marks.append(Curve((0.015, 1), (top - 0.3, top - 0.3), "faint", 1))
        top -= 0.5
        if namesake := namesakes.get(library):
            write(library, "muted", 15)
            write(namesake.name, entry.name, bold=True)
            write(namesake.difference, "ink", 15)
        else:
            write(say("not_built_in", library=library), "muted", 15)
    across, up = Axis("", (0, 1), hidden=True), Axis("", (0, LINES), hidden=True)
    return Plot("Names in the libraries", " ".join(said), across, up, marks)
