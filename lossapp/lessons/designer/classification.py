"""Classification losses overlaid against the margin, and the boundary that each one fits."""

from lossapp.compute.boundary import Verdict
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CATALOGUE, DISTRIBUTION, Loss
from lossapp.lesson.marks import Mark
from lossapp.lesson.numbers import PENDING, number
from lossapp.lesson.screen import Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.designer.fitted import BestBoundary
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import MOST_FORMULAS, margin_plots, say, titled
from lossapp.lessons.shared.boundaries import (
    boundary_marks,
    verdict_sheet,
)
from lossapp.lessons.shared.classes import class_plot
from lossapp.lessons.shared.dials import dial_knobs
from lossapp.lessons.shared.loss_curves import loss_formula

Found = dict[type[Loss], BestBoundary | None]  # None while it is being computed


def draw(state: State, result: Result) -> Screen:
    data = state.classes
    losses = {CATALOGUE[name]: state.margin_loss(name) for name in state.class_losses}
    found: Found = {
        entry: result.boundaries.get(loss) for entry, loss in losses.items() if not loss.unfittable
    }
    latest = [*found.values()][-1] if found else None
    verdict = latest.verdict if latest and not latest.is_limit else None
    return Screen(
        readouts=_readouts(found),
        note=_note([*losses], found),
        formulas=[loss_formula(entry()) for entry in [*losses][-MOST_FORMULAS:]],
        figure=Row([_boundary_plot(data, found), Column(margin_plots(tuple(losses.items())))]),
        knobs=[state.knob("class_losses"), *dial_knobs(losses.values(), state.dials)],
        sheets=(lambda: [_sheet(data, verdict)]) if verdict else None,
    )


def _readouts(found: Found) -> list[Readout]:
    """The mistakes of the two losses ticked last, and the cost of the very last."""
    mistakes, cost = [], []
    for entry, best in [*found.items()][-2:]:
        label = f"Mistakes, {entry.title if len(entry.title) < 16 else entry.title.split()[0]}"
        if best is None:
            mistakes.append(Readout(label, PENDING, entry.name))
        elif best.verdict:
            mistakes.append(Readout(label, f"{best.verdict.mistakes:,}", entry.name))
            cost = [
                Readout("Cost's limit" if best.is_limit else "Cost", number(best.cost), entry.name)
            ]
    return mistakes + cost


def _note(entries: list[type[Loss]], found: Found) -> str:
    if not entries:
        return say("tick")
    entry, best = entries[-1], found.get(entries[-1])
    if best and (best.is_limit or best.verdict is None):
        return best.note
    if entry.name in DISTRIBUTION:
        return f"{entry.use} {say('two_classes')}"
    return f"{entry.title}: {entry.use}"


def _boundary_plot(data: Dataset, found: Found) -> Plot:
    marks: list[Mark] = []
    said = []
    for entry, best in found.items():
        if best and best.verdict:
            name = titled(entry(), best.status)
            marks += boundary_marks(data, best.verdict.weights, name, entry.name)
            said.append(f"{entry.title}: {best.verdict.mistakes:,} wrong.")
    return class_plot(data, "classes", " ".join(said), marks)


def _sheet(data: Dataset, verdict: Verdict) -> Sheet:
    return verdict_sheet(data, verdict, verdict.loss.title, "Cost")
