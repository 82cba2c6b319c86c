"""Classification losses overlaid against the margin, and the boundary that each one fits."""

from functools import partial

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CATALOGUE, DISTRIBUTION, ClassificationLoss, Loss
from lossapp.compute.losses.base import signs
from lossapp.compute.projection import frame_of, framed
from lossapp.lesson.marks import Curve, Label, Mark
from lossapp.lesson.numbers import PENDING, number
from lossapp.lesson.screen import Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.designer.fitted import Boundary
from lossapp.lessons.designer.model import Result, State
from lossapp.lessons.designer.pictures import MOST_FORMULAS, margin_plots, say, titled
from lossapp.lessons.shared.classes import class_editor, class_labels
from lossapp.lessons.shared.dials import dial_knobs
from lossapp.lessons.shared.loss_curves import loss_formula
from lossapp.lessons.shared.points import data_plot, scatter
from lossapp.lessons.shared.sheets import mean_totals, snippet


def draw(state: State, result: Result) -> Screen:
    losses = {CATALOGUE[name]: state.margin_loss(name) for name in state.class_losses}
    found = {
        entry: result.boundaries.get(loss) for entry, loss in losses.items() if not loss.unfittable
    }
    drawn = {entry: best for entry, best in found.items() if best and best.weights is not None}
    readouts = [
        Readout(f"Mistakes, {_short(entry)}", f"{best.mistakes:,}" if best else PENDING, entry.name)
        for entry, best in found.items()
        if entry in drawn or best is None
    ][-2:]
    sheets = None
    if drawn:
        entry, best = [*drawn.items()][-1]
        label = "Cost" if best.scores is not None else "Cost's limit"
        readouts.append(Readout(label, number(best.cost), entry.name))
        if (scores := best.scores) is not None:
            sheets = partial(_sheets, state.classes, entry.title, losses[entry], scores)

    return Screen(
        readouts=readouts,
        note=_note([*losses], found),
        formulas=[loss_formula(entry()) for entry in [*losses][-MOST_FORMULAS:]],
        figure=Row([_boundary_plot(state, drawn), Column(margin_plots(tuple(losses.items())))]),
        knobs=[state.knob("class_losses"), *dial_knobs(losses.values(), state.dials)],
        sheets=sheets,
    )


def _short(entry: type[Loss]) -> str:
    return entry.title.removesuffix(" divergence").replace(
        "Categorical cross-entropy", "categorical"
    )


def _note(entries: list[type[Loss]], found: dict[type[Loss], Boundary | None]) -> str:
    if not entries:
        return say("tick")
    entry, best = entries[-1], found.get(entries[-1])
    if best and best.scores is None:
        return best.note if best.weights is None else f"{best.note} {say('limit')}"
    if entry.name in DISTRIBUTION:
        return f"{entry.use} {say('two_classes')}"
    return f"{entry.title}: {entry.use}"


def _boundary_plot(state: State, drawn: dict[type[Loss], Boundary]) -> Plot:
    data = state.classes
    marks: list[Mark] = []
    for entry, best in drawn.items():
        assert best.weights is not None
        marks += _boundary_marks(data, best.weights, entry.name, titled(entry(), best.status))
    said = [f"{entry.title} makes {best.mistakes:,} mistakes." for entry, best in drawn.items()]
    editor = class_editor(data, "classes")
    return data_plot(
        data, " ".join(said), marks, class_labels(data), editor, points=scatter(data, True)
    )


def _boundary_marks(data: Dataset, weights: Array, role: str, name: str) -> list[Mark]:
    """The line of score 0, named where it leaves the top of the frame."""
    length = float(np.hypot(*weights[1:]))
    if not abs(weights[0]) < 2 * length:  # it misses the frame
        return []
    normal = weights[1:] / length
    along = np.array([normal[1], -normal[0]]) * (-1 if normal[0] > 0 else 1)
    spots = -weights[0] / length * normal + np.outer(np.linspace(-1.5, 1.5, 61), along)
    middle, half = frame_of(data)
    x, y = (middle + half * spots).T
    seen = np.flatnonzero(np.abs(spots).max(axis=1) < 0.97)
    labels = [Label(x[at], y[at], name, role, "right") for at in seen[-1:]]
    return [Curve(x[[0, -1]], y[[0, -1]], role), *labels]


def _sheets(data: Dataset, title: str, loss: ClassificationLoss, scores: Array) -> list[Sheet]:
    labels = data.labels.astype(float)
    losses = loss(scores, labels)
    value, slope = loss.numpy()
    u, v = framed(data).T
    sheet = Sheet(
        title,
        {"label y": labels, "score s": scores, "margin ts": signs(labels) * scores, "loss": losses},
        mean_totals("Cost", losses),
        lambda: snippet(
            {"u": u, "v": v, "y": labels, "score": scores},
            f"cost = np.mean({value})  # {title}",
            f"pull = {slope}  # each loss's derivative",
            "gradient = np.array([np.mean(pull), np.mean(pull * u), np.mean(pull * v)])",
            comment="u and v are the two features, scaled to run from -1 to 1 across the plot",
        ),
    )
    return [sheet]
