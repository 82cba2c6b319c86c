"""What a plot can show, in the units of its axes.

A mark names a *role*, never a colour: a loss's name, "class-0", a hue such as "green", or "ink",
"muted" and "faint". The theme gives each role a colour and a dash. Sizes are pixels at 1280×720.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from lossapp.compute.arrays import Array, Indices, Span
from lossapp.framework.controls import Changes

Values = Array | Sequence[float]
Shape = Literal["circle", "square", "triangle", "diamond", "star", "cross"]
Dash = Literal["solid", "dashed", "dotted", "dash-dot", "long"]
Side = Literal[
    "centre", "left", "right", "above", "below",
    "above-left", "above-right", "below-left", "below-right",
]  # fmt: skip

CLASS_SHAPES: tuple[Shape, ...] = ("circle", "triangle", "square", "diamond", "star", "cross")


class Mark(Struct, frozen=True, kw_only=True):
    """List the marks that stay still first: a plot repaints from the first one that changed."""

    optimum: bool = False  # it shows where the best is, so a question may cover it
    button: bool = False  # it is only there to be clicked, so a file leaves it out


class Curve(Mark, frozen=True):
    """A line through the points, broken wherever a value is not finite."""

    x: Values
    y: Values
    role: str = "ink"
    width: float = 3
    dash: Dash | None = None  # None for the role's own
    opacity: float = 1


class Segments(Mark, frozen=True):
    x0: Values
    y0: Values
    x1: Values
    y1: Values
    role: str = "muted"
    width: float = 2
    dash: Dash = "solid"
    opacity: float = 1
    arrows: bool = False


class Area(Mark, frozen=True):
    """A filled polygon."""

    x: Values
    y: Values
    role: str
    opacity: float = 0.2


class Boxes(Mark, frozen=True):
    """Rectangles between opposite corners. With no `x1` they are squares on screen."""

    x0: Values
    y0: Values
    x1: Values | None
    y1: Values
    role: str
    opacity: float = 1
    outline: bool = False


class Shading(Mark, frozen=True):
    """A picture: `weights[row, column, k]` in [0, 1] is how much of `roles[k]` a spot takes.

    Rows run up the y axis. The first and last samples lie on the ends of the spans.
    """

    weights: Array
    roles: tuple[str, ...]
    x_span: Span
    y_span: Span


class Points(Mark, frozen=True):
    """With `rows`, these are those rows of the plot's editor, and can be dragged."""

    x: Values
    y: Values
    role: str = "muted"
    shape: Shape = "circle"
    size: float = 13
    hollow: bool = False
    rows: Indices | None = None


class Handle(Mark, frozen=True):
    """One thing to drag or to click. Off the plot, it waits at the edge, unseen at size 0."""

    x: float
    y: float
    name: str
    move: Callable[[float, float], Changes] | None = None
    click: Callable[[], Changes] | None = None
    role: str = "ink"
    shape: Shape = "circle"
    size: float = 20
    anywhere: bool = False  # a drag on the plot's empty space moves it too
    step: float | None = None  # for the arrow keys, where a hundredth of the axis will not do


class Passage(Mark, frozen=True):
    """Prose that wraps to fill the plot, and so exports with the figure."""

    caption: str
    heading: str
    text: str


class Words(Mark, frozen=True):
    """A sentence that wraps to fill the plot. A click or the arrow keys `pick` one of its words."""

    words: tuple[str, ...]
    captions: tuple[str, ...]  # under each word, if there is room
    depths: tuple[float, ...]  # of each word's colour, from 0 to 1; ∞ has a colour of its own
    role: str
    chosen: int
    context: range  # the words that get a dashed outline
    pick: Callable[[int], Changes]


class Label(Mark, frozen=True):
    """Plain text on one `side` of a spot. It stays inside the plot and dodges other labels."""

    x: float
    y: float
    text: str
    role: str = "ink"
    side: Side = "above"
    size: float = 16
    bold: bool = True
    gap: float = 8
    dodges: bool = True
    anchored: bool = False  # it stays by its spot, on whichever side is clear of curves
    optional: bool = False  # it is left out near an anchored label, which it could be read with
    pinned: bool = False  # it ends in the cost of a pinned model
