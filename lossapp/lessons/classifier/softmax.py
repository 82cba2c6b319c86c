"""Three or more classes: softmax's regions, as it is trained."""

from collections.abc import Sequence

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.boundary import Frame, borders, design
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CategoricalCrossEntropy, CrossEntropy
from lossapp.compute.training import present, softmax_losses
from lossapp.lesson.controls import Playback
from lossapp.lesson.marks import Mark, Segments, Shading
from lossapp.lesson.screen import Plot, Row, Screen, Sheet
from lossapp.lessons.classifier import fruit, pictures
from lossapp.lessons.classifier.model import Softmax
from lossapp.lessons.classifier.pictures import say
from lossapp.lessons.classifier.progress import progress_plots
from lossapp.lessons.classifier.state import STEPS, TITLES, State
from lossapp.lessons.shared.boundaries import MOST_MARKED, score_snippet
from lossapp.lessons.shared.classes import class_editor, class_labels, class_points
from lossapp.lessons.shared.scatter import class_role, data_plot, drawn_rows
from lossapp.lessons.shared.sheets import mean_totals


def draw(state: State, result: Softmax) -> Screen:
    data, name, table = state.softmax_data, CrossEntropy.name, result.table
    readouts = pictures.readouts(TITLES[name], name, result.cost, result.mistakes, len(data))
    note = say("training") if table is None else pictures.optimum_note(result.optimum)
    step = None if state.softmax_best else state.softmax_step
    progress = progress_plots(result.run, step, len(data), name, result.optimum)
    return Screen(
        readouts=readouts,
        note=note,
        figure=Row([_regions(data, result), progress], [3, 2]),
        knobs=state.knobs("softmax_best", "rate"),
        playback=None if step is None else Playback("softmax_step", step, STEPS),
        sheets=None if table is None else lambda: [_sheet(data, table)],
    )


def _regions(data: Dataset, result: Softmax) -> Plot:
    own = tuple(class_role(label) for label in range(len(data.classes)))
    roles = fruit.ROLES if data.classes == fruit.NAMES else own
    ground: list[Mark] = []
    over: list[Mark] = []
    points: Sequence[Mark] = class_points(data, roles)
    if result.table is not None:
        scores = result.table @ pictures.GRID.reshape(-1, 3).T
        odds = np.exp(scores - scores.max(axis=0))
        p = (odds / odds.sum(axis=0)).T.reshape(*pictures.GRID.shape[:2], -1)
        tints = tuple(roles[label] for label in present(data)[0])
        ground = [Shading(pictures.TINT * p**2, tints, data.x_span, data.y_span)]
        (x0, x1), (y0, y1) = Frame.of(data).xy(borders(result.table)).T
        wrong = drawn_rows(data, MOST_MARKED)[result.wrong]
        over = [Segments(x0, y0, x1, y1, "ink", 3)]
        points = pictures.crossed(data, points, wrong, roles)
    return data_plot(
        data,
        "Each region belongs to the class that is most probable there.",
        over=[*over, *class_labels(data, roles)],
        editor=class_editor(data, "softmax_data"),
        points=[*ground, *points],
        key=pictures.mistakes_key(data),
    )


def _sheet(data: Dataset, table: Array) -> Sheet:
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
