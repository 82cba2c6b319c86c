"""Watching gradient descent: on one boundary, and on softmax."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Frame, borders, design
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CategoricalCrossEntropy, CrossEntropy
from lossapp.compute.losses.probability import softmax
from lossapp.compute.training import Run, present, softmax_losses
from lossapp.lesson.controls import Playback
from lossapp.lesson.marks import Curve, Label, Mark, Points, Segments, Shading, Side
from lossapp.lesson.numbers import ceiling, number, percent
from lossapp.lesson.screen import Axis, Column, Plot, Row, Screen, Sheet
from lossapp.lesson.work import CLASS_SIZED
from lossapp.lessons.classifier import fruit, pictures
from lossapp.lessons.classifier.model import STEPS, TITLES, Softmax, State, Training
from lossapp.lessons.classifier.optimum import Optimum
from lossapp.lessons.classifier.pictures import say
from lossapp.lessons.shared import costs
from lossapp.lessons.shared.boundaries import MOST_MARKED, boundary_marks, score_snippet
from lossapp.lessons.shared.classes import class_editor, class_labels, class_points
from lossapp.lessons.shared.points import class_role, data_plot, drawn_rows
from lossapp.lessons.shared.sheets import mean_totals

EVERY_STEP = np.arange(STEPS + 1.0)


def draw_boundary(state: State, result: Training) -> Screen:
    data, verdict = state.data, result.verdict
    lines = pictures.best_marks(state, result.optimum)
    if state.step:
        lines += boundary_marks(data, state.boundary.weights, "start", "muted", dash="dotted")
    lines += boundary_marks(data, verdict.weights)
    if len(data) <= CLASS_SIZED:  # a longer run cannot follow the pointer
        role = "muted" if state.step else "ink"
        lines += pictures.handles(data, state.boundary, pictures.to_boundary, role)
    note = pictures.optimum_note(result.optimum)
    if verdict.loss.unfittable:
        note = say("stuck" if state.step else "press_play")
    return Screen(
        readouts=pictures.verdict_readouts(verdict),
        note=note if result.run else say("training"),
        formulas=[pictures.formula(verdict.loss)],
        figure=Row(
            [
                pictures.classes_plot(data, verdict, lines, rings=True),
                _progress(result.run, state.step, len(data), state.loss, result.optimum),
            ],
            [3, 2],
        ),
        knobs=[state.knob("loss")],
        playback=Playback("step", state.step, STEPS),
        more=[
            state.knob("rate"),
            state.knob("confidence", label="Confidence at the start"),
            state.knob("show_best"),
        ],
        sheets=lambda: [pictures.sheet(data, verdict)],
    )


def draw_softmax(state: State, result: Softmax) -> Screen:
    data, name, table = state.softmax_data, CrossEntropy.name, result.table
    readouts = pictures.readouts(TITLES[name], name, result.cost, result.mistakes, len(data))
    note = say("training") if table is None else pictures.optimum_note(result.optimum)
    step = None if state.softmax_best else state.softmax_step
    progress = _progress(result.run, step, len(data), name, result.optimum)
    return Screen(
        readouts=readouts,
        note=note,
        figure=Row([_regions(data, result), progress], [3, 2]),
        knobs=state.knobs("softmax_best", "rate"),
        playback=None if step is None else Playback("softmax_step", step, STEPS),
        sheets=None if table is None else lambda: [_softmax_sheet(data, table)],
    )


def _progress(
    run: Run | None, step: int | None, count: int, loss: str, optimum: Optimum | None
) -> Column:
    """The cost and the accuracy so far. With no step, those of the whole run."""
    across, top = (0.0, float(STEPS)), ceiling(float(run.costs.max())) if run else 1.0
    upper: list[Mark] = [costs.computing(across, (0, top))]
    lower: list[Mark] = []
    said = ["Still training."] * 2
    if run:
        right = 100 - 100 * run.mistakes / count
        upper = []
        if optimum and optimum.cost:
            word = "limit" if optimum.endless else "best"
            side: Side = "below-right" if optimum.cost > top / 6 else "above-right"
            upper += [
                Curve(across, (optimum.cost,) * 2, "muted", 1.5, "dashed"),
                Label(0, optimum.cost, word, "muted", side, bold=False, gap=4),
            ]
        upper += _trace(run.costs, step, loss)
        lower = _trace(right, step, "ink")
        said = [
            f"The cost goes from {number(run.costs[0])} to {number(run.costs[-1])}.",
            f"The accuracy goes from {percent(right[0] / 100)} to {percent(right[-1] / 100)}.",
        ]
    cost, accuracy = Axis("cost", (0, top)), Axis("accuracy (%)", (0, 104))
    return Column(
        [
            Plot("Cost per step", said[0], Axis("", across), cost, upper),
            Plot("Accuracy per step", said[1], Axis("step", across), accuracy, lower),
        ]
    )


def _trace(values: Array, step: int | None, role: str) -> list[Mark]:
    if step is None:
        return [Curve(EVERY_STEP, values, role, dash="solid")]
    so_far = Curve(EVERY_STEP[: step + 1], values[: step + 1], role, dash="solid")
    return [so_far, Points((step,), (values[step],), role, size=16)]


def _regions(data: Dataset, result: Softmax) -> Plot:
    own = tuple(class_role(label) for label in range(len(data.classes)))
    roles = fruit.ROLES if data.classes == fruit.NAMES else own
    ground: list[Mark] = []
    over: list[Mark] = []
    if result.table is not None:
        p = softmax(np.moveaxis(np.tensordot(result.table, pictures.GRID, (1, 2)), 0, -1))
        tints = tuple(roles[label] for label in present(data)[0])
        ground = [Shading(pictures.TINT * p**2, tints, data.x_span, data.y_span)]
        (x0, x1), (y0, y1) = Frame.of(data).xy(borders(result.table)).T
        wrong = drawn_rows(data, MOST_MARKED)[result.wrong]
        over = [Segments(x0, y0, x1, y1, "ink", 3), *pictures.crosses(data, wrong)]
    return data_plot(
        data,
        "Each region belongs to the class that is most probable there.",
        over=[*over, *class_labels(data, roles)],
        editor=class_editor(data, "softmax_data"),
        points=[*ground, *class_points(data, roles)],
        key=pictures.mistakes_key(data),
    )


def _softmax_sheet(data: Dataset, table: Array) -> Sheet:
    labels, truth = present(data)
    losses, _ = softmax_losses(table, design(data), truth)
    value, slope = CategoricalCrossEntropy().numpy()
    names = np.array(data.classes, dtype=object)[data.labels]
    return Sheet(
        TITLES[CrossEntropy.name],
        {"x₁": data.x, "x₂": data.y, "class": names, "its p": np.exp(-losses), "−ln p": losses},
        mean_totals("cost", losses),
        lambda: score_snippet(
            data,
            table,
            f"y = y[:, None] == np.array({labels.tolist()})  # one-hot",
            f"cost = np.mean({value})",
            f"pull = {slope}  # p − y",
            "gradient = np.vstack([x.T @ pull, pull.sum(axis=0)]) / len(y)  # by w, then by b",
        ),
    )
