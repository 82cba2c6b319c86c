"""The network as a diagram: a picture of what each neuron answers, and a line for each weight."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.network.model import Layer
from lossapp.framework.controls import Changes
from lossapp.framework.marks import Boxes, Curve, Handle, Label, Mark, Segments, Shading
from lossapp.framework.screen import Axis, Plot
from lossapp.i18n import _
from lossapp.lessons.common.plots.classes import signed_shading
from lossapp.lessons.network.inputs import FEATURES
from lossapp.lessons.network.state import MOST_NEURONS, State

SIGNS = ("class-0", "class-1")  # the roles of negative and positive
SAMPLES, GAP = 19, 3  # the height of a picture and of the space under it, in samples
HALF = SAMPLES / (SAMPLES + GAP) / 2  # of a picture's side; neurons stand 1 apart
# A weight of up to this size has a line of this width and opacity.
LINES = ((0.2, 1, 0.15), (0.7, 1, 0.45), (1.8, 1.4, 0.7), (4, 2.2, 0.8), (np.inf, 3.4, 0.9))

Neuron = tuple[int, int]  # its layer, and its place from the top


def scaled(pictures: Array) -> Array:
    """Into −1 to 1. A neuron whose values go beyond that is shown against its largest."""
    return np.asarray(pictures / np.fmax(np.abs(pictures).max(axis=(-2, -1), keepdims=True), 1))


@lru_cache(maxsize=8)
def _centres(sizes: tuple[int, ...]) -> list[tuple[float, Array]]:
    """Each layer's place across, and the heights of its neurons from the top one down."""
    pitch = max(max(*sizes, 5) * 0.63 / (len(sizes) - 1), 1.45)
    return [(at * pitch, np.linspace(n - 1, 1 - n, n) / 2) for at, n in enumerate(sizes)]


@lru_cache(maxsize=8)
def _wires(sizes: tuple[int, ...]) -> Array:
    """The two ends of each weight's line, in the order of the weights."""
    columns = _centres(sizes)
    return np.array(
        [
            (left + HALF, start, right - HALF, end)
            for (left, starts), (right, ends) in pairwise(columns)
            for end in ends
            for start in starts
        ]
    )


def _lines(sizes: tuple[int, ...], layers: Sequence[Layer]) -> list[Mark]:
    weights = np.concatenate([matrix.ravel() for matrix, __ in layers])
    kinds = 2 * np.searchsorted([size for size, *__ in LINES], np.abs(weights)) + (weights > 0)
    marks: list[Mark] = []
    for kind in np.unique(kinds).tolist():
        (x0, y0, x1, y1), (__, width, opacity) = _wires(sizes)[kinds == kind].T, LINES[kind // 2]
        marks.append(Segments(x0, y0, x1, y1, SIGNS[kind % 2], width, opacity=opacity))
    return marks


def _column(pictures: Array, x: float, heights: Array) -> Shading:
    """A layer's pictures as one, with blank rows between them."""
    strip = np.zeros((len(pictures), SAMPLES + GAP, SAMPLES), pictures.dtype)
    strip[:, :SAMPLES] = 0.9 * scaled(pictures[::-1])
    reach = HALF * (1 - 1 / SAMPLES)  # to the middle of the outermost sample
    spans = (x - reach, x + reach), (heights[-1] - reach, heights[0] + reach)
    return signed_shading(strip.reshape(-1, SAMPLES)[:-GAP], *spans)


@lru_cache(maxsize=8)
def _frames(sizes: tuple[int, ...], enlarged: Neuron | None) -> tuple[list[Mark], list[Mark]]:
    """Under each picture, a handle that shows its neuron behind the data. Over it, a box."""
    spots = {
        (layer, place): (x, y)
        for layer, (x, heights) in enumerate(_centres(sizes))
        for place, y in enumerate(heights.tolist())
    }
    handles: list[Mark] = []
    x, y = np.transpose([*spots.values()])
    marks: list[Mark] = [Boxes(x - HALF, y - HALF, x + HALF, y + HALF, "muted", 0, outline=True)]
    if enlarged is not None and enlarged in spots:
        corners = HALF * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
        x, y = (spots[enlarged] + corners).T
        marks.append(Curve(x, y, "ink", 4))
    for neuron, spot in spots.items():
        name = _("neuron {place} of layer {layer}").format(place=neuron[1] + 1, layer=neuron[0])
        chosen = None if neuron == enlarged or neuron[0] == len(sizes) - 1 else neuron
        handles.append(Handle(*spot, name, click={"enlarged": chosen}.copy, role="paper"))
    return handles, marks


def _resizers(layers: tuple[int, ...], columns: list[tuple[float, Array]], y: float) -> list[Mark]:
    """A plus over each hidden layer and a minus under it."""
    marks: list[Mark] = []
    for at, (x, __) in enumerate(columns[1:-1]):
        for by, sign, name in (
            (1, "+", _("add a neuron to layer {layer}")),
            (-1, "−", _("remove a neuron from layer {layer}")),
        ):
            if 1 <= layers[at] + by <= MOST_NEURONS:
                after = (*layers[:at], layers[at] + by, *layers[at + 1 :])

                def resize(after: tuple[int, ...] = after) -> Changes:
                    return {"layers": after, "enlarged": None}

                marks += [
                    Handle(
                        x,
                        by * y,
                        name.format(layer=at + 1),
                        click=resize,
                        role="faint",
                        button=True,
                    ),
                    Label(x, by * y, sign, side="centre", size=18, dodges=False, button=True),
                ]
    return marks


def diagram(
    state: State, features: Sequence[str], layers: Sequence[Layer], pictures: Sequence[Array]
) -> Plot:
    """`pictures` has each layer's values over the data's plot, by neuron, row and column."""
    sizes = tuple(map(len, pictures))
    columns, top = _centres(sizes), max(*sizes, 5) / 2
    handles, frames = _frames(sizes, state.enlarged)
    marks = [*handles, *_lines(sizes, layers)]
    for each, column in zip(pictures, columns, strict=True):
        every = (each.shape[-1] - 1) // (SAMPLES - 1)
        marks.append(_column(each[:, ::every, ::every], *column))
    marks += frames
    titles = [FEATURES[each].title for each in features]
    marks += [
        Label(-HALF, y, title, side="left", gap=4, dodges=False)
        for y, title in zip(columns[0][1].tolist(), titles, strict=True)
    ]
    marks.append(Label(columns[-1][0], HALF, "p", gap=2, dodges=False))
    if state.unfolded and state.layers:
        marks += _resizers(state.layers, columns, top + 0.4)
        top += 0.7
    said = _("A network of {sizes} neurons, with {count:,} weights and biases.").format(
        sizes="–".join(map(str, sizes)), count=sum(w.size + b.size for w, b in layers)
    )
    left = -HALF - 0.06 * top * max(map(len, titles)) * len(sizes) ** 0.5 / 2
    return Plot(
        "network",
        _("The network"),
        said,
        Axis("", (left, columns[-1][0] + HALF), hidden=True),
        Axis("", (-top, top), hidden=True),
        marks,
        title=_("Blue is positive, orange negative"),
        equal=True,
    )
