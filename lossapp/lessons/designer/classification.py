"""Classification losses overlaid against the margin, and the boundary that each one fits."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Frame, Verdict, zero_line
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CATALOGUE, DISTRIBUTION, Loss
from lossapp.lesson.marks import Label, Mark, Side
from lossapp.lesson.numbers import PENDING, number
from lossapp.lesson.screen import Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.designer.fitted import BestBoundary
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import (
    MOST_FORMULAS,
    aliases,
    latest_first,
    margin_plots,
    say,
    titled,
)
from lossapp.lessons.shared.boundaries import (
    boundary_marks,
    verdict_sheet,
)
from lossapp.lessons.shared.classes import class_plot
from lossapp.lessons.shared.dials import dial_knobs
from lossapp.lessons.shared.loss_curves import loss_formula

Found = dict[type[Loss], BestBoundary | None]  # None while it is being computed

# Left and right of a line, by whether it falls.
SIDES: dict[bool, tuple[Side, Side]] = {
    True: ("below-left", "above-right"),
    False: ("above-left", "below-right"),
}


def draw(state: State, result: Result) -> Screen:
    data = state.classes
    losses = {CATALOGUE[name]: state.margin_loss(name) for name in state.class_losses}
    found: Found = {
        entry: result.boundaries.get(loss) for entry, loss in losses.items() if not loss.unfittable
    }
    verdicts = {
        entry: best.verdict
        for entry, best in found.items()
        if best and best.verdict and not best.is_limit
    }
    return Screen(
        readouts=_readouts(found),
        note=_note([*losses], found),
        formulas=[loss_formula(entry()) for entry in [*losses][-MOST_FORMULAS:]],
        figure=Row([_boundary_plot(data, found), Column(margin_plots(tuple(losses.items())))]),
        knobs=[state.knob("class_losses"), *dial_knobs(losses.values(), state.dials)],
        sheets=(lambda: _sheets(data, verdicts)) if verdicts else None,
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
        return " ".join([best.note, *aliases(entry)])
    if entry.name in DISTRIBUTION:
        return f"{entry.use} {say('two_classes')}"
    return " ".join([f"{entry.title}: {entry.use}", *aliases(entry)])


def _boundary_plot(data: Dataset, found: Found) -> Plot:
    marks: list[Mark] = []
    said, named = [], []
    for entry, best in found.items():
        if best and best.verdict:
            marks += boundary_marks(data, best.verdict.weights, role=entry.name)
            said.append(
                f"{entry.title}: {best.verdict.mistakes:,} wrong, cost {number(best.cost)}."
            )
            if (ends := zero_line(best.verdict.weights)) is not None:
                named.append((titled(entry(), best.status), entry.name, ends))
    return class_plot(data, "classes", " ".join(said), marks, _names(data, named))


def _names(data: Dataset, named: list[tuple[str, str, Array]]) -> list[Mark]:
    """The boundaries run close together, so each is named at its own height, on its outer side."""
    if not named:
        return []
    tops, feet = np.stack([ends[np.argsort(-ends[:, 1])] for *_, ends in named], axis=1)
    shares = np.linspace(0.06, 0.94, max(len(named), 4))
    spots = tops[:, None] + shares[:, None] * (feet - tops)[:, None]  # by line, then by height
    across = spots[..., 0]
    from_left, from_right = across - across.min(axis=0), across.max(axis=0) - across
    buried = np.minimum(from_left, from_right)
    marks: list[Mark] = []
    for line in np.argsort(-buried.sum(axis=1)):  # the most hemmed in chooses first
        height = buried[line].argmin()
        buried[:, height] = np.inf
        left, right = SIDES[bool(tops[line, 0] < feet[line, 0])]
        side = left if from_left[line, height] < from_right[line, height] else right
        x, y = Frame.of(data).xy(spots[line])[height].tolist()
        name, role, _ = named[line]
        marks.append(Label(x, y, name, role, side))
    return marks


def _sheets(data: Dataset, verdicts: dict[type[Loss], Verdict]) -> list[Sheet]:
    return latest_first(
        [verdict_sheet(data, verdict, entry.title, "Cost") for entry, verdict in verdicts.items()]
    )
